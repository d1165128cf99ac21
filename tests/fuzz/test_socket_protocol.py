"""Two tabs of one player and an opponent, on a real server, against a list of actions each."""

from dataclasses import dataclass, field

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

from games.freecell.deals import deal
from games.freecell.play import Action, Play
from games.freecell.refusals import IllegalMoveError
from games.freecell.rules import Rules
from tests.support.effort import EFFORT
from tests.support.programs import Program, started_race
from tests.support.reference import solution
from tests.support.server import Server

TABS = {"laptop": "Ann", "phone": "Ann", "rival": "Bo"}
JUNK = {
    b"\x00": "binary_frame",
    "": "not_json",
    "[]": "not_json",
    '{"type": "undo", "seq": 1': "not_json",
    '{"type": "\\ud800"}': "not_json",
    "[" * 2000 + "]" * 2000: "not_json",
    " " * 5000: "frame_too_large",
    '{"type": ["move"]}': "unknown_type",
    '{"type": "ack", "seq": 1}': "unknown_type",
    '{"type": "undo"}': "bad_seq",
    '{"type": "undo", "seq": true}': "bad_seq",
    '{"type": "undo", "seq": 0}': "bad_seq",
    '{"type": "undo", "seq": 99999999999999999999999}': "bad_seq",
    '{"type": "undo", "seq": 1, "base": "1"}': "bad_base",
    '{"type": "move", "seq": 1, "move": "1a\\u0000"}': "bad_move",
    '{"type": "move", "seq": 1, "move": 12}': "bad_move",
    '{"type": "react", "reaction": {}}': "bad_reaction",
}

tabs = st.sampled_from(list(TABS))
piles = st.sampled_from("12345678abcdh")
any_actions = st.sampled_from(["undo", "restart"]) | st.builds(str.__add__, piles, piles)
picks = st.integers(0, 50)


def base_of(history):
    """As docs/api.md defines it."""
    digest = 2166136261
    for byte in "".join(f"{action} " for action in history).encode():
        digest = (digest ^ byte) * 16777619 % 2**32
    return digest


@dataclass
class Model:
    history: list = field(default_factory=list)
    play: Play = field(default_factory=lambda: Play(Rules(), deal(1)))

    @property
    def status(self):
        if self.play.board.is_won:
            return "won"
        return "resigned" if "resign" in self.history else "playing"

    def legal_action(self, pick):
        actions = [*map(str, Rules().legal_moves(self.play.board)), "restart"]
        return actions[pick % len(actions)]

    def submit(self, seq, action, base):
        """The code of the refusal, or None for an ack."""
        builds_on_it = base in (None, base_of(self.history[: seq - 1]))
        if seq <= len(self.history):
            return None if self.history[seq - 1] == action and builds_on_it else "seq_used"
        if self.status != "playing":
            return "game_over"
        if seq > len(self.history) + 1:
            return "seq_gap"
        if not builds_on_it:
            return "diverged"
        try:
            self.play = self.play.apply(Action.parse(action))
        except IllegalMoveError as refusal:
            return refusal.reason
        self.history.append(action)
        return None


def spelled(history):
    return [entry.get("move", entry["type"]) for entry in history]


