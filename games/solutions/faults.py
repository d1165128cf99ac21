"""Why a text cannot be read at all. A move that breaks a rule is a refusal, not a fault."""

from enum import StrEnum


class Fault(StrEnum):
    TOO_LARGE = "too_large"
    NOT_TEXT = "not_text"
    TOO_MANY_SOLUTIONS = "too_many_solutions"
    TOO_MANY_MOVES = "too_many_moves"
    TOO_MUCH_TEXT = "too_much_text"
    NO_MOVES = "no_moves"
    NOT_A_MOVE = "not_a_move"
    NO_DEAL = "no_deal"
    NO_SUCH_DEAL = "no_such_deal"
    NO_MOVE_BETWEEN = "no_move_between"
    BAD_JSON = "bad_json"
    NO_CARDS = "no_cards"
    NOT_A_CARD = "not_a_card"
    MISSING_CARDS = "missing_cards"
    DOUBLED_CARDS = "doubled_cards"
    MISTAKEN_CARDS = "mistaken_cards"
    TOO_MANY_CELLS = "too_many_cells"
    BAD_SHAPE = "bad_shape"
    TWO_READINGS = "two_readings"
    TWO_ORDERS = "two_orders"
    UNLABELLED_TOP_ROW = "unlabelled_top_row"


class UnreadableError(ValueError):
    def __init__(self, fault: Fault, line: int | None = None, **details: str) -> None:
        super().__init__(fault, line, details)
        self.fault = fault
        self.line = line
        self.details = details
