"""What only a race's host can do, beyond starting it and choosing its options."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.callers import caller
from games.api.formats import body_of
from games.api.requests import Input, PlayerIdSerializer
from games.api.shapes import RaceSerializer
from games.api.views import ViewSet, show_race
from games.freecell.board import CELL_COUNT
from games.race.seats import FEWEST_CELLS, MAX_DELAY_S, Handicap
from games.rooms import actions
from server.accounts.names import clean_name, refuse_bot_label


class RemovalSerializer(PlayerIdSerializer):
    bar = serializers.BooleanField(
        default=False, help_text="Keep them out, also of later rounds and rematches."
    )


class HandicapSerializer(PlayerIdSerializer):
    cells = serializers.IntegerField(
        default=CELL_COUNT, min_value=FEWEST_CELLS, max_value=CELL_COUNT
    )
    delay_s = serializers.IntegerField(default=0, min_value=0, max_value=MAX_DELAY_S)


class RenamingSerializer(PlayerIdSerializer):
    name = serializers.CharField(min_length=1)

    def validate_name(self, text: str) -> str:
        refuse_bot_label(name := clean_name(text))
        return name


class LockSerializer(Input):
    locked = serializers.BooleanField(default=True)


class HoldSerializer(Input):
    held = serializers.BooleanField(default=True)


@extend_schema(responses=RaceSerializer)
class HostingViewSet(ViewSet):
    lookup_field = "code"
    lookup_value_converter = "str"

    @extend_schema(request=RemovalSerializer)
    @action(detail=True, methods=["post"])
    def remove(self, request: Request, code: str) -> Response:
        """Free a seat in the lobby. After the start a player can only be barred."""
        body = RemovalSerializer.read(body_of(request))
        race = actions.remove(code, caller(request), body["player"], bar=body["bar"])
        return show_race(request, race)

    @extend_schema(request=HandicapSerializer)
    @action(detail=True, methods=["post"])
    def handicap(self, request: Request, code: str) -> Response:
        """Give a seat fewer cells or a later start. In the lobby."""
        body = HandicapSerializer.read(body_of(request))
        wanted = Handicap(body["cells"], body["delay_s"] * 1000)
        return show_race(request, actions.handicap(code, caller(request), body["player"], wanted))

    @extend_schema(request=RenamingSerializer)
    @action(detail=True, methods=["post"])
    def rename(self, request: Request, code: str) -> Response:
        """Give a player another name in this room. Their own stays as it is."""
        body = RenamingSerializer.read(body_of(request))
        return show_race(
            request, actions.rename(code, caller(request), body["player"], body["name"])
        )

    @extend_schema(request=LockSerializer)
    @action(detail=True, methods=["post"])
    def lock(self, request: Request, code: str) -> Response:
        """Let in no newcomers, or let them in again."""
        locked = LockSerializer.read(body_of(request))["locked"]
        return show_race(request, actions.lock(code, caller(request), locked))

    @extend_schema(request=PlayerIdSerializer)
    @action(detail=True, methods=["post"])
    def host(self, request: Request, code: str) -> Response:
        """Hand over to another seated player."""
        player_id = PlayerIdSerializer.read(body_of(request))["player"]
        return show_race(request, actions.hand_over(code, caller(request), player_id))

    @extend_schema(request=HoldSerializer)
    @action(detail=True, methods=["post"])
    def hold(self, request: Request, code: str) -> Response:
        """Stop the break before a series' round from running out, or start it afresh."""
        held = HoldSerializer.read(body_of(request))["held"]
        return show_race(request, actions.hold_break(code, caller(request), held))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="call-time")
    def call_time(self, request: Request, code: str) -> Response:
        """Leave 30 seconds of a race that is not rated, or close one that the others have left."""
        return show_race(request, actions.call_time(code, caller(request)))
