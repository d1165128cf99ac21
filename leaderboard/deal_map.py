"""Which numbered deals a player has won or tried, and which is their next in order."""

from typing import Any, NamedTuple

from django.db.models import Aggregate, JSONField, Q
from django.utils.translation import gettext_lazy as _

from games.deals.sealed import secret_days_for
from games.freecell.deals import FIRST_DEAL, LAST_DEAL
from games.freecell.rules import Variant
from games.freecell.winnable import known_lost
from games.models import UNSEALED, Game
from games.race.seats import GameStatus
from leaderboard.models import StartingPoint
from server.accounts.models import Player

# As many as Windows had, which is what most people set out to win.
MOST_DEALS = 32_000
RANGE_RULE = _("A map has up to 32,000 deals, and cannot end before it begins.")


class DealMap(NamedTuple):
    variant: Variant
    numbers: range
    won: set[int]
    # Played to an end, but never won.
    tried: set[int]

    def first_gap(self, start: int) -> int | None:
        """Return the first deal that is left to win, from `start` on if that is on this map."""
        first = start if start in self.numbers else self.numbers.start
        lost, numbers = known_lost(self.variant), range(first, self.numbers.stop)
        return next((each for each in numbers if each not in self.won and each not in lost), None)


class _List(Aggregate):
    """A column's values as one JSON array, which is read far more quickly than 32,000 rows."""

    function = "JSONB_AGG"
    output_field = JSONField()

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        return self.as_sql(compiler, connection, function="JSON_GROUP_ARRAY", **extra)


def range_between(first: int, last: int | None) -> range | None:
    """Return the deals of a map, by default as many as it can have. None against RANGE_RULE."""
    numbers = range(first, (last or min(first + MOST_DEALS - 1, LAST_DEAL)) + 1)
    return numbers if 0 < len(numbers) <= MOST_DEALS else None


def map_of(
    player_id: str | None, variant: Variant, numbers: range, viewer_id: str | None
) -> DealMap:
    """Read the player's map, without the games whose number is kept from the viewer."""
    if player_id is None:
        return DealMap(variant, numbers, set(), set())
    # Someone who starts later in a race with handicaps may be yet to see its deal.
    games = Game.objects.filter(
        UNSEALED,
        Q(handicapped=False) | Q(place__isnull=False),
        player=player_id,
        variant=variant,
        deal__range=(numbers[0], numbers[-1]),
    )
    if viewer_id != player_id:
        games = games.filter(unlisted=False)
    if secret_days := secret_days_for(viewer_id):
        is_open = ~Q(day__in=secret_days)
        if viewer_id == player_id:
            on_dailies = Game.objects.filter(player=player_id, day__in=secret_days)
            typed = on_dailies.filter(race__typed_by=player_id).values_list("deal", flat=True)
            is_open |= Q(deal__in=[*typed])
        games = games.filter(is_open)
    is_won = Q(status=GameStatus.WON, voided=False)
    found = games.aggregate(won=_List("deal", filter=is_won), tried=_List("deal", filter=~is_won))
    won, tried = {*(found["won"] or ())}, {*(found["tried"] or ())}
    return DealMap(variant, numbers, won, tried - won)


def start_of(player_id: str | None, variant: Variant) -> int:
    chosen = StartingPoint.objects.filter(player=player_id, variant=variant)
    return chosen.values_list("deal", flat=True).first() or FIRST_DEAL


def set_start(player: Player, variant: Variant, deal: int) -> None:
    StartingPoint.objects.update_or_create({"deal": deal}, player=player, variant=variant)


def on_players_merged(guest: Player, account: Player, **kwargs: Any) -> None:
    """Give the account the guest's starting points, where it has none of its own."""
    guest.starting_points.filter(variant__in=account.starting_points.values("variant")).delete()
    guest.starting_points.update(player=account)


def on_player_erased(player: Player, **kwargs: Any) -> None:
    player.starting_points.all().delete()
