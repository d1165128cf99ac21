/** Runs the page on which a player looks for a better move than the one that lost their game. */

import "./site.js";
import { html, render } from "lit-html";
import { Play } from "../freecell/play.js";
import { gettext, interpolate } from "../i18n.js";
import { request } from "../net/http.js";
import { api, pages } from "../net/urls.js";
import { Table } from "../table/table.js";
import { find, write } from "./dom.js";
import { explainRefusal, withRetries } from "./help/solver.js";
import { spellMove } from "./help/wording.js";

/**
 * @typedef {object} Puzzle
 * @property {string} game
 * @property {number} deal
 * @property {number} moves_before
 * @property {import("../freecell/rules.js").Rules} rules
 * @property {import("../freecell/board.js").Board} board
 * @property {string} losing_move
 */
/** @typedef {{solved: number, waiting: number}} Counts */
/** @typedef {"solved" | "right_at_last" | "loses" | "changes_nothing" | "unknown"} Judgement */
/** @typedef {{label: string, act: () => void}} Step */

// Looking through a game can take the solver some seconds.
const TIMEOUT_MS = 30_000;

const table = new Table(find("[data-table]"), { onAction: answer, keyboard: "page" });
/** @type {Puzzle | null} */
let puzzle = null;
/** @type {Play | null} */
let start = null;
/** @type {Counts | null} */
let counts = null;

/**
 * @template T
 * @param {string} path
 * @param {Record<string, string>} [fields]
 * @returns {Promise<T>}
 */
const post = (path, fields) =>
  withRetries(() => request("POST", path, new URLSearchParams(fields), TIMEOUT_MS));

/**
 * Do something that needs the server. If that fails, say why and offer to do it again.
 * @param {string} meanwhile
 * @param {() => Promise<void>} work
 */
async function asking(meanwhile, work) {
  show(meanwhile, []);
  try {
    await work();
  } catch (error) {
    show(explainRefusal(error), [
      { label: gettext("Try again"), act: () => asking(meanwhile, work) },
    ]);
  }
}

/** @param {Puzzle | null} [skipped] */
function next(skipped) {
  puzzle = null;
  table.conceal();
  asking(gettext("Looking through your games…"), async () => {
    if (skipped) await post(api.puzzle(skipped.game, "skip"));
    /** @type {Counts & {puzzle: Puzzle | null, is_looking: boolean}} */
    let offer;
    do offer = await post(api.nextPuzzle);
    while (offer.is_looking);
    [puzzle, counts] = [offer.puzzle, offer];
    if (!puzzle) return showEmpty(offer.solved);
    start = new Play(puzzle.rules, puzzle.board);
    pose(gettext("Find a move that keeps the win."));
  });
}

/** @param {string} text */
function pose(text) {
  if (start) table.show(start);
  show(text, [
    { label: gettext("Show the answer"), act: reveal },
    { label: gettext("Skip"), act: () => next(puzzle) },
  ]);
}

/** @param {string} move */
function answer(move) {
  if (!puzzle || !start) return;
  const [{ game, losing_move }, before] = [puzzle, start];
  const after = before.apply(move);
  table.show(after, { locked: true });
  asking(gettext("Thinking…"), async () => {
    /** @type {Counts & {judgement: Judgement}} */
    const judged = await post(api.puzzle(game, "answer"), { move });
    const values = { move: spellMove(before, move), played: spellMove(before, losing_move) };
    const text = interpolate(wordJudgement(judged.judgement), values);
    counts = judged;
    if (!["solved", "right_at_last"].includes(judged.judgement)) return pose(text);
    show(text, [{ label: gettext("Next puzzle"), act: () => next() }], true);
    find("[data-puzzle-bar] .primary").focus();
  });
}

function reveal() {
  asking(gettext("Thinking…"), async () => {
    /** @type {{move: string}} */
    const { move } = await post(api.puzzle(puzzle?.game ?? "", "reveal"));
    if (!start) return;
    table.point(move, "advice");
    const text = interpolate(gettext("%(move)s keeps the game winnable."), {
      move: spellMove(start, move),
    });
    show(text, [{ label: gettext("Next puzzle"), act: () => next() }], true);
  });
}

/** @param {Judgement} judgement */
const wordJudgement = (judgement) =>
  ({
    solved: gettext("Solved! In the game you played %(played)s."),
    right_at_last: gettext("That keeps the win. This puzzle comes back until you find it at once."),
    loses: gettext("No: %(move)s loses. Try another."),
    changes_nothing: gettext("That changes nothing. Try another."),
    unknown: gettext("The solver cannot tell whether that wins. Try another."),
  })[judgement];

/** @param {number} solved */
function showEmpty(solved) {
  const title = find("#puzzles-title");
  write(title, solved ? gettext("All solved") : gettext("No puzzles yet"));
  find("[data-no-puzzle]").hidden = false;
  show("", []);
  title.focus();
}

/**
 * @param {string} text
 * @param {Step[]} steps
 * @param {boolean} [isDone] Whether the puzzle is over, so that the step is the main thing to do.
 */
function show(text, steps, isDone = false) {
  const buttons = steps.map(
    ({ label, act }) => html`
      <button type="button" class="button ${isDone ? "primary" : ""}" @click=${act}>${label}</button>`,
  );
  const tally =
    counts?.solved || counts?.waiting
      ? interpolate(gettext("%(solved)s solved, %(waiting)s waiting"), counts)
      : "";
  render(
    html`
      <p role="status">${text}</p>
      <small>${puzzle && linkToGame(puzzle)} ${tally}</small>
      <div class="buttons">${buttons}</div>`,
    find("[data-puzzle-bar]"),
  );
}

/** @param {Puzzle} from */
function linkToGame({ game, deal, moves_before }) {
  const text = interpolate(gettext("#%(deal)s, move %(move)s"), { deal, move: moves_before + 1 });
  return html`<a href="${pages.replay(game)}?line=final&move=${moves_before}">${text}</a> ·`;
}

next();
