"""The results of a race, a series or a tournament as CSV, for whoever may see their page."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from frontend.spreadsheets import Cell, seconds, spreadsheet
from games.freecell.board import CELL_COUNT
from games.race.presentation import present_standings
from games.race.seats import GameStatus
from games.race.shapes import SeatData
from games.rooms.queries import find_race
from games.rooms.viewing import race_data, require_onlooker
from games.series import latest_round
from games.tournaments.queries import find_tournament
from games.tournaments.standings import Standings

STATUS_WORDS = {
    GameStatus.WAITING: pgettext_lazy("result", "waiting"),
    GameStatus.PLAYING: pgettext_lazy("result", "playing"),
    GameStatus.WON: pgettext_lazy("result", "won"),
    GameStatus.RESIGNED: pgettext_lazy("result", "gave up"),
    GameStatus.TIMED_OUT: pgettext_lazy("result", "out of time"),
}


@require_safe
@never_cache
def race(request: HttpRequest, code: str) -> HttpResponse:
    found = find_race(code)
    require_onlooker(found, request.user.pk)
    seats = race_data(found, request.user.pk).seats
    in_order = sorted(seats, key=lambda seat: (seat.place or len(seats), -seat.progress))
    headings = [_("Player"), _("Rank"), _("Result"), _("Seconds"), _("Progress"), _("Moves")]
    return spreadsheet(f"fricelle-{found.code}", [*headings, _("Remarks")], map(_row, in_order))


@require_safe
@never_cache
def series(request: HttpRequest, code: str) -> HttpResponse:
    latest = latest_round(find_race(code), request.user.pk)
    require_onlooker(latest, request.user.pk)
    standings = present_standings(latest) if latest.is_series else []
    rounds = range(1, len(standings[0].rounds) + 1) if standings else []
    headings = [_("Player"), _("Rank"), _("Points"), _("Wins")]
    headings += [_("Round %(number)s") % {"number": number} for number in rounds]
    rows = ((row.player.name, row.rank, row.points, row.wins, *row.rounds) for row in standings)
    return spreadsheet(f"fricelle-series-{latest.series_code}", headings, rows)


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    found = find_tournament(tournament_id, request.user.pk)
    standings = Standings(
        found,
        with_flagged=request.GET.get("all") == "true",
        of_bots=request.GET.get("bots") == "true",
    )
    headings = [_("Player"), _("Rank"), _("Wins"), _("Seconds"), _("Deals played"), _("Remarks")]
    rows = (
        (
            row.player.name,
            row.rank,
            row.wins,
            seconds(row.total_ms) if row.wins else None,
            row.played,
            _("flagged") if row.flagged else None,
        )
        for row in standings.whole()
    )
    return spreadsheet(f"fricelle-tournament-{found.pk}", headings, rows)


def _row(seat: SeatData) -> list[Cell]:
    remarks = [
        (seat.flagged, _("voided") if seat.voided else _("flagged")),
        (seat.assisted, _("assisted")),
        (seat.delay_ms > 0 or seat.cells < CELL_COUNT, _("handicap")),
    ]
    return [
        seat.player.name,
        seat.place,
        str(STATUS_WORDS[seat.status]),
        seconds(seat.time_ms),
        seat.progress,
        seat.moves if isinstance(seat.moves, int) else None,
        ", ".join(word for applies, word in remarks if applies) or None,
    ]
