"""Words each kind of result for a chat app, in the active language.

A preview is seen by people who have earned no sight of the deal, so none has a card, a deal's
number or a room's code.
"""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend.pictures.posters import Caption, Entrant, Podium, Poster, Scorecard
from frontend.templatetags.fricelle import percent, variant_name
from games.archive.reading import person_of, shown_person_of
from games.models import Challenge
from games.race import series
from games.race.room import as_shown
from games.race.seats import GameStatus, Person, Seat
from games.race.state import RaceState, RaceStatus
from games.race.visibility import Detail
from games.rooms.viewing import sight_of
from leaderboard.dailies import SharedWin
from leaderboard.durations import duration
from server.accounts.models import Player

MOST_PICTURED = 5
MOST_DESCRIBED = 3


class Subject(StrEnum):
    RACE = "race"
    SERIES = "series"
    GAME = "game"
    CHALLENGE = "challenge"
    DAILY = "daily"


class Preview(NamedTuple):
    subject: Subject
    # A challenge's own id, or else the id of a game, which unlike a code lets nobody into a room.
    key: str
    title: str
    description: str
    poster: Poster


def of_race(race: RaceState) -> Preview | None:
    """Describe a race's results so far. There are none until someone has a place."""
    places = race.places()
    placed = sorted((s for s in race.seats if s.game_id in places), key=race.standing_of)
    if not placed:
        return None
    if len(race.seats) == 1:
        return of_game(race, placed[0])
    people, best_ms = _people_now(race), race.time_of(placed[0])
    entrants = []
    for seat in placed:
        time_ms = race.time_of(seat) or 0
        score = _gap(time_ms, best_ms) if best_ms and time_ms > best_ms else _score(race, seat)
        entrants.append(Entrant(places[seat.game_id], people[seat.player_id], score))
    if _is_tied(entrants):
        headline = _("The race ends in a tie")
    else:
        headline = _("%(name)s wins the race") if best_ms else _("%(name)s came furthest")
    topic = [variant_name(race.options.variant), _player_count(len(race.seats))]
    notes = [_("flagged")] * race.is_flagged(placed[0]) + [_("handicaps")] * race.is_handicapped
    if race.status is not RaceStatus.FINISHED:
        notes.append(_("still racing"))
    return _podium(Subject.RACE, race, _caption(topic, headline), entrants, notes)


def of_series(race: RaceState) -> Preview:
    """Describe a series as it stood after this round, which has finished."""
    people, by_wins = _people_now(race), race.options.first_to is not None
    entrants = [
        Entrant(
            rank, people[tally.person.id], _wins(tally.wins) if by_wins else _points(tally.total)
        )
        for rank, tally in series.standings_of(race)
    ]
    if series.is_decided(race):
        is_tied = _is_tied(entrants)
        headline = _("The series ends in a tie") if is_tied else _("%(name)s wins the series")
    else:
        headline = _("The series so far")
    count = race.round.number
    rounds = ngettext("%(rounds)s round", "%(rounds)s rounds", count) % {"rounds": count}
    caption = _caption([variant_name(race.options.variant), rounds], headline)
    return _podium(Subject.SERIES, race, caption, entrants, [])


def of_game(race: RaceState, seat: Seat) -> Preview | None:
    """Describe a game, once it has ended and a stranger may know its moves."""
    status = race.status_of(seat)
    if not status.has_ended or sight_of(race, None).detail is Detail.PROGRESS:
        return None
    if status is not GameStatus.WON:
        headline = _("%(name)s came this far")
    else:
        headline = _("%(name)s got every card home")
    facts = [_moves(race.progress_of(seat).moves)]
    if len(race.seats) > 1 and (place := race.places().get(seat.game_id)):
        facts.append(_("place %(place)s of %(count)s") % {"place": place, "count": len(race.seats)})
    caveats = [_("assisted")] * seat.assisted + [_("flagged")] * race.is_flagged(seat)
    facts += [", ".join(caveats)] if caveats else []
    caption = _caption([variant_name(seat.rules.variant)], headline)
    person = _people_now(race.without_given_names())[seat.player_id]
    card = Scorecard(caption, person, _score(race, seat), race.percent_of(seat), (*facts,))
    return _scorecard(Subject.GAME, seat.game_id, card, _("Watch the replay, or play the deal."))


