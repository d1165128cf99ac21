"""Everything that can be done to a race, apart from playing in it. Each raises ProblemError."""

from collections.abc import Callable, Set
from dataclasses import replace
from datetime import date
from enum import Enum
from typing import Any, NamedTuple, Self

from django.db import IntegrityError, transaction

from games import models
from games.archive import writing
from games.codes import new_code
from games.daily.secrecy import secret_day_of
from games.freecell.rules import Rules
from games.live import store
from games.live.race import Kind, Options, Race, RaceStatus
from games.problems import Problem, ProblemError
from games.proven import pool
from games.proven.proofs import find_proof
from games.queries import find_race
from games.solver.difficulty import Difficulty
from server.accounts.ids import new_id
from server.accounts.models import Player

SOLO_TIME_LIMIT_S = 7 * 24 * 60 * 60


class Keep(Enum):
    """For a value where None already has a meaning."""

    KEEP = "keep"


class DealChoice(NamedTuple):
    deal: int
    typed_by: str | None
    day: str | None
    par: int | None = None
    deal_difficulty: Difficulty | None = None

    @classmethod
    def of(cls, player: Player, options: Options, typed: int | None) -> Self:
        deal = typed or pool.draw(options.rules.variant, options.difficulty)
        return cls.given(deal, options.rules, secret_day_of(deal), player.pk if typed else None)

    @classmethod
    def given(cls, deal: int, rules: Rules, day: date | None, typed_by: str | None = None) -> Self:
        proof = find_proof(deal, rules)
        measures = (proof.par, proof.difficulty) if proof else (None, None)
        return cls(deal, typed_by, day.isoformat() if day else None, *measures)


def create_race(host: Player, options: Options, deal: int | None = None) -> Race:
    choice = DealChoice.of(host, options, deal)
    if options.rated and not _can_be_rated(options, choice.typed_by):
        raise ProblemError(Problem.CANNOT_BE_RATED)
    race = reserve(host, Kind.FRIENDS, options, choice, store.now())
    store.create(race)
    return race


def start_solo(
    player: Player, rules: Rules, deal: int | None = None, difficulty: Difficulty | None = None
) -> Race:
    """A race of one, whose clock is already running."""
    options = Options(rules, countdown_s=0, time_limit_s=SOLO_TIME_LIMIT_S, difficulty=difficulty)
    race = reserve(player, Kind.SOLO, options, DealChoice.of(player, options, deal), store.now())
    race = race.at(store.now()).start(player.pk)
    store.create(race)
    return race


def join(code: str, player: Player) -> Race:
    return change(code, lambda race: _seat(race, player))


def leave(code: str, player: Player) -> Race:
    return change(code, lambda race: race.leave(player.pk))


def start(code: str, player: Player) -> Race:
    return change(code, lambda race: race.start(player.pk))


def configure(
    code: str, player: Player, deal: int | Keep | None = Keep.KEEP, **options: Any
) -> Race:
    """Change a lobby's options. With `deal` None, the server draws one."""

    def transition(race: Race) -> Race:
        changed = race.configure(player.pk, race.options.adjusted(**options))
        changed = replace(changed, **_deal_after(race, changed.options, player, deal)._asdict())
        changed.require_no_bots_on_daily()
        if _can_be_rated(changed.options, changed.typed_by):
            return changed
        if options.get("rated"):
            raise ProblemError(Problem.CANNOT_BE_RATED)
        return replace(changed, options=changed.options.adjusted(rated=False))

    return change(code, transition)


def rematch(code: str, player: Player) -> Race:
    race = find_race(code)
    race.require_ended(player.pk)
    # The row's lock makes everyone who asks at once agree on one successor.
    with transaction.atomic():
        row = models.Race.objects.select_for_update().get(pk=race.code)
        if row.next_id is None or not _still_exists(row.next_id):
            row.next_id = _create_successor(race, player).code
            row.save(update_fields=["next"])
    store.change(race.code, lambda live: replace(live, next=row.next_id))
    return join(row.next_id, player)


def remove(code: str, host: Player, player_id: str) -> Race:
    return change(code, lambda race: race.remove(host.pk, player_id))


def attend(code: str, hub_id: str, here: Set[str], gone: Set[str]) -> Race | None:
    """Read a live race for a hub, noting who is connected to it if the race is in its lobby."""
    race = store.load(code)
    if race is None or race.status is not RaceStatus.LOBBY:
        return race
    seated = {seat.player_id for seat in race.seats}
    if seated & (here | gone):
        store.attend(race, hub_id, seated & here, seated & gone)
    return store.change(code, Race.replace_absent_host)


def reserve(host: Player, kind: Kind, options: Options, choice: DealChoice, now: int) -> Race:
    """A new race with its host seated, under a code that its SQL row now holds for good."""
    empty = Race(
        **choice._asdict(),
        code=new_code(),
        kind=kind,
        options=options,
        host=host.pk,
        created_at=now,
        now=now,
    )
    race = _seat(empty, host)
    try:
        writing.insert_race(race)
    except IntegrityError:
        if not models.Race.objects.filter(pk=race.code).exists():
            raise
        return reserve(host, kind, options, choice, now)
    return race


def change(code: str, transition: Callable[[Race], Race]) -> Race:
    race = find_race(code)
    # An archived race is finished, so the transition can only refuse or change nothing.
    return store.change(race.code, transition) or transition(race)


def _deal_after(race: Race, options: Options, host: Player, deal: int | Keep | None) -> DealChoice:
    if deal is not Keep.KEEP:
        return DealChoice.of(host, options, deal)
    # A drawn deal is winnable, and of its difficulty, only in the variant that it was drawn for.
    drawn_for = (race.options.rules.variant, race.options.difficulty)
    if race.typed_by is None and drawn_for != (options.rules.variant, options.difficulty):
        return DealChoice.of(host, options, None)
    day = date.fromisoformat(race.day) if race.day else None
    return DealChoice.given(race.deal, options.rules, day, race.typed_by)


def _create_successor(race: Race, host: Player) -> Race:
    """People must ask for a seat in it, but bots come along."""
    options = race.options if race.kind is Kind.FRIENDS else Options(race.options.rules)
    successor = reserve(
        host, Kind.FRIENDS, options, DealChoice.of(host, options, None), store.now()
    )
    for seat in race.seats:
        if seat.pace and not successor.day:
            successor = successor.seat_bot(seat.player_id, seat.name, new_id(), seat.pace)
    store.create(successor)
    return successor


def _seat(race: Race, player: Player) -> Race:
    return race.join(player.pk, player.name, new_id(), player.is_account)


def _can_be_rated(options: Options, typed_by: str | None) -> bool:
    return typed_by is None and not options.open_boards


def _still_exists(code: str) -> bool:
    """False of a lobby that expired without ever starting."""
    was_played = models.Race.objects.filter(pk=code, started_at__isnull=False)
    return store.load(code) is not None or was_played.exists()
