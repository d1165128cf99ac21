/** Everyone's progress and silhouette, beside or above the table. */

import { prefersStillness } from "../../board/effects.js";
import { gettext, interpolate } from "../../i18n.js";
import { find, showRows, write } from "../dom.js";
import { finishTime } from "../words.js";
import { leadersAndNeighbours } from "./standings.js";

/** @import { Standing } from "./standings.js" */

export class Rail {
  #list = find("[data-rail]");
  #template = find("[data-racer]");
  #room = 0;
  /** @type {[Standing[], string | null, string | null]} */
  #shown = [[], null, null];

  /** @param {(game: string) => void} onWatch */
  constructor(onWatch) {
    this.#list.addEventListener("click", ({ target }) => {
      const row = /** @type {Element} */ (target).closest("button")?.closest("li");
      if (row?.dataset.game) onWatch(row.dataset.game);
    });
    new ResizeObserver(() => {
      // The stylesheet knows how many fit.
      this.#room = Number(getComputedStyle(this.#list).getPropertyValue("--room"));
      this.show(...this.#shown);
    }).observe(this.#list);
  }

  /**
   * @param {Standing[]} standings
   * @param {string | null} you
   * @param {string | null} watched A game's id.
   */
  show(standings, you, watched) {
    this.#shown = [standings, you, watched];
    const centre = standings.findIndex((seat) =>
      watched ? seat.game === watched : seat.player.id === you,
    );
    const seats = leadersAndNeighbours(standings, centre, this.#room);
    const rows = /** @type {HTMLElement[]} */ ([...this.#list.children]);
    const isReordered = seats.some(({ game }, index) => game !== rows[index]?.dataset.game);
    const before = isReordered
      ? rows.map((row) => ({ row, ...row.getBoundingClientRect().toJSON() }))
      : [];

    showRows(this.#list, this.#template, seats, (row, seat) => fill(row, seat, you, watched));
    if (!prefersStillness()) for (const { row, x, y } of before) slideFrom(row, x, y);
  }
}

/**
 * @param {HTMLElement} row
 * @param {Standing} seat
 * @param {string | null} you
 * @param {string | null} watched
 */
function fill(row, seat, you, watched) {
  const { player, silhouette } = seat;
  row.dataset.status = seat.status;
  row.classList.toggle("you", player.id === you);
  row.style.setProperty("--home", String(seat.home));
  write(find("[data-place]", row), seat.rank);
  write(find("[data-name]", row), player.name);
  write(
    find("[data-score]", row),
    seat.time_ms === null ? `${seat.home}/52` : finishTime(seat.time_ms),
  );
  [...find("[data-cells]", row).children].forEach((cell, index) => {
    cell.classList.toggle("taken", index < silhouette.cells);
  });
  find("[data-columns]", row)
    .querySelectorAll("i")
    .forEach((column, index) => {
      column.style.setProperty("--cards", String(silhouette.columns[index]));
    });

  const button = find("button", row);
  button.hidden = !seat.board;
  button.setAttribute("aria-label", interpolate(gettext("Watch %(name)s"), player));
  button.setAttribute("aria-pressed", String(seat.game === watched));
}

/**
 * @param {HTMLElement} row
 * @param {number} x
 * @param {number} y
 */
function slideFrom(row, x, y) {
  if (!row.isConnected) return;
  const now = row.getBoundingClientRect();
  const start = { translate: `${x - now.x}px ${y - now.y}px`, offset: 0 };
  row.animate([start], { duration: 350, easing: "ease-in-out" });
}
