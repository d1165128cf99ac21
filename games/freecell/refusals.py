"""Why the rules refuse something. The values are codes that programs rely on."""

from enum import StrEnum


class Reason(StrEnum):
    FROM_FOUNDATION = "from_foundation"
    SAME_PILE = "same_pile"
    EMPTY_SOURCE = "empty_source"
    NO_SUCH_CELL = "no_such_cell"
    CELL_OCCUPIED = "cell_occupied"
    ONE_CARD_ONLY = "one_card_only"
    NOT_NEXT_HOME = "not_next_home"
    NOT_A_RUN = "not_a_run"
    DOES_NOT_FIT = "does_not_fit"
    RUN_TOO_LONG = "run_too_long"
    NOTHING_TO_UNDO = "nothing_to_undo"


class IllegalMoveError(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class RunTooLongError(IllegalMoveError):
    def __init__(self, cards: int, room: int) -> None:
        super().__init__(Reason.RUN_TOO_LONG)
        self.cards = cards
        self.room = room
