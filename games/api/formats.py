"""The API speaks only JSON, so it does not fail a caller over a header that says otherwise."""

import codecs
from collections.abc import Iterable, Mapping
from typing import IO, Any, cast

import orjson
from django.utils.translation import gettext as _
from rest_framework.exceptions import ParseError
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

MAX_BODY_BYTES = 64 * 1024


class AlwaysJSON(BaseContentNegotiation):
    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return next(iter(renderers)), "application/json"


class Parser(BaseParser):
    media_type = "application/json"
    most_bytes = MAX_BODY_BYTES

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        return _decode(stream.read(self.most_bytes + 1), self.most_bytes)


class GameParser(Parser):
    """A parser that takes the longest game, however its JSON is indented."""

    most_bytes = 256 * 1024


def body_of(request: Request) -> Mapping[str, Any]:
    """Use this for `request.data`, which goes wrong where no length is given.

    It skips a body sent in chunks, and takes an empty one for a form whose boxes are all unticked.
    """
    if request.stream is None:
        (parser,) = cast(list[Parser], request.parsers)
        return parser.parse(cast(IO[bytes], request))
    return cast(Mapping[str, Any], request.data)


def _decode(body: bytes, most_bytes: int) -> dict[str, Any]:
    if len(body) > most_bytes:
        raise ParseError(_("The body is too large. Send only the fields that are asked for."))
    try:
        data = orjson.loads(body.removeprefix(codecs.BOM_UTF8) or b"{}")
    except orjson.JSONDecodeError as error:
        raise ParseError(_("The body is not JSON: %(fault)s") % {"fault": error}) from None
    if not isinstance(data, dict):
        raise ParseError(_("The body must be one JSON object."))
    return data
