"""The live path, a rebuild and a naive computation agree, however the endings arrive."""

from collections import Counter
from datetime import date, timedelta
from io import StringIO
from statistics import median

from django.core.management import call_command
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.archive.writing import archive
from games.freecell.rules import Variant
from leaderboard import boards, scoring
from leaderboard.boards import Measure
from leaderboard.models import Band, DealTally, RatingChange, Standing, View
from leaderboard.ranking import Ranking
from leaderboard.skill import Finish, Skill, rate
from server.accounts import lifecycle
from tests.support.accounts import PASSWORD
from tests.support.archive import at, begin_daily, ended_race, endings_of, play_daily, race_of
from tests.support.engine import guests

DAYS = [date(2026, 1, 30) + timedelta(days) for days in range(4)]
FORM_GAMES = 3

players = st.integers(0, 2)
times = st.sampled_from([None, 1000, 20_000, 30_000, 40_000])
outcomes = st.tuples(players, times, st.sampled_from([40, 50]))
races = st.fixed_dictionaries(
    {
        "seats": st.lists(outcomes, min_size=1, max_size=3, unique_by=lambda each: each[0]),
        "number": st.integers(1, 6),
        "variant": st.sampled_from([Variant.FREECELL] * 3 + [Variant.RELAXED]),
        "autoplay": st.booleans(),
        "typed": st.sampled_from([False, False, False, True]),
        "rated": st.booleans(),
    }
)
dailies = st.tuples(players, st.sampled_from(DAYS), times)


def begin(people, plans, daily_plans):
    begun, attempted = [], set()
    for order, plan in enumerate(plans):
        seats = [(people[index], *outcome) for index, *outcome in plan["seats"]]
        options = {name: value for name, value in plan.items() if name != "seats"}
        begun.append(ended_race(*seats, starts_at=at("2026-01-01T00:00") + order, **options))
    for order, (index, day, time_ms) in enumerate(daily_plans):
        counted = (index, day) not in attempted
        attempted.add((index, day))
        begun.append(begin_daily(people[index], time_ms, f"{day}T10:{order:02}", counted=counted))
    return begun


def naive_boards(begun, with_flagged):
    """{board: {player: score}}, by going through the games in the order that they began."""
    seen, scores, forms, days_won, runs = set(), {}, {}, {}, {}
    for race in sorted(begun, key=lambda race: race.starts_at):
        rules = race.options.rules
        for seat in race.seats:
            who, time_ms, moves = seat.player_id, race.time_of(seat), race.progress_of(seat).moves
            is_first_sight = race.choice.typed_by is None and (who, race.deal) not in seen
            seen.add((who, race.deal))
            if race.choice.day and time_ms:
                days_won.setdefault(who, set()).add(race.choice.day)
            if time_ms == 1000 and not with_flagged:
                continue
            if is_first_sight:
                forms.setdefault((rules.variant, who), []).append(time_ms or float("inf"))
            if is_first_sight and len(race.seats) == 1:
                runs[rules.variant, who] = runs.get((rules.variant, who), 0) + 1 if time_ms else 0
            if time_ms is None:
                continue
            earned = {boards.of_deal(rules.variant, race.deal): time_ms}
            if rules.autoplay:
                earned[boards.of_deal(rules.variant, race.deal, Measure.MOVES)] = moves
            if race.choice.day:
                day = race.choice.day
                if race.kind == "daily":
                    earned[boards.of_day(day)] = time_ms
                    earned[boards.of_day(day, Measure.DAILY_MOVES)] = moves
                    month = scores.setdefault(boards.of_month(day), {})
                    month[who] = month.get(who, 0) + boards.month_score(1, time_ms)
            for board, score in earned.items():
                rows = scores.setdefault(board, {})
                rows[who] = min(score, rows.get(who, score))
    for (variant, who), times_ms in forms.items():
        if len(times_ms) >= FORM_GAMES and median(times_ms[-FORM_GAMES:]) < float("inf"):
            scores.setdefault(boards.of_form(variant), {})[who] = median(times_ms[-FORM_GAMES:])
    for (variant, who), wins in runs.items():
        if wins:
            scores.setdefault(boards.of_win_streaks(variant), {})[who] = -wins
    for who, won in days_won.items():
        length = next(n for n in range(9) if max(won) - timedelta(n) not in won)
        for today in max(won), max(won) + timedelta(1):
            scores.setdefault(boards.of_streaks(today), {})[who] = -length
    return scores


