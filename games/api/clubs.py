"""Founding, joining and running a club. To anyone but a member, a club does not exist."""

from http import HTTPStatus
from typing import Annotated

from drf_spectacular.helpers import forced_singular_serializer
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.callers import caller
from games.api.fields import EnumField, KeyField
from games.api.formats import body_of
from games.api.requests import Input, PlayerIdSerializer
from games.api.shapes import RaceSerializer, respond, serializer_for
from games.api.views import ViewSet, show_race
from games.archive.reading import person_of
from games.clubs import actions, table
from games.clubs.models import Club, LeagueMeasure
from games.clubs.queries import clubs_of, find_membership, find_ownership
from games.race.options import about
from games.race.presentation import present_player
from games.race.shapes import PlayerData
from server.accounts.emblems import Colour, Emblem
from server.accounts.models import Player
from server.accounts.names import clean_name


class ClubSummaryData(Struct):
    id: str
    name: str
    emblem: Emblem
    colour: Colour


class ClubListData(Struct):
    clubs: list[ClubSummaryData]


class ClubData(ClubSummaryData):
    invite: Annotated[str, about("Whoever has it can join. The link is /join/INVITE.")]
    league_measure: LeagueMeasure
    league_handicap: bool
    members: list[PlayerData]
    owners: Annotated[list[str], about("Their ids.")]


class ClubChangeSerializer(Input):
    name = serializers.CharField(min_length=1, required=False)
    emblem = EnumField(Emblem, required=False)
    colour = EnumField(Colour, required=False)
    league_measure = EnumField(LeagueMeasure, required=False)
    league_handicap = serializers.BooleanField(required=False)

    def validate_name(self, name: str) -> str:
        return clean_name(name)


class NewClubSerializer(ClubChangeSerializer):
    name = serializers.CharField(min_length=1)
    key = KeyField(required=False, help_text="The same key again makes no second club.")


class InviteSerializer(Input):
    invite = serializers.CharField(min_length=1, help_text="A club's, or its whole link.")


ClubSerializer = serializer_for(ClubData)


@extend_schema(responses=ClubSerializer)
class ClubViewSet(ViewSet):
    lookup_url_kwarg = "club_id"
    lookup_value_converter = "str"

    @extend_schema(
        operation_id="clubs_list",
        responses=forced_singular_serializer(serializer_for(ClubListData)),  # type: ignore[no-untyped-call]
    )
    def list(self, request: Request) -> Response:
        """The caller's clubs."""
        return respond(ClubListData([*map(_summary_of, clubs_of(caller(request).pk))]))

    @extend_schema(request=NewClubSerializer, responses={201: ClubSerializer})
    def create(self, request: Request) -> Response:
        """Found a club, which the caller owns."""
        club = actions.found(caller(request), **NewClubSerializer.read(body_of(request)))
        return _show(club, HTTPStatus.CREATED)

    @extend_schema(request=InviteSerializer)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        """Join by an invitation. It is harmless to repeat."""
        player = caller(request)
        return _show(actions.join(InviteSerializer.read(body_of(request))["invite"], player))

    def retrieve(self, request: Request, club_id: str) -> Response:
        """A club, with its members."""
        return _show(find_membership(club_id, request.user.pk).club)

    @extend_schema(request=ClubChangeSerializer)
    def partial_update(self, request: Request, club_id: str) -> Response:
        """Change the name, the emblem or the league's rules. For an owner."""
        owner = _owner(request, club_id)
        return _show(actions.change(club_id, owner, **ClubChangeSerializer.read(body_of(request))))

    @extend_schema(responses={204: None})
    def destroy(self, request: Request, club_id: str) -> Response:
        """Delete the club, with its league. For an owner. The members keep their games."""
        actions.delete(club_id, _owner(request, club_id))
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, club_id: str) -> Response:
        """Leave. The last owner hands over to the member of longest standing."""
        actions.leave(club_id, _member(request, club_id))
        return Response(status=HTTPStatus.NO_CONTENT)

    @extend_schema(request=PlayerIdSerializer)
    @action(detail=True, methods=["post"])
    def remove(self, request: Request, club_id: str) -> Response:
        """Remove a member, and keep them out. For an owner."""
        return _show(actions.remove(club_id, _owner(request, club_id), _player_id(request)))

    @extend_schema(request=PlayerIdSerializer)
    @action(detail=True, methods=["post"])
    def readmit(self, request: Request, club_id: str) -> Response:
        """Let someone who was removed back in: within a week, as a member. For an owner."""
        return _show(actions.readmit(club_id, _owner(request, club_id), _player_id(request)))

    @extend_schema(request=PlayerIdSerializer)
    @action(detail=True, methods=["post"])
    def promote(self, request: Request, club_id: str) -> Response:
        """Make a member an owner too. For an owner."""
        return _show(actions.promote(club_id, _owner(request, club_id), _player_id(request)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="renew-invite")
    def renew_invite(self, request: Request, club_id: str) -> Response:
        """Replace the invitation, so that the old one stops working. For an owner."""
        return _show(actions.renew_invitation(club_id, _owner(request, club_id)))

    @extend_schema(request=None, responses=RaceSerializer)
    @action(detail=True, methods=["post"], url_path="table")
    def sit_down(self, request: Request, club_id: str) -> Response:
        """Take a seat at the club's table. If a single race is running, that is the answer."""
        return show_race(request, table.sit_down(club_id, _member(request, club_id)))


def _member(request: Request, club_id: str) -> Player:
    find_membership(club_id, request.user.pk)
    return caller(request)


def _owner(request: Request, club_id: str) -> Player:
    find_ownership(club_id, request.user.pk)
    return caller(request)


def _player_id(request: Request) -> str:
    return str(PlayerIdSerializer.read(body_of(request))["player"])


def _summary_of(club: Club) -> ClubSummaryData:
    return ClubSummaryData(club.pk, club.name, Emblem(club.emblem), Colour(club.colour))


def _show(club: Club, status: int = HTTPStatus.OK) -> Response:
    memberships = club.memberships.filter(player__is_active=True).select_related("player")
    in_order = [*memberships.order_by("pk")]
    data = ClubData(
        **asdict(_summary_of(club)),
        invite=club.invite,
        league_measure=LeagueMeasure(club.league_measure),
        league_handicap=club.league_handicap,
        members=[present_player(person_of(each.player)) for each in in_order],
        owners=[each.player_id for each in in_order if each.is_owner],
    )
    return respond(data, status)
