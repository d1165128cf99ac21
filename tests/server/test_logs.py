import json
import logging

import pytest

from server.logs import Json, Plain


def record(text):
    try:
        raise ValueError(text)
    except ValueError as error:
        failure = (ValueError, error, error.__traceback__)
    made = logging.LogRecord("games", logging.ERROR, "", 0, "At %s", (text,), failure)
    made.request = "<ASGIRequest: GET '/?token=s3cret'>"
    return made


@pytest.mark.parametrize(
    "text",
    [
        "/continue/s3cret-_x",
        "/account/reset/MQ/s3cret",
        "Authorization: Bearer s3cret",
        "Cookie: fricelle_session=s3cret; a=b",
        "redis://:s3cret@host:6379",
        "postgres://fricelle:s3cret@db/fricelle",
    ],
)
@pytest.mark.parametrize("formatter", [Plain(), Json()])
def test_no_line_holds_a_secret(formatter, text):
    line = formatter.format(record(text))

    assert "s3cret" not in line
    assert "[redacted]" in line


def test_json_is_one_object_on_one_line():
    line = Json().format(record("/r/ABCDEF\n"))

    entry = json.loads(line)
    assert "\n" not in line
    assert (entry["level"], entry["logger"], entry["message"]) == (
        "ERROR",
        "games",
        "At /r/ABCDEF\n",
    )
    assert "Traceback" in entry["exc_info"]
    assert entry["timestamp"]
