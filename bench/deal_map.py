"""`python -m bench.deal_map`: what a full map of deals costs. See docs/performance.md."""

import click

from bench.boards.comparing import compare_pages, empty_site

PLAYERS = 500


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Time the map of a player who has won 32,000 deals, beside the daily's board.

    Exits with 1 if it costs over twice as much as that board.
    """
    with empty_site(PLAYERS) as site:
        compare_pages(site, site.call("keen_player.fill", players=PLAYERS))


if __name__ == "__main__":
    main()
