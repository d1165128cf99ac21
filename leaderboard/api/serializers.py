from rest_framework import serializers

from games.api.fields import EnumField
from games.api.shapes import Output, PlayerSerializer
from games.clubs.models import LeagueMeasure
from games.freecell.rules import Variant
from games.models import Game
from games.race.kinds import Kind
from games.race.seats import GameStatus


def _figure(name: str, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(source=f"figures.{name}", required=False, help_text=help_text)


class ResultSerializer(Output):
    rank = serializers.IntegerField(help_text="Equal results share one.")
    player = PlayerSerializer(source="standing.player")
    game = serializers.CharField(source="standing.game_id", help_text="Or the latest of several.")
    time_ms = serializers.IntegerField(source="standing.game.time_ms", allow_null=True)
    moves = serializers.IntegerField(source="standing.game.moves")
    first_sight = serializers.BooleanField(source="standing.game.first_sight")
    flagged = serializers.BooleanField(source="standing.game.flagged")
    assisted = serializers.BooleanField(source="standing.game.assisted")
    wins = _figure("wins", "On a month's board, and that of win streaks.")
    total_ms = _figure("total_ms", "On a month's board.")
    days = _figure("days", "On the board of streaks.")
    median_ms = _figure("median_ms", "On the board of form.")
    rating = _figure("rating", "On the board of ratings.")
    provisional = serializers.BooleanField(source="figures.provisional", required=False)


class ResultsSerializer(Output):
    results = ResultSerializer(many=True)
    next = serializers.URLField(allow_null=True, help_text="The following page.")
    around_you = ResultSerializer(many=True, help_text="The caller's row and its neighbours.")


class ClubResultsSerializer(ResultsSerializer):
    yet_to_play = PlayerSerializer(many=True, help_text="The members who have not begun it.")


class LeagueRowSerializer(Output):
    rank = serializers.IntegerField(help_text="Equal points share one.")
    player = PlayerSerializer()
    points = serializers.IntegerField(help_text="The sum of the best days.")
    by_day = serializers.ListField(child=serializers.IntegerField(), help_text="0 for no win.")


class LeagueSerializer(Output):
    first_day = serializers.DateField(source="season.first_day")
    last_day = serializers.DateField(source="season.last_day")
    measure = EnumField(LeagueMeasure, source="season.measure")
    handicap = serializers.BooleanField(source="season.handicap")
    finished = serializers.BooleanField(source="season.is_finished")
    results = LeagueRowSerializer(many=True, source="rows")


class RatingSerializer(Output):
    variant = EnumField(Variant)
    rating = serializers.IntegerField(source="skill.rating")
    provisional = serializers.BooleanField(source="skill.is_provisional")


class RatingChangeSerializer(RatingSerializer):
    game = serializers.CharField(source="game_id")
    change = serializers.IntegerField()


class RaceRatingsSerializer(Output):
    settled = serializers.BooleanField(help_text="False until the race has been archived.")
    changes = RatingChangeSerializer(many=True)


class PointSerializer(Output):
    at_ms = serializers.IntegerField()
    progress = serializers.IntegerField()


class CurveSerializer(Output):
    game = serializers.CharField()
    points = PointSerializer(many=True, help_text="The start, up to 100 changes, and the end.")


class RaceCurvesSerializer(Output):
    settled = serializers.BooleanField(help_text="False until the games have been archived.")
    curves = CurveSerializer(many=True)


class EarlierBestSerializer(Output):
    game = serializers.CharField()
    earlier_ms = serializers.IntegerField(allow_null=True, help_text="Null for a first such win.")


class RaceBestsSerializer(Output):
    settled = serializers.BooleanField(help_text="False until every win so far has been archived.")
    bests = EarlierBestSerializer(many=True)


class GameSummarySerializer(Output):
    id = serializers.CharField()
    kind = EnumField(Kind, source="race.kind")
    variant = EnumField(Variant)
    deal = serializers.SerializerMethodField(help_text="Null while it is the day's secret.")
    day = serializers.DateField(allow_null=True)
    status = EnumField(GameStatus)
    time_ms = serializers.IntegerField(allow_null=True)
    timed = serializers.BooleanField(help_text="False if the server cannot vouch for the time.")
    moves = serializers.IntegerField()
    home = serializers.IntegerField()
    cells = serializers.IntegerField()
    delay_ms = serializers.IntegerField()
    handicapped = serializers.BooleanField(help_text="Whether any seat in its race had a handicap.")
    place = serializers.IntegerField(allow_null=True)
    first_sight = serializers.BooleanField()
    flagged = serializers.BooleanField()
    voided = serializers.BooleanField(help_text="Whether a moderator has struck out this win.")
    assisted = serializers.BooleanField()
    started_at = serializers.DateTimeField()

    def get_deal(self, game: Game) -> int | None:
        return game.deal_unless_on(self.context["secret_days"])


class StreaksSerializer(Output):
    current = serializers.IntegerField()
    longest = serializers.IntegerField()


class RankOnDealSerializer(Output):
    rank = serializers.IntegerField()
    players = serializers.IntegerField()
    time_ms = serializers.IntegerField(help_text="The player's best on the deal.")


class MeaningSerializer(Output):
    streaks = StreaksSerializer(help_text="Of wins, in all the player's games so far.")
    unseen_streak = serializers.IntegerField(
        allow_null=True, help_text="On the board of win streaks. Null if this game is not for it."
    )
    earlier_best_ms = serializers.IntegerField(allow_null=True, help_text="In this variant.")
    is_best = serializers.BooleanField(help_text="Whether this game has beaten that.")
    on_deal = RankOnDealSerializer(allow_null=True, help_text="Null unless this is a ranked win.")


class GameMeaningSerializer(Output):
    meaning = MeaningSerializer(allow_null=True, help_text="Null until the game is archived.")


class DealMapSerializer(Output):
    won = serializers.ListField(child=serializers.IntegerField(), help_text="Ascending.")
    tried = serializers.ListField(child=serializers.IntegerField(), help_text="But never won.")


class RecordSerializer(Output):
    rival = PlayerSerializer()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    ties = serializers.IntegerField()


class ProfileSerializer(Output):
    player = PlayerSerializer()
    games = serializers.IntegerField()
    wins = serializers.IntegerField()
    win_streaks = StreaksSerializer()
    daily_streaks = StreaksSerializer()
    bests = serializers.DictField(
        child=GameSummarySerializer(), help_text="FreeCell: fastest, first_sight, fewest_moves."
    )
    ratings = RatingSerializer(many=True)
    records = RecordSerializer(many=True, help_text="Against the most frequent opponents.")


class SuggestionSerializer(Output):
    player = serializers.CharField(help_text="An id.")
    cells = serializers.IntegerField()
    delay_s = serializers.IntegerField()


class SuggestionsSerializer(Output):
    suggestions = SuggestionSerializer(many=True, help_text="For those of whom enough is known.")
