"""Faults, refusals and notes in words.

The command prints them as they are.

Pages pass a translator, and `with_suit_signs` to have cards written as the site writes them.
"""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from games.freecell.deals import FIRST_DEAL, LAST_DEAL
from games.freecell.refusals import Reason
from games.solutions.card_moves import Obstacle
from games.solutions.checking import Details, Note
from games.solutions.faults import Fault, UnreadableError

Translate: TypeAlias = Callable[[str], str]
Spell: TypeAlias = Callable[[str], str]

_CARD_DETAILS = {"card", "onto", "missing", "doubled"}
_SIGNS = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue, as Django's function of this name does."""
    return message


_FAULTS = {
    Fault.TOO_LARGE: gettext_noop("That is more than 1 MB. Split it into smaller parts."),
    Fault.NOT_TEXT: gettext_noop(
        "This is not plain text in an encoding that can be recognised. Save it as UTF-8 text."
    ),
    Fault.TOO_MANY_SOLUTIONS: gettext_noop(
        "That is more than %(limit)s solutions. Split it into smaller parts."
    ),
    Fault.TOO_MANY_MOVES: gettext_noop(
        "That is more than %(limit)s moves. Split it into smaller parts."
    ),
    Fault.TOO_MUCH_TEXT: gettext_noop(
        "There is too much here that is not a solution or its board. Leave out the rest."
    ),
    Fault.NO_MOVES: gettext_noop("No moves were found. They look like 3a, b7 and 8h."),
    Fault.NOT_A_MOVE: gettext_noop("“%(word)s” is not a move. Moves look like 3a, b7 and 8h."),
    Fault.NO_DEAL: gettext_noop(
        "These moves name no deal. Put a title such as #617 above them, or give a deal or a board."
    ),
    Fault.NO_SUCH_DEAL: gettext_noop(
        "There is no deal %(word)s. They run from %(first)s to %(last)s."
    ),
    Fault.NO_MOVE_BETWEEN: gettext_noop("No single move leads to this board from the one before."),
    Fault.BAD_JSON: gettext_noop(
        "This JSON is not a whole saved game. Save the game again, or give its moves as text."
    ),
    Fault.NO_CARDS: gettext_noop("No cards were found. They look like 7S, TD and 10♦."),
    Fault.NOT_A_CARD: gettext_noop("“%(word)s” is not a card. Cards look like 7S, TD and 10♦."),
    Fault.MISSING_CARDS: gettext_noop("The board is missing %(missing)s."),
    Fault.DOUBLED_CARDS: gettext_noop("The board has %(doubled)s more than once."),
    Fault.MISTAKEN_CARDS: gettext_noop(
        "The board has %(doubled)s more than once, and is missing %(missing)s."
    ),
    Fault.TOO_MANY_CELLS: gettext_noop("There are only four cells."),
    Fault.BAD_SHAPE: gettext_noop(
        "These cards do not make eight columns. Write one column a line, each after a colon."
    ),
    Fault.TWO_READINGS: gettext_noop(
        "These lines could be columns or rows. "
        "Put a colon before each column, or a hyphen in each gap of a row."
    ),
    Fault.TWO_ORDERS: gettext_noop(
        "These cards could be in the order of dealing, or column by column. "
        "Write one column a line, each after a colon."
    ),
    Fault.UNLABELLED_TOP_ROW: gettext_noop(
        "The top row seems to hold cells and foundations. Put them on two lines that begin with "
        "“Freecells:” and “Foundations:”, or put a colon before each column."
    ),
}

_REASONS: dict[str, str] = {
    Reason.FROM_FOUNDATION: gettext_noop("A card never leaves a foundation."),
    Reason.SAME_PILE: gettext_noop("The card is already there."),
    Reason.EMPTY_SOURCE: gettext_noop("The pile that it moves from is empty."),
    Reason.NO_SUCH_CELL: gettext_noop("That cell is not in use in this game."),
    Reason.CELL_OCCUPIED: gettext_noop("That cell already holds %(onto)s."),
    Reason.ONE_CARD_ONLY: gettext_noop("Only one card at a time can go there."),
    Reason.NOT_NEXT_HOME: gettext_noop("%(card)s is not next on its foundation."),
    Reason.NOT_A_RUN: gettext_noop("Those cards are not in sequence."),
    Reason.DOES_NOT_FIT: gettext_noop(
        "Neither %(card)s nor a run that ends in it fits on %(onto)s."
    ),
    Reason.RUN_TOO_LONG: gettext_noop("%(cards)s cards, room for %(room)s."),
    Obstacle.ALREADY_HOME: gettext_noop("%(card)s is already home."),
    Obstacle.COVERED: gettext_noop("%(card)s has another card on it."),
    Obstacle.TARGET_NOT_FREE: gettext_noop("%(onto)s is not at the free end of a column."),
    Obstacle.NO_EMPTY_COLUMN: gettext_noop("No column is empty."),
    Obstacle.NO_FREE_CELL: gettext_noop("No cell is free."),
}

_NOTES: dict[str, str] = {
    Note.SPARE_MOVES: gettext_noop("Moves left over after the win: %(count)s."),
    Note.WINS_AS: gettext_noop("It would pass as “%(variant)s”."),
    Note.CUT_SHORT: gettext_noop(
        "Not every reading was tried. Say how many cards go to an empty column, as in 13v4."
    ),
    Note.ANOTHER_DEAL: gettext_noop("It was played on the deal that you gave, not on its own."),
    Note.SKIPPED_LINES: gettext_noop("Lines passed over as text: %(lines)s."),
}


def with_suit_signs(cards: str) -> str:
    return cards.translate(_SIGNS)


def explain_fault(error: UnreadableError, gettext: Translate = str, spell: Spell = str) -> str:
    values = {"first": FIRST_DEAL, "last": LAST_DEAL, **_spelled(error.details, spell)}
    reason = gettext(_FAULTS[error.fault]) % values
    if error.line is None:
        return reason
    return gettext("Line %(line)s: %(reason)s") % {"line": error.line, "reason": reason}


def explain_refusal(refusal: Details, gettext: Translate = str, spell: Spell = str) -> str:
    reason = gettext(_REASONS[str(refusal["code"])]) % _spelled(refusal, spell)
    values = refusal | {"reason": reason}
    return gettext("Line %(line)s, move %(at)s (%(move)s): %(reason)s") % values


def explain_note(note: Details, gettext: Translate = str) -> str:
    return gettext(_NOTES[str(note["code"])]) % note


def _spelled(details: Mapping[str, object], spell: Spell) -> dict[str, object]:
    return {
        name: spell(str(value)) if name in _CARD_DETAILS else value
        for name, value in details.items()
    }
