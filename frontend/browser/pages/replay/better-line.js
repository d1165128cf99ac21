/** Leads the player along a better line, move by move, for as long as they keep to it. */

import { announce } from "../../announce.js";
import { gettext, interpolate } from "../../i18n.js";
import { find, write } from "../dom.js";
import { spellMove } from "../help/wording.js";

/** @import { Play } from "../../freecell/play.js" */

export class BetterLine {
  #bubble = find("[data-better-line]");
  #table;
  /** @type {Map<string, {move: string, left: number}>} The line's moves, by their boards. */
  #steps = new Map();
  /** @type {string | undefined} */
  #move;

  /** @param {import("../../table/table.js").Table} table */
  constructor(table) {
    this.#table = table;
    find("button", this.#bubble).addEventListener("click", () => {
      if (this.#move) table.perform(this.#move);
    });
  }

  /**
   * @param {Play} start
   * @param {string[]} line
   */
  load(start, line) {
    this.#steps.clear();
    line.reduce((play, move, index) => {
      this.#steps.set(JSON.stringify(play.board), { move, left: line.length - index });
      return play.apply(move);
    }, start);
    this.follow(start);
    find("button", this.#bubble).focus({ preventScroll: true });
  }

  /** @param {Play | null} play The position that is practised on. Null ends the line. */
  follow(play) {
    if (!play) this.#steps.clear();
    const step = play && this.#steps.get(JSON.stringify(play.board));
    this.#move = step?.move;
    this.#bubble.hidden = !step;
    if (!step) return;
    const values = { move: spellMove(play, step.move), left: step.left };
    const text = interpolate(gettext("%(move)s (%(left)s to go)"), values);
    write(find("p", this.#bubble), text);
    this.#table.point(step.move, "advice");
    announce(text);
  }
}
