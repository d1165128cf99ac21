"""Challenges: links to a win's ghost that do not show its deal."""

from http import HTTPStatus
from typing import Annotated

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.callers import caller
from games.api.shapes import RaceSerializer, respond, serializer_for
from games.api.views import ViewSet, show_race
from games.archive.reading import person_of
from games.freecell.rules import Variant
from games.ghosts.actions import make_challenge, take_challenge
from games.ghosts.queries import find_challenge, results_of
from games.links import shareable_url
from games.models import Challenge
from games.race.options import about
from games.race.presentation import present_player
from games.race.seats import GameStatus
from games.race.shapes import PlayerData


class ChallengeResultData(Struct):
    game: str
    player: PlayerData
    status: GameStatus
    time_ms: int | None
    voided: bool


class ChallengeData(Struct):
    id: str
    link: Annotated[str, about("The page to send to a friend.")]
    player: PlayerData
    variant: Variant
    time_ms: Annotated[int, about("The time to beat.")]
    results: Annotated[
        list[ChallengeResultData],
        about(
            "Its own game, the 50 best first tries and the caller's, best first. "
            "Empty until the caller has played."
        ),
    ]


class ChallengeViewSet(ViewSet):
    lookup_url_kwarg = "challenge_id"
    lookup_value_converter = "str"

    @extend_schema(responses=serializer_for(ChallengeData))
    def retrieve(self, request: Request, challenge_id: str) -> Response:
        """A challenge. Until the caller has played it, nothing in it leads to the deal."""
        return _show(request, find_challenge(challenge_id))

    @extend_schema(request=None, responses={201: RaceSerializer})
    @action(detail=True, methods=["post"])
    def race(self, request: Request, challenge_id: str) -> Response:
        """Race its ghost. The same race while that is open."""
        race = take_challenge(find_challenge(challenge_id), caller(request))
        return show_race(request, race, HTTPStatus.CREATED)


class ChallengingViewSet(ViewSet):
    lookup_url_kwarg = "game_id"
    lookup_value_converter = "str"

    @extend_schema(request=None, responses=serializer_for(ChallengeData))
    @action(detail=True, methods=["post"])
    def challenge(self, request: Request, game_id: str) -> Response:
        """Make a challenge of the caller's own timed win. The same one if asked again."""
        return _show(request, make_challenge(game_id, caller(request)))


def _show(request: Request, challenge: Challenge) -> Response:
    game = challenge.game
    assert game.time_ms is not None, "only a timed win becomes a challenge"
    results = [
        ChallengeResultData(
            each.pk,
            present_player(person_of(each.player)),
            GameStatus(each.status),
            each.time_ms,
            each.voided,
        )
        for each in results_of(challenge, request.user.pk)
    ]
    link = shareable_url(request, challenge.get_absolute_url())
    player = present_player(person_of(game.player))
    return respond(
        ChallengeData(challenge.pk, link, player, Variant(game.variant), game.time_ms, results)
    )
