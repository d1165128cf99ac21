/** Joins the board to the rules. The page owns the game: it hears actions, and shows the result. */

import { Board } from "../board/board.js";
import { deal } from "../freecell/deals.js";
import { CELLS } from "../freecell/notation.js";
import { IllegalMove } from "../freecell/refusals.js";
import { legalMoves } from "../freecell/rules.js";
import { finishingMoves, isRun, moveForTap, moveTo, targetsOf } from "./choices.js";
import { Controls } from "./controls.js";
import { explain, Notices } from "./notices.js";
import { isSameDeal, looksAlike, pilesOf, stepsBetween } from "./steps.js";

/** @import { Selection } from "../board/piles.js" */
/** @import { Play } from "../freecell/play.js" */
/** @import { Tool } from "./controls.js" */

export class Table {
  #board;
  #notices;
  #controls;
  #onAction;
  /** @type {Play | null} */
  #play = null;
  /** @type {Play | null | undefined} Null while concealed; undefined before anything is drawn. */
  #drawn;
  #locked = true;
  #acting = false;
  /** @type {string[]} The line so far, followed by the moves that Redo would bring back. */
  #line = [];

  /**
   * @param {HTMLElement} root
   * @param {object} options
   * @param {(action: string) => void} options.onAction Hears only legal actions, and must call
   *   `show` before it returns.
   * @param {HTMLElement | null} [options.controls]
   */
  constructor(root, { onAction, controls }) {
    this.#onAction = onAction;
    this.#notices = new Notices(root, () => this.#use("undo"));
    this.#controls = controls && new Controls(controls, (tool) => this.#use(tool));
    this.#board = new Board(root, {
      onLift: (selection) => this.#lift(selection),
      onDrop: (selection, pile) => this.#try(selection, (play) => moveTo(play, selection, pile)),
      onTap: (selection) => this.#try(selection, (play) => moveForTap(play, selection)),
    });
  }

  /**
   * Animate from whatever was shown. Showing the same position again disturbs nothing.
   * @param {Play} play
   */
  show(play, { locked = false } = {}) {
    this.#play = play;
    this.#locked = locked || play.isWon;
    if (!this.#acting) this.#draw();
  }

  /** Show cards face down, with nothing in the page to tell them apart. */
  conceal() {
    this.#play = null;
    this.#locked = true;
    if (!this.#acting) this.#draw();
  }

  #draw() {
    const [before, play] = [this.#drawn, this.#play];
    this.#drawn = play;
    this.#board.lock(this.#locked);
    if (this.#locked) this.#notices.clearRefusal();
    if (play) this.#drawPlay(before, play);
    // Any deal has the right shape.
    else if (before !== null) this.#board.deal(pilesOf(deal(1)), { faceDown: true });

    const stuck = play && !this.#locked && legalMoves(play.rules, play.board).next().done;
    this.#notices.showStuck({ stuck: Boolean(stuck), canUndo: Boolean(play?.previous) });
    this.#controls?.show(play, (tool) => Boolean(this.#actionOf(tool)));
  }

  /**
   * @param {Play | null | undefined} before
   * @param {Play} play
   */
  #drawPlay(before, play) {
    const { line } = play;
    const isNewDeal = !before || !isSameDeal(before, play);
    if (isNewDeal || line.some((move, index) => move !== this.#line[index])) this.#line = line;
    this.#board.closeCells(CELLS.slice(play.rules.cells));

    if (isNewDeal) this.#board.deal(pilesOf(play.board));
    else if (looksAlike(before, play)) return;
    else this.#board.move(stepsBetween(before, play), { celebrate: play.isWon });
    this.#notices.clearRefusal();
  }

  /** @param {Tool} tool */
  #actionOf(tool) {
    if (!this.#play || this.#locked) return null;
    if (tool === "redo") return this.#line.at(this.#play.moves);
    return this.#play.previous && tool;
  }

  /** @param {Tool} tool */
  #use(tool) {
    const action = this.#actionOf(tool);
    if (action) this.#act(action);
  }

  /** @param {Selection} selection */
  #lift(selection) {
    if (this.#play && isRun(this.#play, selection)) return targetsOf(this.#play, selection);
    this.#try(selection, () => new IllegalMove("not_a_run"));
    return null;
  }

  /**
   * @param {Selection} selection
   * @param {(play: Play) => string | IllegalMove | null} choose
   */
  #try(selection, choose) {
    if (!this.#play) return;
    const outcome = choose(this.#play);
    if (typeof outcome === "string") return this.#act(outcome);
    const text = explain(outcome, this.#play.rules.variant);
    this.#board.shake(selection);
    this.#notices.showRefusal(text, this.#board.footOf(selection.pile));
  }

  /**
   * The finish is sent all at once and drawn afterwards, so the clock does not wait for it.
   * @param {string} action
   */
  #act(action) {
    this.#acting = true;
    try {
      const moved = this.#send(action);
      if (moved) finishingMoves(moved).every((move) => this.#send(move));
    } finally {
      this.#acting = false;
      this.#draw();
    }
  }

  /**
   * The game after `action`, if the page took it as a move and play goes on.
   * @param {string} action
   */
  #send(action) {
    const moves = this.#play?.moves ?? 0;
    this.#onAction(action);
    return !this.#locked && this.#play?.moves === moves + 1 ? this.#play : null;
  }
}
