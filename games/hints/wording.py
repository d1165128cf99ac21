"""What a player is told that a hinted move is for."""

from django.utils.translation import gettext_lazy as _

from games.freecell.cards import Card
from games.hints.purposes import Aim, Purpose

_AIMS = {
    Aim.WINS: _("wins the game"),
    Aim.GOES_HOME: _("takes the %(card)s home"),
    Aim.FREES_CARD: _("frees the %(card)s"),
    Aim.EMPTIES_COLUMN: _("empties a column"),
    Aim.FREES_CELL: _("frees a cell"),
    Aim.DIGS_FOR: _("digs towards the %(card)s"),
    Aim.UNCOVERS: _("uncovers the %(card)s"),
    Aim.BUILDS_ON: _("builds on the %(card)s"),
    Aim.MAKES_ROOM: _("makes room for later moves"),
}
_SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def explain_purpose(purpose: Purpose) -> str:
    return str(_AIMS[purpose.aim]) % {"card": purpose.card and _spell(purpose.card)}


def _spell(card: Card) -> str:
    return card[0].replace("T", "10") + _SUIT_SIGNS[card[1]]
