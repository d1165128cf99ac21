"""Boards drawn as text, and boards that Hypothesis plays its way to."""

from hypothesis import strategies as st

from games.freecell.board import Board
from games.freecell.cards import DECK, RANK, SUIT
from games.freecell.deals import LAST_DEAL, deal
from games.freecell.play import Action, Play
from games.freecell.rules import Rules, Variant
from tests.support.reference import SOLUTIONS


def draw(columns, cells="- - - -", home=""):
    """Columns are parted by "|", free card last. Those left out each hold a blocking king."""
    piles = [tuple(column.split()) for column in columns.split("|")]
    foundations = [0] * 4
    for card in home.split():
        foundations[SUIT[card]] = RANK[card]
    return Board(
        (*piles, *[("KC",)] * (8 - len(piles))),
        tuple(None if card == "-" else card for card in cells.split()),
        tuple(foundations),
    )


def all_cards(board):
    at_home = [card for card in DECK if RANK[card] <= board.foundations[SUIT[card]]]
    in_columns = [card for column in board.columns for card in column]
    return sorted(at_home + in_columns + [card for card in board.cells if card])


@st.composite
def plays(choose):
    """Random moves from a fresh deal, or from part-way through a solution, where runs are long."""
    if choose(st.booleans()):
        rules = Rules(
            choose(st.sampled_from(Variant)), choose(st.integers(0, 4)), choose(st.booleans())
        )
        play = Play(rules, deal(choose(st.integers(1, LAST_DEAL))))
    else:
        known = choose(st.sampled_from(SOLUTIONS))
        line = known["without_autoplay"]
        play = Play(Rules(Variant(known["variant"]), autoplay=False), deal(known["deal"]))
        play = play.apply_all(map(Action.parse, line[: choose(st.integers(0, len(line)))]))
    for _ in range(choose(st.integers(0, 25))):
        if moves := list(play.rules.legal_moves(play.board)):
            play = play.move(choose(st.sampled_from(moves)))
    return play


def board_after(actions, number=1):
    """As the API and the browser spell it."""
    return Play(Rules(), deal(number)).apply_all(map(Action.parse, actions)).board.to_data()


def wandering(rules, number, random, length=40):
    """Legal actions at random, undos and restarts among them."""
    play, made = Play(rules, deal(number)), []
    for _ in range(length):
        choices = [*map(str, rules.legal_moves(play.board)), "restart"]
        made.append(random.choice(choices + ["undo"] * 2 * bool(play.previous)))
        play = play.apply(Action.parse(made[-1]))
    return made
