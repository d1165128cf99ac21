"""Keeping the boards in step with the games.

A player's rows are worked out afresh, never adjusted, so the order of arrival cannot matter.
"""

from collections.abc import Iterable
from functools import partial, reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet

from games.freecell.rules import Variant
from games.models import KEEPS_STREAK, Game, Race
from games.race.kinds import Kind
from games.race.seats import GameStatus
from leaderboard import bands, boards, bulk, ledger, scoring, standings
from leaderboard.boards import Measure
from leaderboard.events import daily_results_changed
from leaderboard.models import FACTS_OF_PLAYER, DealTally, RatingChange, Standing
from leaderboard.scoring import GameResult, OpenGame
from leaderboard.standings import RESULTS, StandingValues
from server.accounts.models import Player

_DELETE_AT_ONCE = 500
_FIRST_READ = 8


class WantedRows(NamedTuple):
    """What a player's rows should be on some of the boards."""

    scope: Q
    rows: list[StandingValues]


def on_game_archived(game: Game, **kwargs: Any) -> None:
    player = game.player
    if player.bot_pace or game.sealed_until:
        return
    # A game that is not the first on its deal may show that another, in any variant, was not.
    is_only = not player.games.filter(deal=game.deal).exclude(pk=game.pk).exists()
    forms = [game.variant] * game.first_sight if is_only else list(Variant)
    # A daily that is won too late is no first sight, but has been an open game until now.
    streaks = forms or [game.variant] * bool(game.day)
    if is_only and game.race.kind == Kind.FRIENDS:
        streaks = []
    parts = [_on_deal(player, game), *(_on_form(player, each) for each in forms)]
    if streaks:
        left_open = standings.open_games(host=player)[player.pk]
        parts += [_on_win_streak(player, variant, left_open) for variant in streaks]
    if game.day and _may_change_days(player, game):
        parts.append(_on_days(player))
    _replace(player, *parts)
    if game.timed and not (game.handicapped or game.unlisted or player.is_bot):
        _add_to_tally(game)


def on_race_archived(race: Race, **kwargs: Any) -> None:
    for line in ledger.record(race):
        _show_rating(line.player, line)


def on_game_judging(game: Game, **kwargs: Any) -> None:
    """Keep the workers out before any row is locked, or one could be waiting for the other."""
    if RatingChange.objects.filter(game=game).exists():
        bulk.hold_off_workers()


def on_game_judged(game: Game, **kwargs: Any) -> None:
    """Work the ratings out afresh from the game's race on, if it was rated."""
    if line := RatingChange.objects.filter(game=game).first():
        for player_id, variant in sorted(ledger.recompute(since=line.entry_id)):
            latest = ledger.lines_of(player_id, variant).select_related("player")[0]
            _show_rating(latest.player, latest)


def on_player_changed(player: Player, **kwargs: Any) -> None:
    """Refresh the player's rows if the facts in them have changed, or whether they are active.

    Rows hold no names, so most changes leave them as they are.
    """
    row = Standing.objects.filter(player=player).order_by("board").first()
    if not (row and player.is_active and row.views & FACTS_OF_PLAYER == standings.facts_of(player)):
        refresh_player(player)


def on_players_merged(guest: Player, account: Player, **kwargs: Any) -> None:
    if ledger.move_to_account(guest.pk, account.pk):
        refresh_player(account)


def refresh_player(player: Player, **kwargs: Any) -> None:
    # Read again under lock, since a worker may be adding a game of theirs.
    player = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    results = [] if player.bot_pace else _read(RESULTS.filter(player=player))
    scorers = standings.all_scorers(standings.open_games(host=player)[player.pk])
    rows = [row for each in scorers for row in standings.from_results(player, results, each)]
    for variant in Variant:
        if latest := ledger.lines_of(player.pk, variant).first():
            rows += standings.from_rating(player, latest)
    _replace(player, WantedRows(Q(), rows))


def _show_rating(player: Player, latest: RatingChange) -> None:
    scope = Q(board=boards.of_ratings(latest.variant).key)
    _replace(player, WantedRows(scope, standings.from_rating(player, latest)))


def _on_deal(player: Player, game: Game) -> WantedRows:
    """Return the player's rows on the boards of this game's deal.

    Only the new game and those that hold a row are read, since no other can hold one now.
    """
    measures = (Measure.TIME, Measure.MOVES)
    keys = [boards.of_deal(variant, game.deal, by).key for variant in Variant for by in measures]
    bests = Standing.objects.filter(player=player, board__in=keys).values_list("game", flat=True)
    results = _read(RESULTS.filter(pk__in=[game.pk, *bests]))
    return WantedRows(Q(board__in=keys), standings.from_results(player, results, scoring.on_deals))


