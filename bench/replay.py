"""`python -m bench.replay`: how quickly a long replay seeks. See docs/performance.md."""

import json
import os
import random
from statistics import median, quantiles

import click
from websockets.sync.client import connect

from bench.phone import chromium, new_phone
from bench.races import SOLUTIONS, post
from bench.servers import real_server
from games.freecell.play import Action

ACTIONS = 2000
SEEKS = 200
FRAME_MS = 1000 / 60
TARGET_FRAMES = 2

# From the input to the end of the frame that shows it. A null position is the baseline.
_TIME_SEEKS = """async (positions) => {
  const scrubber = document.querySelector("[type=range]");
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const times = [];
  for (const position of positions) {
    await painted();
    const start = performance.now();
    if (position !== null) {
      scrubber.value = position;
      scrubber.dispatchEvent(new Event("input"));
    }
    await painted();
    times.push(performance.now() - start);
  }
  return times;
}"""


@click.command(help=__doc__)
def main() -> None:
    positions = random.Random(1).sample(range(ACTIONS), SEEKS)
    with (
        real_server() as server,
        chromium() as browser,
        new_phone(browser, server.address) as phone,
    ):
        phone.page.goto(f"/replay/{_record(server.address)}")
        phone.page.wait_for_selector(f"[type=range][max='{ACTIONS}']")
        baseline = phone.page.evaluate(_TIME_SEEKS, [None] * SEEKS)
        seeks = phone.page.evaluate(_TIME_SEEKS, positions)
    for name, times in ("Seek", seeks), ("No seek", baseline):
        click.echo(f"{name}: median {median(times):.0f} ms, p95 {_p95(times):.0f} ms")
    frames = _p95(seeks) / max(FRAME_MS, _p95(baseline))
    click.echo(f"{frames:.1f} frames at p95, at a load of {os.getloadavg()[0]:.1f}")
    # Frames come whole, so the measure falls a little to either side of a whole number.
    if round(frames) > TARGET_FRAMES:
        raise click.ClickException(f"The target is {TARGET_FRAMES} frames.")


def _record(address: str) -> str:
    """Play a game that goes nearly to a win and restarts, over and over, and return its id."""
    first_deal = json.loads(SOLUTIONS.read_text().splitlines()[0])
    lap = [*first_deal["with_autoplay"][:-1], "restart"]
    actions = [*(lap * ACTIONS)[: ACTIONS - 1], "resign"]
    token = post(address, "/players")["token"]
    race = post(address, "/races", token, deal=first_deal["deal"], countdown_s=0)
    post(address, f"/races/{race['code']}/start", token)
    headers = {"Authorization": f"Bearer {token}"}
    url = f"ws://{address}/ws/v1/races/{race['code']}"
    with connect(url, additional_headers=headers, proxy=None, max_queue=None) as socket:
        for seq, action in enumerate(map(Action.parse, actions), start=1):
            socket.send(json.dumps({"type": action.type, "seq": seq, "move": str(action.move)}))
        while json.loads(socket.recv(60)).get("race", {}).get("status") != "finished":
            pass
    return str(race["seats"][0]["game"])


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


if __name__ == "__main__":
    main()
