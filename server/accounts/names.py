"""The names that players go by."""

import secrets
import unicodedata
from functools import cache
from itertools import filterfalse, product

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import override, pgettext

from server.accounts.likeness import (
    BOT_LABEL,
    MAX_NAME_LENGTH,
    is_drawn,
    look_key,
    seems_to_contain,
)

# Stored like any name, and so the same in every language.
DELETED_NAME = "Deleted player"

# These would reorder the text around a name, not just the name itself.
_DIRECTION_OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_STRONG_DIRECTIONS = {"L", "R", "AL"}


def generate_name() -> str:
    return " ".join(map(secrets.choice, _words()))


def generate_names(count: int) -> list[str]:
    """Return so many different names."""
    pairs = secrets.SystemRandom().sample([*product(*_words())], count)
    return [*map(" ".join, pairs)]


def is_reserved(name: str) -> bool:
    """Return whether the server hands out this name or its like, so that no account may own it."""
    return look_key(name) in _reserved_keys()


def refuse_bot_label(name: str) -> None:
    if seems_to_contain(name, BOT_LABEL):
        message = _("A name cannot contain “%(label)s”. The site adds that to a bot’s.")
        raise ValidationError(message % {"label": BOT_LABEL})


@cache
def _reserved_keys() -> set[str]:
    names = {DELETED_NAME}
    for language, _name in settings.LANGUAGES:
        with override(language):
            names.update(map(" ".join, product(*_words())))
    return set(map(look_key, names))


def _words() -> tuple[list[str], list[str]]:
    # Translators: any words will do, as long as each adjective suits each animal.
    adjectives = pgettext(
        "guest names",
        "Bold Brave Bright Calm Clever Curious Eager Gentle Happy Jolly Keen Lucky Merry Nimble "
        "Patient Proud Quick Quiet Sharp Steady Sunny Swift Wise Witty",
    )
    animals = pgettext(
        "guest names",
        "Badger Bear Beaver Crane Eagle Elk Falcon Finch Fox Hare Heron Lynx Magpie Marten Orca "
        "Otter Owl Puffin Raven Robin Salmon Seal Swan Wolf",
    )
    return adjectives.split(), animals.split()


def clean_name(text: str) -> str:
    """Return the name without stray spaces and marks of direction. Raises ValidationError."""
    text = "".join(filterfalse(_reorders_unseen, text))
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if any(map(_is_control, name)):
        raise ValidationError(_("A name cannot contain control characters."))
    if not any(map(_is_visible, name)):
        raise ValidationError(_("A name needs at least one visible character."))
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(
            _("A name can have at most %(limit)s characters.") % {"limit": MAX_NAME_LENGTH}
        )
    return name


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in {"Cc", "Cs"}
        or unicodedata.bidirectional(character) in _DIRECTION_OVERRIDES
    )


def _reorders_unseen(character: str) -> bool:
    """Return whether the character is invisible but changes the order of those around it.

    With right-to-left marks between its letters, "nnA" is drawn as "Ann".
    """
    # A private character may be a picture on its writer's device, so it stays.
    return (
        unicodedata.bidirectional(character) in _STRONG_DIRECTIONS
        and unicodedata.category(character) not in {"Co", "Cs"}
        and not is_drawn(character)
    )


def _is_visible(character: str) -> bool:
    return is_drawn(character) and not unicodedata.category(character).startswith("M")
