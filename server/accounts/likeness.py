"""When two names count as one. Each key is a digest, since folding can lengthen a name manyfold.

One key cannot serve for both: Greek ν looks like v and its capital like N, so n would equal v.
"""

import hashlib
import re
import unicodedata
from itertools import pairwise

MAX_NAME_LENGTH = 40
# It is shown after every bot's name, and is in nobody else's.
BOT_LABEL = "(bot)"

# Controls, formatting and spaces have no shape. Nobody knows what a font makes of a private or an
# unassigned character, and Unicode keeps some of the unassigned for more that draw as nothing.
_SHAPELESS_CATEGORIES = "CZ"
# What is assigned here after this Python was made will be an emoji or an ideograph.
_KEPT_FOR_PICTURES = re.compile("[\U0001f000-\U0001faff\U00020000-\U0003fffd]")
# Marks, letters and symbols by category, but drawn as nothing.
_UNDRAWN = re.compile(
    "["
    # Those of Unicode's default ignorable code points that no category above covers.
    "\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef"
    # Blanks and placeholders: Braille, ideographic, embedded objects, hieroglyphs, Khitan, music.
    "\u2800\u303f\ufffc\U00013441\U00013442\U00016fe4\U0001d159"
    # Joiners and selectors of single scripts: Tifinagh, Brahmi, hieroglyphs, Duployan, SignWriting.
    "\u2d7f\U0001107f\U00013440\U0001bc9d\U0001da9b-\U0001daaf"
    "]"
)
# Unicode's invisible stackers show only in how they move the next letter of their own script.
_STACKERS = (
    "\u1039\u17d2\u1a60\u1bab\uaaf6\U00010a3f\U00011133\U000113d0\U0001193e\U00011a47\U00011a99"
    "\U00011d45\U00011d97\U00011f42"
)
_DOT_ABOVE = "\u0307"
# What i and j are folded to. A dot above them takes the place of their own.
_DOTTED = ("l", "j")


def case_key(name: str) -> str:
    """Return a key shared by names that differ only in case, spacing or compatibility forms."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return _digest(" ".join(folded.split()))


def look_key(name: str) -> str:
    """Return a key shared by names that look alike by Unicode's UTS #39, in either case."""
    return _digest(_look(name))


def seems_to_contain(name: str, part: str) -> bool:
    return _look(part) in _look(name)


def is_drawn(character: str) -> bool:
    """Return whether the character is sure to be visible, so that it can tell two names apart."""
    if unicodedata.category(character)[0] in _SHAPELESS_CATEGORIES:
        return bool(_KEPT_FOR_PICTURES.match(character))
    return not _UNDRAWN.match(character)


def _look(name: str) -> str:
    text = _without_idle_stackers("".join(filter(is_drawn, name)))
    # Some symbols look like one letter and decompose to another, so looks go first.
    for recase in str.casefold, str.upper, str.casefold:
        text = recase(_skeleton(unicodedata.normalize("NFKD", _skeleton(text))))
    return _without_covered_marks("".join(filter(is_drawn, text)))


def _without_idle_stackers(text: str) -> str:
    return "".join(
        character
        for character, following in pairwise(text + " ")
        if character not in _STACKERS
        or (following.isalpha() and _script(following) == _script(character))
    )


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _without_covered_marks(text: str) -> str:
    """Drop each mark that its letter already has, since it may be drawn exactly over the first."""
    kept = []
    marks: set[str] = set()
    for character in text:
        if unicodedata.category(character) not in {"Mn", "Me"}:
            marks = {_DOT_ABOVE} if character in _DOTTED else set()
        elif character in marks:
            continue
        marks.add(character)
        kept.append(character)
    return "".join(kept)


def _skeleton(text: str) -> str:
    return "".join(map(_prototype, unicodedata.normalize("NFD", text)))


def _prototype(character: str) -> str:
    """Return the character that stands for this one and all its look-alikes.

    The table links look-alikes to their prototype and back, so it is the one with most links.
    """
    # A megabyte of JSON, which most processes never need.
    from confusable_homoglyphs.confusables import confusables_data as table

    # The table wraps right-to-left characters in direction marks.
    entry = character if character in table else f"\u200e{character}\u200e"
    alike: list[str] = [entry, *(glyph["c"] for glyph in table.get(entry, []))]
    prototype = max(alike, key=lambda glyph: (len(table.get(glyph, [])), len(glyph), glyph))
    return prototype.strip("\u200e")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def with_bot_label(name: str) -> str:
    """Return a bot's name as it is shown, with room left for a race to number it."""
    if BOT_LABEL in name:
        return name
    return f"{name[: MAX_NAME_LENGTH - len(f' {BOT_LABEL} (50)')]} {BOT_LABEL}"
