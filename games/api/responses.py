"""What callers get: the shapes of games.race.presentation, declared for the OpenAPI document."""

from typing import Any

from rest_framework import serializers

from games.api.fields import DealNumberField, EnumField
from games.freecell.play import ActionType
from games.freecell.rules import Variant
from games.race.seats import GameStatus, Pace
from games.race.state import Kind, RaceStatus
from games.solver.difficulty import Difficulty

Output = serializers.Serializer[Any]


def _columns() -> serializers.ListField:
    column = serializers.ListField(child=serializers.CharField())
    return serializers.ListField(child=column, help_text="A column's last card is its free one.")


def _day() -> serializers.DateField:
    return serializers.DateField(allow_null=True, help_text="Set on a game of that day's daily.")


def _flagged() -> serializers.BooleanField:
    return serializers.BooleanField(help_text="Whether it is a win too quick for a human hand.")


def _timed() -> serializers.BooleanField:
    return serializers.BooleanField(help_text="False if the server cannot vouch for the time.")


class ErrorSerializer(Output):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField(help_text="For people.")


class PlayerSerializer(Output):
    id = serializers.CharField()
    name = serializers.CharField()
    is_account = serializers.BooleanField(help_text="False of a guest, whose name is not reserved.")
    is_bot = serializers.BooleanField(help_text="Whether the server plays this seat.")


class PlayerWithTokenSerializer(PlayerSerializer):
    token = serializers.CharField(help_text="Shown only this once.")


class DealSerializer(Output):
    number = DealNumberField()
    columns = _columns()


class BoardSerializer(Output):
    columns = _columns()
    cells = serializers.ListField(child=serializers.CharField(allow_null=True))
    foundations = serializers.DictField(child=serializers.IntegerField())


class SilhouetteSerializer(Output):
    columns = serializers.ListField(child=serializers.IntegerField(), help_text="Their heights.")
    cells = serializers.IntegerField(help_text="How many are in use.")


class SeatSerializer(Output):
    player = PlayerSerializer()
    game = serializers.CharField()
    status = EnumField(GameStatus)
    home = serializers.IntegerField(min_value=0, max_value=52)
    moves = serializers.IntegerField()
    undos = serializers.IntegerField()
    time_ms = serializers.IntegerField(allow_null=True, help_text="A winner's.")
    place = serializers.IntegerField(allow_null=True, help_text="Null until it is known.")
    cells = serializers.IntegerField(help_text="How many cells this seat plays with.")
    delay_ms = serializers.IntegerField(help_text="How long after the start it gets its cards.")
    assisted = serializers.BooleanField(help_text="Whether the solver has helped.")
    flagged = _flagged()
    silhouette = SilhouetteSerializer()
    pace = EnumField(Pace, required=False, help_text="Only of a bot.")
    here = serializers.BooleanField(required=False, help_text="Connected; only in the lobby.")
    board = BoardSerializer(required=False, help_text="Only when all boards are open to you.")


class StepSerializer(Output):
    at_ms = serializers.IntegerField()
    home = serializers.IntegerField()
    moves = serializers.IntegerField()
    silhouette = SilhouetteSerializer()


class GhostSerializer(SeatSerializer):
    steps = StepSerializer(many=True, help_text="At the start, and after up to 500 actions.")


class GhostsSerializer(Output):
    ghosts = GhostSerializer(many=True)


class SeriesStandingSerializer(Output):
    rank = serializers.IntegerField()
    player = PlayerSerializer()
    points = serializers.IntegerField()
    wins = serializers.IntegerField()
    rounds = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="Points in each; null if missed."
    )


class SeriesSerializer(Output):
    code = serializers.CharField(help_text="The first round's.")
    round = serializers.IntegerField(help_text="This race's number in it.")
    is_over = serializers.BooleanField()
    break_ms = serializers.IntegerField(
        allow_null=True, help_text="Until this round starts by itself. Null if it will not."
    )
    waiting = PlayerSerializer(many=True, help_text="To be seated in the next round.")
    standings = SeriesStandingSerializer(many=True, help_text="With this race, once finished.")


class RaceSerializer(Output):
    code = serializers.CharField()
    kind = EnumField(Kind)
    status = EnumField(RaceStatus)
    variant = EnumField(Variant)
    autoplay = serializers.BooleanField()
    countdown_s = serializers.IntegerField()
    time_limit_s = serializers.IntegerField()
    open_boards = serializers.BooleanField()
    rated = serializers.BooleanField()
    difficulty = EnumField(Difficulty, allow_null=True, help_text="As asked for. Null for any.")
    rounds = serializers.IntegerField(allow_null=True)
    first_to = serializers.IntegerField(allow_null=True)
    locked = serializers.BooleanField()
    barred = serializers.BooleanField(help_text="Whether the host has barred you from the room.")
    handicapped = serializers.BooleanField(help_text="Whether any seat is.")
    cut_short = serializers.BooleanField(help_text="Whether the server lost its open games.")
    interrupted = serializers.BooleanField(
        help_text="Whether the site was away for over 30 s of it. It then moves no rating."
    )
    timed = _timed()
    day = _day()
    deal = DealNumberField(allow_null=True, help_text="Null while it is hidden.")
    deal_difficulty = EnumField(
        Difficulty, allow_null=True, help_text="As measured. Null before the start, or if unknown."
    )
    par = serializers.IntegerField(
        allow_null=True, help_text="The solver's best line. Null before the start, or if unknown."
    )
    deal_typed = serializers.BooleanField(help_text="Whether a player chose the deal.")
    unwinnable = serializers.BooleanField(help_text="Whether the deal is known to be lost.")
    host = serializers.CharField(help_text="A player's id.")
    next = serializers.CharField(allow_null=True, help_text="The following race's code.")
    starts_in_ms = serializers.IntegerField(allow_null=True, help_text="Null in the lobby.")
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Null in the lobby.")
    time_up_ms = serializers.IntegerField(
        allow_null=True, help_text="The `elapsed_ms` at which time is up. Null in the lobby."
    )
    series = SeriesSerializer(allow_null=True)
    seats = SeatSerializer(many=True)


class ActionSerializer(Output):
    seq = serializers.IntegerField()
    at_ms = serializers.IntegerField(help_text="Since the race's start.")
    type = EnumField(ActionType)
    move = serializers.CharField(required=False)


class GameSerializer(Output):
    id = serializers.CharField()
    race = serializers.CharField(
        allow_null=True, help_text="Its code. Null to strangers while it leads to a live room."
    )
    player = PlayerSerializer()
    variant = EnumField(Variant)
    autoplay = serializers.BooleanField()
    cells = serializers.IntegerField()
    delay_ms = serializers.IntegerField()
    handicapped = serializers.BooleanField(help_text="Whether any seat of its race was.")
    deal = DealNumberField(allow_null=True, help_text="Null while it is the day's secret.")
    day = _day()
    status = EnumField(GameStatus)
    time_ms = serializers.IntegerField(allow_null=True)
    timed = _timed()
    home = serializers.IntegerField()
    moves = serializers.IntegerField()
    undos = serializers.IntegerField()
    assisted = serializers.BooleanField(help_text="Whether the solver has helped.")
    flagged = _flagged()
    line = serializers.ListField(child=serializers.CharField(), help_text="After undos.")
    history = ActionSerializer(many=True)
