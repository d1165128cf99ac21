"""One race at a chosen moment, everyone around it, and a way to try things without a trace."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import redis
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.db import connection, transaction
from django.test import Client
from django.utils.http import urlsafe_base64_encode
from msgspec.structs import replace

from frontend.pictures.addresses import picture_path
from frontend.pictures.previews import of_challenge
from games import models
from games.clubs import actions as clubs
from games.deals import days
from games.ghosts.actions import make_challenge
from games.imports.storing import store as store_imports
from games.race.seats import Handicap
from games.rooms import actions
from games.solutions.reading import read_solutions
from games.store import keys, race_store
from server.accounts.models import Handover, Token
from tests.support.accounts import browser_of, new_account
from tests.support.engine import guests, lobby, play, run_worker, running_race
from tests.support.reference import LONG_DEAL, LONG_DEALS_LINE, solution
from tests.support.tournaments import tournament_on

ROLES = ("anonymous", "outsider", "seated", "host")
# "delayed" is racing, but the seated player's start is still to come.
MOMENTS = ("lobby", "countdown", "delayed", "racing", "finished")

_WRITE = re.compile(r'\s*(?:INSERT(?: OR IGNORE)? INTO|UPDATE|DELETE FROM) "(\w+)"')


@dataclass
class Effects:
    tables: set = field(default_factory=set)
    keys: set = field(default_factory=set)
    on_the_race: bool = False


@dataclass
class _Stored:
    # Merely reading a hash can reorder its dump, so that is not what is compared.
    dump: bytes = field(compare=False)
    content: object


class Scene:
    """The host has an account, and the others are guests. Needs the `storage` fixture."""

    def __init__(self, moment):
        self.host = new_account("Hilda", "hilda@example.org")
        self.seated, self.outsider = guests("Sam", "Otto")
        self.players = {role: getattr(self, role) for role in ROLES[1:]}
        self._cookies = {role: browser_of(each).cookies for role, each in self.players.items()}
        self.tokens = {role: Token.objects.issue(each) for role, each in self.players.items()}
        self.club = clubs.found(self.host, "Hilda’s kin")
        clubs.join(self.club.invite, self.seated)
        self.old_win = play(running_race(self.host), self.host, solution())
        self.code = self._race_at(moment)
        run_worker()
        self.values = self._values()
        self._redis = redis.Redis.from_url(settings.REDIS_URL)
        self._stored = self._dump()
        self._client = Client()

    def browser(self, role, checks_csrf=False):
        """One client serves all, since each loads the middleware afresh."""
        self._client.cookies.clear()
        for name, cookie in self._cookies.get(role, {}).items():
            self._client.cookies[name] = cookie.value
        self._client.handler.enforce_csrf_checks = checks_csrf
        return self._client

    @contextmanager
    def trial(self):
        """Notes what is written to SQL and to Redis, and then takes it back."""
        effects = Effects()

        def note(execute, sql, parameters, many, context):
            if write := _WRITE.match(sql):
                effects.tables.add(write[1])
            return execute(sql, parameters, many, context)

        try:
            with transaction.atomic(), connection.execute_wrapper(note):
                yield effects
                transaction.set_rollback(True)
        finally:
            self._restore_redis(effects)

    def _restore_redis(self, effects):
        before, now = self._stored, self._dump()
        changed = {key for key in {*before, *now} if before.get(key) != now.get(key)}
        for key in changed:
            self._redis.delete(key)
            if key in before:
                self._redis.restore(key, 0, before[key].dump)
        if changed:
            self._stored = self._dump()
        effects.keys = {key.decode().removeprefix(settings.REDIS_PREFIX) for key in changed}
        effects.on_the_race = keys.race(self.code).encode() in changed

    def _dump(self):
        names, dumping = self._redis.keys(f"{settings.REDIS_PREFIX}*"), self._redis.pipeline()
        for name in names:
            dumping.dump(name).hgetall(name)
        replies = dumping.execute(raise_on_error=False)
        return {
            name: _Stored(dump, fields if isinstance(fields, dict) else dump)
            for name, dump, fields in zip(names, replies[::2], replies[1::2], strict=True)
        }

    def _race_at(self, moment):
        code = lobby(self.host, self.seated, deal=LONG_DEAL)
        if moment in ("lobby", "countdown"):
            actions.configure(code, self.host, countdown_s=30)
        if moment == "delayed":
            actions.handicap(code, self.host, self.seated.pk, Handicap(delay_ms=600_000))
        # As if the server had drawn the deal, so that not even the host knows it.
        race_store.change(
            code, lambda race: replace(race, choice=replace(race.choice, typed_by=None))
        )
        models.Race.objects.filter(pk=code).update(typed_by=None)
        if moment != "lobby":
            actions.start(code, self.host)
        if moment == "countdown":
            race_store.change(code, lambda race: replace(race, starts_at=race.starts_at + 600_000))
        if moment in ("delayed", "racing"):
            play(code, self.host, LONG_DEALS_LINE[:3])
        if moment == "finished":
            play(code, self.host, LONG_DEALS_LINE)
            play(code, self.seated, ["resign"])
        return code

    def _values(self):
        """Something real for each parameter of a route. What has an owner is the host's."""
        imported, _ = store_imports(read_solutions("#1\n5a\n#2\n1a"), None)
        self.host.refresh_from_db()
        challenge = make_challenge(self.old_win, self.host)
        return {
            "code": self.code,
            "game_id": race_store.load(self.code).seat_of(self.host.pk).game_id,
            "player_id": self.host.pk,
            "tournament_id": tournament_on(self.host, 2, club=self.club.pk).pk,
            "position": 1,
            "club_id": self.club.pk,
            "invite": self.club.invite,
            "period": "week",
            "token_id": self.host.tokens.get().pk,
            "challenge_id": challenge.pk,
            "picture": Path(picture_path(of_challenge(challenge))).stem,
            "secret": Handover.objects.issue(self.host),
            "uidb64": urlsafe_base64_encode(self.host.pk.encode()),
            "token": default_token_generator.make_token(self.host),
            "solution_id": imported.pk,
            "batch": imported.batch,
            "number": 1,
            "variant": "freecell",
            "day": days.today().isoformat(),
            "month": days.today().isoformat()[:7],
            "pace": "slow",
            "remedy": "hide-name",
            "language": "nb",
            "version": "1",
            "name": "table",
            "content_type_id": 1,
            "object_id": self.host.pk,
            "app_label": "games",
            "url": "nowhere",
        }
