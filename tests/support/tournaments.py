"""Tournaments on known deals, driven from inside the test's own process."""

from datetime import timedelta

from django.db.models import F
from msgspec.structs import replace

from games.archive.unsealing import unseal_games
from games.deals import days
from games.models import Game, Race
from games.store import race_store
from games.tournaments import actions, attempts, schedule
from tests.support.engine import age, play, run_worker
from tests.support.reference import LONG_DEAL


def tournament_on(creator, *deals, **plan):
    """An open tournament, by default of a day and on LONG_DEAL."""
    deals = deals or (LONG_DEAL,)
    wanted = {"name": "Cup", "deals": len(deals), "duration_s": 24 * 60 * 60} | plan
    tournament = actions.create(creator, actions.TournamentPlan(**wanted))
    tournament.secret_deals = [*deals]
    tournament.save()
    return tournament


def play_deal(tournament, player, texts, position=1, seconds=60):
    """Begin an attempt so many seconds ago, and make these actions. Returns its code and game."""
    code = attempts.attempt(tournament, position, player).code
    age(code, seconds * 1000)
    return code, play(code, player, texts)


def close_window(tournament):
    """Make it as if the window had closed two seconds ago, since Redis's clock cannot be set."""
    run_worker()
    shift = tournament.ends_at - days.now() + timedelta(seconds=2)
    tournament.starts_at -= shift
    tournament.ends_at -= shift
    tournament.save(update_fields=["starts_at", "ends_at"])
    races = Race.objects.filter(seal__startswith=f"{tournament.pk}/")
    races.update(seal_ends_at=F("seal_ends_at") - shift)
    Game.objects.filter(race__in=races).update(sealed_until=tournament.ends_at)
    for code, seal in races.values_list("code", "seal"):
        choice = tournament.choice_of(int(seal.partition("/")[2]))
        race_store.change(code, lambda race, choice=choice: replace(race, choice=choice))


def finish(tournament):
    """Close the window, and let the worker do all that follows."""
    close_window(tournament)
    run_worker()
    unseal_games(days.now())
    schedule.advance()
    tournament.refresh_from_db()
