/** A card's element, put together from the shapes in the page's sprite. */

// Pips as [across, down]: across from -1 to 1, down from 0 to 1. Off-centre pips come in pairs.
// biome-ignore format: a row for each rank
/** @type {Record<string, number[][]>} */
const PIPS = {
  2: [[0, 0.15], [0, 0.8]],
  3: [[0, 0], [0, 0.5], [0, 1]],
  4: [[1, 0.15], [1, 0.8]],
  5: [[1, 0], [0, 0.5], [1, 1]],
  6: [[1, 0], [1, 0.5], [1, 1]],
  7: [[1, 0], [0, 0.25], [1, 0.5], [1, 1]],
  8: [[1, 0], [0, 0.25], [1, 0.5], [0, 0.75], [1, 1]],
  9: [[1, 0], [1, 1 / 3], [0, 0.5], [1, 2 / 3], [1, 1]],
  T: [[1, 0], [0, 1 / 6], [1, 1 / 3], [1, 2 / 3], [0, 5 / 6], [1, 1]],
};

/**
 * @param {string} card
 * @param {boolean} large A small card has one big suit where a large one has its pips.
 */
export function faceOf([rank, suit], large) {
  return `<svg class="card-rank" viewBox="-2 -1.7 23.4 23.4"><use href="#rank-${rank}"/></svg>
    <svg class="card-suit"><use href="#suit-${suit}"/></svg>
    <svg class="card-art" viewBox="0 0 84 96">${artOf(rank, suit, large)}</svg>`;
}

export const BACK = `<svg viewBox="0 0 100 140" preserveAspectRatio="xMidYMid slice">
  <use href="#card-back"/></svg>`;

/**
 * @param {string} rank
 * @param {string} suit
 * @param {boolean} large
 */
function artOf(rank, suit, large) {
  if ("JQK".includes(rank)) {
    return `<rect class="art-panel" width="84" height="96" rx="4"/><use href="#court-${rank}"/>`;
  }
  if (!large) return pip(suit, 42, 44, 76);
  if (rank === "A") {
    return `<circle class="art-ring" cx="42" cy="45" r="36"/>${pip(suit, 42, 45, 44)}`;
  }
  const size = "9T".includes(rank) ? 20 : "78".includes(rank) ? 22 : 25;
  return PIPS[rank]
    .flatMap(([across, down]) =>
      (across ? [-1, 1] : [0]).map((side) => pip(suit, 42 + 23 * side, 14 + 68 * down, size)),
    )
    .join("");
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(suit, x, y, size) {
  const corner = `x="${x - size / 2}" y="${y - size / 2}"`;
  return `<use href="#suit-${suit}" ${corner} width="${size}" height="${size}"/>`;
}
