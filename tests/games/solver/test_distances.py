from itertools import accumulate, pairwise

from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.rules import Rules
from games.solver import distances
from games.solver.lines import wins
from tests.support.analysis import solver
from tests.support.reference import solution

RULES = Rules()


def line_of(*texts):
    return tuple(map(Move.parse, texts))


def beam(board, width, moves):
    return solver().beam(board, RULES, width, moves)


def test_what_only_the_quick_search_holds_against_a_move_is_not_marked():
    par = solver().shorten(deal(1), RULES).line
    played = line_of(*solution())

    def wasted(deep_search):
        def search(board, width, moves):
            if width == distances.DEEP_WIDTH:
                return deep_search(board)
            return par if board == deal(1) else ()

        detours = distances.measure(RULES, deal(1), played, (), (), search).detours
        return [detour.wasted for detour in detours]

    boards = [*accumulate(played, RULES.play, initial=deal(1))]
    assert wasted(lambda board: played[boards.index(board) :]) == [len(played) - len(par)]
    assert wasted(lambda board: ()) == []
    assert max(wasted(lambda board: beam(board, 400, 80)), default=0) <= 4


def test_the_longest_game_takes_a_bounded_number_of_searches():
    shuffling = line_of("5a", "ab", "ba", *["ab", "ba"] * 2000)
    onward = solver().solve(RULES.play(deal(1), shuffling[0]), RULES).line
    played, searched = shuffling + onward, []

    def counting(board, width, moves):
        return searched.append(board) or ()

    to_go = distances.measure(RULES, deal(1), played, (), (), counting).to_go(len(played))

    assert len(searched) <= distances.MOST_SEARCHED + distances.MOST_DEEP_SEARCHES
    assert (to_go[0], to_go[-1]) == (len(onward) + 1, 0)
    assert all(before <= after + 1 for before, after in pairwise(to_go))


def test_without_autoplay_the_better_lines_send_every_card_home_by_hand():
    rules, played = Rules(autoplay=False), line_of(*solution(autoplay=False))

    def search(board, width, moves):
        return solver().beam(board, rules, min(width, 100), moves)

    detours = distances.measure(rules, deal(1), played, (), (), search).detours

    assert detours
    assert all(wins(deal(1), rules, played[: d.start] + d.better_line) for d in detours)
