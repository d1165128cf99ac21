from django.utils.translation import gettext as _
from rest_framework import serializers

from games.api.fields import DealField, EnumField
from games.api.requests import Input
from games.api.responses import Output, PlayerSerializer
from games.freecell.rules import Variant
from leaderboard.ranking import BadCursorError, Cursor


class DealBoardSerializer(Input):
    variant = EnumField(Variant)
    number = DealField()


class PagingSerializer(Input):
    after = serializers.CharField(required=False, help_text="As given in `next`.")

    def validate_after(self, text: str) -> Cursor:
        try:
            return Cursor.parse(text)
        except BadCursorError:
            raise serializers.ValidationError(_("Follow “next” as it is given.")) from None


class ResultSerializer(Output):
    rank = serializers.IntegerField(help_text="Equal results share one.")
    player = PlayerSerializer(source="standing.player")
    time_ms = serializers.IntegerField(source="standing.game.time_ms")
    moves = serializers.IntegerField(source="standing.game.moves")
    game = serializers.CharField(source="standing.game_id")
    first_sight = serializers.BooleanField(source="standing.game.first_sight")


class ResultsSerializer(Output):
    results = ResultSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="The following page.")
