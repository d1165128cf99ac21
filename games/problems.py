"""Why a request is refused, apart from the card rules. Programs rely on these codes."""

from enum import StrEnum
from http import HTTPStatus


class Problem(StrEnum):
    # Who is asking
    BAD_TOKEN = "bad_token"
    SITE_PRIVATE = "site_private"
    NOT_SIGNED_IN = "not_signed_in"
    NOT_HOST = "not_host"
    NOT_SEATED = "not_seated"
    MOVES_HIDDEN = "moves_hidden"
    DAILY_HIDDEN = "daily_hidden"
    TOURNAMENT_HIDDEN = "tournament_hidden"
    NO_GHOST_RACE_YET = "no_ghost_race_yet"
    NOT_ORGANISER = "not_organiser"
    NO_HELP_WHEN_TIMED = "no_help_when_timed"
    DEAL_IN_PLAY = "deal_in_play"
    RATE_LIMITED = "rate_limited"
    TOO_MANY_SOCKETS = "too_many_sockets"
    CREDENTIALS_CHANGED = "credentials_changed"
    BARRED = "barred"
    ROOM_LOCKED = "room_locked"
    NOT_OWNER = "not_owner"
    MEMBERS_ONLY = "members_only"
    PEOPLE_ONLY = "people_only"
    PROFILE_UNLISTED = "profile_unlisted"
    NOT_MODERATOR = "not_moderator"
    ALWAYS_TIMED = "always_timed"
    NO_SUCH_CHALLENGE = "no_such_challenge"
    NO_SUCH_PUZZLE = "no_such_puzzle"
    NOT_AN_ANSWER = "not_an_answer"
    BARRED_FROM_CLUB = "barred_from_club"

    # What they ask for
    NO_SUCH_RACE = "no_such_race"
    NO_SUCH_GAME = "no_such_game"
    NO_SUCH_ROUTE = "no_such_route"
    RACE_EXPIRED = "race_expired"
    RACE_LOST = "race_lost"
    NO_SUCH_PLAYER = "no_such_player"
    FUTURE_DAY = "future_day"
    CANNOT_BE_RATED = "cannot_be_rated"
    NO_SUCH_TOURNAMENT = "no_such_tournament"
    NO_SUCH_TOURNAMENT_DEAL = "no_such_tournament_deal"
    WINDOW_PAST = "window_past"
    WINDOW_TOO_FAR = "window_too_far"
    CANNOT_REPEAT = "cannot_repeat"
    NO_SUCH_SEAT = "no_such_seat"
    CANNOT_HOST = "cannot_host"
    BAKERS_NEEDS_CELLS = "bakers_needs_cells"
    DELAY_TOO_LONG = "delay_too_long"
    NOT_PROVEN = "not_proven"
    SERIES_TOO_SHORT = "series_too_short"
    NO_BOTS_ON_DAILY = "no_bots_on_daily"
    NOT_A_WHOLE_GAME = "not_a_whole_game"
    KEY_IN_USE = "key_in_use"
    NO_SUCH_CLUB = "no_such_club"
    NO_SUCH_INVITATION = "no_such_invitation"
    NO_SUCH_MEMBER = "no_such_member"
    CANNOT_REMOVE_SELF = "cannot_remove_self"

    # When they ask
    RACE_FULL = "race_full"
    CLUB_FULL = "club_full"
    TOO_MANY_CLUBS = "too_many_clubs"
    RACE_STARTED = "race_started"
    TOO_MANY_TOURNAMENTS = "too_many_tournaments"
    TOURNAMENT_UPCOMING = "tournament_upcoming"
    TOURNAMENT_OVER = "tournament_over"
    TOURNAMENT_BEGUN = "tournament_begun"
    NOBODY_SEATED = "nobody_seated"
    NOT_STARTED = "not_started"
    STILL_PLAYING = "still_playing"
    ATTEMPT_FIRST = "attempt_first"
    NOT_A_WIN = "not_a_win"
    NOT_ENDED = "not_ended"
    NO_BREAK = "no_break"
    ROUND_GOES_ON = "round_goes_on"
    RATED_RUNS_ITS_TIME = "rated_runs_its_time"
    GAME_OVER = "game_over"
    TOO_MANY_ACTIONS = "too_many_actions"
    UNAVAILABLE = "unavailable"
    SOLVER_AWAY = "solver_away"
    SOLVER_BUSY = "solver_busy"

    # The order of their actions
    SEQ_GAP = "seq_gap"
    SEQ_USED = "seq_used"
    DIVERGED = "diverged"

    # The frame that they sent
    BINARY_FRAME = "binary_frame"
    FRAME_TOO_LARGE = "frame_too_large"
    NOT_JSON = "not_json"
    UNKNOWN_TYPE = "unknown_type"
    BAD_SEQ = "bad_seq"
    BAD_MOVE = "bad_move"
    BAD_BASE = "bad_base"
    BAD_REACTION = "bad_reaction"
    NOT_FOR_THE_QUEUE = "not_for_the_queue"

    @property
    def code(self) -> str:
        """What programs are told. A club's bar has other words than a room's, but the same code."""
        return (Problem.BARRED if self is Problem.BARRED_FROM_CLUB else self).value

    @property
    def http_status(self) -> HTTPStatus:
        return _HTTP_STATUSES.get(self, HTTPStatus.CONFLICT)


