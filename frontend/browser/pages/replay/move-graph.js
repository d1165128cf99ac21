/** What a review's graphs share: one unit of width for each position, a cursor, and seeking. */

import { gettext, interpolate } from "../../i18n.js";
import { find, write } from "../dom.js";

export class MoveGraph {
  #svg;
  #height;

  /**
   * @param {HTMLElement} root
   * @param {{width: number, height: number, summary: string}} picture It stretches to fill its box.
   * @param {(moves: number) => void} onSeek
   */
  constructor(root, { width, height, summary }, onSeek) {
    this.root = root;
    this.#svg = find("svg", root);
    this.#height = height;
    this.#svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#svg.setAttribute("aria-label", summary);
    /** @param {PointerEvent} event */
    const seek = ({ clientX, buttons }) => {
      const box = this.#svg.getBoundingClientRect();
      const moves = Math.floor((width * (clientX - box.left)) / box.width);
      if (buttons === 1) onSeek(Math.max(0, Math.min(moves, width - 1)));
    };
    this.#svg.addEventListener("pointerdown", seek);
    this.#svg.addEventListener("pointermove", seek);
  }

  /** @param {number} moves */
  point(moves) {
    this.draw("cursor", `M${moves + 0.5} 0V${this.#height}`);
    const when = moves ? gettext("after move %(moves)s") : gettext("at the deal");
    write(find("[data-when]", this.root), interpolate(when, { moves }));
  }

  /**
   * Return the outline of a band of the graph's whole height.
   * @param {number} from
   * @param {number} to
   */
  band(from, to) {
    return from < to ? `M${from} 0H${to}V${this.#height}H${from}z` : "";
  }

  /**
   * Draw a part, and show its key unless it is empty.
   * @param {string} part
   * @param {string} outline
   */
  draw(part, outline) {
    find(`path.${part}`, this.#svg).setAttribute("d", outline);
    this.root.querySelector(`li.${part}`)?.toggleAttribute("hidden", !outline);
  }
}
