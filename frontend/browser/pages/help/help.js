/** Binds the buttons and the key that ask for help. */

import { find } from "../dom.js";
import { onShortcut } from "../shortcuts.js";
import { Coach } from "./coach.js";

/**
 * The game and position that help is about.
 * @typedef {object} HelpSubject
 * @property {object} attempt Identifies the game: it is the same object throughout.
 * @property {import("../../freecell/play.js").Play} play
 * @property {boolean} affectsRanking Whether help would cost the result its place on the boards.
 * @property {() => Promise<string | undefined>} identify Returns the game's id, if the server has
 *   one.
 */

export class Help {
  #button = find("[data-hint]");
  #table;
  /** @type {HelpSubject | null} */
  #subject = null;
  /** @type {Coach | undefined} */
  #coach;

  /** @param {import("../../table/table.js").Table} table */
  constructor(table) {
    this.#table = table;
    this.#button.addEventListener("click", () => this.#ask("hint"));
    find("[data-stuck] [data-way-back]").addEventListener("click", () => this.#ask("wayBack"));
    onShortcut("p", () => this.#ask("hint"));
  }

  /** @param {HelpSubject | null} subject Null while no help is available. */
  follow(subject) {
    if (!subject !== !this.#subject) {
      this.#button.setAttribute("aria-disabled", String(!subject));
      find("[data-stuck] [data-way-back]").hidden = !subject;
    }
    this.#subject = subject;
    this.#coach?.follow(subject);
  }

  /** @param {"hint" | "wayBack"} kind */
  #ask(kind) {
    if (!this.#subject) return;
    this.#coach ??= new Coach(this.#table);
    this.#coach.follow(this.#subject);
    this.#coach[kind]();
  }
}
