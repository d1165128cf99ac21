"""The six characters that name a race, made to be read aloud and typed on a phone."""

import re

from django.utils.crypto import get_random_string

CODE_LENGTH = 6
# Without 0 O Q, 1 I L, and the letters that pass for 2, 5, 6, 8 and U.
CODE_ALPHABET = "23456789ACDEFHJKMNPRTUWXY"

_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


def read_code(text: str) -> str | None:
    """The code in `text`, whatever its case and punctuation, or None if it cannot be one."""
    code = re.sub(r"[\s.,!)-]", "", text).upper()
    return code if _CODE.fullmatch(code) else None
