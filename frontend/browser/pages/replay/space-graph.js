/** Draws the graph of free cells and empty columns along the final line. */

import { gettext, interpolate } from "../../i18n.js";
import { find, write } from "../dom.js";
import { MoveGraph } from "./move-graph.js";

/** @import { QuickReview as Findings, Space } from "../../net/messages.js" */

// The graph is capped, since a win ends with all twelve free and would flatten the hard part.
const MOST_DRAWN = 6;

/** @param {Space} space */
const total = ({ cells, columns }) => cells + columns;

export class SpaceGraph extends MoveGraph {
  #spaces;

  /**
   * @param {Findings} findings
   * @param {(moves: number) => void} onSeek
   */
  constructor({ free_space: spaces, last_winnable, first_lost }, onSeek) {
    const width = spaces.length;
    const height = Math.min(Math.max(4, ...spaces.map(total)), MOST_DRAWN) + 1;
    super(find("[data-space]"), { width, height, summary: summarise(spaces) }, onSeek);
    this.#spaces = spaces;

    /** @param {(space: Space) => number} measure */
    const area = (measure) => {
      const steps = spaces.map((space) => `V${height - measure(space)}h1`);
      return `M0 ${height}${steps.join("")}V${height}z`;
    };
    const levels = Array.from({ length: height - 1 }, (_, level) => `M0 ${level + 1}H${width}`);
    this.draw("unknown", this.band((last_winnable ?? -1) + 1, first_lost ?? width));
    this.draw("lost", this.band(first_lost ?? width, width));
    this.draw("columns", area(total));
    this.draw(
      "cells",
      area(({ cells }) => cells),
    );
    this.draw("levels", levels.join(""));
    this.draw("turn", first_lost ? `M${first_lost} 0V${height}` : "");
  }

  /** @param {number} moves */
  point(moves) {
    super.point(moves);
    const { cells, columns } = this.#spaces[moves];
    write(find("[data-cells]", this.root), cells);
    write(find("[data-empty-columns]", this.root), columns);
  }
}

/** @param {Space[]} spaces */
function summarise(spaces) {
  const totals = spaces.map(total);
  const least = Math.min(...totals);
  const text = gettext(
    "Free cells and empty columns together: %(first)s at the deal and %(last)s at the end. The fewest was %(least)s, first after move %(move)s.",
  );
  const [first, last] = [totals[0], totals.at(-1)];
  return interpolate(text, { first, last, least, move: totals.indexOf(least) });
}
