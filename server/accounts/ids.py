"""Ids are random, so that they tell nothing and cannot be counted through."""

from django.utils.crypto import get_random_string

ID_LENGTH = 12


def new_id() -> str:
    return get_random_string(ID_LENGTH)


def is_id(text: str) -> bool:
    """Whether `text` is worth looking up. PostgreSQL raises on a NUL, where we want a 404."""
    return len(text) == ID_LENGTH and text.isascii() and text.isalnum()
