"""Help with a game in progress, or with practice on an ended one. Each raises ProblemError."""

from collections.abc import Sequence
from typing import NamedTuple

from games.deals import solver_queue
from games.deals.solver_jobs import Finding, Job, Task
from games.freecell.deals import deal
from games.freecell.notation import Move
from games.freecell.play import Action, ActionType, Play
from games.hints.permission import require_permission
from games.hints.purposes import Purpose, purpose_of_first
from games.rooms.queries import FoundGame
from games.solver.answers import Verdict


class Hint(NamedTuple):
    verdict: Verdict
    move: Move | None = None
    purpose: Purpose | None = None
    moves_left: int | None = None


class Question(NamedTuple):
    """A question about the position after `line`, which may be ahead of what is stored."""

    game: FoundGame
    player_id: str | None
    line: Sequence[Move] | None = None

    def play(self) -> Play:
        """The position in question. Raises IllegalMoveError."""
        if self.line is None:
            return self.game.replay().play
        start = Play(self.game.seat.rules, deal(self.game.race.deal))
        return start.apply_all(Action(ActionType.MOVE, move) for move in self.line)


def hint(question: Question) -> Hint:
    play = question.play()
    job = Job(Task.HINT, play.rules, play.board)
    finding = _ask(question, job)
    if not finding.line:
        return Hint(finding.verdict)
    move, *rest = finding.line
    # Whoever follows finds a shorter line waiting each time, and so must reach the end of one.
    solver_queue.store_answer(
        job._replace(board=play.move(move).board), Finding(Verdict.WINNABLE, tuple(rest))
    )
    purpose = purpose_of_first(finding.line, play.board, play.rules)
    return Hint(finding.verdict, move, purpose, len(finding.line))


def outlook(question: Question) -> Verdict:
    play = question.play()
    return _ask(question, Job(Task.JUDGE, play.rules, play.board)).verdict


def way_back(question: Question) -> Finding:
    play = question.play()
    job = trace_of(play)
    finding = _ask(question, job)
    offer_as_hint(job, finding)
    return finding


def trace_of(play: Play) -> Job:
    return Job(Task.TRACE, play.rules, play.restart().board, tuple(play.line))


def offer_as_hint(trace: Job, finding: Finding) -> None:
    """Store a trace's line as the hint too, since a hint's own search might find none."""
    if finding.last_winnable is not None:
        board = trace.board
        for move in trace.moves[: finding.last_winnable]:
            board = trace.rules.play(board, move)
        for task in Task.HINT, Task.JUDGE:
            solver_queue.store_answer(
                Job(task, trace.rules, board), Finding(Verdict.WINNABLE, finding.line)
            )


def _ask(question: Question, job: Job) -> Finding:
    permission = require_permission(question.game, question.player_id)
    finding = solver_queue.ask(job)
    # "Unknown" has helped nobody.
    if finding.verdict is not Verdict.UNKNOWN or finding.last_winnable is not None:
        permission.mark_assisted()
    return finding
