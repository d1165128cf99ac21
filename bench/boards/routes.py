"""The requests to measure. Each site has its own cursors and players, under the same names."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from bench.boards.population import HEAVY_PLAYER, TODAY, deal_of
from games.freecell.rules import Variant
from games.race.calendar import ONE_DAY
from leaderboard import boards
from leaderboard.boards import Leaderboard, Measure
from leaderboard.models import RatedRace, Standing, View
from leaderboard.orders import Cursor, in_view

_PAGES_AND_API = {"page": "", "API": "/api/v1"}


class Route(NamedTuple):
    path: str
    viewer_id: str | None = None
    day: date = TODAY


def routes() -> dict[str, Route]:
    last_on_daily = _near_the_bottom(boards.of_day(TODAY)).player_id
    profile = f"/players/{HEAVY_PLAYER}"
    return {
        **dict(_board_routes()),
        "overview": Route("/leaderboards", last_on_daily),
        "replays, overview": Route("/replays", last_on_daily),
        "replays, not signed in": Route("/replays"),
        "replays, races": Route("/replays?show=races&page=3", last_on_daily),
        "replays, played alone": Route("/replays?show=games&page=3", last_on_daily),
        "home, heavy player": Route("/", HEAVY_PLAYER),
        "daily result, not signed in": Route("/daily"),
        "daily result, my rank": Route("/daily", last_on_daily),
        "daily result, heavy player": Route("/daily", HEAVY_PLAYER),
        "profile, page": Route(profile, last_on_daily),
        "profile, last page": Route(f"{profile}?page=9999", last_on_daily),
        "profile, API": Route(f"/api/v1{profile}", last_on_daily),
        "profile, API games": Route(f"/api/v1{profile}/games", last_on_daily),
        "map of deals, heavy player": Route("/deals", HEAVY_PLAYER),
        "friends, heavy player": Route("/friends", HEAVY_PLAYER),
        "puzzles, heavy player": Route("/puzzles", HEAVY_PLAYER),
        "inbox, heavy player": Route("/inbox", HEAVY_PLAYER),
        "clubs, heavy player": Route("/clubs", HEAVY_PLAYER),
        "tournaments, heavy player": Route("/tournaments", HEAVY_PLAYER),
        "finding a player, API": Route("/api/v1/players?name=otter"),
        "race ratings, API": Route(
            f"/api/v1/races/{RatedRace.objects.latest('pk').race_id}/ratings"
        ),
    }


def _board_routes() -> Iterator[tuple[str, Route]]:
    variant, number = Variant.FREECELL, deal_of(TODAY)
    deal = f"deals/{variant}/{number}"
    for board, path in [
        (boards.of_day(TODAY), f"daily/{TODAY}?"),
        (boards.of_day(TODAY, Measure.DAILY_MOVES), f"daily/{TODAY}?by=moves&"),
        (boards.of_win_streaks(variant), f"win-streaks/{variant}?"),
        (boards.of_deal(variant, number), f"{deal}?by=time&"),
        (boards.of_deal(variant, number, Measure.MOVES), f"{deal}?by=moves&"),
        (boards.of_month(TODAY), f"months/{TODAY:%Y-%m}?"),
        (boards.of_streaks(TODAY), "streaks?"),
        (boards.of_form(variant), f"form/{variant}?"),
        (boards.of_ratings(variant), f"ratings/{variant}?"),
    ]:
        low = _near_the_bottom(board)
        cases = {
            "top": ("", None),
            "my rank": ("", low.player_id),
            "deep": (f"after={_down_the_board(board, View.FAIR, 0.8)}", low.player_id),
            "accounts": ("accounts=true", low.player_id),
            "flagged": ("all=true", low.player_id),
            "friends": ("friends=true", HEAVY_PLAYER),
        }
        if board.is_of_a_deal:
            cases["first sight"] = ("first_sight=true", low.player_id)
        # The daily's deal shows its own board only when the day is over.
        day = TODAY + ONE_DAY if board.is_of_a_deal else TODAY
        for case, (query, viewer_id) in cases.items():
            for kind, root in _PAGES_AND_API.items():
                route = Route(f"{root}/leaderboards/{path}{query}", viewer_id, day)
                yield f"{board.measure} board, {kind}, {case}", route


def _near_the_bottom(board: Leaderboard) -> Cursor:
    """Return the place of an account low on the board. No filter leaves an account out."""
    return _down_the_board(board, View.FAIR | View.ACCOUNTS, 0.99)


def _down_the_board(board: Leaderboard, view: View, share: float) -> Cursor:
    rows = Standing.objects.filter(in_view(board, view)).order_by(*Cursor._fields)
    return Cursor(*rows.values_list(*Cursor._fields)[int(rows.count() * share)])
