from http import HTTPStatus
from typing import Annotated, Any

from django.db.models import Exists, OuterRef
from django.db.models.functions import Length
from drf_spectacular.helpers import forced_singular_serializer
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from msgspec.structs import asdict
from rest_framework import viewsets
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games import solo
from games.api import requests
from games.api.callers import caller
from games.api.formats import GameParser, body_of
from games.api.schema import DEAL_IN_PATH
from games.api.shapes import (
    GameSerializer,
    PlayerSerializer,
    RaceSerializer,
    respond,
    serializer_for,
)
from games.archive.reading import person_of
from games.bots.seating import add_bot
from games.daily import challenge
from games.freecell.deals import deal
from games.ghosts.actions import race_game
from games.ghosts.queries import GhostsData, ghosts_of
from games.models import UNSEALED, Game
from games.race.kinds import Kind
from games.race.options import Options, about
from games.race.presentation import present_player
from games.race.shapes import PlayerData, RaceData
from games.race.state import DealNumber, RaceState
from games.rooms import actions
from games.rooms.queries import current_race, find_race, follow_code
from games.rooms.viewing import find_game, game_data, race_data, require_onlooker
from games.store.player_races import unfinished_races
from server.accounts import admission
from server.accounts.models import Player, Token
from server.accounts.throttling import NEW_GUESTS, address_of

MOST_FOUND = 25


class ViewSet(viewsets.ViewSet):
    """The base of the API's view sets, which keeps no request alive after its answer."""

    def __init__(self, *, schema: object = None, **kwargs: Any) -> None:
        # An action's schema is a class, which would hold on to its latest view and request.
        # drf-spectacular finds it on the action anyway.
        super().__init__(**kwargs)


class PlayerWithTokenData(PlayerData):
    token: Annotated[str, about("Shown only this once.")]


class FoundPlayersData(Struct):
    players: Annotated[list[PlayerData], about(f"Up to {MOST_FOUND}, the shortest names first.")]


class OpenRacesData(Struct):
    races: Annotated[list[RaceData], about("The newest first.")]


class DealData(Struct):
    number: DealNumber
    columns: Annotated[list[list[str]], about("A column's last card is its free one.")]


class PlayerViewSet(ViewSet):
    permission_classes = [AllowAny]

    @extend_schema(
        request=requests.NewPlayerSerializer, responses={201: serializer_for(PlayerWithTokenData)}
    )
    def create(self, request: Request) -> Response:
        """Create a guest or a declared bot, with a token to act as them."""
        NEW_GUESTS.require(address_of(request))
        player = Player.objects.create_guest(**requests.NewPlayerSerializer.read(body_of(request)))
        admission.admit(player)
        data = PlayerWithTokenData(**asdict(person_of(player)), token=Token.objects.issue(player))
        return respond(data, HTTPStatus.CREATED)

    @extend_schema(
        parameters=[requests.PlayerSearchSerializer],
        responses=forced_singular_serializer(serializer_for(FoundPlayersData)),  # type: ignore[no-untyped-call]
    )
    def list(self, request: Request) -> Response:
        """Find players by name, among those who have a game that anyone can see."""
        name = requests.PlayerSearchSerializer.read(request.query_params)["name"]
        games = Game.objects.filter(UNSEALED, unlisted=False, player=OuterRef("pk"))
        found = Player.objects.called(name).filter(Exists(games)).order_by(Length("name"), "pk")
        return respond(FoundPlayersData([present_player(person_of(p)) for p in found[:MOST_FOUND]]))

    @extend_schema(responses=serializer_for(OpenRacesData))
    @action(detail=False, url_path="me/races")
    def races(self, request: Request) -> Response:
        """The races in which the caller has a game to play or to host, lobbies included."""
        player = caller(request)
        races = unfinished_races(player.pk, *Kind)
        return respond(OpenRacesData([race_data(race, player.pk) for race in races]))

    @extend_schema(responses=PlayerSerializer)
    @action(detail=False)
    def me(self, request: Request) -> Response:
        """Who the caller is."""
        return Response(PlayerSerializer(caller(request)).data)

    @extend_schema(request=requests.PlayerChangeSerializer, responses=PlayerSerializer)
    @me.mapping.patch
    def change(self, request: Request) -> Response:
        """Change the caller's name, emblem or colour, in live races too."""
        player = caller(request)
        changes = requests.PlayerChangeSerializer.read(body_of(request), player=player)
        if name := changes.pop("name", None):
            player.rename(name)
        if changes:
            player.choose_emblem(**changes)
        return Response(PlayerSerializer(player).data)


class DealViewSet(ViewSet):
    lookup_field = "number"
    lookup_value_converter = "str"

    @extend_schema(parameters=[DEAL_IN_PATH], responses=serializer_for(DealData))
    def retrieve(self, request: Request, number: str) -> Response:
        """A numbered deal, as it lies before the first move."""
        asked = requests.DealNumberSerializer.read({"number": number})["number"]
        return respond(DealData(asked, deal(asked).to_data()["columns"]))


