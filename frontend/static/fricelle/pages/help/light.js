/** The "still winnable" light. It asks one question at a time, about the latest position. */

import { askAbout, explainRefusal } from "./solver.js";

/** @import { Subject } from "./help.js" */
/** @import { Verdict } from "./solver.js" */

/** Asks the solver whether the latest position is still winnable, one request at a time. */
export class Light {
  /** @type {Subject | null} */
  #subject = null;
  #isAsking = false;
  #onVerdict;

  /** @param {(verdict: Verdict, refusal?: string) => void} onVerdict */
  constructor(onVerdict) {
    this.#onVerdict = onVerdict;
  }

  /** @param {Subject | null} subject Null stops the checks. */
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
