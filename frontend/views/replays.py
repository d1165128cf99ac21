from dataclasses import asdict
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec import to_builtins

from games.deals.sealed import is_sealed, refusal_for
from games.freecell.deals import deal
from games.freecell.play import line_of
from games.ghosts.queries import rivals_of
from games.models import DIFFICULTY_NAMES
from games.race.presentation import present_history
from games.race.seats import Person, Seat
from games.race.state import RaceState
from games.rooms.queries import FoundGame, find_race, game_in
from games.rooms.viewing import (
    code_for,
    find_game,
    game_data,
    require_cards,
    sight_of,
    with_names_for,
)
from games.solutions.writing import write_solution
from server.accounts.models import Player

BOARDS_SHOWN = 3


class ListedGame(NamedTuple):
    race: RaceState
    seat: Seat
    person: Person
    title: str

    @property
    def time_ms(self) -> int | None:
        return self.race.time_of(self.seat)

    @property
    def progress(self) -> int:
        return self.race.percent_of(self.seat)


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    found = find_game(game_id, request.user.pk)
    person = found.race.shown_people()[found.seat.player_id]
    context = {
        "race": found.race,
        "person": person,
        "game": game_data(found, request.user.pk),
        "recording": _recording(found, person.name),
        "winner": _winner_over(found, request.user.pk),
        "owner": Player.objects.filter(pk=found.seat.player_id).first(),
        "is_sealed": is_sealed(found.race),
        "has_ended": found.race.status_of(found.seat).has_ended,
        "difficulty": DIFFICULTY_NAMES.get(found.race.choice.difficulty or ""),
    }
    return render(request, "fricelle/replay/game.html", context)


@require_safe
@never_cache
def race_replay(request: HttpRequest, code: str) -> HttpResponse:
    race = find_race(code)
    return _race_page(request, race, race.code)


@require_safe
@never_cache
def whole_race(request: HttpRequest, game_id: str) -> HttpResponse:
    """A race's replay at the address that public lists give, since its code is not public."""
    race = find_game(game_id, request.user.pk).race
    return _race_page(request, race, code_for(race, request.user.pk))


@require_safe
@never_cache
def export_notation(request: HttpRequest, game_id: str) -> HttpResponse:
    race, seat, history = _exportable(request, game_id)
    line = line_of(entry.action for entry in history)
    name = race.shown_people()[seat.player_id].name
    text = write_solution(f"#{race.deal} {name}", seat.rules, deal(race.deal), line)
    response = HttpResponse(text, content_type="text/plain; charset=utf-8")
    return _as_download(response, f"fricelle-{race.deal}-{game_id}.txt")


@require_safe
@never_cache
def export_json(request: HttpRequest, game_id: str) -> HttpResponse:
    found = _exportable(request, game_id)
    response = JsonResponse(to_builtins(game_data(found, request.user.pk)))
    return _as_download(response, f"fricelle-{found.race.deal}-{game_id}.json")


def _race_page(request: HttpRequest, race: RaceState, code: str | None) -> HttpResponse:
    viewer_id = request.user.pk
    require_cards(race, race.seats, viewer_id)
    games = _open_games(race, viewer_id)
    # The page fetches any other game when it is put on a board.
    shown = [_recording(game_in(g.race, g.seat), g.title) for g in games[:BOARDS_SHOWN]]
    context = {"code": code, "games": games, "recordings": shown}
    return render(request, "fricelle/replay/race.html", context)


def _open_games(race: RaceState, viewer_id: str | None) -> list[ListedGame]:
    """The race's games and its ghosts, as far as the viewer may see them. Their own is first."""
    seats = filter(sight_of(race, viewer_id).cards_of, race.seats)
    in_order = sorted(seats, key=lambda s: (s.player_id != viewer_id, race.standing_of(s)))
    people = with_names_for(race, viewer_id).shown_people()
    games = [ListedGame(race, s, people[s.player_id], people[s.player_id].name) for s in in_order]
    source, ghosts = rivals_of(race, viewer_id)
    for seat in filter(sight_of(source, viewer_id).cards_of, ghosts):
        ghost = source.shown_people()[seat.player_id]
        games.append(ListedGame(source, seat, ghost, _("%(name)s (ghost)") % {"name": ghost.name}))
    return games


def _winner_over(found: FoundGame, viewer_id: str | None) -> dict[str, Any] | None:
    """The recording of the game that won this one's race, if that is another."""
    race, seat, _history = found
    if len(race.seats) == 1 and not race.kind.policy.borrows_deal:
        return None
    wins = [game for game in _open_games(race, viewer_id) if game.time_ms is not None]
    best = min(wins, key=lambda game: game.time_ms or 0, default=None)
    if best is None or best.race.standing_of(best.seat) >= race.standing_of(seat):
        return None
    return _recording(game_in(best.race, best.seat), best.title)


def _recording(found: FoundGame, title: str) -> dict[str, Any]:
    return {
        "id": found.seat.game_id,
        "title": title,
        "rules": asdict(found.seat.rules),
        "delay_ms": found.seat.delay_ms,
        "layout": deal(found.race.deal).to_data(),
        "history": to_builtins(present_history(found.history)),
        "timed": found.race.timed,
    }


def _exportable(request: HttpRequest, game_id: str) -> FoundGame:
    found = find_game(game_id, request.user.pk)
    if not sight_of(found.race, request.user.pk).deal_number:
        raise refusal_for(found.race)
    return found


def _as_download(response: HttpResponse, name: str) -> HttpResponse:
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
