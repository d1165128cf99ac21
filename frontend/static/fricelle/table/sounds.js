/** Plays sounds if the player has turned them on. The synthesiser is loaded only in that case. */

import { getSetting, subscribe } from "../settings.js";

/** @type {typeof import("./synthesiser.js") | undefined} */
let synthesiser;

async function loadIfWanted() {
  if (getSetting("sounds")) synthesiser = await import("./synthesiser.js");
}

loadIfWanted();
subscribe("sounds", loadIfWanted);

/** @param {import("./synthesiser.js").Sound} name */
export function sound(name) {
  if (getSetting("sounds")) synthesiser?.play(name);
}

/**
 * Return the name of the sound for a change of position.
 * @param {import("../freecell/play.js").Play} before
 * @param {import("../freecell/play.js").Play} after
 */
export function soundOf(before, after) {
  if (after.isWon) return "win";
  if (after.moves < before.moves) return "back";
  return after.home > before.home ? "home" : "move";
}
