from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError as DjangoValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, pagination
from rest_framework.decorators import api_view
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games.api.schema import DEAL_IN_PATH, VARIANT_IN_PATH
from games.clubs.models import MAX_MEMBERS
from games.clubs.queries import find_membership, yet_to_play
from games.deals.sealed import secret_days_for
from games.links import absolute_url
from games.models import Game, Race
from games.race.handicaps import EARLIER_RACES, suggest
from games.rooms.queries import find_race, races_before
from games.rooms.viewing import find_game
from leaderboard import deal_map, ledger, lookup, profiles
from leaderboard.api import serializers
from leaderboard.bests import earlier_bests
from leaderboard.curves import charted_games, curves_of
from leaderboard.leagues.rules import Period
from leaderboard.leagues.tables import table_at
from leaderboard.lookup import (
    DailyFilterSerializer,
    DealFilterSerializer,
    FilterSerializer,
    Listing,
)
from leaderboard.meaning import meaning_of
from leaderboard.models import RatingChange
from server.accounts.models import Player
from server.accounts.visits import current_player

DAY_IN_PATH = OpenApiParameter("day", OpenApiTypes.DATE, "path")
PERIOD_IN_PATH = OpenApiParameter("period", str, "path", enum=[*map(str, Period)])


def _board_schema(*parameters: Any) -> Callable[[Any], Any]:
    return extend_schema(parameters=[*parameters], responses=serializers.ResultsSerializer)


@_board_schema(VARIANT_IN_PATH, DEAL_IN_PATH, DealFilterSerializer)
@api_view()
def deal(request: Request, /, **path: str) -> Response:
    """Each player's best win on a deal, by time or by moves."""
    return _show(request, lookup.deal, path)


@_board_schema(DAY_IN_PATH, DailyFilterSerializer)
@api_view()
def daily(request: Request, /, **path: str) -> Response:
    """The counted attempts that won a day's daily, by time or by moves."""
    return _show(request, lookup.daily, path)


@extend_schema(
    parameters=[DAY_IN_PATH, DailyFilterSerializer], responses=serializers.ClubResultsSerializer
)
@api_view()
def club_daily(request: Request, club_id: str, day: str) -> Response:
    """A day's daily among a club's members."""
    find_membership(club_id, request.user.pk)
    listing = lookup.daily(request.query_params.dict() | {"club": club_id}, request.user.pk, day)
    data = _results_of(request, listing) | {
        "yet_to_play": yet_to_play(club_id, listing.filters["day"])
    }
    return Response(serializers.ClubResultsSerializer(data).data)


@extend_schema(parameters=[PERIOD_IN_PATH, DAY_IN_PATH], responses=serializers.LeagueSerializer)
@api_view()
def club_league(request: Request, club_id: str, period: str, day: str) -> Response:
    """The whole table of the week or the month that a day is in."""
    club = find_membership(club_id, request.user.pk).club
    wanted = lookup.PeriodPathSerializer.read({"period": period})["period"]
    table = table_at(club, wanted, lookup.read_day(day), request.user.pk, size=MAX_MEMBERS)
    return Response(serializers.LeagueSerializer(table).data)


@_board_schema(OpenApiParameter("month", str, "path", description="YYYY-MM"), FilterSerializer)
@api_view()
def month(request: Request, /, **path: str) -> Response:
    """A month's dailies, by how many were won and then by total time."""
    return _show(request, lookup.month, path)


@_board_schema(FilterSerializer)
@api_view()
def streaks(request: Request) -> Response:
    """The streaks of daily wins that are still alive."""
    return _show(request, lookup.streaks, {})


@_board_schema(VARIANT_IN_PATH, FilterSerializer)
@api_view()
def win_streaks(request: Request, /, **path: str) -> Response:
    """The current runs of wins in first-sight games."""
    return _show(request, lookup.win_streaks, path)


@_board_schema(VARIANT_IN_PATH, FilterSerializer)
@api_view()
def form(request: Request, /, **path: str) -> Response:
    """The median of each player's last ten first-sight games."""
    return _show(request, lookup.form, path)


@_board_schema(VARIANT_IN_PATH, FilterSerializer)
@api_view()
def ratings(request: Request, /, **path: str) -> Response:
    """Ratings from rated races."""
    return _show(request, lookup.ratings, path)


@extend_schema(responses=serializers.RaceRatingsSerializer)
@api_view()
def race_ratings(request: Request, code: str) -> Response:
    """What a race did to its players' ratings."""
    code = find_race(code).code
    # In this order, so that a settled race is never shown without its changes.
    settled = Race.objects.filter(pk=code, finished_at__isnull=False).exists()
    changes = RatingChange.objects.filter(entry__race=code).order_by("place")
    data = {"settled": settled, "changes": changes}
    return Response(serializers.RaceRatingsSerializer(data).data)


