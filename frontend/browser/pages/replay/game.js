/** Runs the replay of one game, and lets the player practise from any point in it. */

import "../site.js";
import { announce } from "../../announce.js";
import { narrate } from "../../table/narration.js";
import { Table } from "../../table/table.js";
import { find, readData, write } from "../dom.js";
import { Help } from "../help/help.js";
import { finishTime } from "../words.js";
import { Chart } from "./chart.js";
import { MoveList } from "./move-list.js";
import { Playback } from "./playback.js";
import { finalLineOf, framesOf, indexAt } from "./recording.js";
import { Review } from "./review.js";

/** @import { Play } from "../../freecell/play.js" */

// Browsers refuse to rewrite the address more often than about three times a second.
const ADDRESS_DELAY_MS = 350;

/** @type {import("./recording.js").Recorded} */
const recorded = readData("recording");
const played = framesOf(recorded);
const root = find("[data-replay]");
/** @type {HTMLInputElement} */
const finalOnly = find("[name=final-line]");
const query = new URLSearchParams(location.search);

let frames = played;
let shown = -1;
let addressTimer = 0;
/** @type {Play | null} */
let practice = null;
/**
 * @type {Map<Play, import("./move-list.js").Flag>} The flagged moves, by the position that each led
 *   to.
 */
let flags = new Map();

const table = new Table(find("[data-table]"), {
  onAction: (action) => practice && practise(practice.apply(action)),
  controls: find("[data-table-controls]"),
  keyboard: "page",
});
const playback = new Playback(show);
const list = new MoveList((index) => seek(index));
// The chart is of the game as it was played, and only a stored and timed game has one.
const chart = root.querySelector("[data-chart]") && new Chart(seekTime);
chart?.load([played], []);
const line = finalLineOf(played).map(({ play }) => play);
const id = root.querySelector("[data-review]") && recorded.id;
const help = id ? new Help(table) : null;
const review = id
  ? new Review({
      id,
      isTimed: recorded.timed,
      played,
      seekPlayed,
      line,
      table,
      seek: seekOnLine,
      practise: startPractice,
      flag,
    })
  : null;

/** @param {number} index */
const addressOf = (index) => `?${finalOnly.checked ? "line=final&" : ""}move=${index}`;

/** @param {number} index */
function show(index) {
  if (index === shown) return;
  const { play, action } = frames[index];
  // This comes first, because it measures the list, which is cheaper before the cards have moved.
  list.mark(index);
  root.classList.toggle("jumping", Math.abs(index - shown) > 2);
  table.show(play, { locked: true, instant: shown < 0 });
  if (shown >= 0 && index === shown + 1 && action !== "resign") {
    if (!root.querySelector("[aria-pressed=true]"))
      announce(narrate(frames[shown].play, action, play));
  }
  shown = index;
  review?.follow(play);
  chart?.point(finalOnly.checked ? timeOf(play) : frames[index].atMs);
  clearTimeout(addressTimer);
  const address = index || finalOnly.checked ? addressOf(index) : location.pathname;
  const rewrite = () => history.replaceState(null, "", address + location.hash);
  addressTimer = setTimeout(rewrite, ADDRESS_DELAY_MS);
}

/** @param {number} index */
function seek(index) {
  if (practice) practise(null);
  playback.seek(index);
}

/** @param {Play} play */
const timeOf = (play) => played.find((frame) => frame.play === play)?.atMs ?? 0;

/**
 * Go to the last position shown that had been reached by this time.
 * @param {number} timeMs
 */
function seekTime(timeMs) {
  const times = frames.map(({ atMs, play }) => (finalOnly.checked ? timeOf(play) : atMs));
  seek(indexAt(times, timeMs));
}

/** @param {Play} play */
const indexOf = (play) => frames.findIndex((frame) => frame.play === play);

/**
 * Go to the position after `moves` moves of the final line. If the game was there more than once,
 * this is the last visit, from which the final line goes on.
 * @param {number} moves
 */
function seekOnLine(moves) {
  seek(line[moves + 1] ? indexOf(line[moves + 1]) - 1 : frames.length - 1);
}

/**
 * Go to a frame of the game as it was played, which the final line may not have.
 * @param {number} index
 */
function seekPlayed(index) {
  if (finalOnly.checked) finalOnly.click();
  seek(index);
}

/** @param {typeof flags} wanted */
function flag(wanted) {
  flags = wanted;
  for (const [play, kind] of flags) list.flag(indexOf(play), kind);
}

/** @param {number} index */
function load(index) {
  frames = finalOnly.checked ? finalLineOf(played) : played;
  shown = -1;
  playback.showsTime = recorded.timed && !finalOnly.checked;
  list.load(frames, addressOf, playback.showsTime);
  flag(flags);
  const times = frames.map(({ atMs }) => atMs);
  playback.load(times, index);
}

/**
 * Show a position to practise on, or go back to the replay if `play` is null.
 * @param {typeof practice} play
 */
function practise(play) {
  practice = play;
  playback.pause();
  playback.isEnabled = !play;
  root.classList.remove("jumping");
  root.classList.toggle("practising", Boolean(play));
  find("[data-practice-won]").hidden = !play?.isWon;
  table.show(play ?? frames[shown].play, { locked: !play });
  table.point(null);
  const subject = { attempt: recorded, affectsRanking: false, identify: async () => recorded.id };
  help?.follow(play && !play.isWon ? { ...subject, play } : null);
  review?.follow(play ? null : frames[shown].play);
  review?.followPractice(play);
}

/** @param {Play | null} play */
function startPractice(play) {
  practise(play);
  find("[data-table]").focus();
}

for (const button of root.querySelectorAll("button")) {
  const split = Number(button.dataset.split);
  if (!split) continue;
  const reached = played.find(({ play }) => play.progress >= split);
  button.disabled = !reached;
  write(find("b", button), reached ? finishTime(reached.atMs) : "–");
  button.addEventListener("click", () =>
    seek(frames.findIndex(({ play }) => play.progress >= split)),
  );
}
finalOnly.addEventListener("change", () => {
  const { play } = frames[shown];
  if (practice) practise(null);
  load(finalOnly.checked ? play.moves : played.findIndex((frame) => frame.play === play));
});
find("[data-practise]").addEventListener("click", () => {
  // A won game has nothing left to play, so practice starts one move before the win.
  const { play } = frames[shown];
  startPractice(play.isWon ? play.previous : play);
});
find("[data-stop-practising]").addEventListener("click", () => {
  practise(null);
  find("[value=play]").focus();
});

finalOnly.checked = query.get("line") === "final";
load(Math.trunc(Number(query.get("move"))) || 0);

const openIfAsked = () => location.hash === "#review" && review?.open();
addEventListener("hashchange", openIfAsked);
openIfAsked();
