"""Writes a table as a CSV file that a spreadsheet opens with a double click."""

import csv
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.http import HttpResponse
from django.utils.formats import get_format, number_format
from django.utils.http import content_disposition_header

Cell = str | int | Decimal | None

# Beside all that begins with no letter, a spreadsheet takes these for a date or a truth value.
_NO_TEXT = re.compile(
    r"(jan|feb|mar|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cs])[a-z]*[\d\s.,/-]*\d"
    r"|true|false|u?sann",
    re.IGNORECASE,
)


def spreadsheet(name: str, headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> HttpResponse:
    """Return the download, with numbers and separators as the reader's language has them.

    Put a player's text in the first column. Its quotes then hold there, even in a spreadsheet
    that expects the other separator.
    """
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.csv") or ""
    # Excel reads UTF-8 only after this mark.
    response.write("\N{BYTE ORDER MARK}")
    separator = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    writer = csv.writer(response, delimiter=separator, quoting=csv.QUOTE_ALL)
    writer.writerows([*map(_spell, row)] for row in (headings, *rows))
    return response


def seconds(milliseconds: int | None) -> Decimal | None:
    return None if milliseconds is None else Decimal(milliseconds).scaleb(-3)


def _spell(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell if cell[:1].isalpha() and not _NO_TEXT.fullmatch(cell) else f"'{cell}"
    return "" if cell is None else number_format(cell)
