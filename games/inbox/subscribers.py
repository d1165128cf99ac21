"""Which events become notices, and for whom."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils import timezone

from games import events
from games.clubs.models import Club
from games.clubs.queries import members_of
from games.inbox.actions import notify
from games.inbox.models import Notice, Topic
from games.models import Challenge, Chase, Game
from games.race.kinds import Kind
from games.tournaments.models import Tournament
from server.accounts.models import Player
from server.accounts.signals import player_erased, players_merged

TABLE_NOTICE_LIFE = timedelta(minutes=20)


@receiver(events.game_archived)
def tell_of_answer_to_challenge(game: Game, **kwargs: Any) -> None:
    """Tell a challenge's maker of each player's first try, which is the one that its page lists."""
    if game.race.kind != Kind.GHOST or not game.moves:
        return
    chased = Chase.objects.filter(race=game.race_id).values("game_id")
    challenges = Challenge.objects.filter(game__in=chased).exclude(game__player=game.player_id)
    challenge = challenges.select_related("game").defer("game__history").first()
    if challenge is None:
        return
    tries = Game.objects.filter(player=game.player_id, deal=game.deal)
    if tries.filter(
        race__chase__game_id=challenge.game_id, started_at__lt=game.started_at
    ).exists():
        return
    is_faster = game.time_ms is not None and game.time_ms < (challenge.game.time_ms or 0)
    is_beaten = is_faster and not (game.flagged or game.assisted)
    notify(
        Player.objects.filter(pk=challenge.game.player_id),
        Topic.CHALLENGE_BEATEN if is_beaten else Topic.CHALLENGE_PLAYED,
        key=game.pk,
        challenge=challenge,
        game=game,
        people=[game.player_id],
    )


@receiver(events.tournament_opened)
def tell_of_open_tournament(tournament: Tournament, **kwargs: Any) -> None:
    """Tell a club of its own, last week's players of the site's, and otherwise the entrants."""
    if tournament.club_id:
        readers = members_of(tournament.club_id)
    elif tournament.week:
        previous = Tournament.objects.filter(week__lt=tournament.week).order_by("-week")[:1]
        readers = Player.objects.filter(tournament_entries__tournament__in=previous)
    else:
        # Those who have begun a deal know already.
        entrants = Player.objects.filter(tournament_entries__tournament=tournament)
        readers = entrants.exclude(pk__in=tournament.attempts.values("player"))
    notify(readers, Topic.TOURNAMENT_OPENED, until=tournament.ends_at, **_facts_of(tournament))


@receiver(events.tournament_closing)
def tell_of_closing_tournament(
    tournament: Tournament, unfinished: Collection[str], **kwargs: Any
) -> None:
    readers = Player.objects.filter(pk__in=unfinished)
    notify(readers, Topic.TOURNAMENT_CLOSING, until=tournament.ends_at, **_facts_of(tournament))


@receiver(events.tournament_finished)
def tell_of_finished_tournament(tournament: Tournament, **kwargs: Any) -> None:
    """Tell those who have played in it. The standings are not named, as a void can change them."""
    players = tournament.entries.filter(played__gt=0).values("player")
    notify(
        Player.objects.filter(pk__in=players), Topic.TOURNAMENT_FINISHED, **_facts_of(tournament)
    )


@receiver(events.game_judged)
def tell_of_voided_win(game: Game, **kwargs: Any) -> None:
    """Tell its player, and delete the notices of challenges that it was part of."""
    if game.voided:
        Notice.objects.filter(game=game).delete()
        Notice.objects.filter(challenge__game=game).delete()
        notify(Player.objects.filter(pk=game.player_id), Topic.WIN_VOIDED, game.pk, game=game)
    else:
        Notice.objects.filter(game=game, topic=Topic.WIN_VOIDED).delete()


@receiver(events.season_ended)
def tell_of_champions(
    club: Club, period: str, first_day: date, champions: Iterable[Player], **kwargs: Any
) -> None:
    """Tell a club who has won its season. One in which nobody played is no news."""
    if people := [champion.pk for champion in champions]:
        topic = Topic.WEEK_ENDED if period == "week" else Topic.MONTH_ENDED
        key = f"{club.pk} {first_day}"
        notify(members_of(club.pk), topic, key, club=club, day=first_day, people=people)


@receiver(events.table_opened)
def tell_of_open_table(club: Club, player: Player, **kwargs: Any) -> None:
    """Tell the other members, except those who still have word of an earlier sitting."""
    now = timezone.now()
    earlier = Notice.objects.filter(club=club, topic=Topic.TABLE_OPENED)
    earlier.filter(Q(expires_at__lte=now) | Q(player=player)).delete()
    others = members_of(club.pk).exclude(pk=player.pk)
    until = now + TABLE_NOTICE_LIFE
    notify(others, Topic.TABLE_OPENED, club.pk, until, club=club, people=[player.pk])


@receiver(players_merged)
def give_notices_to_account(guest: Player, account: Player, **kwargs: Any) -> None:
    same = account.notices.filter(topic=OuterRef("topic"), key=OuterRef("key"))
    guest.notices.filter(Exists(same)).delete()
    guest.notices.update(player=account)
    # One of the two may have answered the other's challenge.
    account.notices.filter(challenge__isnull=False, game__player__in=[guest, account]).delete()


@receiver(player_erased)
def delete_notices(player: Player, **kwargs: Any) -> None:
    player.notices.all().delete()


def _facts_of(tournament: Tournament) -> dict[str, Any]:
    return {"key": tournament.pk, "tournament": tournament, "club_id": tournament.club_id}
