/** Sums up the solver's review of a game in a title and a few sentences. */

import { gettext, interpolate, ngettext } from "../../i18n.js";

/** @import { QuickReview as Findings, Space } from "../../net/messages.js" */
/** @typedef {{tone: "good" | "bad" | "unsure", title: string, text: string}} ReviewSummary */

/**
 * @param {Findings} findings
 * @param {boolean} isWon
 * @returns {ReviewSummary}
 */
export function summariseReview(findings, isWon) {
  const { losing_move, first_lost, verdict, moves, winning_line } = findings;
  if (isWon) {
    const title = counted(
      ngettext("Won in %(count)s move", "Won in %(count)s moves", moves),
      moves,
    );
    return { tone: "good", title, text: againstPar(findings) };
  }
  if (verdict === "winnable") {
    const left = winning_line.length;
    const text = ngettext(
      "No move lost this game. From where it ended, the solver wins in %(count)s move.",
      "No move lost this game. From where it ended, the solver wins in %(count)s moves.",
      left,
    );
    return { tone: "good", title: gettext("It could still be won"), text: counted(text, left) };
  }
  if (first_lost === 0) {
    const text = gettext("No move was to blame. The solver tried every line, and none wins.");
    return { tone: "unsure", title: gettext("This deal cannot be won"), text };
  }
  if (losing_move === null) return uncertain(findings);
  const title = interpolate(gettext("Move %(move)s lost it"), { move: losing_move });
  const sentences = [
    gettext("Until then the game could be won."),
    costOf(findings.free_space[losing_move - 1], findings.free_space[losing_move]),
    moves > losing_move && gettext("Nothing played afterwards could have saved it."),
  ];
  return { tone: "bad", title, text: sentences.filter(Boolean).join(" ") };
}

/**
 * Sum up a review in which the solver could not find the losing move.
 * @param {Findings} findings
 * @returns {ReviewSummary}
 */
function uncertain({ last_winnable, first_lost }) {
  const moves = { first: (last_winnable ?? 0) + 1, last: first_lost };
  const sentences = [
    last_winnable !== null && gettext("Before move %(first)s the game could be won."),
    first_lost !== null && gettext("After move %(last)s it was lost."),
    gettext("The solver reached its limit, so the rest is unknown."),
  ];
  const title =
    last_winnable !== null && first_lost !== null
      ? gettext("Lost between moves %(first)s and %(last)s")
      : gettext("The turning point is unknown");
  const text = interpolate(sentences.filter(Boolean).join(" "), moves);
  return { tone: "unsure", title: interpolate(title, moves), text };
}

/**
 * Describe the free space that a move used up, or return "" if it used none.
 * @param {Space} before
 * @param {Space} after
 */
function costOf(before, after) {
  if (after.columns < before.columns) return gettext("That move filled an empty column.");
  if (after.cells >= before.cells) return "";
  return after.cells
    ? gettext("That move took a free cell.")
    : gettext("That move took the last free cell.");
}

/** @param {Findings} findings */
function againstPar({ moves, par }) {
  if (par === null) return gettext("The solver has no line of its own to compare it with.");
  if (moves === par) return gettext("Level with par: as short as the solver’s best line.");
  const gap = Math.abs(moves - par);
  const text =
    moves < par
      ? ngettext(
          "%(count)s move under par. That beats the solver’s best line.",
          "%(count)s moves under par. That beats the solver’s best line.",
          gap,
        )
      : ngettext(
          "%(count)s move over par, which is the solver’s best line.",
          "%(count)s moves over par, which is the solver’s best line.",
          gap,
        );
  return counted(text, gap);
}

/**
 * @param {string} text
 * @param {number} count
 */
const counted = (text, count) => interpolate(text, { count });