def naive_ratings():
    skills = {}
    for number in sorted(set(RatingChange.objects.values_list("entry", flat=True))):
        lines = RatingChange.objects.filter(entry=number).order_by("player")
        keys = [(line.variant, line.player_id) for line in lines]
        finishes = [Finish(line.place, line.game.status == "won") for line in lines]
        after = rate([skills.get(key, Skill()) for key in keys], finishes)
        skills |= dict(zip(keys, after, strict=True))
    scores = {}
    for (variant, who), skill in skills.items():
        scores.setdefault(boards.of_ratings(variant), {})[who] = -skill.rating
    return scores


def everything():
    return (
        Counter(
            Standing.objects.values_list("board", "player", "views", "score", "tiebreak", "game")
        ),
        set(Band.objects.values_list("board", "start", "views", "size")),
        set(DealTally.objects.values_list("variant", "deal", "games")),
        list(RatingChange.objects.order_by("pk").values()),
    )


@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(st.lists(races, min_size=3, max_size=10), st.lists(dailies, max_size=8), st.randoms())
def test_live_rebuilt_and_naive_boards_agree(monkeypatch, plans, daily_plans, random):
    monkeypatch.setattr(scoring, "FORM_GAMES", FORM_GAMES)
    with transaction.atomic():
        begun = begin(guests("Ann", "Bo", "Cy"), plans, daily_plans)
        endings = [ending for race in begun for ending in endings_of(race)]
        deliveries = endings + random.sample(endings, len(endings) // 3)
        random.shuffle(deliveries)
        for ending in deliveries:
            archive(ending)

        for view in View.FAIR, View.ALL:
            expected = naive_boards(begun, with_flagged=view is View.ALL) | naive_ratings()
            in_view = {row.board for row in Standing.objects.all() if row.views & view}
            assert in_view == {board.key for board in expected}
            for board, scores in expected.items():
                rows = Ranking(board, view).page().rows
                assert {(row.standing.player_id, row.standing.score, row.rank) for row in rows} == {
                    (who, score, 1 + sum(other < score for other in scores.values()))
                    for who, score in scores.items()
                }
                for row in rows:
                    who = row.standing.player_id
                    assert Ranking(board, view).page(size=1, viewer_id=who).row_of(who) == row

        live = everything()
        Standing.objects.update(score=0)
        Band.objects.update(size=0)
        DealTally.objects.update(games=0)
        RatingChange.objects.update(mu=0, sigma=1)
        call_command("rebuild_leaderboards", stdout=StringIO())
        assert everything() == live
        transaction.set_rollback(True)


def test_a_rebuild_agrees_after_each_change_to_a_player(admin_client):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    race_of((ann, 20_000), (bo, 30_000), (cy, 1000), rated=True)
    for player, hour in (ann, "11"), (bo, "10"), (cy, "12"):
        play_daily(player, 30_000, f"2026-01-30T{hour}:00")
    flagged = {"action": "clear_flag", "_selected_action": cy.games.get(flagged=True).pk}
    for change in (
        lambda: admin_client.post(
            f"/admin/accounts/player/{ann.pk}/change/", {"initial-is_active": True}
        ),
        lambda: admin_client.post(f"/admin/accounts/player/{ann.pk}/change/", {"is_active": "on"}),
        lambda: admin_client.post("/admin/games/game/", flagged),
        lambda: lifecycle.sign_up(ann, "Ann", PASSWORD),
        lambda: lifecycle.merge(bo, ann),
        lambda: lifecycle.erase(cy),
    ):
        before = everything()
        change()
        live = everything()
        call_command("rebuild_leaderboards", stdout=StringIO())
        assert before != live == everything()
