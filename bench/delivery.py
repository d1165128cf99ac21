"""What one socket was sent, and whether that is everything that it was owed."""

from typing import Any

from bench.races import SeatPlan
from games.freecell.cards import DECK


class EchoInbox:
    """Checks that a socket gets one answer for each move, in order."""

    answer_type = "move"

    def __init__(self, plan: SeatPlan) -> None:
        self.plan = plan
        self.owed = len(plan.line)
        self.answered: list[int] = []

    def receive(self, message: dict[str, Any]) -> None:
        if message["type"] == self.answer_type:
            self.answered.append(message["seq"])

    @property
    def moves_shown(self) -> int:
        """Return how many of this socket's moves its room has been told of."""
        return len(self.answered)

    @property
    def expects_more(self) -> bool:
        return len(self.answered) < self.owed

    def faults(self) -> list[str]:
        if self.answered == list(range(1, self.owed + 1)):
            return []
        return [f"was not sent acks 1 to {self.owed}, once each and in order"]


class RelayInbox(EchoInbox):
    """Also waits until a socket has been told of every game's last move."""

    answer_type = "ack"

    def __init__(self, plan: SeatPlan) -> None:
        super().__init__(plan)
        self._moves = dict.fromkeys(plan.games, 0)

    def receive(self, message: dict[str, Any]) -> None:
        super().receive(message)
        if message["type"] == "progress":
            self._moves |= {seat["game"]: seat["moves"] for seat in message["seats"]}

    @property
    def moves_shown(self) -> int:
        return self._moves[self.plan.token]

    @property
    def expects_more(self) -> bool:
        return super().expects_more or min(self._moves.values()) < self.owed


class RaceInbox(EchoInbox):
    """Also checks that a socket gets every seat's final state, and the end of the race."""

    answer_type = "ack"

    def __init__(self, plan: SeatPlan) -> None:
        super().__init__(plan)
        self.race_status = ""
        self._seats: dict[str, dict[str, Any]] = {}
        self._refusals: list[str] = []
        self._own_game = ""

    def receive(self, message: dict[str, Any]) -> None:
        super().receive(message)
        match message["type"]:
            case "progress":
                self._seats |= {seat["game"]: seat for seat in message["seats"]}
            case "snapshot":
                self.race_status = message["race"]["status"]
                self._seats = {seat["game"]: seat for seat in message["race"]["seats"]}
                games = {seat["player"]["id"]: game for game, seat in self._seats.items()}
                self._own_game = games.get(message["you"], "")
            case "reject" | "error":
                self._refusals.append(message["code"])

    @property
    def moves_shown(self) -> int:
        return self._seats[self._own_game]["moves"] if self._own_game else 0

    @property
    def expects_more(self) -> bool:
        return not self._refusals and (super().expects_more or self.race_status != "finished")

    def faults(self) -> list[str]:
        faults = super().faults() + [f"was refused with {code}" for code in self._refusals]
        if not all(map(self._has_final_state, self.plan.games)):
            faults.append("was not sent every seat's final state")
        if self.race_status != "finished":
            faults.append("was not told that the race had finished")
        return faults

    def _has_final_state(self, game: str) -> bool:
        final = {"status": "won", "home": len(DECK), "moves": len(self.plan.line)}
        return final.items() <= self._seats.get(game, {}).items()
