/**
 * Gives the solver's help for the position on the table: hints, the "still winnable" light, and the
 * way back to the last winnable position.
 */

import { announce } from "../../announce.js";
import { gettext } from "../../i18n.js";
import { isCutOff } from "../../net/reach.js";
import { find, write } from "../dom.js";
import { askAbout, explainRefusal, needsServer } from "./solver.js";
import { wordDeadEnd, wordHint, wordWayBack } from "./wording.js";

/** @import { HelpSubject } from "./help.js" */
/** @import { Hint, WayBack } from "../../net/messages.js" */
/** @import { Verdict } from "./solver.js" */

export class Coach {
  #table;
  #bubble = new Bubble();
  #winnableCheck = new WinnableCheck((verdict, refusal) => this.#showVerdict(verdict, refusal));
  /** @type {HelpSubject | null} */
  #subject = null;
  /** @type {string | null} The move that is pointed out. */
  #hinted = null;
  /** @type {object | null} A token for the one request whose answer is still wanted. */
  #question = null;
  /** @type {(() => void) | null} The request that waits for the player's consent. */
  #onConsent = null;
  /**
   * @type {object | undefined} The one game that the player has agreed to have marked as assisted.
   */
  #agreedTo;

  /** @param {import("../../table/table.js").Table} table */
  constructor(table) {
    this.#table = table;
    const { root, lightSwitch } = this.#bubble;
    find("[data-way-back]", root).addEventListener("click", () => this.wayBack());
    find("[data-consent]", root).addEventListener("click", () => this.#consent());
    find("[data-dismiss]", root).addEventListener("click", () => this.#dismiss());
    lightSwitch.addEventListener("change", () => {
      // Until there is consent, the switch shows only beneath the warning.
      if (lightSwitch.checked) this.#agreedTo = this.#subject?.attempt;
      if (this.#onConsent) this.#clearHelp();
      this.#updateLight();
      if (!lightSwitch.checked && !this.#hinted) this.#clearHelp();
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#clearHelp());
  }

  /**
   * Set the position that help is about, and drop any help for the one before.
   * @param {HelpSubject | null} subject
   */
  follow(subject) {
    const before = this.#subject;
    this.#subject = subject;
    if (subject?.play === before?.play) return;
    // The light is never carried into another game, which it would mark as assisted.
    if (subject?.attempt !== before?.attempt) this.#bubble.lightSwitch.checked = false;
    this.#clearHelp();
    this.#updateLight();
  }

  /** Point out a move. If one already is, play it and go on to the next. */
  hint() {
    if (this.#hinted) this.#table.perform(this.#hinted);
    this.#ask("hint", (/** @type {Hint} */ { verdict, move, reason }, play) => {
      if (!move || !reason) return this.#bubble.show(wordDeadEnd(play, verdict));
      this.#hinted = move;
      this.#table.point(move, "advice");
      this.#bubble.show({ ...wordHint(play, move, reason), offer: "play" });
    });
  }

  /** Take back moves until the game can be won again. */
  wayBack() {
    this.#ask("way-back", (/** @type {WayBack} */ turn, play) => {
      const count = play.moves - (turn.last_winnable ?? play.moves);
      this.#table.takeBack(count);
      this.#bubble.show({ text: wordWayBack(turn, count) });
    });
  }

  /**
   * @template T
   * @param {"hint" | "way-back"} route
   * @param {(answer: T, play: HelpSubject["play"]) => void} onAnswer
   */
  async #ask(route, onAnswer) {
    const subject = this.#subject;
    if (!subject || this.#question) return;
    if (subject.affectsRanking && subject.attempt !== this.#agreedTo) {
      if (isCutOff()) return this.#bubble.show({ text: needsServer() });
      this.#onConsent = () => this.#ask(route, onAnswer);
      const text = gettext("Help marks a game as assisted, which keeps it off the leaderboards.");
      return this.#bubble.show({ text, offer: "consent" });
    }
    const question = {};
    const isWanted = () => this.#question === question;
    this.#question = question;
    this.#bubble.show({ text: gettext("Thinking…"), spoken: "" });
    try {
      /** @type {T} */
      const answer = await askAbout(route, subject, isWanted);
      if (isWanted()) onAnswer(answer, subject.play);
    } catch (error) {
      const text = explainRefusal(error);
      if (isWanted()) this.#bubble.show({ text });
    }
    if (isWanted()) this.#question = null;
  }

  /**
   * @param {Verdict} verdict
   * @param {string} [refusal]
   */
  #showVerdict(verdict, refusal) {
    this.#bubble.showVerdict(verdict);
    if (!this.#subject || this.#question || this.#hinted) return;
    if (refusal) this.#bubble.show({ text: refusal });
    else if (verdict === "lost") {
      this.#bubble.show({ ...wordDeadEnd(this.#subject.play, verdict), spoken: "" });
    }
  }

  #updateLight() {
    const isOn = this.#bubble.lightSwitch.checked;
    this.#bubble.showVerdict(isOn ? "checking" : "");
    this.#winnableCheck.watch(isOn ? this.#subject : null);
  }

  #consent() {
    const proceed = this.#onConsent;
    this.#onConsent = null;
    this.#agreedTo = this.#subject?.attempt;
    proceed?.();
  }

  #dismiss() {
    this.#bubble.lightSwitch.checked = false;
    this.#clearHelp();
    this.#updateLight();
  }

  #clearHelp() {
    if (this.#hinted) this.#table.point(null);
    this.#hinted = this.#question = this.#onConsent = null;
    this.#bubble.show(null);
  }
}

/**
 * @typedef {object} BubbleMessage
 * @property {string} text
 * @property {string} [spoken] What a screen reader gets, if not the text. Empty for silence.
 * @property {"play" | "way-back" | "consent"} [offer]
 */

/**
 * The bubble over the table. It holds a message, a button or two, and the "still winnable" light.
 */
class Bubble {
  root = find("[data-coach]");
  /** @type {HTMLInputElement} */
  lightSwitch = find("[name=light]", this.root);
  #text = find("[data-coach-text]", this.root);
  #verdict = find("[data-verdict]", this.root);
  #lastVerdict = "";

  /** @param {BubbleMessage | null} message */
  show(message) {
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
    const prompt = message?.offer === "play" ? find("[data-again]", root).textContent : "";
    if (spoken) announce(`${spoken} ${prompt}`.trim());
  }

  /** @param {import("./solver.js").Verdict | "checking" | ""} verdict */
  showVerdict(verdict) {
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

/** Asks the solver whether the latest position is still winnable, one request at a time. */
class WinnableCheck {
  /** @type {HelpSubject | null} */
  #subject = null;
  #isAsking = false;
  #onVerdict;

  /** @param {(verdict: Verdict, refusal?: string) => void} onVerdict */
  constructor(onVerdict) {
    this.#onVerdict = onVerdict;
  }

  /** @param {HelpSubject | null} subject Null stops the checks. */
  watch(subject) {
    this.#subject = subject;
    this.#ask();
  }

  async #ask() {
    const subject = this.#subject;
    if (!subject || this.#isAsking) return;
    const isWanted = () => subject === this.#subject;
    this.#isAsking = true;
    try {
      /** @type {{verdict: Verdict}} */
      const { verdict } = await askAbout("outlook", subject, isWanted);
      if (isWanted()) this.#onVerdict(verdict);
    } catch (error) {
      const refusal = explainRefusal(error);
      if (isWanted()) this.#onVerdict("unknown", refusal);
    }
    this.#isAsking = false;
    if (!isWanted()) this.#ask();
  }
}
