/** A race's boards side by side on one timeline. */

import { gettext, interpolate } from "../../i18n.js";
import { Table } from "../../table/table.js";
import { find, readData, stamp, write } from "../dom.js";
import { clockTime, finishTime, moveCount } from "../words.js";
import { Chart } from "./chart.js";
import { framesOf, indexAt } from "./recording.js";
import { Transport } from "./transport.js";
import { changesOfLead, inOrder, partingOf } from "./turning-points.js";

/** @type {(import("./recording.js").Recorded & {title: string})[]} */
const recordings = readData("recordings");
const games = recordings.map(framesOf);
const events = inOrder(games);
const times = [0, ...events.map(({ frame }) => frame.atMs)];
/** For each game, where on the common timeline each of its frames comes. */
const positions = games.map(() => [0]);
for (const [index, { game }] of events.entries()) positions[game].push(index + 1);

const boards = [...document.querySelectorAll("[data-seat]")].map((root) => ({
  table: new Table(find("[data-table]", root)),
  choice: /** @type {HTMLSelectElement} */ (find("select", root)),
  caption: find("[data-progress]", root),
}));

const parting = partingOf(games);
const moments = [
  ...(parting === null
    ? []
    : [{ atMs: parting, kind: "parting", text: gettext("The lines part") }]),
  ...changesOfLead(games).map(({ atMs, leader }) => ({
    atMs,
    kind: "lead",
    text: interpolate(gettext("%(name)s takes the lead"), { name: recordings[leader].title }),
  })),
];

/** @param {number} timeMs */
const seekTime = (timeMs) => transport.seek(indexAt(times, timeMs));
const chart = new Chart(games, moments, seekTime);
const transport = new Transport((index, timeMs) => {
  chart.point(timeMs);
  for (const { table, choice, caption } of boards) {
    const game = choice.selectedIndex;
    const { play } = games[game][indexAt(positions[game], index)];
    const startMs = games[game][0].atMs;
    if (timeMs < startMs) {
      table.conceal(play.rules.cells);
      write(caption, interpolate(gettext("starts %(time)s late"), { time: clockTime(startMs) }));
    } else {
      table.watch(play.board, play.rules);
      write(caption, `${play.home}/52 · ${moveCount(play.moves)}`);
    }
  }
});

function showChosen() {
  chart.highlight(boards.map(({ choice }) => choice.selectedIndex));
  transport.load(times, transport.index);
}

for (const { choice } of boards) choice.addEventListener("change", showChosen);
for (const { atMs, kind, text } of moments) {
  const item = find("[data-moments]").appendChild(stamp(find("[data-moment]")));
  item.classList.add(kind);
  write(find("button", item), `${finishTime(atMs)} ${text}`);
  item.addEventListener("click", () => seekTime(atMs));
}
showChosen();
