"""The shortcuts past Autobahn read and write frames as another library does."""

import pytest
from websockets.frames import Frame, Opcode

from server.web.sockets import _frame_of, _short_text_in


def from_a_client(payload, opcode=Opcode.TEXT, **flags):
    return Frame(opcode, payload, **flags).serialize(mask=True)


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
@pytest.mark.parametrize("letter", ["a", "å"])
def test_a_text_is_framed_at_every_kind_of_length(letter, length):
    text = letter * length
    assert _frame_of(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


def test_only_exactly_one_short_masked_frame_of_ascii_takes_the_shortcut():
    for text in b"\0", b"{}", b"x" * 125:
        assert _short_text_in(from_a_client(text)) == text
    whole = from_a_client(b'{"type":"ping"}')
    others = [whole[:-1], whole * 2, whole[:1], b"", from_a_client(b"x" * 126)]
    others += [from_a_client(b"\xff"), from_a_client(b"{}", Opcode.BINARY)]
    others += [from_a_client(b"{}", fin=False), Frame(Opcode.TEXT, b"12345").serialize(mask=False)]
    assert [*filter(None, map(_short_text_in, others))] == []
