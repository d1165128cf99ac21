"""Joins a room by its link, and races: python examples/bot.py LINK [SECONDS_A_MOVE]"""

import json
import os
import subprocess
import sys
import time
from typing import Any

import httpx
from websockets.sync.client import connect


def call(url: str, token: str, **body: Any) -> Any:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    answer = httpx.post(url, json=body, headers=headers)
    return answer.json() if answer.is_success else sys.exit(answer.json()["message"])


def choose_moves(race: Any, cells: int) -> list[str]:
    """Put your own player here. This one asks Fricelle's solver, whose lines need autoplay."""
    if race["deal"] is None or not race["autoplay"]:
        return []
    command = f"fricelle solve {race['deal']} --variant {race['variant']} --cells {cells} --json"
    return json.loads(subprocess.check_output(command.split())).get("line") or []


def main(link: str, seconds_a_move: str = "1") -> None:
    site, _, code = link.partition("?")[0].rstrip("/").rpartition("/r/")
    if not site:
        sys.exit("Give the room's whole link, such as http://localhost:8000/r/ABC234")
    if not (token := os.environ.get("FRICELLE_TOKEN", "")):
        token = call(f"{site}/api/v1/players", token, name="Example", is_bot=True)["token"]
        print(f"To be the same bot next time, set FRICELLE_TOKEN={token}")
    race = call(f"{site}/api/v1/races/{code}/join", token)
    if race["status"] != "lobby":
        sys.exit("That race has begun. Try again in the next lobby.")
    address = f"ws{site.removeprefix('http')}/ws/v1/races/{race['code']}"
    with connect(address, additional_headers={"Authorization": f"Bearer {token}"}) as socket:
        messages = map(json.loads, socket)
        # A snapshot comes whenever the race's status changes, and has a board once the cards turn.
        start = next(m for m in messages if m.get("board"))
        seat = next(s for s in start["race"]["seats"] if s["player"]["id"] == start["you"])
        moves = choose_moves(start["race"], seat["cells"])
        actions = [{"type": "move", "move": move} for move in moves] or [{"type": "resign"}]
        for seq, action in enumerate(actions, start=1):
            time.sleep(float(seconds_a_move))
            socket.send(json.dumps(action | {"seq": seq}))
            answer = next(m for m in messages if m["type"] in ("ack", "reject"))
            if answer["type"] == "reject":
                sys.exit(answer["message"])
    print(f"Won in {len(moves)} moves." if moves else "Resigned.")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
