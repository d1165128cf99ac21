/** Draws how many moves each position of the final line was from a win. */

import { gettext, interpolate } from "../../i18n.js";
import { find, write } from "../dom.js";
import { MoveGraph } from "./move-graph.js";

/** @import { Review } from "../../net/messages.js" */

export class DistanceGraph extends MoveGraph {
  #toGo;

  /**
   * @param {Review} review
   * @param {(moves: number) => void} onSeek
   */
  constructor({ to_go, detours, first_lost }, onSeek) {
    const known = to_go.filter((moves) => moves !== null);
    const [width, height] = [to_go.length, Math.max(0, ...known) + 2];
    const text = gettext(
      "The best line known has %(first)s moves at the deal, and %(last)s after move %(move)s.",
    );
    const summary = interpolate(text, {
      first: known[0],
      last: known.at(-1),
      move: known.length - 1,
    });
    super(find("[data-distances]"), { width, height, summary }, onSeek);
    this.#toGo = to_go;
    /** @type {(made: number, toGo: number) => string} */
    const at = (made, toGo) => `${made + 0.5} ${height - 0.5 - toGo}`;
    this.draw("to-go", `M${known.map((toGo, made) => at(made, toGo)).join("L")}`);
    // This is how the graph would fall if no move were wasted.
    this.draw("ideal", `M${at(0, known[0])}L${at(known[0], 0)}`);
    this.draw(
      "detours",
      detours.map(({ start, end }) => this.band(start + 0.5, end + 0.5)).join(""),
    );
    this.draw("lost", this.band(first_lost ?? width, width));
  }

  /** @param {number} moves */
  point(moves) {
    super.point(moves);
    write(find("[data-to-go]", this.root), this.#toGo[moves] ?? "–");
  }
}
