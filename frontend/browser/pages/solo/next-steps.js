/** Says which games are offered after a solo game. */

import { gettext, interpolate } from "../../i18n.js";
import { dealsAfter } from "./dealing.js";

/**
 * @typedef {object} Step
 * @property {string} label
 * @property {number | "random" | "unseen"} deal
 */

/**
 * Return the steps, with the main one first, and a word on any deals that they pass over.
 * @param {{variant: string, number: number | null, isWon: boolean, isUnseen: boolean}} game Its
 *   `number` is null unless it was chosen by that.
 * @returns {{steps: Step[], remark: string}}
 */
export function nextSteps({ variant, number, isWon, isUnseen }) {
  /** @type {Step} */
  const random = { label: gettext("New deal"), deal: "random" };
  if (isUnseen) {
    return { steps: [{ label: gettext("Next unseen deal"), deal: "unseen" }, random], remark: "" };
  }
  const { skipped = [], next = null } = number ? dealsAfter(variant, number) : {};
  if (!number || !next) return { steps: [random], remark: "" };
  const onward = { label: interpolate(gettext("Next: #%(next)s"), { next }), deal: next };
  const again = { label: gettext("Try again"), deal: number };
  const text = gettext("That skips %(deals)s, which nobody can win.");
  const deals = skipped.map((each) => `#${each}`).join(", ");
  return {
    steps: isWon ? [onward, random] : [again, onward],
    remark: deals && interpolate(text, { deals }),
  };
}
