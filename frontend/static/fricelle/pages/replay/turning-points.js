/** Where a race was decided. */

/** @import { Frame } from "./recording.js" */

/**
 * When someone first made a move that another did not, or null if nobody did.
 * @param {Frame[][]} games
 */
export function partingOf(games) {
  const longest = Math.max(...games.map((frames) => frames.length));
  for (let index = 1; index < longest; index++) {
    const made = games.map((frames) => frames[index]).filter((f) => f && f.action !== "resign");
    // One cell is as good as another.
    const positions = made.map(
      ({ play: { board } }) => `${board.columns.join("|")} ${[...board.cells].sort()}`,
    );
    if (new Set(positions).size > 1) return Math.min(...made.map(({ atMs }) => atMs));
  }
  return null;
}

/**
 * Each time that someone took the lead from another, by cards home. A draw level takes nothing.
 * @param {Frame[][]} games
 * @returns {{atMs: number, leader: number}[]}
 */
export function changesOfLead(games) {
  const home = games.map(() => 0);
  const changes = [];
  let leader = -1;
  for (const { game, frame } of inOrder(games)) {
    home[game] = frame.play.home;
    const most = Math.max(...home);
    const ahead = home.indexOf(most);
    if (ahead === leader || home.lastIndexOf(most) !== ahead) continue;
    if (leader >= 0) changes.push({ atMs: frame.atMs, leader: ahead });
    leader = ahead;
  }
  return changes;
}

/**
 * Everyone's actions on one timeline.
 * @param {Frame[][]} games
 */
export const inOrder = (games) =>
  games
    .flatMap((frames, game) => frames.slice(1).map((frame) => ({ game, frame })))
    .sort((a, b) => a.frame.atMs - b.frame.atMs);
