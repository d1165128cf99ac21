"""A whole race played by finger on the slow phone, and the same strokes on a trivial page."""

import json
import os
import random
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser
from websockets.sync.client import connect

from bench.phone import Phone, new_phone
from bench.races import SOLUTIONS, create_players, post
from bench.visits import take_seat
from games.freecell.notation import Move

DEAL = 1
OPPONENTS = 3
MOVE_S = 0.4
_DRAG_STEPS = 4
_TRACED = ["toplevel", "devtools.timeline"]
_CELEBRATION_MS = 5000
_QUICKEST_REPORTED_MS = 16

Stroke = tuple[float, float, float, float]

# A message posted from an animation frame arrives once that frame has been painted.
_PROBE = """() => {
  const collect = (type) => {
    const entries = [];
    const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
    observer.observe({ type, durationThreshold: 16 });
    return entries;
  };
  [window.longTasks, window.slowEvents] = [collect("longtask"), collect("event")];
  window.painted = { pointerdown: [], pointermove: [], pointerup: [] };
  const time = ({ type, timeStamp }) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => window.painted[type].push(performance.now() - timeStamp);
    port2.postMessage(null);
  });
  for (const type in window.painted) addEventListener(type, time, true);
}"""
_TIME_ACKS = """
  window.acks = [];
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    const [{ type, seq }, sentAt] = [JSON.parse(text), performance.now()];
    const onMessage = ({ data }) => {
      if (!data.includes('"ack"') || JSON.parse(data).seq !== seq) return;
      window.acks.push(performance.now() - sentAt);
      this.removeEventListener("message", onMessage);
    };
    if (type === "move") this.addEventListener("message", onMessage);
    send.call(this, text);
  };
"""
# Reads only inline styles, since asking for the layout would add to the work being measured.
_AIM = """async ([source, target, length, slots]) => {
  const root = document.querySelector("[data-table]");
  if (root.classList.contains("locked")) return null;
  while (root.hasAttribute("data-moving")) await new Promise((wake) => setTimeout(wake, 20));
  const pile = (name) => [...root.querySelectorAll(`[data-pile="${name}"]`)]
    .sort((a, b) => a.style.zIndex - b.style.zIndex);
  const rank = (card) => "A23456789TJQK".indexOf(card.dataset.card[0]);
  const [from, onto] = [pile(source), /\\d/.test(target) && pile(target).at(-1)];
  const card = from.at(-(onto ? rank(onto) - rank(from.at(-1)) : length || 1));
  const [x, y] = card.style.translate.split(" ").map(parseFloat);
  const goal = slots[target === "h" ? `h${card.dataset.card[1]}` : target];
  return [slots.table.x + x + 15, slots.table.y + y + 6, goal.x + 15, goal.y + 6];
}"""
_SLOTS = """() => Object.fromEntries(
  [...document.querySelectorAll("[data-table], [data-slot]")]
    .filter((element) => element.closest("[data-stage]"))
    .map((element) => [element.dataset.slot ?? "table", element.getBoundingClientRect().toJSON()]),
)"""
_BASELINE = """<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="height: 100vh; margin: 0; touch-action: none">
<div style="width: 40px; height: 60px; background: green; will-change: translate"></div>
<script>
  onpointerdown = onpointermove = onpointerup = ({ x, y, buttons }) =>
    (document.querySelector("div").style.translate = `${x + buttons}px ${y}px`);
</script>"""


@dataclass(frozen=True)
class Recording:
    strokes: list[Stroke]
    moves_per_s: float
    painted_ms: dict[str, list[float]]
    presented_ms: list[float]
    long_tasks_ms: list[float]
    cpu_ms: float
    acks_ms: list[float]
    load_average: float


