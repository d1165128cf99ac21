"""What a person is told about each refusal."""

from typing import Annotated, TypedDict

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.freecell.deals import FIRST_DEAL, LAST_DEAL
from games.freecell.refusals import IllegalMoveError, Reason, RunTooLongError
from games.problems import Problem, ProblemError
from games.race.options import about

_PROBLEMS = {
    Problem.SITE_PRIVATE: _("This site is private. Open its first page, and give its password."),
    Problem.BAD_TOKEN: _("That token is not valid. Send one that this server has issued."),
    Problem.NOT_SIGNED_IN: _("Create a player first, and send its token as “Bearer TOKEN”."),
    Problem.NOT_HOST: _("Only the host can do that."),
    Problem.NOT_SEATED: _("You have no seat in this race."),
    Problem.MOVES_HIDDEN: _("These moves are hidden until the race has finished."),
    Problem.DAILY_HIDDEN: _(
        "This daily is still sealed. Win it, or wait until an hour after its day is over."
    ),
    Problem.TOURNAMENT_HIDDEN: _(
        "Until the tournament closes, this is only for those who have won that deal."
    ),
    Problem.NO_GHOST_RACE_YET: _("This ghost can be raced once its tournament has closed."),
    Problem.NOT_ORGANISER: _("Only whoever made the tournament, or its club’s owner, can do that."),
    Problem.NO_SUCH_TOURNAMENT: _(
        "There is no such tournament. If it is a club’s, join the club first."
    ),
    Problem.NO_SUCH_TOURNAMENT_DEAL: _("The tournament has no such deal."),
    Problem.WINDOW_PAST: _("That tournament would be over already. Choose a later start."),
    Problem.WINDOW_TOO_FAR: _("A tournament must open within a year."),
    Problem.CANNOT_REPEAT: _("Only a club’s tournament of a week or less can repeat weekly."),
    Problem.TOO_MANY_TOURNAMENTS: _(
        "A player or a club can have five unfinished tournaments. Wait for one to close."
    ),
    Problem.TOURNAMENT_UPCOMING: _("The tournament has not opened yet."),
    Problem.TOURNAMENT_OVER: _("The tournament has closed."),
    Problem.TOURNAMENT_BEGUN: _("Someone has begun to play, so the tournament runs to its end."),
    Problem.NO_HELP_WHEN_TIMED: _("There is no help in a race or on an unseen deal."),
    Problem.DEAL_IN_PLAY: _("You have a game open on this deal. Finish or resign it first."),
    Problem.RATE_LIMITED: _("That is too many in a short time. Wait a little, and try again."),
    Problem.NO_SUCH_PLAYER: _("No player has that id, or they have been deleted or suspended."),
    Problem.FUTURE_DAY: _("That day has not begun yet."),
    Problem.CANNOT_BE_RATED: _(
        "A rated race is listed, and has a random deal, no handicaps and no open cards."
    ),
    Problem.NO_BOTS_ON_DAILY: _("Bots do not play the daily’s deal: they would give it away."),
    Problem.NOT_A_WHOLE_GAME: _(
        "The actions must end with the winning move or “resign”, and have neither any earlier."
    ),
    Problem.KEY_IN_USE: _("That key names another game of yours. Give each game its own key."),
    Problem.TOO_MANY_SOCKETS: _("Too many connections are open. Close some tabs, and try again."),
    Problem.CREDENTIALS_CHANGED: _("You have signed in or out since connecting. Connect again."),
    Problem.BARRED: _("The host has removed you from this room. You can still watch."),
    Problem.ROOM_LOCKED: _("The host has locked this room. You can still watch."),
    Problem.NOT_OWNER: _("Only an owner of the club can do that."),
    Problem.MEMBERS_ONLY: _("This is a club’s table, which is open only to its members."),
    Problem.PEOPLE_ONLY: _("Quick match is for people. A bot can join a room by its link."),
    Problem.PROFILE_UNLISTED: _("This player shows their profile only to their friends."),
    Problem.NOT_MODERATOR: _("This page is for the site’s moderators."),
    Problem.NOBODY_SEATED: _("Nobody has taken a seat yet."),
    Problem.ALWAYS_TIMED: _("Only an ordinary solo game can go on without its clock."),
    Problem.NO_SUCH_CHALLENGE: _("There is no such challenge."),
    Problem.NO_SUCH_PUZZLE: _("You have no puzzle from that game."),
    Problem.NOT_AN_ANSWER: _("That is no legal move in this puzzle."),
    Problem.BARRED_FROM_CLUB: _("An owner has removed you from this club."),
    Problem.NO_SUCH_CLUB: _(
        "You are in no club with that address. Ask a member for the club’s invitation."
    ),
    Problem.NO_SUCH_INVITATION: _(
        "That invitation does not work. It may have been renewed, so ask for the new one."
    ),
    Problem.NO_SUCH_MEMBER: _("That player is not in this club."),
    Problem.CANNOT_REMOVE_SELF: _("You cannot remove yourself. Leave the club instead."),
    Problem.CLUB_FULL: _("This club is full. A club has at most 500 members."),
    Problem.TOO_MANY_CLUBS: _("You can be in at most 20 clubs. Leave one first."),
    Problem.NO_SUCH_SEAT: _("That player has no seat in this race."),
    Problem.CANNOT_HOST: _("A bot, or a player who has been removed, cannot be the host."),
    Problem.BAKERS_NEEDS_CELLS: _("Baker’s Game needs all four cells. Give a later start instead."),
    Problem.DELAY_TOO_LONG: _("Everyone must start before the time limit."),
    Problem.NOT_PROVEN: _(
        "This deal is not proven winnable with so few cells. Choose another, or a random one."
    ),
    Problem.SERIES_TOO_SHORT: _("The series has gone too far for that. Choose a longer one."),
    Problem.NO_BREAK: _("There is a break only between the rounds of a series."),
    Problem.ROUND_GOES_ON: _("The next round opens when everyone has finished this one."),
    Problem.RATED_RUNS_ITS_TIME: _("A rated race runs to its time limit."),
    Problem.ATTEMPT_FIRST: _("Practice opens after your counted attempt."),
    Problem.NO_SUCH_RACE: _("No race has that code. Check it, or ask for the link again."),
    Problem.NO_SUCH_GAME: _("No game has that id. Check the link."),
    Problem.NO_SUCH_ROUTE: _("There is no such route. /api/docs describes them all."),
    Problem.RACE_EXPIRED: _("This race is no longer open. Create a new one."),
    Problem.RACE_LOST: _("The server lost this race in a failure. Sorry! Start a new one."),
    Problem.RACE_FULL: _("This race is full. You can still watch it."),
    Problem.RACE_STARTED: _("This race has already started. You can still watch it."),
    Problem.NOT_STARTED: _("The race has not started yet. Wait for the cards."),
    Problem.STILL_PLAYING: _("Finish or resign your game first."),
    Problem.NOT_A_WIN: _("Only a timed win that has not been voided has a ghost."),
    Problem.NOT_ENDED: _("This game is still being played. Try again when it has ended."),
    Problem.GAME_OVER: _("This game has ended."),
    Problem.TOO_MANY_ACTIONS: _("This game has used up its moves. Resign, and start a new one."),
    Problem.UNAVAILABLE: _("The server cannot reach its storage just now. Try again shortly."),
    Problem.SOLVER_AWAY: _("The solver is not running just now. It may still be starting."),
    Problem.SOLVER_BUSY: _("The solver is busy. Try again in a moment."),
    Problem.SEQ_GAP: _("An earlier action is missing. Continue from the “seq” given here."),
    Problem.SEQ_USED: _("Another action has that number. Continue from the “seq” given here."),
    Problem.DIVERGED: _("The game went another way elsewhere. Continue from the board given here."),
    Problem.NOT_FOR_THE_QUEUE: _("While waiting for a race, “type” must be “ping” or “leave”."),
    Problem.BINARY_FRAME: _("Send JSON in text frames, not binary ones."),
    Problem.FRAME_TOO_LARGE: _("That frame is too large. Send one action in each."),
    Problem.NOT_JSON: _("Send one JSON object in each frame."),
    Problem.UNKNOWN_TYPE: _("“type” must be move, undo, restart, resign, react or ping."),
    Problem.BAD_SEQ: _("“seq” must be a whole number, counting your actions from 1."),
    Problem.BAD_MOVE: _("“move” must be a source and a target, such as 3a, b7, 8h or 13v4."),
    Problem.BAD_REACTION: _(
        "“reaction” must be hello, good_luck, well_played, wow, oops or thinking."
    ),
    Problem.BAD_BASE: _("“base” must be the digest of your history, as a whole number."),
}

