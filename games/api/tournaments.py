"""The routes under /tournaments."""

from datetime import datetime
from http import HTTPStatus
from typing import Annotated

from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.api.callers import caller
from games.api.fields import EnumField, KeyField
from games.api.formats import body_of
from games.api.requests import Input
from games.api.shapes import RaceSerializer, respond, serializer_for
from games.api.views import ViewSet, show_race
from games.archive.reading import person_of
from games.deals import days
from games.freecell.rules import Variant
from games.links import absolute_url
from games.race.options import MAX_TIME_LIMIT_S, MIN_TIME_LIMIT_S, about
from games.race.presentation import present_player
from games.race.shapes import PlayerData
from games.tournaments import actions, attempts
from games.tournaments.models import LONGEST, MAX_DEALS, SHORTEST, Tournament, TournamentStatus
from games.tournaments.queries import find_tournament
from games.tournaments.standings import EntryCursor, EntryRow, Standings
from server.accounts.names import clean_name


class TournamentData(Struct, kw_only=True):
    id: str
    name: str
    status: TournamentStatus
    settled: Annotated[bool, about("Whether it has finished, and every game has been counted.")]
    deals: Annotated[int, about("How many.")]
    club: Annotated[str | None, about("An id.")]
    variant: Variant
    time_limit_s: Annotated[int, about("For each deal.")]
    starts_at: datetime
    ends_at: datetime
    repeats_weekly: bool


class TournamentRowData(Struct):
    rank: Annotated[int, about("Equal results share one.")]
    player: PlayerData
    wins: int
    total_ms: Annotated[int, about("Of the wins.")]
    progress: Annotated[int, about("The sum of each game's, which parts those who are level.")]
    played: Annotated[int, about("How many attempts have ended.")]
    flagged: Annotated[bool, about("Whether a flagged win is counted.")]


class TournamentStandingsData(Struct):
    results: list[TournamentRowData]
    next: Annotated[str | None, about("The address of the following page.")]
    around_you: Annotated[list[TournamentRowData], about("The caller's row and its neighbours.")]


class PlanSerializer(Input):
    name = serializers.CharField(min_length=1)
    deals = serializers.IntegerField(min_value=1, max_value=MAX_DEALS)
    duration_s = serializers.IntegerField(
        min_value=int(SHORTEST.total_seconds()), max_value=int(LONGEST.total_seconds())
    )
    starts_at = serializers.DateTimeField(
        required=False, allow_null=True, help_text="Default: now."
    )
    variant = EnumField(Variant, required=False)
    time_limit_s = serializers.IntegerField(
        min_value=MIN_TIME_LIMIT_S,
        max_value=MAX_TIME_LIMIT_S,
        required=False,
        help_text="For each deal. Default: 600.",
    )
    club = serializers.CharField(min_length=1, required=False, allow_null=True, help_text="An id.")
    repeats_weekly = serializers.BooleanField(required=False, help_text="Only a club's can.")
    key = KeyField(required=False, help_text="The same key again makes no second tournament.")

    def validate_name(self, name: str) -> str:
        return clean_name(name)


class StandingsQuerySerializer(Input):
    all = serializers.BooleanField(default=False, help_text="Count flagged wins too.")
    bots = serializers.BooleanField(default=False, help_text="Declared bots in place of people.")
    after = serializers.CharField(required=False, help_text="As `next` gives it.")

    def validate_after(self, text: str) -> EntryCursor:
        try:
            return EntryCursor.parse(text)
        except ValueError:
            raise serializers.ValidationError(_("Follow “next” as it is given.")) from None


TournamentSerializer = serializer_for(TournamentData)


@extend_schema(responses=TournamentSerializer)
class TournamentViewSet(ViewSet):
    lookup_url_kwarg = "tournament_id"
    lookup_value_converter = "str"

    @extend_schema(request=PlanSerializer, responses={201: TournamentSerializer})
    def create(self, request: Request) -> Response:
        """Make a tournament, for whoever has its id or for a club of the caller's."""
        wanted = PlanSerializer.read(body_of(request))
        key = wanted.pop("key", None)
        tournament = actions.create(caller(request), actions.TournamentPlan(**wanted), key)
        return respond(_present(tournament), HTTPStatus.CREATED)

    def retrieve(self, request: Request, tournament_id: str) -> Response:
        """A tournament. A club's is 404 to all but its members."""
        return respond(_present(find_tournament(tournament_id, request.user.pk)))

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, tournament_id: str) -> Response:
        """Call a tournament off, before anyone has played. For its organiser."""
        actions.cancel(tournament_id, caller(request))
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="stop-repeating")
    def stop_repeating(self, request: Request, tournament_id: str) -> Response:
        """Make this one the last of its weekly run. For its organiser."""
        return respond(_present(actions.stop_repeating(tournament_id, caller(request))))

    @extend_schema(
        request=None,
        responses=RaceSerializer,
        parameters=[OpenApiParameter("position", int, "path", description="From 1.")],
    )
    @action(detail=True, methods=["post"], url_path="deals/<position>/attempt")
    def attempt(self, request: Request, tournament_id: str, position: str) -> Response:
        """The caller's one attempt at a deal, started at once. The same race if asked again."""
        player = caller(request)
        tournament = find_tournament(tournament_id, player.pk)
        race = attempts.attempt(tournament, attempts.read_position(position), player)
        return show_race(request, race)

    @extend_schema(
        parameters=[StandingsQuerySerializer], responses=serializer_for(TournamentStandingsData)
    )
    @action(detail=True)
    def standings(self, request: Request, tournament_id: str) -> Response:
        """Those who have ended a game: by most wins, then least total time, then progress."""
        tournament = find_tournament(tournament_id, request.user.pk)
        wanted = StandingsQuerySerializer.read(request.query_params)
        standings = Standings(tournament, with_flagged=wanted["all"], of_bots=wanted["bots"])
        page = standings.page(wanted.get("after"), request.user.pk)
        here = absolute_url(request, request.get_full_path())
        next_url = replace_query_param(here, "after", str(page.next)) if page.next else None
        rows, around_you = [*map(_present_row, page.rows)], [*map(_present_row, page.around_you)]
        return respond(TournamentStandingsData(rows, next_url, around_you))


def _present(tournament: Tournament) -> TournamentData:
    return TournamentData(
        id=tournament.pk,
        name=tournament.title,
        status=tournament.status_at(days.now()),
        settled=tournament.is_settled,
        deals=tournament.deal_count,
        club=tournament.club_id,
        variant=Variant(tournament.variant),
        time_limit_s=tournament.time_limit_s,
        starts_at=tournament.starts_at,
        ends_at=tournament.ends_at,
        repeats_weekly=tournament.repeats_weekly,
    )


def _present_row(row: EntryRow) -> TournamentRowData:
    player = present_player(person_of(row.player))
    return TournamentRowData(
        row.rank, player, row.wins, row.total_ms, row.progress, row.played, row.flagged
    )
