"""The real partials and modules on a small page, served without a server."""

from dataclasses import asdict
from pathlib import Path
from urllib.parse import urlsplit

from django.template import engines

from games.freecell.board import Board
from games.freecell.cards import DECK, RANK, SUITS
from games.freecell.play import Action, Play
from games.freecell.rules import Rules

HERE = Path(__file__).parent
STATIC = HERE.parents[2] / "frontend" / "static" / "fricelle"

PHONE = (360, 740)
DESKTOP = (1440, 900)
SIZES = [PHONE, (740, 360), (820, 1180), DESKTOP]
STANDARD = Rules()
BY_HAND = Rules(autoplay=False)


def serve(route):
    path = urlsplit(route.request.url).path
    if path in ("/", "/lesson"):
        template = engines["django"].from_string((HERE / "stage.html").read_text())
        policy = {"Content-Security-Policy": "default-src 'self'"}
        body = template.render({"lesson": path == "/lesson"})
        route.fulfill(body=body, content_type="text/html", headers=policy)
    elif path.startswith("/static/"):
        route.fulfill(path=STATIC / path.removeprefix("/static/"))
    elif path.startswith("/stage."):
        route.fulfill(path=HERE / path.removeprefix("/"))
    else:
        route.fulfill(status=204)


def start(page, board, rules=STANDARD):
    page.evaluate("([rules, board]) => stage.start(rules, board)", [asdict(rules), board.to_data()])


def actions(page):
    return page.evaluate("stage.actions")


def marked(page, mark):
    """The cards and slots that carry a highlight."""
    names = "all => all.map(({ dataset }) => dataset.card ?? dataset.slot)"
    return set(page.locator(f".{mark}").evaluate_all(names))


def last_said(page):
    return page.locator("[aria-live=polite] p").last


def choose_setting(page, label):
    page.evaluate("document.querySelector('#settings').showModal()")
    page.get_by_label(label, exact=True).click()
    page.keyboard.press("Escape")


def board_after(board, *moves, rules=STANDARD):
    """What the server would make of these moves."""
    return Play(rules, board).apply_all(map(Action.parse, moves)).board.to_data()


def lay_out(columns, cells="- - - -", home=""):
    """Columns are parted by "|", free card last. The table takes any part of a deck."""
    piles = [tuple(column.split()) for column in columns.split("|")]
    in_cells = tuple(None if card == "-" else card for card in cells.split())
    tops = {card[1]: RANK[card] for card in home.split()}
    foundations = tuple(tops.get(suit, 0) for suit in SUITS)
    return Board((*piles, *[()] * (8 - len(piles))), in_cells, foundations)


def longest_column():
    """Six dealt cards and a king, with a whole run built on it."""
    longest = "4S 9C 7H JD 2C TC KS QH JC TD 9S 8H 7C 6D 5S 4H 3C 2D AS"
    others = [card for card in DECK if card not in longest]
    return lay_out(" | ".join([longest, *(" ".join(others[n::7]) for n in range(7))]))
