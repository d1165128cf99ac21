"""What callers send."""

from typing import Any

from rest_framework import serializers

from games.api.fields import DealField, EnumField
from games.bots.paces import Pace
from games.freecell.rules import Variant
from games.live.race import MAX_COUNTDOWN_S, MAX_TIME_LIMIT_S, MIN_TIME_LIMIT_S
from games.solver.difficulty import Difficulty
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

    def validate_name(self, name: str | None) -> str:
        return Player().vet_name(name) if name else ""


class NameSerializer(Input):
    name = serializers.CharField()

    def validate_name(self, name: str) -> str:
        player: Player = self.context["player"]
        return player.vet_name(name)


class PlayerIdSerializer(Input):
    player = serializers.CharField()


class BotSerializer(Input):
    pace = EnumField(Pace, help_text="About 6 min, 3 min, 90 s and 45 s a game.")


class DealNumberSerializer(Input):
    number = DealField()


class RaceOptionsSerializer(Input):
    variant = EnumField(Variant, required=False, help_text="Default: freecell.")
    deal = DealField(required=False, allow_null=True, help_text="Default: a winnable one, hidden.")
    difficulty = EnumField(
        Difficulty, required=False, allow_null=True, help_text="Of a drawn deal. Default: any."
    )
    autoplay = serializers.BooleanField(required=False, help_text="Default: true.")
    countdown_s = serializers.IntegerField(
        required=False, min_value=0, max_value=MAX_COUNTDOWN_S, help_text="Default: 5."
    )
    time_limit_s = serializers.IntegerField(
        required=False,
        min_value=MIN_TIME_LIMIT_S,
        max_value=MAX_TIME_LIMIT_S,
        help_text="Default: 1800.",
    )
    rated = serializers.BooleanField(
        required=False, help_text="Needs a drawn deal and closed boards. Default: false."
    )
    open_boards = serializers.BooleanField(
        required=False, help_text="Whether spectators see the cards. Default: false."
    )
