"""Cuts a text into one passage for each solution, and finds its title, boards and moves."""

import re
from collections.abc import Iterator, Sequence

from games.freecell.cards import DECK
from games.freecell.notation import Move
from games.solutions.board_lines import (
    is_board_head,
    is_marked_column,
    is_row_of_cards,
    is_ruler,
    numbers_the_columns,
    unlabelled_words,
)
from games.solutions.boards import LONGEST_BOARD, cards_in
from games.solutions.budget import Budget
from games.solutions.card_moves import CardMove, read_card_move
from games.solutions.faults import Fault, UnreadableError
from games.solutions.passages import Passage, WrittenMove
from games.solutions.saved_games import SavedGames
from games.solutions.spelling import (
    BRACKETED,
    WORD,
    read_card,
    read_move,
    read_run,
    read_sentence,
)
from games.solutions.text import Line, quote
from games.solutions.titles import read_title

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
# A mistyped move: 5x, 13v0, 3-9, or several run together.
_NEAR_MOVE = re.compile(r"(?=\D*\d)(?:\w{1,5}|\w-\w|[\da-dhfvr]+|\w{20,})\.?", re.IGNORECASE)
_NAMES_A_CARD = re.compile(r"(?:move )?\S{2,3} (?:to|on|onto|->|→) ", re.IGNORECASE)
_CARDS_THAT_BEGIN_SENTENCES = ("As", "Ah")
_LONGEST_CARD_MOVE = 4
# A quick way to tell most lines of a board from moves.
_ONLY_IN_BOARDS = re.compile(r"[9TJQK][CDHS]|[A2-8]S|^:")
_PROSE = re.compile(r"[^\W\d]{3}")
# A shorter word of moves is likelier to have lost a space, unless it ends a longer run.
_SHORTEST_RUN = 10


def scan(lines: Sequence[Line], budget: Budget | None = None) -> list[Passage]:
    passages = [Passage(lines[0].number)] if lines else []
    saved_games, index = SavedGames(lines), 0
    while index < len(lines):
        line, passage = lines[index], passages[-1]
        moves_before, line_count, board = len(passage.moves), 1, None
        if saved := saved_games.at(index):
            game, line_count = saved
            if not passage.has_begun and passage.title.number == game.title.number:
                passages.pop()
            passages.append(game)
        elif board := _board_at(lines, index, passage):
            passage.boards.append(board)
            line_count = len(board)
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
        index += line_count
    return _solutions_among(passages)


def _awaits_moves(passage: Passage) -> bool:
    return passage.title.is_plain and not passage.title.is_sentence and not passage.has_begun


def _solutions_among(passages: Sequence[Passage]) -> list[Passage]:
    """Return the passages that are solutions. Beside real ones, a mention of a deal is prose."""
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
    """Return the lines of the board that begins here, if one does."""
    if start == len(lines):
        return []
    first = lines[start]
    is_marked = is_board_head(first) or is_marked_column(first)
    if not is_marked and (passage.has_begun or not _begins_rows(lines, start)):
        return []
    board = list(_board_lines(lines, start))
    if is_marked:
        return board
    rows = [line for line in board if not is_ruler(line)]
    return board if len(rows) > 1 and not all(map(_is_all_moves, rows)) else []


def _board_lines(lines: Sequence[Line], start: int) -> Iterator[Line]:
    first = lines[start]
    yield first
    size, cards, counted = len(first.text), 0, start
    for index in range(start + 1, len(lines)):
        line = lines[index]
        if size > LONGEST_BOARD or not _continues(lines[index - 1], line):
            return
        # Words like 2c and 8h are cards until the board is full or its capitals end.
        if _is_all_moves(line):
            cards, counted = cards + sum(map(cards_in, lines[counted:index])), index
            if cards >= len(DECK) or (first.text.isupper() and line.text.islower()):
                return
        size += len(line.text)
        yield line


def _begins_rows(lines: Sequence[Line], start: int) -> bool:
    """Return whether a board without a head or colons may begin on this line.

    Of many labels and rulers in a row, only the first is tried, so that each is read once.
    """
    first = lines[start]
    if not (is_row_of_cards(first) or numbers_the_columns(first)):
        return False
    return bool(cards_in(first)) or start == 0 or not _continues(first, lines[start - 1])


def _continues(previous: Line, line: Line) -> bool:
    if is_marked_column(previous):
        return is_marked_column(line)
    if is_marked_column(line) or is_row_of_cards(line) or is_board_head(line):
        return True
    return is_ruler(line) and "=" not in line.text


def _is_all_moves(line: Line) -> bool:
    if _ONLY_IN_BOARDS.search(line.text):
        return False
    return all(map(read_move, unlabelled_words(line)))


def _add_moves(passage: Passage, line: Line) -> None:
    """Add the line's moves to the passage, or skip it as prose. Raises UnreadableError."""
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
    elif run := _run_in(words, passage):
        passage.is_run_together = True
        passage.moves += (WrittenMove(move, line.number) for move in run)
    elif card_moves := _card_moves_in(text):
        passage.moves += (WrittenMove(move, line.number) for move in card_moves)
    elif _is_prose(words):
        passage.skipped_lines.append(line.number)
    else:
        raise _misprint(words, line)


def _run_in(words: Sequence[str], passage: Passage) -> list[Move]:
    if len(words) != 1:
        return []
    word = words[0]
    begins_one = not passage.moves and len(word) >= _SHORTEST_RUN
    return read_run(word) if begins_one or passage.is_run_together else []


def _card_moves_in(text: str) -> list[CardMove]:
    moves = []
    for part in filter(WORD.search, re.split("[,;]", text)):
        if not (move := read_card_move(part)):
            return []
        moves.append(move)
    return moves


def _is_prose(words: Sequence[str]) -> bool:
    """Return whether the words are a greeting, a date or the like, and not misprinted moves."""
    if words[0] in _CARDS_THAT_BEGIN_SENTENCES and len(words) > _LONGEST_CARD_MOVE:
        words = words[1:]
    known = [word for word in words if read_move(word) or read_card(word)]
    if _NAMES_A_CARD.match(" ".join(words)) and any(map(read_card, words[:2])):
        return False
    if not known:
        return not all(map(_NEAR_MOVE.fullmatch, words))
    if not any(map(_PROSE.search, words)):
        return False
    # The number in "12 March 1998" or "45 moves" only happens to spell a move.
    if len(known) == 1 and known[0].isdecimal():
        return True
    return words[0] not in known and len(known) * 2 < len(words)


def _misprint(words: Sequence[str], line: Line) -> UnreadableError:
    if _NAMES_A_CARD.match(" ".join(words)):
        return UnreadableError(Fault.NOT_A_MOVE, line.number, word=quote(line.text))
    strays = [word for word in words if not read_move(word)]
    junk = [word for word in strays if not read_card(word) and word != ":"]
    if junk and len(junk) < len(strays):
        return UnreadableError(Fault.NOT_A_CARD, line.number, word=quote(junk[0]))
    return UnreadableError(Fault.NOT_A_MOVE, line.number, word=quote(strays[0]))
