from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.explanations import explain_deal_range
from games.freecell.deals import FIRST_DEAL, LAST_DEAL, NoSuchDealError, parse_deal_number
from games.freecell.notation import MalformedMoveError, Move
from games.freecell.play import Action
from games.models import MAX_KEY_LENGTH


class DealNumberField(serializers.IntegerField):
    """A number, or a string of it as people write it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=FIRST_DEAL, max_value=LAST_DEAL, **options)

    def to_internal_value(self, data: object) -> int:
        try:
            # As text, 1.234 would pass for 1,234.
            return parse_deal_number("" if isinstance(data, float) else str(data))
        except NoSuchDealError:
            raise serializers.ValidationError(explain_deal_range()) from None


@extend_schema_field({"type": "string", "pattern": "^[1-8a-dh]{2}(v[1-9a-fA-F])?$"})
class MoveField(serializers.CharField):
    def run_validation(self, data: Any = None) -> Move:
        try:
            return Move.parse(data)
        except (MalformedMoveError, TypeError):
            message = _("A move is a source and a target, such as 3a, b7, 8h or 13v4.")
            raise serializers.ValidationError(message) from None


@extend_schema_field(
    {"type": "string", "pattern": "^([1-8a-dh]{2}(v[1-9a-fA-F])?|undo|restart|resign)$"}
)
class ActionField(serializers.CharField):
    def run_validation(self, data: Any = None) -> Action:
        try:
            return Action.parse(data)
        except (MalformedMoveError, TypeError):
            message = _("An action is a move, such as 3a or 13v4, or undo, restart or resign.")
            raise serializers.ValidationError(message) from None


class KeyField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_length=1, max_length=MAX_KEY_LENGTH, trim_whitespace=False, **options)


class EnumField(serializers.ChoiceField):
    def __init__(self, members: type[StrEnum], **options: Any) -> None:
        super().__init__([(member.value, member.name) for member in members], **options)
        self.members = members

    def to_internal_value(self, data: Any) -> StrEnum:
        try:
            return self.members(data)
        except ValueError:
            message = _("Choose one of: %(choices)s.") % {"choices": ", ".join(self.members)}
            raise serializers.ValidationError(message) from None
