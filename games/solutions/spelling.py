"""Single cards and moves, in the spellings that people and fc-solve use."""

import re
from functools import lru_cache

from games.freecell.cards import RANKS, SUITS, Card
from games.freecell.notation import CELLS, COLUMNS, HOME, Move

# Tabs and commas part words as spaces do, and a spreadsheet may put quotes round them.
WORD = re.compile(r'[^\s,;"|]+')
# Square brackets need a word in them, so that a list of moves is never taken for a remark.
BRACKETED = re.compile(r"\([^()]*\)|\[(?=[^\[\]]*?[^\W\d]{3})[^\[\]]*\]")

RANK_SPELLINGS = {rank: rank for rank in RANKS} | {"10": "T"}
SUIT_SPELLINGS = dict(zip(SUITS + "♣♦♥♠♧♢♡♤", SUITS * 3, strict=True))
_CARDS = {
    spelled: rank + suit
    for rank_spelling, rank in RANK_SPELLINGS.items()
    for suit_spelling, suit in SUIT_SPELLINGS.items()
    for spelled in (rank_spelling + suit_spelling, suit_spelling + rank_spelling)
}

# As a target, the first cell that is free.
ANY_CELL = "r"

_MOVE = re.compile(r"([1-8a-dhf])(?:->?|[–→])?([1-8a-dhf])(?:v([1-9a-f]))?[.!]*")
_MOVE_IN_A_RUN = re.compile(r"([1-8a-d])([1-8a-dhr])")
_PILE = r"(?:stack [0-7]|freecell [0-3])"
_SENTENCE = re.compile(
    rf"move (a|[1-9]|1[0-3]) cards? from ({_PILE}) to ({_PILE}|the foundations)\.?"
)


def read_card(word: str) -> Card | None:
    return _CARDS.get(word.upper())


@lru_cache(maxsize=1024)
def read_move(word: str) -> Move | None:
    match = _MOVE.fullmatch(word.lower())
    if not match:
        return None
    source, target = (HOME if pile == "f" else pile for pile in match.group(1, 2))
    return Move(source, target, int(match[3], 16) if match[3] else None)


def read_run(word: str) -> list[Move]:
    """Read moves with nothing between them, as in "5a5b8h". Return none unless all are moves."""
    pairs = _MOVE_IN_A_RUN.findall(word.lower())
    return [Move(*pair) for pair in pairs] if len(pairs) * 2 == len(word) else []


def read_sentence(text: str) -> Move | None:
    """Read fc-solve's "Move 2 cards from stack 0 to stack 5", which counts piles from 0."""
    match = _SENTENCE.fullmatch(" ".join(WORD.findall(text.lower())))
    if not match:
        return None
    count, source, target = match.groups()
    return Move(_pile_name(source), _pile_name(target), None if count == "a" else int(count))


def _pile_name(words: str) -> str:
    kind, number = words.split()
    if kind == "the":
        return HOME
    return (COLUMNS if kind == "stack" else CELLS)[int(number)]
