import pytest

from games.freecell.deals import deal
from games.solutions.faults import Fault, UnreadableError
from games.solutions.text import decode

SUIT_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
TEXTS = {
    "suit symbols": "\n".join(map(" ".join, deal(1).columns)).translate(SUIT_SYMBOLS),
    "colour codes": "#1\n" + "\x1b[32m5a\x1b[0m " * 20,
    "a short name": "#1 É–É\n6c",
    "a zero-width space": "#1\n5a\u200b 5b",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("name", TEXTS)
def test_text_that_is_unlike_prose_is_decoded(name, encoding):
    assert decode(TEXTS[name].encode(encoding)) == TEXTS[name]


@pytest.mark.parametrize(
    "data",
    [b"PK\x03\x04\x14\0\0\0\x08\0\x81\x8d", b"#1\n5a \0 5b\n", "#1 Åse".encode("utf-16")[:-1]],
    ids=["archive", "zero byte", "cut off"],
)
def test_what_is_not_text_is_called_so(data):
    with pytest.raises(UnreadableError) as raised:
        decode(data)
    assert raised.value.fault is Fault.NOT_TEXT
