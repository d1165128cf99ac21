"""A form that creates something carries a random key, by which a second press is recognised."""

import re
import secrets

from django.http import HttpRequest

FIELD = "press"


def new_press_key() -> str:
    return secrets.token_hex(16)


def press_key(request: HttpRequest) -> str:
    """Empty unless it is one that `new_press_key` could have made."""
    key = request.POST.get(FIELD, "")
    return key if re.fullmatch("[0-9a-f]{32}", key) else ""
