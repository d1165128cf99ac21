"""Whom a ghost race is against, and who has raced whose ghost."""

from collections.abc import Iterable
from typing import Annotated

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber
from msgspec import Struct
from msgspec.structs import asdict, replace

from games import models
from games.archive import reading
from games.archive.formats import read_history
from games.deals.sealed import is_sealed
from games.ghosts.steps import StepData, steps_of
from games.problems import Problem, ProblemError
from games.race.calendar import to_datetime
from games.race.history import Entry
from games.race.kinds import Kind
from games.race.options import about
from games.race.presentation import present_seats
from games.race.seats import Seat
from games.race.shapes import SeatData
from games.race.state import RaceState, RaceStatus
from games.race.visibility import Detail
from games.rooms.queries import current_race, find_race, game_in
from games.rooms.viewing import sight_of, with_names_for
from games.tournaments.rivals import earlier_games
from server.accounts.ids import is_id

MAX_GHOSTS = 8
MAX_LISTED = 50


class GhostData(SeatData, kw_only=True):
    steps: Annotated[
        list[StepData],
        about("At the start, and after up to 500 actions. If sealed, each fifth second."),
    ]


class GhostsData(Struct):
    ghosts: list[GhostData]


def rivals_of(race: RaceState, viewer_id: str | None) -> tuple[RaceState, list[Seat]]:
    """The race that the ghosts come from, and their seats in it. The leaders, of a large one."""
    chase = models.Chase.objects.filter(race=race.code).first()
    if chase is None:
        return race, []
    source = with_names_for(find_race(chase.source_id), viewer_id)
    seats = [seat for seat in source.seats if chase.game_id in ("", seat.game_id)]
    return source, sorted(seats, key=source.standing_of)[:MAX_GHOSTS]


def ghosts_of(race: RaceState, viewer_id: str | None) -> list[GhostData]:
    """The ghosts' progress and silhouettes, as their spectators had them, with no cards."""
    if race.kind is Kind.TOURNAMENT:
        return _tournament_ghosts(race, viewer_id)
    source, seats = rivals_of(race, viewer_id)
    if not source.is_revealed:
        raise ProblemError(Problem.NOT_STARTED)
    if not sight_of(source, viewer_id).deal_number:
        return []
    return [_ghost(source, seat, game_in(source, seat).history, Detail.OUTLINE) for seat in seats]


def offers_ghosts(race: RaceState, viewer_id: str | None) -> bool:
    """Whether someone who comes too late for the race is offered its ghosts."""
    if race.options.generated_names:
        return False  # Its results cannot list their own name. They watch, and join the next race.
    has_moves = any(progress.moves for progress in race.progress.values())
    if is_sealed(race) or (race.status is RaceStatus.FINISHED and not has_moves):
        return False
    return all(game.player_id != viewer_id for game in late_games(race, viewer_id))


def origin_of(race: RaceState) -> models.Challenge | models.Race | None:
    """The page on which a ghost race's result is listed."""
    if race.kind is not Kind.GHOST:
        return None
    chase = models.Chase.objects.select_related("source").filter(race=race.code).first()
    if chase and chase.game_id:
        return models.Challenge.objects.filter(game=chase.game_id).first()
    return chase.source if chase else None


def is_second_try(race: RaceState) -> bool:
    """Whether this ghost race's player has tried the same challenge or late race before."""
    chase = models.Chase.objects.filter(race=race.code).first() if race.kind is Kind.GHOST else None
    if chase is None or origin_of(race) is None:
        return False
    tries = models.Game.objects.filter(
        player=race.host, race__chase__source=chase.source_id, race__chase__game_id=chase.game_id
    )
    return tries.filter(race__created_at__lt=to_datetime(race.created_at)).exists()


def late_games(race: RaceState, viewer_id: str | None) -> list[models.Game]:
    """The games against this race's ghosts, by those who had no seat in it and are not barred."""
    code, room = race.code, current_race(race, viewer_id=None).room
    seated = models.Game.objects.filter(race=code).values("player")
    late = models.Game.objects.filter(race__chase__source=code, race__chase__game_id="")
    late = late.exclude(player__in=seated).exclude(player__in=room.barred if room else ())
    return _first_tries(late, viewer_id)


def find_challenge(challenge_id: str) -> models.Challenge:
    challenges = models.Challenge.objects.filter(game__voided=False).select_related("game__player")
    if not (found := is_id(challenge_id) and challenges.filter(pk=challenge_id).first()):
        raise ProblemError(Problem.NO_SUCH_CHALLENGE)
    return found


def results_of(challenge: models.Challenge, viewer_id: str | None) -> list[models.Game]:
    """Its own game and the answers to it. They lead to the deal, so only their players get them."""
    games = [challenge.game, *_answers_to(challenge.game, viewer_id)]
    return best_first(games) if any(game.player_id == viewer_id for game in games) else []


def _answers_to(game: models.Game, viewer_id: str | None) -> list[models.Game]:
    games = models.Game.objects.filter(race__chase__source=game.race_id)
    answers = games.filter(race__chase__game_id=game.pk).exclude(player=game.player_id)
    return _first_tries(answers, viewer_id)


def best_first(games: Iterable[models.Game]) -> list[models.Game]:
    """Sort games on one deal as a race would place them, by what their rows show, voided last."""
    listed = [*games]
    # A game from before there was progress shows its cards home, which all can then be compared by.
    by_progress = all(game.progress is not None for game in listed)
    return sorted(
        listed, key=lambda g: (g.voided, -(g.progress or 0) * by_progress, -g.home, g.time_ms or 0)
    )


def _first_tries(games: QuerySet[models.Game], viewer_id: str | None) -> list[models.Game]:
    """The best of the players' first tries, and the viewer's. A later try knows the deal."""
    turn = Window(RowNumber(), partition_by="player", order_by="started_at")
    firsts = games.alias(turn=turn).filter(turn=1).select_related("player")
    firsts = firsts.defer("board", "history").order_by(
        "voided",
        F("time_ms").asc(nulls_last=True),
        F("progress").desc(nulls_last=True),
        "-home",
        "pk",
    )
    listed = [*firsts[:MAX_LISTED]]
    if viewer_id and len(listed) == MAX_LISTED and all(g.player_id != viewer_id for g in listed):
        listed += firsts.filter(player=viewer_id)
    return best_first(listed)


def _ghost(source: RaceState, seat: Seat, history: list[Entry], detail: Detail) -> GhostData:
    (data,) = present_seats(source, [seat], detail)
    return GhostData(**asdict(data), steps=steps_of(seat.rules, source.deal, history, detail))


def _tournament_ghosts(race: RaceState, viewer_id: str | None) -> list[GhostData]:
    """The earlier games on the race's deal. They bear its seal, so its sight goes for them."""
    games = earlier_games(race, viewer_id, MAX_GHOSTS)
    detail = Detail.PROGRESS if sight_of(race, viewer_id).is_sealed else Detail.OUTLINE
    ghosts = []
    for game in games:
        seat = reading.seat_of(game, race.created_at)
        source = replace(race, seats=(seat,), progress={game.pk: reading.progress_of(game)})
        source = replace(source, finished_at=race.now)
        ghosts.append(_ghost(source, seat, read_history(game.history), detail))
    return ghosts
