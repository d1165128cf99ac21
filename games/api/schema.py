from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter

from games.api.callers import BearerAuthentication
from games.api.shapes import serializer_for
from games.explanations import ErrorData
from games.freecell.deals import FIRST_DEAL, LAST_DEAL
from games.freecell.rules import Variant

DEAL_IN_PATH = OpenApiParameter(
    "number", {"type": "integer", "minimum": FIRST_DEAL, "maximum": LAST_DEAL}, "path"
)
VARIANT_IN_PATH = OpenApiParameter("variant", str, "path", enum=[each.value for each in Variant])


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "bearerAuth"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class Schema(AutoSchema):
    """Says of every operation what a refusal looks like."""

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(serializer_for(ErrorData), "response")
            operation["responses"]["default"] = {
                "description": "A refusal: 400, 401, 403, 404, 409, 429 or 503.",
                "content": {"application/json": {"schema": error.ref}},
            }
        return operation
