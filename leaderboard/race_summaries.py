"""Finished races as lists show them: who came first, how it went, and whether it was exciting.

A summary has no code, since that would let a stranger into the race's room.
"""

from collections.abc import Container, Iterable, Sequence
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from games.archive.reading import person_of
from games.models import Game, Race
from games.race.room import RoomState, as_shown
from games.race.seats import Person
from leaderboard.curves import Points, curves_of, progress_at
from leaderboard.recent import LISTED_GAMES

RACERS_SHOWN = 4
# A finish is close if the runner-up needed at most this share of the winner's time more.
CLOSE_SHARE = 0.03
# A win is a comeback if the winner was once behind by this many points of progress.
COMEBACK_POINTS = 20


class SummarizedGame(NamedTuple):
    game: Game
    # With a name, an emblem and a colour that nobody else in the race has.
    person: Person
    curve: Points


class RaceSummary(NamedTuple):
    race: Race
    # All the games, by place.
    games: list[Game]
    # The first few of them.
    racers: list[SummarizedGame]
    # The winner's margin in a close finish, and what they made up in a comeback.
    close_by_ms: int | None
    came_back_from: int | None

    @property
    def unlisted(self) -> int:
        return len(self.games) - len(self.racers)


def summarise(races: Sequence[Race], wanted_players: Container[object] = ()) -> list[RaceSummary]:
    """Sum up finished races, in three queries. The wanted players are shown wherever they came."""
    if not races:
        return []
    rows = LISTED_GAMES.filter(race__in=[race.pk for race in races], place__isnull=False)
    by_race = groupby(rows.order_by("race", "place", "seat"), attrgetter("race_id"))
    placed = {code: [*games] for code, games in by_race}
    shown = {code: _shown(games, wanted_players) for code, games in placed.items()}
    curves = curves_of([game.pk for games in shown.values() for game in games])
    stored = Race.objects.filter(pk__in=placed).values_list("pk", "room__state", "options")
    rooms = {code: (state, options) for code, state, options in stored}
    summaries = []
    for race in (race for race in races if race.pk in placed):
        seated = sorted(placed[race.pk], key=attrgetter("seat"))
        people = _public_people(seated, *rooms[race.pk])
        racers = [
            SummarizedGame(g, people[g.player_id], curves.get(g.pk, [])) for g in shown[race.pk]
        ]
        summaries.append(
            RaceSummary(race, placed[race.pk], racers, _close_by_ms(racers), _deficit(racers))
        )
    return summaries


def most_exciting(summaries: Iterable[RaceSummary], count: int) -> list[RaceSummary]:
    """Pick the closest finishes and the greatest comebacks, by turns."""
    close, comebacks = [], []
    for each in summaries:
        if each.close_by_ms is not None:
            close.append(each)
        elif each.came_back_from:
            comebacks.append(each)
    close.sort(key=attrgetter("close_by_ms"))
    comebacks.sort(key=attrgetter("came_back_from"), reverse=True)
    return [each for pair in zip_longest(close, comebacks) for each in pair if each][:count]


def _public_people(games: list[Game], room_state: Any, options: Any) -> dict[str, Person]:
    """The games' players as their race showed them, but without the names that its host gave."""
    state = (room_state or {"code": None, "host": ""}) | {"given_names": ()}
    people = {game.player_id: person_of(game.player) for game in games}
    with_generated = bool(options.get("generated_names"))
    return as_shown(people, msgspec.convert(state, RoomState), with_generated=with_generated)


def _shown(games: list[Game], wanted_players: Container[object]) -> list[Game]:
    """Choose the first two, then the wanted players, then the next best."""
    rest = sorted(games[2:], key=lambda game: game.player_id not in wanted_players)
    chosen = [*games[:2], *rest][:RACERS_SHOWN]
    return [game for game in games if game in chosen]


def _is_contest(racers: list[SummarizedGame]) -> bool:
    """Return whether someone won fairly against others, so that the result is worth a headline."""
    winner = racers[0].game
    return len(racers) > 1 and winner.time_ms is not None and not winner.flagged


def _close_by_ms(racers: list[SummarizedGame]) -> int | None:
    first, second, *_ = [*(racer.game.time_ms for racer in racers), None]
    if not _is_contest(racers) or first is None or second is None:
        return None
    return second - first if second - first <= CLOSE_SHARE * first else None


def _deficit(racers: list[SummarizedGame]) -> int | None:
    winner, *others = racers
    # Whoever starts late is behind by design.
    if not _is_contest(racers) or winner.game.delay_ms:
        return None
    gaps = (progress_at(o.curve, at_ms) - done for at_ms, done in winner.curve for o in others)
    most = max(gaps, default=0)
    return most if most >= COMEBACK_POINTS else None
