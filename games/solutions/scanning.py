"""Cuts a text into one passage for each solution, and sorts the lines of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.freecell.cards import DECK
from games.freecell.notation import Move
from games.solutions.boards import is_board_head, is_marked_column, is_row_of_cards, is_ruler
from games.solutions.faults import Fault, UnreadableError
from games.solutions.spelling import WORD, read_card, read_move, read_sentence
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
_ASIDES = re.compile(r"\([^()]*\)|(?:#|//).*|(?<!\S)\d{1,4}[.):](?=\s*\S)")
_PROSE = re.compile(r"[^\W\d]{3}")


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

    @property
    def has_begun(self) -> bool:
        return bool(self.boards or self.moves)


def scan(lines: Sequence[Line]) -> list[Passage]:
    passages = [Passage(lines[0].number)] if lines else []
    index = 0
    while index < len(lines):
        line, passage = lines[index], passages[-1]
        if board := _board_at(lines, index, passage):
            passage.boards.append(board)
        elif title := read_title(line.text):
            # Without a number it is a comment, unless it can only be heading something.
            is_first = not (passage.has_begun or passage.title.number)
            if title.number or is_first or _board_at(lines, index + 1, Passage(line.number)):
                passages.append(Passage(line.number, title))
        elif line.text.lstrip().startswith(_FC_SOLVE_START):
            if passage.moves or len(passage.boards) > 1:
                passages.append(Passage(line.number))
        elif not is_ruler(line) and not _FC_SOLVE_END.search(line.text):
            _add_moves(passage, line)
        index += len(board) or 1
    return [passage for passage in passages if passage.has_begun or passage.title.number]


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
        raise UnreadableError(Fault.NOT_A_MOVE, line.number, word=quote(line.text))
    words = WORD.findall(_ASIDES.sub(" ", _LABEL.sub("", line.text.strip())))
    moves = [move for word in words if (move := read_move(word))]
    if len(moves) == len(words):
        passage.moves += (WrittenMove(move, line.number) for move in moves)
    elif _is_prose(words):
        passage.skipped_lines.append(line.number)
    else:
        raise _misprint(words, line)


def _is_prose(words: Sequence[str]) -> bool:
    """A greeting or a signature, as opposed to moves or cards with a misprint among them."""
    known = [bool(read_move(word) or read_card(word)) for word in words]
    return any(map(_PROSE.search, words)) and not known[0] and sum(known) * 2 < len(words)


def _misprint(words: Sequence[str], line: Line) -> UnreadableError:
    strays = [word for word in words if not read_move(word)]
    junk = [word for word in strays if not read_card(word) and word != ":"]
    if junk and len(junk) < len(strays):
        return UnreadableError(Fault.NOT_A_CARD, line.number, word=quote(junk[0]))
    return UnreadableError(Fault.NOT_A_MOVE, line.number, word=quote(strays[0]))