_REASONS = {
    Reason.FROM_FOUNDATION: _("A card never leaves a foundation."),
    Reason.SAME_PILE: _("The card is already there."),
    Reason.EMPTY_SOURCE: _("There is no card to move there."),
    Reason.NO_SUCH_CELL: _("That cell is not in use in this game."),
    Reason.CELL_OCCUPIED: _("That cell already holds a card."),
    Reason.ONE_CARD_ONLY: _("Only one card at a time can go there."),
    Reason.NOT_NEXT_HOME: _("Foundations go up by suit from the ace, and this card is not next."),
    Reason.NOT_A_RUN: _("Those cards are not in sequence."),
    Reason.DOES_NOT_FIT: _("That does not fit on the column’s last card."),
    Reason.RUN_TOO_LONG: _("%(cards)s cards, room for %(room)s."),
    Reason.NOTHING_TO_UNDO: _("There is no move to undo."),
}


class ErrorData(TypedDict):
    code: Annotated[str, about("Stable, for programs.")]
    message: Annotated[str, about("For people.")]


def explain(error: ProblemError | IllegalMoveError) -> ErrorData:
    if isinstance(error, ProblemError):
        return {"code": error.problem.code, "message": str(_PROBLEMS[error.problem])}
    message = str(_REASONS[error.reason])
    if isinstance(error, RunTooLongError):
        message %= {"cards": error.cards, "room": error.room}
    return {"code": error.reason, "message": message}


def explain_deal_range() -> str:
    return gettext("A deal is a whole number from %(first)s to %(last)s.") % {
        "first": FIRST_DEAL,
        "last": intcomma(LAST_DEAL),
    }
