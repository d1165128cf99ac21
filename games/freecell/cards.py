"""A card is its two-letter name, rank then suit: "TD" is the ten of diamonds."""

from typing import TypeAlias

Card: TypeAlias = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"

# In the order that the deal numbers shuffle from.
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

# Tables, not functions: every move consults them dozens of times.
RANK = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT = {card: SUITS.index(card[1]) for card in DECK}
IS_RED = {card: card[1] in "DH" for card in DECK}
