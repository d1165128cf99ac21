from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games import solo
from games.api import requests, responses
from games.api.authentication import caller
from games.api.formats import GameParser, body_of
from games.api.schema import DEAL_IN_PATH
from games.api.viewset import ViewSet
from games.bots.seating import add_bot
from games.daily import challenge
from games.deals.sealed import unseal
from games.freecell.deals import deal
from games.ghosts.actions import race_game
from games.ghosts.queries import ghosts_of
from games.race.options import Options
from games.race.presentation import present_race
from games.race.state import RaceState
from games.rooms import actions, rematches
from games.rooms.queries import find_game, find_race
from games.series import actions as series
from games.series.evening import present_public_game
from games.series.queries import latest_round
from server.accounts.models import Player, Token
from server.accounts.throttling import NEW_GUESTS, address_of


class PlayerViewSet(ViewSet):
    permission_classes = [AllowAny]

    @extend_schema(
        request=requests.NewPlayerSerializer, responses={201: responses.PlayerWithTokenSerializer}
    )
    def create(self, request: Request) -> Response:
        """Create a guest, with a token to act as them."""
        NEW_GUESTS.require(address_of(request))
        player = Player.objects.create_guest(**requests.NewPlayerSerializer.read(body_of(request)))
        data = responses.PlayerSerializer(player).data | {"token": Token.objects.issue(player)}
        return Response(responses.PlayerWithTokenSerializer(data).data, HTTPStatus.CREATED)

    @extend_schema(responses=responses.PlayerSerializer)
    @action(detail=False)
    def me(self, request: Request) -> Response:
        """Who the caller is."""
        return Response(responses.PlayerSerializer(caller(request)).data)

    @extend_schema(request=requests.NameSerializer, responses=responses.PlayerSerializer)
    @me.mapping.patch
    def rename(self, request: Request) -> Response:
        """Change the caller's name, in live races too."""
        player = caller(request)
        player.rename(**requests.NameSerializer.read(body_of(request), player=player))
        return Response(responses.PlayerSerializer(player).data)


class DealViewSet(ViewSet):
    lookup_field = "number"
    lookup_value_converter = "str"

    @extend_schema(parameters=[DEAL_IN_PATH], responses=responses.DealSerializer)
    def retrieve(self, request: Request, number: str) -> Response:
        """A numbered deal, as it lies before the first move."""
        data = requests.DealNumberSerializer.read({"number": number})
        data["columns"] = deal(data["number"]).columns
        return Response(responses.DealSerializer(data).data)


@extend_schema(responses=responses.RaceSerializer)
class RaceViewSet(ViewSet):
    lookup_field = "code"
    lookup_value_converter = "str"

    @extend_schema(
        request=requests.RaceOptionsSerializer, responses={201: responses.RaceSerializer}
    )
    def create(self, request: Request) -> Response:
        """Open a lobby, with the caller seated as its host."""
        options = requests.RaceOptionsSerializer.read(body_of(request))
        number = options.pop("deal", None)
        race = actions.create_race(caller(request), Options().adjusted(**options), number)
        return show_race(request, race, HTTPStatus.CREATED)

    def retrieve(self, request: Request, code: str) -> Response:
        """A race, live or long past."""
        return show_race(request, find_race(code))

    @extend_schema(request=requests.RaceOptionsSerializer)
    def partial_update(self, request: Request, code: str) -> Response:
        """Change the options. For the host, in the lobby."""
        options = requests.RaceOptionsSerializer.read(body_of(request))
        return show_race(request, actions.configure(code, caller(request), **options))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def join(self, request: Request, code: str) -> Response:
        """Take a seat in the lobby, or in a series a place in its next. Harmless to repeat."""
        return show_race(request, series.join(code, caller(request)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, code: str) -> Response:
        """Give up a seat in the lobby. A host hands over to someone else."""
        return show_race(request, actions.leave(code, caller(request)))

    @extend_schema(request=requests.BotSerializer)
    @action(detail=True, methods=["post"])
    def bots(self, request: Request, code: str) -> Response:
        """Seat one more bot. For the host, in the lobby."""
        wanted = requests.BotSerializer.read(body_of(request))
        return show_race(request, add_bot(code, caller(request), **wanted))

    @action(detail=True)
    def latest(self, request: Request, code: str) -> Response:
        """The round that this race's series has reached, or the race itself if it is in none."""
        return show_race(request, latest_round(find_race(code)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def start(self, request: Request, code: str) -> Response:
        """Begin the countdown. For the host."""
        return show_race(request, actions.start(code, caller(request)))

    @extend_schema(responses=responses.GhostsSerializer)
    @action(detail=True)
    def ghosts(self, request: Request, code: str) -> Response:
        """Whom a ghost race is against, and their progress through time."""
        return Response({"ghosts": ghosts_of(find_race(code), request.user.pk)})

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def rematch(self, request: Request, code: str) -> Response:
        """Take a seat in the next race, which is the same for all who ask."""
        return show_race(request, rematches.rematch(code, caller(request)))


@extend_schema(request=None)
class DailyViewSet(ViewSet):
    @extend_schema(responses=responses.RaceSerializer)
    @action(detail=False, methods=["post"])
    def attempt(self, request: Request) -> Response:
        """The caller's one counted attempt today, started at once. The same race if asked again."""
        return show_race(request, challenge.attempt(caller(request)))

    @extend_schema(responses={201: responses.RaceSerializer})
    @action(detail=False, methods=["post"])
    def practice(self, request: Request) -> Response:
        """Another try at today's deal, once the counted attempt has ended."""
        return show_race(request, challenge.practise(caller(request)), HTTPStatus.CREATED)


class SoloViewSet(ViewSet):
    @extend_schema(request=requests.SoloSerializer, responses={201: responses.RaceSerializer})
    def create(self, request: Request) -> Response:
        """Start a game alone, with its clock running. The same race for the same key."""
        wanted = requests.SoloSerializer.read(body_of(request))
        return show_race(request, solo.start(caller(request), **wanted), HTTPStatus.CREATED)


class GameViewSet(ViewSet):
    # A history may be long, so these answers do not pass through their serializer.

    lookup_url_kwarg = "game_id"
    lookup_value_converter = "str"
    parser_classes = [GameParser]

    @extend_schema(
        request=requests.UploadSerializer,
        responses={200: responses.GameSerializer, 201: responses.GameSerializer},
    )
    def create(self, request: Request) -> Response:
        """Store a whole game as untimed. 200 if the game with this key had already ended."""
        played = solo.Upload(**requests.UploadSerializer.read(body_of(request)))
        found, is_new = solo.upload(caller(request), played)
        data = present_public_game(found, request.user.pk)
        return Response(data, HTTPStatus.CREATED if is_new else HTTPStatus.OK)

    @extend_schema(responses=responses.GameSerializer)
    def retrieve(self, request: Request, game_id: str) -> Response:
        """A game with its whole history. 403 while its moves are hidden from the caller."""
        return Response(present_public_game(find_game(game_id, request.user.pk), request.user.pk))

    @extend_schema(request=None, responses={201: responses.RaceSerializer})
    @action(detail=True, methods=["post"])
    def race(self, request: Request, game_id: str) -> Response:
        """Race this win's ghost. The countdown begins at once."""
        return show_race(request, race_game(game_id, caller(request)), HTTPStatus.CREATED)


def show_race(request: Request, race: RaceState, status: int = HTTPStatus.OK) -> Response:
    viewer_id = request.user.pk
    data = present_race(unseal(race, {viewer_id}), viewer_id)
    return Response(responses.RaceSerializer(data).data, status)
