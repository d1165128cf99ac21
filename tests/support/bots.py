"""Races with bots, in the test's own process. Needs the `storage` fixture."""

from games.bots import playing
from games.bots.seating import add_bot
from games.models import ProvenDeal
from games.race.seats import Pace
from games.rooms import actions
from games.store import keys, race_store
from games.store.connections import client
from tests.support.engine import age, lobby
from tests.support.reference import solution


def prove_deal_one():
    ProvenDeal.objects.create(deal=1, variant="freecell", band=0, line=" ".join(solution()))


def race_with_bot(host, *others, pace=Pace.EXPERT, **options):
    """The code of a running race, and its bot's seat."""
    code = lobby(host, *others, **options)
    add_bot(code, host, pace)
    return code, actions.start(code, host).server_bots[0]


def pass_time(code, milliseconds):
    age(code, milliseconds)
    client().zadd(keys.races_with_bots(), {code: 0}, xx=True)


def look_after(code, milliseconds):
    """The race, once a worker has looked at its bots that much later."""
    pass_time(code, milliseconds)
    playing.play_due()
    return race_store.load(code)


def play_out(code, seat, step_ms=500):
    """The race, once the bot's game has ended."""
    for _ in range(500):
        race = look_after(code, step_ms)
        if race.status_of(seat).has_ended:
            return race
    raise AssertionError("The bot is still playing")
