/**
 * Builds and shows the big screen's standings: up to fifty rows, sized to fill their box, which
 * glide when they change places.
 */

import { find, showRows, write } from "../dom.js";

/** @import { Row } from "./rows.js" */

const FEWEST_ROWS = 6;
const ONE_COLUMN_HOLDS = 14;

export class List {
  #list = find("[data-standings]");
  #order = "";

  /** @param {Row[]} rows */
  show(rows) {
    const order = rows.map(({ game }) => game).join();
    const before = order === this.#order ? null : this.#positions();
    const columns = rows.length > ONE_COLUMN_HOLDS ? 2 : 1;
    const perColumn = Math.max(FEWEST_ROWS, Math.ceil(rows.length / columns));
    this.#order = order;
    this.#list.style.setProperty("--columns", String(columns));
    this.#list.style.setProperty("--rows", String(perColumn));
    this.#list.classList.toggle("dense", perColumn > 9);
    showRows(this.#list, find("[data-row]"), rows, (element, row) => {
      for (const part of /** @type {const} */ (["rank", "name", "note", "value"])) {
        write(find(`[data-${part}]`, element), row[part]);
      }
      element.style.setProperty("--share", String(row.share ?? 0));
      element.classList.toggle("first", row.rank === 1);
      element.classList.toggle("out", Boolean(row.isOut));
    });
    if (before) this.#glide(before);
  }

  /** Return where each row is drawn, which may be part of the way through a glide. */
  #positions() {
    return new Map([...this.#list.children].map((row) => [row, row.getBoundingClientRect()]));
  }

  /** @param {Map<Element, DOMRect>} before */
  #glide(before) {
    const duration = 2 * Number.parseFloat(getComputedStyle(this.#list).getPropertyValue("--pace"));
    if (!duration) return;
    for (const row of before.keys()) for (const glide of row.getAnimations()) glide.cancel();
    for (const [row, now] of this.#positions()) {
      const was = before.get(row);
      if (!was || (was.x === now.x && was.y === now.y)) continue;
      const translate = [`${was.x - now.x}px ${was.y - now.y}px`, "0 0"];
      row.animate({ translate }, { duration, easing: "ease-out" });
    }
  }
}