def _may_change_days(player: Player, game: Game) -> bool:
    """Return whether the game can change the daily, monthly or streak boards.

    Most practice on a daily cannot, so only a few games a day read all the player's others.
    """
    same_day = player.games.filter(day=game.day, variant=Variant.FREECELL)
    earlier = same_day.filter(started_at__lt=game.started_at)
    if player.daily_attempts.filter(daily=game.day, race__started_at__gte=game.started_at).exists():
        # It is the counted attempt, or it began before that and so takes its first sight.
        return True
    has_kept_streak = earlier.filter(KEEPS_STREAK).exists()
    return game.status == GameStatus.WON and game.keeps_streak and not has_kept_streak


def _on_days(player: Player) -> WantedRows:
    measures = (Measure.DAILY, Measure.DAILY_MOVES, Measure.MONTH, Measure.STREAK)
    scope = reduce(or_, (Q(board__startswith=f"{measure}/") for measure in measures))
    results = _read(RESULTS.filter(player=player, day__isnull=False, time_ms__isnull=False))
    scorers = (scoring.on_days, scoring.on_streaks)
    rows = [row for scorer in scorers for row in standings.from_results(player, results, scorer)]
    return WantedRows(scope, rows)


def _on_form(player: Player, variant: str) -> WantedRows:
    newest_first = _unseen_games(player, variant)
    latest = _read(newest_first[: scoring.FORM_GAMES])
    if any(result.flagged for result in latest):
        # The fair view reaches further back.
        fair = _read(newest_first.filter(flagged=False)[: scoring.FORM_GAMES])
        latest += [result for result in fair if result not in latest]
    rows = standings.from_results(player, latest[::-1], scoring.on_form)
    return WantedRows(Q(board=boards.of_form(variant).key), rows)


def _on_win_streak(player: Player, variant: str, left_open: list[OpenGame]) -> WantedRows:
    """Return the player's row of win streaks, from not many more games than the streak has."""
    newest_first, count = _unseen_games(player, variant).filter(standings.ALONE), _FIRST_READ
    latest = _read(newest_first[:count])
    while len(latest) == count and all(result.time_ms is not None for result in latest):
        count *= 4
        latest = _read(newest_first[:count])
    scorer = partial(scoring.on_win_streaks, left_open=left_open)
    rows = standings.from_results(player, latest[::-1], scorer)
    return WantedRows(Q(board=boards.of_win_streaks(variant).key), rows)


def _unseen_games(player: Player, variant: str) -> QuerySet[Game, Any]:
    """Return rows for `GameResult`, the newest first."""
    counted = RESULTS.filter(first_sight=True, difficulty_chosen=False)
    return counted.filter(player=player, variant=variant).reverse()


def _read(rows: Iterable[Iterable[Any]]) -> list[GameResult]:
    return [*map(GameResult._make, rows)]


def _add_to_tally(game: Game) -> None:
    tally = DealTally.objects.filter(variant=game.variant, deal=game.deal)
    while not tally.update(games=F("games") + 1):
        # Another worker may be adding it too.
        empty = DealTally(variant=game.variant, deal=game.deal)
        DealTally.objects.bulk_create([empty], ignore_conflicts=True)


def _replace(player: Player, *parts: WantedRows) -> None:
    """Make the player's stored rows match `parts`, writing only what differs."""
    # Each part names the player, or SQLite would go through all the player's rows.
    scope = reduce(or_, (part.scope & Q(player=player) for part in parts))
    found = Standing.objects.filter(scope).values_list("pk", *StandingValues._fields)
    stored = {StandingValues(*content): pk for pk, *content in found}
    wanted = {row for part in parts for row in part.rows}
    added, removed = wanted - stored.keys(), stored.keys() - wanted
    stale = [stored[entry] for entry in removed]
    for start in range(0, len(stale), _DELETE_AT_ONCE):
        Standing.objects.filter(pk__in=stale[start : start + _DELETE_AT_ONCE]).delete()
    Standing.objects.bulk_create(Standing(**entry._asdict()) for entry in added)
    bands.adjust(added, removed)
    keys = {row.board for row in added | removed if row.board.startswith(f"{Measure.DAILY}/")}
    if keys:
        days = [*map(boards.day_of, keys)]
        daily_results_changed.send(Standing, player_id=player.pk, days=days)
