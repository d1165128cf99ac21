"""Log lines as text or as JSON, with passwords, tokens and secret links redacted."""

import logging
import re

from pythonjsonlogger.json import JsonFormatter

_SECRETS = re.compile(
    r"""
    (?: (?<=/continue/) | (?<=/account/reset/) | (?<=Bearer[ ]) | (?<=fricelle_session=) ) [\w./~-]+
    | (?<=:) [^\s:/@"]+ (?=@)  # The password in a URL.
    """,
    re.VERBOSE | re.IGNORECASE,
)


def redact(line: str) -> str:
    return _SECRETS.sub("[redacted]", line)


class Plain(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class Json(JsonFormatter):
    def __init__(self) -> None:
        super().__init__(
            ["levelname", "name", "process", "message"],
            rename_fields={"levelname": "level", "name": "logger"},
            timestamp=True,
        )

    def format(self, record: logging.LogRecord) -> str:
        # Django attaches the whole request, query and all.
        vars(record).pop("request", None)
        return redact(super().format(record))


def is_not_503(record: logging.LogRecord) -> bool:
    """Filter out Django's line for a 503 response.

    An outage is logged where it is detected, and a busy solver is no fault.
    """
    return getattr(record, "status_code", None) != 503
