/** Finds where a game's time went: in thinking, in moves that were taken back, and to a rival. */

/** @import { Frame } from "./recording.js" */

const MOST_OF_A_KIND = 2;
const LEAST_THINK_MS = 5000;
const LEAST_TAKEN_BACK = 3;
const LEAST_GAIN_MS = 1000;
// Two games are compared over stretches of this much progress, which begin at each half of it.
const STRETCH = 20;

/**
 * Return the longest waits for an action. `index` is the frame that the player was looking at.
 * @param {Frame[]} frames Of a timed game.
 */
export function longestThinks(frames) {
  return frames
    .slice(1)
    .map(({ atMs, action }, index) => ({ index, action, lastedMs: atMs - frames[index].atMs }))
    .filter(({ action, lastedMs }) => action !== "resign" && lastedMs >= LEAST_THINK_MS)
    .sort((a, b) => b.lastedMs - a.lastedMs)
    .slice(0, MOST_OF_A_KIND);
}

/**
 * Return the positions of the final line from which most moves were tried and taken back. `index`
 * is the frame in which the game first came there.
 * @param {Frame[]} frames
 */
export function undoLoops(frames) {
  /** @type {Map<object, number>} */
  const lastVisits = new Map();
  for (const [index, { play, action }] of frames.entries()) {
    if (action !== "resign") lastVisits.set(play, index);
  }
  const loops = [];
  for (let index = 0; index < frames.length; index++) {
    const end = Math.max(index, lastVisits.get(frames[index].play) ?? 0);
    const tries = frames.slice(index + 1, end + 1);
    const moves = tries.filter(({ action }) => !["undo", "restart"].includes(action)).length;
    loops.push({ index, moves, lastedMs: frames[end].atMs - frames[index].atMs });
    index = end;
  }
  return loops
    .filter(({ moves }) => moves >= LEAST_TAKEN_BACK)
    .sort((a, b) => b.lastedMs - a.lastedMs)
    .slice(0, MOST_OF_A_KIND);
}

/**
 * Return the stretches of progress, apart from one another, in which the winner gained most time.
 * One that the player never got through lasts until their last action.
 * @param {Frame[]} frames
 * @param {Frame[]} winners
 */
export function winnersGains(frames, winners) {
  /** @type {(game: Frame[], progress: number) => number} */
  const reaching = (game, progress) => game.findIndex(({ play }) => play.progress >= progress);
  /** @type {(game: Frame[], from: number, to: number) => number} */
  const timeBetween = (game, from, to) =>
    (game.at(reaching(game, to))?.atMs ?? 0) - game[reaching(game, from)].atMs;
  const stretches = [];
  for (let from = 0; from + STRETCH <= 100 && reaching(frames, from) >= 0; from += STRETCH / 2) {
    const to = from + STRETCH;
    const gainMs = timeBetween(frames, from, to) - timeBetween(winners, from, to);
    stretches.push({ from, to, gainMs, index: reaching(frames, from) });
  }
  /** @type {typeof stretches} */
  const chosen = [];
  for (const stretch of stretches.sort((a, b) => b.gainMs - a.gainMs)) {
    const isApart = chosen.every(({ from }) => Math.abs(from - stretch.from) >= STRETCH);
    if (isApart && stretch.gainMs >= LEAST_GAIN_MS) chosen.push(stretch);
  }
  return chosen.slice(0, MOST_OF_A_KIND);
}
