"""What callers send."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games.api.fields import ActionField, DealNumberField, EnumField, KeyField
from games.api.shapes import optional_fields
from games.freecell.rules import Rules, Variant
from games.race.history import MAX_ACTIONS
from games.race.options import Options
from games.race.seats import Pace
from server.accounts.emblems import Colour, Emblem
from server.accounts.likeness import MAX_NAME_LENGTH
from server.accounts.models import Player


class Input(serializers.Serializer[Any]):
    @classmethod
    def read(cls, data: Any, **context: Any) -> dict[str, Any]:
        serializer = cls(data=data, context=context)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class NewPlayerSerializer(Input):
    name = serializers.CharField(
        required=False, allow_blank=True, allow_null=True, help_text="Generated if left out."
    )
    is_bot = serializers.BooleanField(
        default=False, help_text="Declares a program, for good. Bots have boards of their own."
    )

    def validate_name(self, name: str | None) -> str:
        return Player().validate_name(name) if name else ""


class PlayerChangeSerializer(Input):
    name = serializers.CharField(min_length=1, required=False)
    emblem = EnumField(Emblem, required=False)
    colour = EnumField(Colour, required=False)

    def validate_name(self, name: str) -> str:
        player: Player = self.context["player"]
        return player.validate_name(name)

    def validate(self, changes: dict[str, Any]) -> dict[str, Any]:
        if not changes:
            raise serializers.ValidationError(
                {"name": self.fields["name"].error_messages["required"]}
            )
        return changes


class PlayerSearchSerializer(Input):
    name = serializers.CharField(min_length=1, max_length=MAX_NAME_LENGTH, help_text="Part of it.")


class PlayerIdSerializer(Input):
    player = serializers.CharField(min_length=1)


class ReadySerializer(Input):
    ready = serializers.BooleanField(default=True)


class BotSerializer(Input):
    pace = EnumField(Pace, help_text="About 6 min, 3 min, 90 s and 45 s a game.")
    key = KeyField(required=False, help_text="The same key again seats no second bot.")


class DealNumberSerializer(Input):
    number = DealNumberField()


class RulesSerializer(Input):
    """A request whose `variant` and `autoplay` are read together as `rules`."""

    variant = EnumField(Variant, required=False, help_text="Default: freecell.")
    autoplay = serializers.BooleanField(required=False, help_text="Default: true.")

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        given = {name: fields.pop(name) for name in ("variant", "autoplay") if name in fields}
        return fields | {"rules": Rules(**given)}


class SoloSerializer(RulesSerializer):
    key = KeyField(required=False, allow_null=True, help_text="Your own name for this game.")
    deal = DealNumberField(required=False, allow_null=True, help_text="Default: a winnable one.")
    timed = serializers.BooleanField(
        required=False, help_text="False if the game began earlier, or elsewhere. Default: true."
    )


class UploadSerializer(RulesSerializer):
    key = KeyField(help_text="Your own name for this game.")
    deal = DealNumberField()
    assisted = serializers.BooleanField(required=False, help_text="Default: false.")
    actions = serializers.ListField(
        child=ActionField(), max_length=MAX_ACTIONS + 1, help_text="They must win, or resign."
    )


class RaceOptionsSerializer(Input):
    deal = DealNumberField(
        required=False, allow_null=True, help_text="Default: a winnable one, hidden."
    )

    def get_fields(self) -> dict[str, Any]:
        return optional_fields(Options) | super().get_fields()

    def validate(self, options: dict[str, Any]) -> dict[str, Any]:
        if options.get("rounds") and options.get("first_to"):
            raise serializers.ValidationError({"first_to": _("Give this or “rounds”, not both.")})
        return options