_HTTP_STATUSES = {
    Problem.BAD_TOKEN: HTTPStatus.UNAUTHORIZED,
    Problem.SITE_PRIVATE: HTTPStatus.UNAUTHORIZED,
    Problem.NOT_SIGNED_IN: HTTPStatus.UNAUTHORIZED,
    Problem.NOT_HOST: HTTPStatus.FORBIDDEN,
    Problem.NOT_SEATED: HTTPStatus.FORBIDDEN,
    Problem.MOVES_HIDDEN: HTTPStatus.FORBIDDEN,
    Problem.DAILY_HIDDEN: HTTPStatus.FORBIDDEN,
    Problem.TOURNAMENT_HIDDEN: HTTPStatus.FORBIDDEN,
    Problem.NO_GHOST_RACE_YET: HTTPStatus.FORBIDDEN,
    Problem.NOT_ORGANISER: HTTPStatus.FORBIDDEN,
    Problem.NO_SUCH_TOURNAMENT: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_TOURNAMENT_DEAL: HTTPStatus.NOT_FOUND,
    Problem.WINDOW_PAST: HTTPStatus.BAD_REQUEST,
    Problem.WINDOW_TOO_FAR: HTTPStatus.BAD_REQUEST,
    Problem.CANNOT_REPEAT: HTTPStatus.BAD_REQUEST,
    Problem.NO_HELP_WHEN_TIMED: HTTPStatus.FORBIDDEN,
    Problem.DEAL_IN_PLAY: HTTPStatus.FORBIDDEN,
    Problem.NO_BOTS_ON_DAILY: HTTPStatus.FORBIDDEN,
    Problem.RATE_LIMITED: HTTPStatus.TOO_MANY_REQUESTS,
    Problem.CANNOT_BE_RATED: HTTPStatus.BAD_REQUEST,
    Problem.NOT_A_WHOLE_GAME: HTTPStatus.BAD_REQUEST,
    Problem.CANNOT_HOST: HTTPStatus.BAD_REQUEST,
    Problem.BAKERS_NEEDS_CELLS: HTTPStatus.BAD_REQUEST,
    Problem.DELAY_TOO_LONG: HTTPStatus.BAD_REQUEST,
    Problem.NOT_AN_ANSWER: HTTPStatus.BAD_REQUEST,
    Problem.NOT_PROVEN: HTTPStatus.BAD_REQUEST,
    Problem.SERIES_TOO_SHORT: HTTPStatus.BAD_REQUEST,
    Problem.TOO_MANY_SOCKETS: HTTPStatus.TOO_MANY_REQUESTS,
    Problem.BARRED: HTTPStatus.FORBIDDEN,
    Problem.ROOM_LOCKED: HTTPStatus.FORBIDDEN,
    Problem.NOT_OWNER: HTTPStatus.FORBIDDEN,
    Problem.MEMBERS_ONLY: HTTPStatus.FORBIDDEN,
    Problem.PEOPLE_ONLY: HTTPStatus.FORBIDDEN,
    Problem.PROFILE_UNLISTED: HTTPStatus.FORBIDDEN,
    Problem.NOT_MODERATOR: HTTPStatus.FORBIDDEN,
    Problem.BARRED_FROM_CLUB: HTTPStatus.FORBIDDEN,
    Problem.CANNOT_REMOVE_SELF: HTTPStatus.BAD_REQUEST,
    Problem.NO_SUCH_CLUB: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_INVITATION: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_MEMBER: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_SEAT: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_PLAYER: HTTPStatus.NOT_FOUND,
    Problem.FUTURE_DAY: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_RACE: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_CHALLENGE: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_PUZZLE: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_GAME: HTTPStatus.NOT_FOUND,
    Problem.NO_SUCH_ROUTE: HTTPStatus.NOT_FOUND,
    Problem.RACE_EXPIRED: HTTPStatus.NOT_FOUND,
    Problem.RACE_LOST: HTTPStatus.NOT_FOUND,
    Problem.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
    Problem.SOLVER_AWAY: HTTPStatus.SERVICE_UNAVAILABLE,
    Problem.SOLVER_BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
}


class ProblemError(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem
