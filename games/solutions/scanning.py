"""Cuts a text into one passage for each solution, and sorts the lines of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.freecell.cards import DECK
from games.freecell.notation import Move
from games.solutions.boards import is_board_head, is_marked_column, is_row_of_cards, is_ruler
from games.solutions.budget import Budget
from games.solutions.faults import Fault, UnreadableError
from games.solutions.spelling import BRACKETED, WORD, read_card, read_move, read_sentence
from games.solutions.text import Line, quote
from games.solutions.titles import Title, read_title

_FC_SOLVE_START = "-=-=-="
_FC_SOLVE_END = re.compile(
    r"this game is solve?able|i could not solve|total number of states|this scan generated",
    re.IGNORECASE,
)
_SENTENCE_START = re.compile(r"\s*move \S+ cards? ", re.IGNORECASE)
_LABEL = re.compile(r"^(?:moves?|solution):", re.IGNORECASE)
# Remarks, and the numbers of a numbered list.
_ASIDES = re.compile(BRACKETED.pattern + r"|(?:#|//).*|(?<!\S)\d{1,4}[.):](?=\s*\S)")
_CLOSING = re.compile(
    r"(?<=\s)(?:done|won|wins?|solved|finished|end|etc|ferdig|[.!…])[.!]*+\s*$", re.IGNORECASE
)
_EXTRA_CELL = re.compile(r"freecell [4-9]", re.IGNORECASE)
# What a slip of the finger makes of a move: 5x, 13v0, 3-9, or several run together.
_NEAR_MOVE = re.compile(r"(?=\D*\d)(?:\w{1,5}|\w-\w|[\da-dhfv]+)\.?", re.IGNORECASE)
_PROSE = re.compile(r"[^\W\d]{3}")
# So many are no board with a misprint, and the rest of them need not be read.
_HOPELESS_CARDS = 10 * len(DECK)


class WrittenMove(NamedTuple):
    move: Move
    line: int


@dataclass
class Passage:
    line: int
    title: Title = field(default_factory=Title)
    # The lines of each board. fc-solve may print one after every move.
    boards: list[list[Line]] = field(default_factory=list)
    moves: list[WrittenMove] = field(default_factory=list)
    skipped_lines: list[int] = field(default_factory=list)
    # Whether each line has begun with its move's number, as in a spreadsheet.
    is_numbered: bool = False

    @property
    def has_begun(self) -> bool:
        return bool(self.boards or self.moves)


def scan(lines: Sequence[Line], budget: Budget | None = None) -> list[Passage]:
    passages = [Passage(lines[0].number)] if lines else []
    index = 0
    while index < len(lines):
        line, passage = lines[index], passages[-1]
        moves_before = len(passage.moves)
        if board := _board_at(lines, index, passage):
            passage.boards.append(board)
        elif title := read_title(line.text):
            # Without a number it is a comment, unless it can only be heading something.
            is_first = not (passage.has_begun or passage.title.number)
            if title.is_sentence and title.number and _awaits_moves(passage):
                passage.skipped_lines.append(line.number)
            elif title.number or is_first or _board_at(lines, index + 1, Passage(line.number)):
                passages.append(Passage(line.number, title))
                _add_moves(passages[-1], Line(line.number, title.moves))
        elif line.text.lstrip().startswith(_FC_SOLVE_START):
            if passage.moves or len(passage.boards) > 1:
                passages.append(Passage(line.number))
        elif not is_ruler(line) and not _FC_SOLVE_END.search(line.text):
            _add_moves(passage, line)
        if budget:
            moves = len(passages[-1].moves) - (moves_before if passages[-1] is passage else 0)
            budget.spend(line.text, moves, is_board=bool(board))
        index += len(board) or 1
    return _solutions_among(passages)


def _awaits_moves(passage: Passage) -> bool:
    return passage.title.is_plain and not passage.title.is_sentence and not passage.has_begun


def _solutions_among(passages: Sequence[Passage]) -> list[Passage]:
    """Beside real solutions, a line that only mentions a deal is prose."""
    if not any(passage.has_begun for passage in passages):
        return [passage for passage in passages if passage.title.number]
    solutions: list[Passage] = []
    for passage in passages:
        if passage.has_begun or _awaits_moves(passage):
            solutions.append(passage)
        elif solutions and passage.title.number:
            solutions[-1].skipped_lines += [passage.line, *passage.skipped_lines]
    return solutions


def _board_at(lines: Sequence[Line], start: int, passage: Passage) -> list[Line]:
    """The lines of the board that begins here, if one does."""
    if start == len(lines):
        return []
    first = lines[start]
    is_marked = is_board_head(first) or is_marked_column(first)
    if not is_marked and (passage.has_begun or not is_row_of_cards(first)):
        return []
    board, cards = [first], _cards_in(first)
    for index in range(start + 1, len(lines)):
        line = lines[index]
        # Words like 2c and 8h are cards until the board is full, and moves after that.
        if not _continues(board[-1], line) or (cards >= len(DECK) and _is_all_moves(line)):
            break
        if cards > _HOPELESS_CARDS:
            break
        board.append(line)
        cards += _cards_in(line)
    return board if is_marked or (len(board) > 1 and not all(map(_is_all_moves, board))) else []


def _continues(previous: Line, line: Line) -> bool:
    if is_marked_column(previous):
        return is_marked_column(line)
    if is_ruler(line):
        return "=" not in line.text
    return is_marked_column(line) or is_row_of_cards(line) or is_board_head(line)


def _cards_in(line: Line) -> int:
    return sum(bool(read_card(word)) for word in WORD.findall(line.text))


def _is_all_moves(line: Line) -> bool:
    return all(map(read_move, WORD.findall(line.text)))


def _add_moves(passage: Passage, line: Line) -> None:
    if move := read_sentence(line.text):
        passage.moves.append(WrittenMove(move, line.number))
        return
    if _SENTENCE_START.match(line.text):
        if _EXTRA_CELL.search(line.text):
            raise UnreadableError(Fault.TOO_MANY_CELLS, line.number)
        raise UnreadableError(Fault.NOT_A_MOVE, line.number, word=quote(line.text))
    text = _CLOSING.sub("", _ASIDES.sub(" ", _LABEL.sub("", line.text.strip())))
    words = WORD.findall(text)
    is_in_turn = len(words) == 2 and words[0] == str(len(passage.moves) + 1)
    if is_in_turn and read_move(words[1]) and (passage.is_numbered or not passage.moves):
        passage.is_numbered, words = True, words[1:]
    moves = [move for word in words if (move := read_move(word))]
    if len(moves) == len(words):
        passage.moves += (WrittenMove(move, line.number) for move in moves)
    elif _is_prose(words):
        passage.skipped_lines.append(line.number)
    else:
        raise _misprint(words, line)


def _is_prose(words: Sequence[str]) -> bool:
    """A greeting, a date or a signature, as opposed to moves or cards with a misprint."""
    known = [word for word in words if read_move(word) or read_card(word)]
    if not known:
        return not all(map(_NEAR_MOVE.fullmatch, words))
    if not any(map(_PROSE.search, words)):
        return False
    # The number in "12 March 1998" or "45 moves" only happens to spell a move.
    if len(known) == 1 and known[0].isdecimal():
        return True
    return words[0] not in known and len(known) * 2 < len(words)


def _misprint(words: Sequence[str], line: Line) -> UnreadableError:
    strays = [word for word in words if not read_move(word)]
    junk = [word for word in strays if not read_card(word) and word != ":"]
    if junk and len(junk) < len(strays):
        return UnreadableError(Fault.NOT_A_CARD, line.number, word=quote(junk[0]))
    return UnreadableError(Fault.NOT_A_MOVE, line.number, word=quote(strays[0]))
