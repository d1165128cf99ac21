/** The coach's bubble over the table: a line of text, a button or two, and the light. */

import { announce } from "../../announce.js";
import { gettext } from "../../i18n.js";
import { find, write } from "../dom.js";

/**
 * @typedef {object} Message
 * @property {string} text
 * @property {string} [spoken] What a screen reader gets, if not the text. Empty for silence.
 * @property {"play" | "way-back" | "consent"} [offer]
 */

/**
 * The bubble over the table. It holds a message, a button or two, and the "still winnable" light.
 */
export class Bubble {
  root = find("[data-coach]");
  /** @type {HTMLInputElement} */
  lightSwitch = find("[name=light]", this.root);
  #text = find("[data-coach-text]", this.root);
  #verdict = find("[data-verdict]", this.root);
  #lastVerdict = "";

  /** @param {Message | null} message */
  say(message) {
    const { root } = this;
    const focused = root.contains(document.activeElement) && document.activeElement;
    root.hidden = !message && !this.lightSwitch.checked;
    root.dataset.offer = message?.offer ?? "";
    root.parentElement?.classList.toggle("coached", !root.hidden);
    find("[data-hint]").classList.toggle("armed", message?.offer === "play");
    write(this.#text, message?.text ?? "");
    if (focused instanceof HTMLElement && !focused.offsetParent) {
      find("[data-table]").focus({ preventScroll: true });
    }
    const spoken = message?.spoken ?? message?.text;
    const sequel = message?.offer === "play" ? find("[data-again]", root).textContent : "";
    if (spoken) announce(`${spoken} ${sequel}`.trim());
  }

  /** @param {import("./solver.js").Verdict | "checking" | ""} verdict */
  light(verdict) {
    const words = {
      winnable: gettext("Yes"),
      lost: gettext("No"),
      unknown: gettext("Unknown"),
      checking: "…",
      "": "",
    };
    this.#verdict.dataset.verdict = verdict;
    write(this.#verdict, words[verdict]);
    if (verdict === "checking") return;
    // The verdict is announced only when it changes, so that it does not interrupt every move.
    if (verdict && verdict !== this.#lastVerdict) {
      announce(`${gettext("Still winnable?")} ${words[verdict]}`);
    }
    this.#lastVerdict = verdict;
  }
}