def of_challenge(challenge: Challenge) -> Preview:
    """Describe a challenge. Its game's id would lead to the deal, so it is not the key."""
    game = challenge.game
    variant, time = variant_name(game.variant), duration(game.time_ms or 0)
    caption = _caption([variant], _("%(name)s challenges you"))
    card = Scorecard(caption, shown_person_of(game.player), time, 100, (_("Can you beat it?"),))
    text = _("%(game)s in %(time)s. Can you do the same deal faster?")
    description = text % {"game": variant, "time": time}
    return Preview(Subject.CHALLENGE, challenge.pk, _title(card), description, card)


def of_daily(win: SharedWin) -> Preview:
    game = win.game
    facts = [_moves(game.moves)]
    if win.rank:
        facts.append(_("rank %(rank)s") % {"rank": win.rank})
    if win.streak > 1:
        facts.append(_("streak %(days)s") % {"days": win.streak})
    caption = _caption([_("Daily challenge"), date_format(win.day)], _("%(name)s solved the daily"))
    card = Scorecard(
        caption, shown_person_of(game.player), duration(game.time_ms or 0), 100, (*facts,)
    )
    return _scorecard(Subject.DAILY, game.pk, card, _("One deal a day, the same for everyone."))


def _podium(
    subject: Subject, race: RaceState, caption: Caption, entrants: list[Entrant], notes: list[str]
) -> Preview:
    unpictured = len(entrants[MOST_PICTURED:])
    more = [_("and %(others)s more") % {"others": unpictured}] if unpictured else []
    poster = Podium(caption, (*entrants[:MOST_PICTURED],), " · ".join(more + notes))
    lines = [f"{each.rank}. {each.person.name} {each.score}" for each in entrants[:MOST_DESCRIBED]]
    description = " · ".join([*lines, caption.topic, *notes])
    return Preview(subject, race.seats[0].game_id, _title(poster), description, poster)


def _scorecard(subject: Subject, key: str, card: Scorecard, invitation: str) -> Preview:
    summary = " · ".join([card.score, *card.facts, card.caption.topic])
    return Preview(subject, key, _title(card), f"{summary}. {invitation}", card)


def _caption(topic: list[str], headline: str) -> Caption:
    return Caption(" · ".join(topic), headline, stand_in=_("A friend"))


def _title(poster: Poster) -> str:
    person = poster.entrants[0].person if isinstance(poster, Podium) else poster.person
    return poster.caption.headline % {"name": person.name}


def _people_now(race: RaceState) -> Mapping[str, Person]:
    """Return the race's people as they are now. A series keeps the names of those who have left."""
    shown = race.shown_people()
    rows = Player.objects.select_related("merged_into").in_bulk(shown)
    people = {
        **shown,
        **{player_id: person_of(row.merged_into or row) for player_id, row in rows.items()},
    }
    return as_shown(people, race.room, with_generated=race.options.generated_names)


def _is_tied(entrants: Sequence[Entrant]) -> bool:
    return sum(entrant.rank == 1 for entrant in entrants) > 1


def _score(race: RaceState, seat: Seat) -> str:
    if (time_ms := race.time_of(seat)) is not None:
        return duration(time_ms)
    if race.status_of(seat) is GameStatus.WON:
        return _("Won")
    if race.places_by_progress:
        return percent(race.percent_of(seat))
    return _("%(home)s of 52") % {"home": race.progress_of(seat).board.home}


def _gap(time_ms: int, best_ms: int) -> str:
    """Format a time as its distance from the winner's, as in "+2.4 s".

    Both are cut first, as they are when shown, but to enough decimals to tell them apart.
    """
    decimals = 1 + sum(time_ms // unit == best_ms // unit for unit in (100, 10))
    unit = 10 ** (3 - decimals)
    gap_ms = (time_ms // unit - best_ms // unit) * unit
    if gap_ms >= 60_000:
        return f"+{duration(gap_ms)}"
    return f"+{number_format(Decimal(gap_ms) / 1000, decimals)}\xa0s"


def _moves(count: int) -> str:
    return ngettext("%(moves)s move", "%(moves)s moves", count) % {"moves": count}


def _player_count(count: int) -> str:
    return ngettext("%(players)s player", "%(players)s players", count) % {"players": count}


def _points(count: int) -> str:
    return ngettext("%(points)s point", "%(points)s points", count) % {"points": count}


def _wins(count: int) -> str:
    return ngettext("%(wins)s win", "%(wins)s wins", count) % {"wins": count}
