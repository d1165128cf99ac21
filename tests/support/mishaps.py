"""One person in a real browser, on a bad line, who presses everything twice."""

import sqlite3
from contextlib import closing, suppress
from functools import partial

import redis
from playwright.sync_api import Error, expect

from games.freecell.board import Board
from games.freecell.play import Play, line_of
from games.freecell.rules import Rules
from games.store import keys
from games.store.records import read_entry
from tests.support.server import wait_for
from tests.support.table import read_board, type_move
from tests.support.visitors import PHONE, button, double_tap, sign_in, sign_up

WAITING = "[data-note].offline, [data-signed-out]:visible, [data-unsent]:visible"
UNRELIABLE = ("/solo/start", "/daily/start", "/api/v1/games", "/alive")
EVENTS = {"request": None, "requestfinished": True, "requestfailed": False}


class Unlucky:
    """Every choice comes from `random`, so a seed repeats its presses and mishaps."""

    def __init__(self, visit, random, name):
        self.visit, self.random, self.name = visit, random, name
        self.earlier_players = {
            player for (player,) in self.query("SELECT id FROM accounts_player")
        }
        self.page = visit(None, PHONE)
        self.page.route(lambda url: url.endswith(UNRELIABLE), self._carry)
        # What becomes of the next requests. The rest get through.
        self.fates = []
        self.held = []
        # Whether each request to start a game was answered. None while it is under way.
        self.starts = {}
        for event, is_answered in EVENTS.items():
            self.page.on(event, partial(self._note_start, is_answered))
        self.has_account = self.is_signed_out = self.is_offline = False
        # The game on the table, as it should be.
        self.play = None

    # What the person does

    def press_until_it_starts(self, control):
        """Pressing again is what anyone does when a press has brought only an error."""
        self.spoil_requests()
        self.starts.clear()
        while True not in self.starts.values():
            self.starts.clear()
            double_tap(control)
            self.wait_for(lambda: self.starts and None not in self.starts.values())
        expect(control).to_be_hidden()

    def sit_down(self):
        self.play = Play(Rules(), Board.from_data(read_board(self.page)))

    def make_a_move(self):
        moves = [move for move in self.play.rules.legal_moves(self.play.board) if not move.length]
        if moves and not (self.play.moves and self.random.random() < 0.2):
            move = self.random.choice(moves)
            type_move(self.page, str(move))
            self.play = self.play.move(move)
        else:
            button(self.page, "Undo").press("Enter")
            self.play = self.play.undo()

    def reload(self):
        address = self.page.url
        self.come_online()
        self.held.clear()
        self.page.reload()
        if self.is_signed_out:
            self.sign_in(address)

    def make_an_account(self):
        sign_up(self.page, self.name)
        self.has_account = True

    def sign_in(self, onward):
        self.page.goto(f"/account/sign-in?next={onward.replace('?', '%3F')}")
        sign_in(self.page, self.name)
        self.is_signed_out = False

    # What happens to them

    def spoil_requests(self):
        self.fates = self.random.choices(["pass", "drop", "lose the answer", "delay"], k=2)

    def lose_signal(self):
        self.is_offline = True
        self.page.context.set_offline(True)

    def come_online(self):
        self.is_offline = False
        self.page.context.set_offline(False)

    def release_requests(self):
        while self.held:
            # The page may have given it up.
            with suppress(Error):
                self.held.pop().continue_()

    def be_signed_out(self):
        if self.has_account and not self.is_signed_out:
            self.come_online()
            with closing(self.page.context.new_page()) as other:
                other.goto("/account")
                button(other, "Sign out").click()
                other.wait_for_url("/")
            self.is_signed_out = True

    def play_through_mishaps(self, moves):
        mishaps = [self.spoil_requests, self.lose_signal, self.come_online, self.reload]
        mishaps += [self.release_requests, self.be_signed_out]
        for _ in range(moves):
            self.random.choice(mishaps)()
            self.check_table()
            self.make_a_move()
            self.check_table()
            assert len(self.players()) <= 1

    def recover(self):
        """Mend everything, and see every move arrive. Returns the game's id."""
        self.fates.clear()
        self.come_online()
        self.release_requests()
        if self.is_signed_out:
            self.sign_in(self.page.url)
        self.wait_for(self.is_stored)
        expect(self.page.locator(WAITING)).to_have_count(0)
        return self.game_id()

    # What must hold

    def check_table(self):
        # A page that was rendered while a move was on its way catches up by itself.
        wait_for(lambda: read_board(self.page) == self.play.board.to_data(), timeout_s=20)
        waiting = self.page.locator(WAITING)
        wait_for(lambda: self.is_stored() or waiting.count(), timeout_s=20)

    def is_stored(self):
        with redis.Redis.from_url(self.visit.server.redis_url, decode_responses=True) as client:
            game_id = self.game_id()
            log = client.lrange(
                keys.log(client.get(keys.race_of_game(game_id)) or "", game_id), 0, -1
            )
        return line_of(read_entry(text).action for text in log) == self.play.line

    def game_id(self):
        return self.page.evaluate("document.body.dataset.game")

    def players(self):
        """Those that have come into being since this person arrived, and are not merged."""
        rows = self.query("SELECT id FROM accounts_player WHERE merged_into_id IS NULL")
        return {player for (player,) in rows} - self.earlier_players

    def query(self, sql):
        with closing(sqlite3.connect(self.visit.server.data_dir / "fricelle.sqlite3")) as database:
            return database.execute(sql).fetchall()

    def wait_for(self, condition):
        """Playwright hands over the page's requests only while it is being called."""
        return wait_for(lambda: self.release_requests() or self.page.evaluate("0") or condition())

    def _note_start(self, is_answered, request):
        if request.url.endswith("/start"):
            self.starts[request] = is_answered

    def _carry(self, route):
        fate, request = self.fates.pop() if self.fates else "pass", route.request
        if self.is_offline or fate == "drop":
            route.abort()
        elif fate == "lose the answer":
            if request.method == "POST":
                self.visit.post(request.url, request.post_data, request.all_headers())
            route.abort()
        elif fate == "delay":
            self.held.append(route)
        else:
            route.continue_()
