"""Making reports, and reading them as the moderators' queue."""

from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Min, QuerySet
from django.dispatch import receiver

from games.models import Game
from games.moderation.models import Report
from server.accounts.models import Player
from server.accounts.signals import player_erased, players_merged

NOTES_SHOWN = 5


class Case(NamedTuple):
    """All the reports about one name, or one win."""

    player: Player
    game: Game | None
    report_count: int
    # The first few of them.
    reports: list[Report]


def wins_of(player: Player) -> QuerySet[Game]:
    """The player's games that can be reported or voided, newest first: timed wins with a place."""
    wins = player.games.filter(time_ms__isnull=False, place__isnull=False)
    return wins.select_related("race").defer("board", "history").order_by("-started_at", "-id")


@transaction.atomic
def report(reporter: Player, player: Player, game: Game | None, note: str) -> None:
    """Report a win, or without one the name. A second report of the same replaces the first."""
    reporter.lock()
    details = {"name": player.name, "note": note}
    Report.objects.update_or_create(details, reporter=reporter, player=player, game=game)


def subjects(moderator_id: str) -> QuerySet[Report, tuple[str, str | None, Any]]:
    """The player and the game of each case, with the one that has waited longest first.

    A moderator's own are left to the others, since nobody is to learn who reported them.
    """
    reports = Report.objects.exclude(player=moderator_id)
    return reports.values_list("player", "game").annotate(first=Min("pk")).order_by("first")


def case_of(player_id: str, game_id: str | None) -> Case | None:
    """None if another moderator has just dealt with it."""
    found = Report.objects.filter(player=player_id, game=game_id).order_by("pk")
    whole = found.select_related("reporter", "player", "game__race")
    first = [*whole.defer("game__board", "game__history")[:NOTES_SHOWN]]
    return Case(first[0].player, first[0].game, found.count(), first) if first else None


def moderation_to_download(player: Player) -> dict[str, Any]:
    """The player's own reports and the decisions about them, but not who reported or decided."""
    return {
        "reports": list(player.reports_made.values("player", "game", "note", "created_at")),
        "moderation": list(player.decisions.values("remedy", "game", "reason", "created_at")),
    }


@receiver(players_merged)
def give_reports_to_account(guest: Player, account: Player, **kwargs: Any) -> None:
    # The guest's name is no longer shown anywhere.
    guest.reports_against.filter(game=None).delete()
    guest.reports_against.update(player=account)
    guest.decisions.update(player=account)
    for each in guest.reports_made.all():
        if account.reports_made.filter(player=each.player_id, game=each.game_id).exists():
            each.delete()
    guest.reports_made.update(reporter=account)


@receiver(player_erased)
def forget_player(player: Player, **kwargs: Any) -> None:
    player.reports_made.all().delete()
    player.reports_against.all().delete()
    player.decisions.update(reason="")  # It may quote the name.
