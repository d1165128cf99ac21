import json
import os
import pty
import signal
import subprocess
from contextlib import suppress

import pytest
from click.testing import CliRunner

from games.freecell.deals import LAST_DEAL, deal
from games.freecell.notation import Move
from games.freecell.rules import Rules, Variant
from games.solver.answers import Answer, Verdict
from games.solver.lines import wins
from games.solver.solver import Solver
from server.cli import main
from tests.support.server import FRICELLE, TIMEOUT_S, user_environment


def invoke(*arguments, text=None):
    return CliRunner().invoke(main, arguments, input=text)


def solve(*arguments, text=None):
    result = invoke("solve", *arguments, "--json", text=text)
    assert (result.exit_code, result.stderr) == (0, "")
    return [json.loads(row) for row in result.stdout.splitlines()]


def start(*arguments, stderr=subprocess.PIPE):
    return subprocess.Popen(
        [*FRICELLE, "solve", *arguments],
        env=user_environment(),
        stdout=subprocess.PIPE,
        stderr=stderr,
        start_new_session=True,
    )


def test_json_has_a_line_for_each_deal():
    won, lost = solve("11981-11982")
    assert lost == {"deal": 11982, "result": "lost", "line": []}
    assert (won["deal"], won["result"]) == (11981, "winnable")
    assert wins(deal(11981), Rules(), map(Move.parse, won["line"]))


def test_a_search_that_runs_out_is_unknown():
    assert solve("11982", "--nodes", "100") == [{"deal": 11982, "result": "unknown", "line": []}]


def test_the_rules_can_be_chosen():
    (row,) = solve("1", "--variant", "relaxed", "--cells", "2")
    assert wins(deal(1), Rules(Variant.RELAXED, cells=2), map(Move.parse, row["line"]))
    assert solve("1", "--cells", "0")[0]["result"] == "lost"


def test_a_line_can_be_shortened():
    (first,), (short,) = solve("1"), solve("1", "--shorten", "--nodes", "20000")
    assert len(short["line"]) < len(first["line"])


def test_a_board_has_no_number():
    board = invoke("deal", "617").stdout
    assert solve("--board", "-", text=board) == [solve("617")[0] | {"deal": None}]


@pytest.mark.parametrize(
    "arguments", [["1-3", "--variant", "bakers"], ["--board", "-", "--cells", "2"]]
)
def test_what_people_get_can_be_verified(arguments):
    printed = invoke("solve", *arguments, text=invoke("deal", "5").stdout).stdout
    assert "(winnable in " in printed
    assert invoke("verify", "-", text=printed).exit_code == 0


def test_a_range_ends_with_a_count():
    result = invoke("solve", "11982-11983")
    assert result.stdout.startswith("#11982 (lost: no line wins)\n#11983 (winnable in ")
    assert result.stderr == "1 winnable, 1 lost, 0 unknown.\n"


def test_a_line_that_the_rules_refuse_is_never_printed(monkeypatch):
    monkeypatch.setattr(
        Solver, "solve", lambda *_, **__: Answer(Verdict.WINNABLE, (Move("1", "a"),))
    )
    result = invoke("solve", "1")
    assert (result.exit_code, result.stdout, "rules refuse" in result.stderr) == (1, "", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give either a deal"),
        (["1", "--board", "-"], "Give either a deal"),
        (["0"], "A deal is a whole number"),
        (["-1"], "A deal is a whole number"),
        (["1-"], "A deal is a whole number"),
        (["9-5"], "as in 5-9"),
        (["1", "--cells", "5"], "--cells"),
        (["1", "--jobs", "0"], "--jobs"),
        (["--board", "-"], "No cards were found"),
    ],
    ids=str,
)
def test_bad_input_exits_with_2(arguments, message):
    result = invoke("solve", *arguments, text="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_jobs_keep_the_order_and_a_terminal_shows_progress():
    screen, terminal = pty.openpty()
    with start("1-40", "--jobs", "2", "--json", stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        # Linux reports a terminal's end as an error.
        with os.fdopen(screen, "rb", buffering=0) as stream, suppress(OSError):
            while more := stream.read(1024):
                shown += more
        printed, _ = process.communicate(timeout=TIMEOUT_S)
    assert [json.loads(row) for row in printed.splitlines()] == solve("1-40")
    assert b"40/40" in shown


@pytest.mark.parametrize(
    "stop",
    [lambda process: os.killpg(process.pid, signal.SIGINT), lambda process: process.stdout.close()],
    ids=["Ctrl-C", "closed pipe"],
)
def test_results_stream_and_stopping_is_quiet(stop):
    with start(f"1-{LAST_DEAL}", "--jobs", "2", "--json") as process:
        first = process.stdout.readline()
        stop(process)
        # This ends only once the workers have let go of the pipe too.
        _, complaints = process.communicate(timeout=TIMEOUT_S)
    assert (json.loads(first)["deal"], complaints) == (1, b"")