@extend_schema(
    parameters=[OpenApiParameter("watch", str, description="If given, the caller is ignored.")],
    responses=serializers.RaceCurvesSerializer,
)
@api_view()
def race_curves(request: Request, code: str) -> Response:
    """The progress through time of a finished race's first eight, and of the caller."""
    viewer_id = None if "watch" in request.query_params else request.user.pk
    games = charted_games(find_race(code), viewer_id)
    found = curves_of(games)
    curves = [
        {"game": game, "points": [{"at_ms": ms, "progress": done} for ms, done in found[game]]}
        for game in games
        if game in found
    ]
    data = {"settled": len(curves) == len(games), "curves": curves}
    return Response(serializers.RaceCurvesSerializer(data).data)


@extend_schema(responses=serializers.RaceBestsSerializer)
@api_view()
def race_bests(request: Request, code: str) -> Response:
    """The personal best that each of a race's winners had before it."""
    race = find_race(code)
    won = [seat.game_id for seat in race.people if race.time_of(seat) is not None]
    # In this order, so that a settled race is never shown without its bests.
    settled = Game.objects.filter(pk__in=won).count() == len(won)
    bests = [{"game": game, "earlier_ms": ms} for game, ms in earlier_bests(race.code).items()]
    return Response(serializers.RaceBestsSerializer({"settled": settled, "bests": bests}).data)


@extend_schema(operation_id="players_retrieve", responses=serializers.ProfileSerializer)
@api_view()
def profile(request: Request, player_id: str) -> Response:
    """A player's record."""
    found = profiles.profile_of(_profile_owner(request, player_id), request.user.pk)
    context = {"secret_days": secret_days_for(request.user.pk)}
    return Response(serializers.ProfileSerializer(found, context=context).data)


@extend_schema(
    parameters=[VARIANT_IN_PATH, lookup.DealRangeSerializer],
    responses=serializers.DealMapSerializer,
)
@api_view()
def player_deals(request: Request, player_id: str, variant: str) -> Response:
    """The numbered deals that a player has won or tried, without those that are sealed."""
    player = _profile_owner(request, player_id)
    wanted = lookup.VariantPathSerializer.read({"variant": variant})["variant"]
    numbers = lookup.DealRangeSerializer.read(request.query_params.dict())["numbers"]
    found = deal_map.map_of(player.pk, wanted, numbers, request.user.pk)
    return Response({"won": sorted(found.won), "tried": sorted(found.tried)})


@extend_schema(responses=serializers.GameMeaningSerializer)
@api_view()
def game_meaning(request: Request, game_id: str) -> Response:
    """What an ended game has meant for its player's streaks, best time and rank on the deal."""
    find_game(game_id, request.user.pk)
    archived = Game.objects.filter(pk=game_id, history__isnull=False).select_related("player")
    game = archived.defer("board", "history").first()
    return Response(serializers.GameMeaningSerializer({"meaning": game and meaning_of(game)}).data)


@extend_schema(responses=serializers.SuggestionsSerializer)
@api_view()
def suggested_handicaps(request: Request, code: str) -> Response:
    """Handicaps that would level the field, from earlier rounds or else from ratings."""
    race = find_race(code)
    ratings = ledger.ratings_of([seat.player_id for seat in race.people], race.options.variant)
    suggestions = [
        {"player": player_id, "cells": handicap.cells, "delay_s": handicap.delay_ms // 1000}
        for player_id, handicap in suggest(race, races_before(race, EARLIER_RACES), ratings).items()
    ]
    return Response(serializers.SuggestionsSerializer({"suggestions": suggestions}).data)


class NewestFirst(pagination.CursorPagination):
    ordering = ("-started_at", "-id")
    page_size = 50

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        try:
            page = super().paginate_queryset(queryset, request, view)
        except (NotFound, DjangoValidationError, ValueError, OverflowError):
            raise ValidationError({"cursor": _("Follow “next” as it is given.")}) from None
        self.base_url = absolute_url(request, request.get_full_path())
        return page


class PlayerGames(generics.ListAPIView[Game]):
    """A player's ended games, newest first."""

    queryset = Game.objects.none()
    serializer_class = serializers.GameSummarySerializer
    pagination_class = NewestFirst

    def get_queryset(self) -> QuerySet[Game]:
        player = _profile_owner(self.request, self.kwargs["player_id"])
        return profiles.games_of(player, self.request.user.pk)

    def get_serializer_context(self) -> dict[str, Any]:
        is_schema = getattr(self, "swagger_fake_view", False)
        return {} if is_schema else {"secret_days": secret_days_for(self.request.user.pk)}


def _profile_owner(request: Request, player_id: str) -> Player:
    return profiles.find_profile(player_id, current_player(request))


def _show(request: Request, find: Callable[..., Listing], path: dict[str, str]) -> Response:
    listing = find(request.query_params, request.user.pk, **path)
    return Response(serializers.ResultsSerializer(_results_of(request, listing)).data)


def _results_of(request: Request, listing: Listing) -> dict[str, Any]:
    page, here = listing.page, absolute_url(request, request.get_full_path())
    next_url = page.next and replace_query_param(here, "after", str(page.next))
    return {"results": page.rows, "next": next_url, "around_you": page.around_you}
