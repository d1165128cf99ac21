"""The solver's routes: /games/{id}/hint, outlook, way-back, verdict and review."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.fields import EnumField, MoveField
from games.api.formats import body_of
from games.api.requests import Input
from games.api.shapes import Output
from games.api.views import ViewSet
from games.deals.solver_jobs import Finding
from games.hints import help as solver_help
from games.hints.purposes import Aim, Purpose
from games.hints.review import Review, distances_in, review
from games.hints.wording import explain_purpose
from games.limits import HINTS, REVIEWS
from games.race.history import MAX_ACTIONS
from games.rooms.viewing import find_game
from games.solver.answers import Verdict
from server.accounts.throttling import caller_of


class QuestionSerializer(Input):
    line = serializers.ListField(
        child=MoveField(),
        max_length=MAX_ACTIONS,
        required=False,
        help_text="The moves from the deal to the position in question. Default: the game's own.",
    )


class OutlookSerializer(Output):
    verdict = EnumField(Verdict)


class ReasonSerializer(Output):
    code = EnumField(Aim)
    card = serializers.CharField(allow_null=True)
    message = serializers.CharField(help_text="For people, such as “frees the A♣”.")


class HintSerializer(OutlookSerializer):
    move = MoveField(allow_null=True, help_text="Null if there is no way to win, or none is left.")
    reason = ReasonSerializer(allow_null=True)
    moves_left = serializers.IntegerField(allow_null=True, help_text="With this one.")


class WayBackSerializer(OutlookSerializer):
    last_winnable = serializers.IntegerField(
        allow_null=True, help_text="After how many moves a win was last proven possible."
    )
    first_lost = serializers.IntegerField(
        allow_null=True, help_text="After how many it was first proven impossible."
    )


class SpaceSerializer(Output):
    cells = serializers.IntegerField()
    columns = serializers.IntegerField()


class QuickReviewSerializer(WayBackSerializer):
    losing_move = serializers.IntegerField(
        allow_null=True, help_text="Its place in the game's line, from 1. Null unless proven."
    )
    winning_line = serializers.ListField(child=MoveField(), help_text="From `last_winnable` on.")
    moves = serializers.IntegerField()
    par = serializers.IntegerField(allow_null=True)
    par_line = serializers.ListField(child=MoveField())
    free_space = SpaceSerializer(many=True, help_text="At the deal, and after each move.")


class DetourSerializer(Output):
    start = serializers.IntegerField(help_text="How many moves had been made before it.")
    end = serializers.IntegerField(help_text="How many had been made after it.")
    wasted = serializers.IntegerField()
    better_line = serializers.ListField(child=MoveField(), help_text="It wins from `start`.")


class ReviewSerializer(QuickReviewSerializer):
    to_go = serializers.ListField(
        child=serializers.IntegerField(allow_null=True),
        help_text="The best known line's length, at the deal and after each move. "
        "Null where the game is lost, or that is unknown.",
    )
    detours = DetourSerializer(many=True, help_text="Up to three, the costliest first.")


class HintViewSet(ViewSet):
    lookup_url_kwarg = "game_id"
    lookup_value_converter = "str"
    # Anyone may practise on a replay.
    permission_classes = [AllowAny]
    # These have limits of their own.
    throttle_classes = []

    @extend_schema(request=QuestionSerializer, responses=HintSerializer)
    @action(detail=True, methods=["post"])
    def hint(self, request: Request, game_id: str) -> Response:
        """The next move of a winning line. Marks a game in progress as assisted."""
        HINTS.require(caller_of(request))
        hint = solver_help.hint(_question(request, game_id))
        data = hint._asdict() | {"reason": hint.purpose and _reason(hint.purpose)}
        return Response(HintSerializer(data).data)

    @extend_schema(request=QuestionSerializer, responses=OutlookSerializer)
    @action(detail=True, methods=["post"])
    def outlook(self, request: Request, game_id: str) -> Response:
        """Whether the game can still be won. Marks a game in progress as assisted."""
        HINTS.require(caller_of(request))
        verdict = solver_help.outlook(_question(request, game_id))
        return Response(OutlookSerializer({"verdict": verdict}).data)

    @extend_schema(request=QuestionSerializer, responses=WayBackSerializer)
    @action(detail=True, methods=["post"], url_path="way-back")
    def way_back(self, request: Request, game_id: str) -> Response:
        """Where the game could last be won. Marks a game in progress as assisted."""
        REVIEWS.require(caller_of(request))
        finding: Finding = solver_help.way_back(_question(request, game_id))
        return Response(WayBackSerializer(finding._asdict()).data)

    @extend_schema(responses=QuickReviewSerializer)
    @action(detail=True)
    def verdict(self, request: Request, game_id: str) -> Response:
        """The part of a review that is quick to find: where it was lost, and par."""
        REVIEWS.require(caller_of(request))
        found = review(find_game(game_id, request.user.pk), request.user.pk)
        return Response(QuickReviewSerializer(_findings(found)).data)

    @extend_schema(responses=ReviewSerializer)
    @action(detail=True)
    def review(self, request: Request, game_id: str) -> Response:
        """Where an ended game was lost, how it compares with par, and where it wasted moves."""
        REVIEWS.require(caller_of(request))
        game = find_game(game_id, request.user.pk)
        found = review(game, request.user.pk)
        distances = distances_in(game, found)
        measured = {"to_go": distances.to_go(len(found.line)), "detours": distances.detours}
        return Response(ReviewSerializer(_findings(found) | measured).data)


def _findings(found: Review) -> dict[str, Any]:
    return found.trace._asdict() | {
        "losing_move": found.trace.losing_move,
        "winning_line": found.trace.line,
        "moves": len(found.line),
        "par": len(found.par_line) or None,
        "par_line": found.par_line,
        "free_space": found.free_space,
    }


def _question(request: Request, game_id: str) -> solver_help.Question:
    line = QuestionSerializer.read(body_of(request)).get("line")
    return solver_help.Question(find_game(game_id, request.user.pk), request.user.pk, line)


def _reason(purpose: Purpose) -> dict[str, Any]:
    return {"code": purpose.aim, "card": purpose.card, "message": explain_purpose(purpose)}
