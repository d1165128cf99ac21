"""Finding tournaments. A club's exists only for its members."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Prefetch, Q, QuerySet

from games.clubs.models import Membership
from games.clubs.queries import clubs_of, find_membership
from games.models import Game
from games.problems import Problem, ProblemError
from games.race.kinds import Kind
from games.race.state import RaceState
from games.store.player_races import unfinished_races
from games.tournaments.models import Tournament, TournamentEntry, read_seal
from server.accounts.ids import is_id

MOST_TROPHIES = 24


class Listed(NamedTuple):
    """A tournament as a list shows it to one viewer."""

    tournament: Tournament
    entrants: int
    own: TournamentEntry | None
    # The clock of one of the viewer's attempts is running.
    is_playing: bool
    # Those in first place, once it is settled.
    winners: list[TournamentEntry]


class TournamentDeal(NamedTuple):
    tournament: Tournament
    position: int


class Trophy(NamedTuple):
    place: int
    field_size: int
    won_at: datetime
    # None if it was for a club or a link, and the viewer had no part in it.
    tournament: Tournament | None


def visible_to(viewer_id: str | None) -> QuerySet[Tournament]:
    is_open = Q(club=None)
    if viewer_id:
        is_open |= Q(club__in=Membership.objects.filter(player=viewer_id).values("club"))
    return Tournament.objects.filter(is_open)


def find_tournament(tournament_id: str, viewer_id: str | None) -> Tournament:
    """Raises ProblemError."""
    found = is_id(tournament_id) and Tournament.objects.filter(pk=tournament_id).first()
    if not found:
        raise ProblemError(Problem.NO_SUCH_TOURNAMENT)
    if found.club_id:
        try:
            found.club = find_membership(found.club_id, viewer_id).club
        except ProblemError as refusal:
            if refusal.problem is Problem.NO_SUCH_CLUB:
                raise ProblemError(Problem.NO_SUCH_TOURNAMENT) from None
            raise
    return found


def own_attempt_in(race: RaceState, viewer_id: str | None) -> TournamentDeal | None:
    """What the race is an attempt at, if it is the viewer's and they may see its tournament."""
    if race.choice.seal is None or race.seat_of(viewer_id) is None:
        return None
    tournament_id, position = read_seal(race.choice.seal)
    try:
        return TournamentDeal(find_tournament(tournament_id, viewer_id), position)
    except ProblemError:
        return None


def is_organiser(tournament: Tournament, player_id: str | None) -> bool:
    if player_id is None or tournament.creator_id == player_id:
        return player_id is not None
    owners = Membership.objects.filter(club=tournament.club_id, player=player_id, is_owner=True)
    return tournament.club_id is not None and owners.exists()


def concerning(player_id: str | None) -> QuerySet[Tournament]:
    """The site's own tournaments, and those that the player made, entered or has in a club.

    One that was made for a link is on nobody else's list.
    """
    concerns = Q(week__isnull=False)
    if player_id:
        entered = TournamentEntry.objects.filter(player=player_id).values("tournament")
        concerns |= Q(creator=player_id) | Q(pk__in=entered) | Q(club__in=clubs_of(player_id))
    return visible_to(player_id).filter(concerns)


def listed(tournaments: QuerySet[Tournament], viewer_id: str | None, most: int) -> list[Listed]:
    """The first few of the tournaments, in four queries however many they are."""
    first_places = TournamentEntry.objects.filter(trophy=1).select_related("player").order_by("pk")
    found = [
        *tournaments.select_related("club").prefetch_related(
            Prefetch("entries", first_places, "winners")
        )[:most]
    ]
    entries = TournamentEntry.objects.filter(tournament__in=found)
    counts = dict(entries.values_list("tournament").annotate(Count("pk")))
    own = {each.tournament_id: each for each in entries.filter(player=viewer_id or "")}
    running = unfinished_races(viewer_id, Kind.TOURNAMENT) if viewer_id and own else []
    playing = {read_seal(race.choice.seal)[0] for race in running if race.choice.seal}
    return [
        Listed(each, counts.get(each.pk, 0), own.get(each.pk), each.pk in playing, each.winners)
        for each in found
    ]


def games_at(tournament: Tournament, position: int) -> QuerySet[Game]:
    """The ended games at one deal, of those who are in the standings, best first."""
    attempts = tournament.attempts.filter(position=position)
    games = Game.objects.filter(pk__in=attempts.values("game_id"), player__is_active=True)
    if tournament.club_id:
        games = games.filter(player__in=entries_of(tournament).values("player"))
    return games.by_people().order_by("flagged", "-progress", "time_ms", "ended_at", "pk")


def entries_of(tournament: Tournament) -> QuerySet[TournamentEntry]:
    """The entries that count. In a club, those are its members' until it is settled."""
    if tournament.club_id is None:
        return tournament.entries.all()
    if tournament.is_settled:
        return tournament.entries.filter(is_withdrawn=False)
    members = Membership.objects.filter(club=tournament.club_id).values("player")
    return tournament.entries.filter(player__in=members)


def trophies_of(player_id: str, viewer_id: str | None) -> list[Trophy]:
    """The player's latest places on a podium."""
    won = TournamentEntry.objects.filter(player=player_id, trophy__isnull=False).select_related(
        "tournament"
    )
    entries = [*won.order_by("-tournament__ends_at")[:MOST_TROPHIES]]
    if not entries:
        return []
    shown = concerning(viewer_id).filter(pk__in=[each.tournament_id for each in entries])
    shown_ids = {*shown.values_list("pk", flat=True)}
    return [
        Trophy(
            entry.trophy or 0,
            entry.tournament.field_size,
            # Its last moment, since a window that closes at midnight belongs to the day before.
            entry.tournament.ends_at - timedelta.resolution,
            entry.tournament if entry.tournament_id in shown_ids else None,
        )
        for entry in entries
    ]
