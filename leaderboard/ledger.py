"""The numbered record of rated races. Only the voiding of a game changes a line's result."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber

from games.models import Race
from leaderboard.models import RatedRace, RatingChange
from leaderboard.skill import Finish, Skill, rate

BATCH_SIZE = 2000
_RESULT_FIELDS = ["mu_before", *Skill._fields]


def record(race: Race) -> list[RatingChange]:
    """Rate the people who met the deal fresh and played it fairly, if at least two did.

    An interrupted race is not rated: its places partly show who came back first.
    """
    if not race.rated or race.interrupted:
        return []
    games = race.games.by_people().filter(first_sight=True, flagged=False).defer("board", "history")
    # Two seats have one owner if a guest has since signed in as their own opponent.
    by_player = {game.player_id: game for game in games.order_by("-place", "-seat")}
    if len(by_player) < 2:
        return []
    entry = RatedRace.objects.create(race=race)
    lines = [
        RatingChange(
            entry=entry, player_id=player_id, game=game, variant=race.variant, place=game.place or 0
        )
        for player_id, game in sorted(by_player.items())
    ]
    latest = (lines_of(player_id, race.variant).first() for player_id in by_player)
    _compute_skills(lines, {_key_of(line): line.skill for line in latest if line})
    return RatingChange.objects.bulk_create(lines)


def move_to_account(guest_id: str, account_id: str) -> bool:
    """Move the guest's lines to the account, in each variant where it has none.

    Return whether any moved.
    """
    rated = set(RatingChange.objects.filter(player=account_id).values_list("variant", flat=True))
    lines = RatingChange.objects.filter(player=guest_id).exclude(variant__in=rated)
    return bool(lines.update(player=account_id))


def recompute(since: int = 0) -> set[tuple[str, str]]:
    """Recompute the ratings from the recorded places, beginning with this entry.

    Return the player and the variant of each line that changed.
    """
    skills = _skills_before(since)
    stale = []
    inputs = ["entry", "player", "variant", "place", "game__time_ms", "game__voided"]
    all_lines = RatingChange.objects.select_related("game").only(*inputs, *_RESULT_FIELDS)
    in_order = all_lines.filter(entry__gte=since).order_by("entry").iterator(BATCH_SIZE)
    for _, group in groupby(in_order, lambda line: line.entry_id):
        lines = sorted(group, key=lambda line: line.player_id)
        stored = [(line.mu_before, line.skill) for line in lines]
        _compute_skills(lines, skills)
        skills |= {_key_of(line): line.skill for line in lines}
        if stored != [(line.mu_before, line.skill) for line in lines]:
            stale += lines
    RatingChange.objects.bulk_update(stale, _RESULT_FIELDS, BATCH_SIZE)
    return {*map(_key_of, stale)}


def lines_of(player_id: str, variant: str) -> QuerySet[RatingChange]:
    """Return the player's rating changes in a variant, newest first."""
    return RatingChange.objects.filter(player=player_id, variant=variant).order_by("-entry")


def ratings_of(player_ids: Iterable[str], variant: str) -> dict[str, int]:
    """Return the current rating of each of these players who has one."""
    latest = (lines_of(player_id, variant).first() for player_id in player_ids)
    return {line.player_id: line.skill.rating for line in latest if line}


def _skills_before(entry: int) -> dict[tuple[str, str], Skill]:
    """Return the skills, before this entry, of the players who have raced from it on."""
    later = RatingChange.objects.filter(entry__gte=entry).values("player")
    earlier = RatingChange.objects.filter(entry__lt=entry, player__in=later)
    newest_first = Window(RowNumber(), partition_by=[F("player"), F("variant")], order_by="-entry")
    return {_key_of(line): line.skill for line in earlier.alias(age=newest_first).filter(age=1)}


def _key_of(line: RatingChange) -> tuple[str, str]:
    return line.player_id, line.variant


def _compute_skills(lines: Sequence[RatingChange], skills: Mapping[tuple[str, str], Skill]) -> None:
    """Fill in one race's lines with the ratings that follow from the players' earlier `skills`.

    A voided game is as if it had not been played, and so is the race if only one other is left.
    """
    before = {line.player_id: skills.get(_key_of(line), Skill()) for line in lines}
    after = dict(before)
    counted = [line for line in lines if not line.game.voided]
    if len(counted) > 1:
        finishes = [Finish(line.place, line.game.time_ms is not None) for line in counted]
        ids = [line.player_id for line in counted]
        after.update(zip(ids, rate([before[each] for each in ids], finishes), strict=True))
    for line in lines:
        line.mu_before = before[line.player_id].mu
        line.mu, line.sigma, line.experience, line.newcomer_races = after[line.player_id]
