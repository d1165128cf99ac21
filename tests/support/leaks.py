"""What a text gives away of a race on LONG_DEAL, however it is marked up."""

import html
import re

from games.freecell.deals import deal
from tests.support.reference import LONG_DEAL, LONG_DEALS_LINE

_COLUMN_TOPS = ["".join(column[:4]) for column in deal(LONG_DEAL).columns]
# The moves are the host's. One stands alone only in JSON, where chance cannot spell it.
_MOVES = re.compile(f'"{LONG_DEALS_LINE[0]}"|{" ".join(LONG_DEALS_LINE[:3])}')


def secrets_in(text):
    text = html.unescape(text)
    bare = re.sub(r"[\W_]+", "", text)
    found = {
        "number": str(LONG_DEAL) in bare,
        "cards": any(top in bare for top in _COLUMN_TOPS),
        "moves": _MOVES.search(text),
    }
    return {secret for secret, is_there in found.items() if is_there}