class RaceMachine(RuleBasedStateMachine):
    def __init__(self, players):
        super().__init__()
        self.players, self.code = players, started_race(*players.values())
        self.models = {name: Model() for name in players}
        self.sockets = {tab: players[name].connect(self.code) for tab, name in TABS.items()}

    def model(self, tab):
        return self.models[TABS[tab]]

    def next_seq(self, tab):
        return len(self.model(tab).history) + 1

    def send(self, tab, seq, action, base=None):
        fields = {"type": action} if len(action) > 4 or action == "undo" else {"move": action}
        self.sockets[tab].send(**{"type": "move", "seq": seq, "base": base} | fields)

    def check(self, tab, answer, seq, action, base=None):
        model = self.model(tab)
        if code := model.submit(seq, action, base):
            truth = {"seq": len(model.history), "board": model.play.board.to_data()}
            told = {"type": "reject", "code": code, "message": answer.get("message")}
            assert answer == told | {"refused": seq} | truth
        else:
            assert answer == {"type": "ack", "seq": seq}

    def burst(self, tab, *submissions):
        for submission in submissions:
            self.send(tab, *submission)
        for submission in submissions:
            self.check(tab, self.sockets[tab].answer(), *submission)

    @rule(tab=tabs, pick=picks, with_base=st.booleans())
    def move(self, tab, pick, with_base):
        model = self.model(tab)
        base = base_of(model.history) if with_base else None
        self.burst(tab, (self.next_seq(tab), model.legal_action(pick), base))

    @rule(tab=tabs, actions=st.lists(any_actions, min_size=1, max_size=5))
    def send_ahead(self, tab, actions):
        self.burst(tab, *enumerate(actions, self.next_seq(tab)))

    @rule(tab=tabs, back=picks, other=st.none() | any_actions, error=st.sampled_from([0, 0, 1]))
    def resend(self, tab, back, other, error):
        if history := self.model(tab).history:
            index = back % len(history)
            self.burst(tab, (index + 1, other or history[index], base_of(history[:index]) + error))

    @rule(tab=tabs, pick=picks, gap=st.sampled_from([1, 2, 10_000, 2**63]))
    def leave_a_gap(self, tab, pick, gap):
        self.burst(tab, (self.next_seq(tab) + gap, self.model(tab).legal_action(pick)))

    @rule(tab=tabs, pick=picks, base=st.integers(-1, 2**33))
    def build_on_another_history(self, tab, pick, base):
        self.burst(tab, (self.next_seq(tab), self.model(tab).legal_action(pick), base))

    @rule(first=picks, second=picks)
    def move_in_both_tabs_at_once(self, first, second):
        seq, model = self.next_seq("laptop"), self.model("laptop")
        actions = {"laptop": model.legal_action(first), "phone": model.legal_action(second)}
        for tab, action in actions.items():
            self.send(tab, seq, action)
        answers = {tab: self.sockets[tab].answer() for tab in actions}
        for tab in sorted(answers, key=lambda tab: answers[tab]["type"] != "ack"):
            self.check(tab, answers[tab], seq, actions[tab])

    @rule(tab=tabs, frame=st.sampled_from(list(JUNK)))
    def send_junk(self, tab, frame):
        self.sockets[tab].connection.send(frame)
        answer = self.sockets[tab].answer()
        assert (answer["type"], answer.get("code")) == ("error", JUNK[frame])

    @rule(tab=tabs)
    def reconnect(self, tab):
        self.sockets[tab].close()
        self.sockets[tab] = self.players[TABS[tab]].connect(self.code)
        snapshot, model = self.sockets[tab].snapshot, self.model(tab)
        assert (spelled(snapshot["history"]), snapshot["seq"]) == (
            model.history,
            len(model.history),
        )
        assert snapshot["board"] == model.play.board.to_data()

    @rule(tab=tabs, pick=picks)
    def lose_the_ack_and_resend(self, tab, pick):
        submission = self.next_seq(tab), self.model(tab).legal_action(pick)
        self.send(tab, *submission)
        self.sockets[tab].close()
        self.sockets[tab] = self.players[TABS[tab]].connect(self.code)
        self.burst(tab, submission)

    # Not too early, since little can happen afterwards.
    @precondition(lambda self: sum(len(model.history) for model in self.models.values()) > 5)
    @rule(tab=tabs, actions=st.sampled_from([["resign"], ["restart", *solution()]]))
    def end(self, tab, actions):
        self.burst(tab, *enumerate(actions, self.next_seq(tab)))

    def teardown(self):
        try:
            self.check_that_all_agree()
        finally:
            for socket in self.sockets.values():
                socket.close()

    def check_that_all_agree(self):
        truth = [(m.status, m.play.moves, m.play.board.home) for m in self.models.values()]
        for tab, socket in self.sockets.items():
            player = self.players[TABS[tab]]
            game = player.call("GET", f"/games/{socket.seat(player)['game']}").body
            assert spelled(game["history"]) == self.model(tab).history
            while [(s["status"], s["moves"], s["home"]) for s in socket.race["seats"]] != truth:
                assert socket.receive()["type"] in ("snapshot", "progress")
            if all(status != "playing" for status, *_ in truth):
                socket.await_status("finished")


@pytest.fixture
def target(request, tmp_path):
    """A long run opens more races than the limits allow."""
    if EFFORT == 1:
        yield request.getfixturevalue("server")
    else:
        with Server(tmp_path, env={"FRICELLE_RATE_LIMITS": "off"}) as own:
            yield own


@pytest.mark.timeout(180 * EFFORT)
def test_the_socket_behaves_as_the_model_does(target):
    players, earlier = {name: Program(target) for name in ("Ann", "Bo")}, len(target.output())
    effort = settings(max_examples=5 * EFFORT, stateful_step_count=40)

    run_state_machine_as_test(lambda: RaceMachine(players), settings=effort)

    assert "Traceback" not in target.output()[earlier:]