@extend_schema(responses=RaceSerializer)
class RaceViewSet(ViewSet):
    lookup_field = "code"
    lookup_value_converter = "str"

    @extend_schema(request=requests.RaceOptionsSerializer, responses={201: RaceSerializer})
    def create(self, request: Request) -> Response:
        """Open a lobby, with the caller as its host."""
        options = requests.RaceOptionsSerializer.read(body_of(request))
        number = options.pop("deal", None)
        race = actions.create_race(caller(request), Options().adjusted(**options), number)
        return show_race(request, race, HTTPStatus.CREATED)

    def retrieve(self, request: Request, code: str) -> Response:
        """A race, live or long past."""
        return _show_to_onlooker(request, find_race(code))

    @extend_schema(request=requests.RaceOptionsSerializer)
    def partial_update(self, request: Request, code: str) -> Response:
        """Change the options. For the host, in the lobby."""
        options = requests.RaceOptionsSerializer.read(body_of(request))
        return show_race(request, actions.configure(code, caller(request), **options))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def join(self, request: Request, code: str) -> Response:
        """Take a seat in the room's current race, or a place in its next round."""
        return show_race(request, actions.join(code, caller(request)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, code: str) -> Response:
        """Give up a seat in the lobby. A host hands over to someone else."""
        return show_race(request, actions.leave(code, caller(request)))

    @extend_schema(request=requests.ReadySerializer)
    @action(detail=True, methods=["post"])
    def ready(self, request: Request, code: str) -> Response:
        """Answer a lobby's ready check. The host can start without it."""
        is_ready = requests.ReadySerializer.read(body_of(request))["ready"]
        return show_race(request, actions.set_ready(code, caller(request), is_ready))

    @extend_schema(request=requests.BotSerializer)
    @action(detail=True, methods=["post"])
    def bots(self, request: Request, code: str) -> Response:
        """Seat one more bot. For the host, in the lobby."""
        wanted = requests.BotSerializer.read(body_of(request))
        return show_race(request, add_bot(code, caller(request), **wanted))

    @action(detail=True)
    def latest(self, request: Request, code: str) -> Response:
        """The current race of the room that has had this code."""
        return _show_to_onlooker(request, current_race(follow_code(code), request.user.pk))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, code: str) -> Response:
        """Begin the countdown. For a caller who `may_start`."""
        return show_race(request, actions.start(code, caller(request)))

    @extend_schema(responses=serializer_for(GhostsData))
    @action(detail=True)
    def ghosts(self, request: Request, code: str) -> Response:
        """Whom a ghost race is against, and their progress through time."""
        return respond(GhostsData(ghosts_of(find_race(code), request.user.pk)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def rematch(self, request: Request, code: str) -> Response:
        """Take a seat in the next race, which is the same for all who ask."""
        return show_race(request, actions.rematch(code, caller(request)))


@extend_schema(request=None)
class DailyViewSet(ViewSet):
    @extend_schema(responses=RaceSerializer)
    @action(detail=False, methods=["post"])
    def attempt(self, request: Request) -> Response:
        """The caller's one counted attempt today, started at once. The same race if asked again."""
        return show_race(request, challenge.attempt(caller(request)))

    @extend_schema(responses={201: RaceSerializer})
    @action(detail=False, methods=["post"])
    def practice(self, request: Request) -> Response:
        """Another try at today's deal, once the counted attempt has ended."""
        return show_race(request, challenge.practise(caller(request)), HTTPStatus.CREATED)


class SoloViewSet(ViewSet):
    @extend_schema(request=requests.SoloSerializer, responses={201: RaceSerializer})
    def create(self, request: Request) -> Response:
        """Start a game alone, with its clock running. The same race for the same key."""
        wanted = requests.SoloSerializer.read(body_of(request))
        return show_race(request, solo.start(caller(request), **wanted), HTTPStatus.CREATED)


class GameViewSet(ViewSet):
    lookup_url_kwarg = "game_id"
    lookup_value_converter = "str"
    parser_classes = [GameParser]

    @extend_schema(
        request=requests.UploadSerializer,
        responses={200: GameSerializer, 201: GameSerializer},
    )
    def create(self, request: Request) -> Response:
        """Store a whole game as untimed. 200 if the game with this key had already ended."""
        played = solo.Upload(**requests.UploadSerializer.read(body_of(request)))
        found, is_new = solo.upload(caller(request), played)
        data = game_data(found, request.user.pk)
        return respond(data, HTTPStatus.CREATED if is_new else HTTPStatus.OK)

    @extend_schema(responses=GameSerializer)
    def retrieve(self, request: Request, game_id: str) -> Response:
        """A game with its whole history. 403 while its moves are hidden from the caller."""
        return respond(game_data(find_game(game_id, request.user.pk), request.user.pk))

    @extend_schema(request=None, responses=RaceSerializer)
    @action(detail=True, methods=["post"])
    def untime(self, request: Request, game_id: str) -> Response:
        """Make the caller's ordinary solo game untimed, as pausing it does."""
        return show_race(request, solo.untime(caller(request), game_id))

    @extend_schema(request=None, responses={201: RaceSerializer})
    @action(detail=True, methods=["post"])
    def race(self, request: Request, game_id: str) -> Response:
        """Race this win's ghost. The countdown begins at once."""
        return show_race(request, race_game(game_id, caller(request)), HTTPStatus.CREATED)


def show_race(request: Request, race: RaceState, status: int = HTTPStatus.OK) -> Response:
    return respond(race_data(race, request.user.pk), status)


def _show_to_onlooker(request: Request, race: RaceState) -> Response:
    require_onlooker(race, request.user.pk)
    return show_race(request, race)
