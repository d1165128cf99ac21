"""When two names count as one. Each key is a digest, since folding can lengthen a name manyfold.

One key cannot serve for both: Greek ν looks like v and its capital like N, so n would equal v.
"""

import hashlib
import re
import unicodedata

# Marks, letters and symbols by category, but drawn as nothing.
_UNDRAWN = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0000-\U000e0fff]"
)


def case_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or compatibility forms."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _digest(" ".join(folded.split()))


def look_key(name: str) -> str:
    """Equal for names that look alike by Unicode's confusables (UTS #39), in either case."""
    return _digest(_look(name))


def seems_to_contain(name: str, part: str) -> bool:
    return _look(part) in _look(name)


def _look(name: str) -> str:
    text = "".join(filter(_is_drawn, name))
    # Some symbols look like one letter and decompose to another, so looks go first.
    for recase in str.casefold, str.upper, str.casefold:
        text = recase(_skeleton(unicodedata.normalize("NFKD", _skeleton(text))))
    return "".join(filter(_is_drawn, text))


def _is_drawn(character: str) -> bool:
    return unicodedata.category(character) not in {"Cf", "Zs"} and not _UNDRAWN.match(character)


def _skeleton(text: str) -> str:
    return "".join(map(_prototype, unicodedata.normalize("NFD", text)))


def _prototype(character: str) -> str:
    """The table links look-alikes to their prototype and back, so it is the one with most links."""
    # A megabyte of JSON, which most processes never need.
    from confusable_homoglyphs.confusables import confusables_data as table

    # The table wraps right-to-left characters in direction marks.
    entry = character if character in table else f"\u200e{character}\u200e"
    alike: list[str] = [entry, *(glyph["c"] for glyph in table.get(entry, []))]
    prototype = max(alike, key=lambda glyph: (len(table.get(glyph, [])), len(glyph), glyph))
    return prototype.strip("\u200e")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
