"""Ids are random, so that they tell nothing and cannot be counted through."""

from django.utils.crypto import RANDOM_STRING_CHARS, get_random_string, salted_hmac

ID_LENGTH = 12


def new_id() -> str:
    return get_random_string(ID_LENGTH)


def derived_id(purpose: str, *sources: str) -> str:
    """Derive an id from `sources`, so that a repeated request names what the first one made."""
    return derived_secret(purpose, *sources)[:ID_LENGTH]


def derived_secret(purpose: str, *sources: str) -> str:
    """Derive a string that is long enough to be a credential. It is as secret as its sources."""
    digest = salted_hmac(f"fricelle.{purpose}", ascii(sources), algorithm="sha256").digest()
    return "".join(RANDOM_STRING_CHARS[byte % len(RANDOM_STRING_CHARS)] for byte in digest)


def is_id(text: str) -> bool:
    """Return whether `text` has the form of an id.

    Check this before a look-up, since PostgreSQL raises on a NUL where we want a 404.
    """
    return len(text) == ID_LENGTH and text.isascii() and text.isalnum()
