"""Plays at a table in a real browser. Each driver takes a page, or the locator of one table.

They aim at where cards are headed, so they need not wait for a card to glide there.
"""

import json

from playwright.sync_api import Page

from games.freecell.cards import RANK, SUITS
from games.freecell.notation import CELLS, COLUMNS, HOME, Move

_SURVEY = """async (root, settled) => {
  root.scrollIntoView({ block: "nearest", behavior: "instant" });
  const isBusy = () =>
    root.hasAttribute("data-moving") ||
    !root.querySelector("[data-card]") ||
    root.querySelector(".back") ||
    (settled && root.getAnimations({ subtree: true }).length);
  const deadline = performance.now() + 30000;
  do {
    if (performance.now() > deadline) throw new Error("The table shows no cards at rest");
    await new Promise(requestAnimationFrame);
  } while (isBusy());

  const corner = root.getBoundingClientRect();
  const box = (element) => element.getBoundingClientRect().toJSON();
  const headedFor = (element) => {
    const [x, y = 0] = element.style.translate.split(" ").map(parseFloat);
    return { x: corner.x + x, y: corner.y + y };
  };
  // As text, which Playwright hands over far more quickly than an object.
  return JSON.stringify({
    locked: root.classList.contains("locked"),
    slots: Object.fromEntries(
      [...root.querySelectorAll("[data-slot]")].map((slot) => [slot.dataset.slot, box(slot)]),
    ),
    cards: [...root.querySelectorAll("[data-card]")]
      .sort((a, b) => a.style.zIndex - b.style.zIndex)
      .map((card) => ({ ...card.dataset, ...(settled ? box(card) : headedFor(card)) })),
  });
}"""


class Survey:
    """Where the slots and cards are, in the viewport's pixels."""

    def __init__(self, table, *, settled=False):
        root = table.locator("[data-table]").first if isinstance(table, Page) else table
        found = json.loads(root.evaluate(_SURVEY, settled))
        self.page = root.page
        self.locked, self.slots, self.cards = found["locked"], found["slots"], found["cards"]
        self.width, self.height = self.slots["1"]["width"], self.slots["1"]["height"]

    @property
    def is_won(self):
        return all(card["pile"] == HOME for card in self.cards)

    def pile(self, name):
        return [card for card in self.cards if card["pile"] == name]

    def grip(self, name):
        """A point on the part of a card that shows."""
        card = next(card for card in self.cards if card["card"] == name)
        pile = self.pile(card["pile"])
        depth = pile.index(card)
        strip = pile[depth + 1]["y"] - card["y"] if card is not pile[-1] else self.height
        # Neighbours get different sides, so that two taps in one column are no double-click.
        return card["x"] + self.width * (0.25, 0.75)[depth % 2], card["y"] + strip / 2

    def ends(self, text):
        """The card that a move takes hold of, and the card or slot that it lands on."""
        move = Move.parse(text)
        source = self.pile(move.source)
        target = self.pile(move.target) if move.target in COLUMNS else []
        fitting = RANK[target[-1]["card"]] - RANK[source[-1]["card"]] if target else 1
        card = source[-(move.length or (fitting if 1 <= fitting <= len(source) else 1))]
        slot = HOME + card["card"][1] if move.target == HOME else move.target
        return card, target[-1] if target else self.slots[slot]

    def path(self, text):
        """Where to press and where to let go, to make a move."""
        card, onto = self.ends(text)
        x, y = self.grip(card["card"])
        return (x, y), (x + onto["x"] - card["x"], y + onto["y"] - card["y"])


def read_board(table):
    """The board as the player sees it, once every card has come to rest."""
    survey = Survey(table, settled=True)
    piles = {slot: [] for slot in survey.slots}
    for card in survey.cards:
        slot = HOME + card["card"][1] if card["pile"] == HOME else card["pile"]
        beneath = piles[slot][-1] if piles[slot] else survey.slots[slot]
        fanned = slot in COLUMNS and piles[slot]
        assert abs(card["x"] - beneath["x"]) <= 1, f"{card} is not on its pile"
        assert card["y"] > beneath["y"] if fanned else abs(card["y"] - beneath["y"]) <= 1, card
        piles[slot].append(card)
    names = {slot: [card["card"] for card in pile] for slot, pile in piles.items()}
    for suit in SUITS:
        ranks = [RANK[card] for card in names[HOME + suit]]
        assert ranks == list(range(1, len(ranks) + 1)), f"{names[HOME + suit]} are out of order"
    return {
        "columns": [names[column] for column in COLUMNS],
        "cells": [names[cell][0] if names[cell] else None for cell in CELLS],
        "foundations": {suit: len(names[HOME + suit]) for suit in SUITS},
    }


def drag(table, move):
    survey = Survey(table)
    mouse_stroke(survey.page, *survey.path(move))


def touch_drag(table, move):
    survey = Survey(table)
    touch_stroke(survey.page, *survey.path(move))


def tap(table, card):
    """With a finger if the page has a touch screen, and otherwise with the mouse."""
    survey = Survey(table)
    if survey.page.evaluate("navigator.maxTouchPoints"):
        survey.page.touchscreen.tap(*survey.grip(card))
    else:
        survey.page.mouse.click(*survey.grip(card))


def tap_move(table, move):
    """A finger on the cards and then on their target, for the setting tap-then-tap."""
    survey = Survey(table)
    card, onto = survey.ends(move)
    # Each end has a side of its own, so that no two taps in a row make a double tap.
    survey.page.touchscreen.tap(card["x"] + survey.width / 4, survey.grip(card["card"])[1])
    survey.page.touchscreen.tap(onto["x"] + survey.width * 3 / 4, onto["y"] + survey.height / 2)


def type_move(table, text):
    """A run into an empty column is as long as fits, whatever length the move gives."""
    move, keyboard = Move.parse(text), _page(table).keyboard
    keyboard.press(move.source)
    single = move.target in COLUMNS and not move.length
    keyboard.press(f"Shift+Digit{move.target}" if single else move.target)


def step_move(table, text):
    """By arrows and Enter, with the focus already on one of the table's piles."""
    move, page = Move.parse(text), _page(table)
    ring = ["a", "b", "c", "d", "hS", "hH", "hC", "hD", *COLUMNS]
    here = ring.index(page.evaluate("document.activeElement.dataset.slot"))
    for pile, climb in (move.source, (move.length or 1) - 1), (move.target, 0):
        there = ring.index("hS" if pile == HOME else pile)
        right, left = (there - here) % len(ring), (here - there) % len(ring)
        across = ["ArrowRight"] * right if right < left else ["ArrowLeft"] * left
        for key in [*across, *["ArrowUp"] * climb, "Enter"]:
            page.keyboard.press(key)
        here = there


def play_line(table, moves, by=drag):
    """Waits for the cards to be dealt. Typing is by far the quickest way through a long line."""
    Survey(table)
    for move in moves:
        by(table, move)


def _page(table):
    return table if isinstance(table, Page) else table.page


def mouse_stroke(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def touch_stroke(page, start, *path):
    session = page.context.new_cdp_session(page)

    def send(kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    send("touchStart", start)
    for point in path:
        send("touchMove", point)
    send("touchEnd")
    session.detach()
