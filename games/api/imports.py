"""Importing solutions, which are then checked and can be watched."""

from http import HTTPStatus
from typing import Annotated

from django.urls import reverse
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.callers import caller
from games.api.fields import DealNumberField, EnumField, KeyField
from games.api.formats import GameParser, body_of
from games.api.requests import Input
from games.api.shapes import respond, serializer_for
from games.api.views import ViewSet
from games.freecell.rules import Variant
from games.imports.models import ImportedSolution
from games.imports.storing import MAX_MOVES, MAX_SOLUTIONS, store
from games.limits import IMPORTED_KB, LEAST_IMPORT_KB
from games.links import shareable_url
from games.race.options import about
from games.race.state import DealNumber
from games.solutions.budget import Budget
from games.solutions.checking import Result
from games.solutions.faults import UnreadableError
from games.solutions.reading import Start, read_solutions
from games.solutions.wording import explain_fault, explain_refusal
from server.accounts.throttling import address_of


class ImportSerializer(Input):
    # Not trimmed, so that a refusal's line number is the one that its reader would count.
    text = serializers.CharField(min_length=1, trim_whitespace=False, help_text="The solutions.")
    deal = DealNumberField(required=False, allow_null=True, help_text="If the text names none.")
    variant = EnumField(Variant, required=False, help_text="Default: as the text says or fits.")
    key = KeyField(required=False, help_text="The same key again stores nothing more.")


class ImportedSolutionData(Struct):
    link: Annotated[str, about("The page on which to watch it.")]
    deal: Annotated[DealNumber | None, about("Null for a board that has no number.")]
    variant: Variant
    result: Result
    line: Annotated[list[str], about("Its moves, as far as they are legal.")]
    refusal: Annotated[str | None, about("Why the next move is not, for people.")]


class ImportedData(Struct):
    solutions: list[ImportedSolutionData]


class ImportViewSet(ViewSet):
    parser_classes = [GameParser]

    @extend_schema(request=ImportSerializer, responses={201: serializer_for(ImportedData)})
    def create(self, request: Request) -> Response:
        """Check and store up to 100 solutions. They count on no board."""
        given = ImportSerializer.read(body_of(request))
        text, deal, key = given["text"], given.get("deal"), given.get("key")
        IMPORTED_KB.require(address_of(request), max(len(text) // 1000, LEAST_IMPORT_KB))
        start = Start.of_deal(deal) if deal else None
        try:
            solutions = read_solutions(text, start, Budget(MAX_SOLUTIONS, MAX_MOVES))
        except UnreadableError as error:
            raise serializers.ValidationError({"text": explain_fault(error, gettext)}) from None
        stored = store(
            solutions, given.get("variant"), f"{caller(request).pk} {key}" if key else ""
        )
        return respond(
            ImportedData([_present(request, each) for each in stored]), HTTPStatus.CREATED
        )


def _present(request: Request, solution: ImportedSolution) -> ImportedSolutionData:
    return ImportedSolutionData(
        link=shareable_url(request, reverse("imported", args=[solution.pk])),
        deal=solution.deal,
        variant=Variant(solution.variant),
        result=Result(solution.result),
        line=solution.line,
        refusal=solution.refusal and explain_refusal(solution.refusal, gettext),
    )
