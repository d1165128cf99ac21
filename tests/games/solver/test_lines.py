from games.freecell.deals import deal
from games.freecell.notation import HOME, Move
from games.freecell.rules import Rules
from games.solver.lines import spell_out, wins
from tests.support.reference import solution

LINE = tuple(map(Move.parse, solution()))
BY_HAND = Rules(autoplay=False)


def test_only_a_whole_legal_line_wins():
    assert wins(deal(1), Rules(), LINE)
    assert not wins(deal(1), Rules(), LINE[:-1])
    assert not wins(deal(2), Rules(), LINE)
    assert not wins(deal(1), BY_HAND, LINE)


def test_without_autoplay_every_cards_way_home_is_spelled_out():
    spelled = spell_out(deal(1), BY_HAND, LINE)
    assert wins(deal(1), BY_HAND, spelled)
    assert [m for m in spelled if m.target != HOME] == [m for m in LINE if m.target != HOME]


def test_with_autoplay_there_is_nothing_to_spell_out():
    assert spell_out(deal(1), Rules(), LINE) == LINE
