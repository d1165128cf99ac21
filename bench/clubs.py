"""`python -m bench.clubs`: what the pages of a full club cost. See docs/performance.md."""

from statistics import median

import click

from bench.boards.comparing import compare_pages, empty_site


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--members", default=500, show_default=True)
@click.option("--days", default=365, show_default=True, help="How long the club has played.")
def main(members: int, days: int) -> None:
    """Time a club's pages beside the daily's board, on a site where every member plays most days.

    Exits with 1 if a page costs over twice as much as that board.
    """
    with empty_site(members) as site:
        paths = site.call("club.fill", members=members, days=days)
        update_ms = median(site.call("club.time_league_update").cpu_ms for _ in range(5))
        click.echo(f"The worker updates the league in {update_ms:.0f} ms.")
        compare_pages(site, paths)


if __name__ == "__main__":
    main()