def play_race(browser: Browser, address: str, trace_file: Path | None = None) -> Recording:
    rows = map(json.loads, SOLUTIONS.read_text().splitlines())
    line = next(r for r in rows if (r["deal"], r["variant"]) == (DEAL, "freecell"))["with_autoplay"]
    host, *guests = tokens = create_players(address, OPPONENTS)
    code = post(address, "/races", host, deal=DEAL, countdown_s=1)["code"]
    for guest in guests:
        post(address, f"/races/{code}/join", guest)

    with new_phone(browser, address) as phone, ExitStack() as opponents:
        phone.slow_down()
        phone.page.add_init_script(_TIME_ACKS)
        take_seat(phone, code)
        post(address, f"/races/{code}/start", host)
        phone.page.locator("[data-card]").first.wait_for()
        phone.page.wait_for_function("() => !document.getAnimations().length")
        for token in tokens:
            opponents.enter_context(_opponent(f"ws://{address}/ws/v1/races/{code}", token, line))
        if trace_file:
            browser.start_tracing(page=phone.page, path=trace_file, categories=_TRACED)
        recording = _record(phone, _aimed(phone, line))
        if trace_file:
            browser.stop_tracing()
        race = phone.page.request.get(f"/api/v1/races/{code}").json()
    if (status := race["seats"][-1]["status"]) != "won":
        raise RuntimeError(f"The game was not won: the server has it as {status}.")
    return recording


def play_baseline(browser: Browser, address: str, strokes: Sequence[Stroke]) -> Recording:
    with new_phone(browser, address) as phone:
        phone.page.set_content(_BASELINE)
        phone.slow_down()
        return _record(phone, strokes)


def _aimed(phone: Phone, line: Sequence[str]) -> Iterator[Stroke]:
    """Yield the drag for each move, and stop early when the game finishes by itself."""
    slots = phone.page.evaluate(_SLOTS)
    for move in map(Move.parse, line):
        stroke = phone.page.evaluate(_AIM, [move.source, move.target, move.length, slots])
        if not stroke:
            return
        yield stroke


def _record(phone: Phone, strokes: Iterable[Stroke]) -> Recording:
    page = phone.page
    page.evaluate(_PROBE)
    made: list[Stroke] = []
    start, cpu_before_ms = time.monotonic(), phone.cpu_ms()
    for stroke in strokes:
        _drag(phone, stroke)
        made.append(stroke)
        # Before the next stroke is aimed, which runs in the page and would hold up the drop.
        time.sleep(max(0, start + MOVE_S * len(made) - time.monotonic()))
    moves_per_s = len(made) / (time.monotonic() - start)
    page.wait_for_timeout(_CELEBRATION_MS)
    slow_ms = page.evaluate(
        'slowEvents.filter((e) => e.name === "pointerup").map((e) => e.duration)'
    )
    return Recording(
        made,
        moves_per_s,
        painted_ms=page.evaluate("window.painted"),
        presented_ms=slow_ms + [_QUICKEST_REPORTED_MS] * (len(made) - len(slow_ms)),
        long_tasks_ms=page.evaluate("longTasks.map((task) => task.duration)"),
        cpu_ms=phone.cpu_ms() - cpu_before_ms,
        acks_ms=page.evaluate("window.acks ?? []"),
        load_average=os.getloadavg()[0],
    )


def _drag(phone: Phone, stroke: Stroke) -> None:
    x, y, end_x, end_y = stroke
    phone.touch("touchStart", (x, y))
    for step in range(1, _DRAG_STEPS + 1):
        part = step / _DRAG_STEPS
        phone.touch("touchMove", (x + (end_x - x) * part, y + (end_y - y) * part))
    phone.touch("touchEnd")


@contextmanager
def _opponent(url: str, token: str, line: Sequence[str]) -> Iterator[None]:
    """Play the line in a thread, at the phone's pace on average but never in step with it."""
    stop = threading.Event()
    headers = {"Authorization": f"Bearer {token}"}
    with connect(url, additional_headers=headers, max_queue=None, proxy=None) as socket:

        def play() -> None:
            for seq, move in enumerate(line, 1):
                if stop.wait(random.uniform(0.5, 1.5) * MOVE_S):
                    return
                socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))

        thread = threading.Thread(target=play)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
