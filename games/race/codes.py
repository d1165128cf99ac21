"""The six characters that name a race, made to be read aloud and typed on a phone."""

import re
import secrets

CODE_LENGTH = 6
# Without 0 O Q, 1 I L, and the letters that pass for 2, 5, 6, 8 and U.
CODE_ALPHABET = "23456789ACDEFHJKMNPRTUWXY"

_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(text: str) -> str | None:
    """The code in `text`, whatever its case and punctuation, or None if it cannot be one."""
    code = re.sub(r"[\s.,!)-]", "", text).upper()
    return code if _CODE.fullmatch(code) else None
