"""Ids are random, so that they tell nothing and cannot be counted through."""

from django.utils.crypto import get_random_string

ID_LENGTH = 12


def new_id() -> str:
    return get_random_string(ID_LENGTH)
