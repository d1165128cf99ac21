import { cardsHome } from "./board.js";
import { DECK } from "./cards.js";
import { IllegalMove } from "./refusals.js";
import { stepsOf } from "./rules.js";

/** One attempt at a deal, as an immutable value: the board, and the way back. */
export class Play {
  /** The length of the line: a run counts one, autoplay nothing. */
  moves = 0;

  /**
   * @param {import("./rules.js").Rules} rules
   * @param {import("./board.js").Board} board
   * @param {string | null} lastMove
   * @param {Play | null} previous
   */
  constructor(rules, board, lastMove = null, previous = null) {
    this.rules = rules;
    this.board = board;
    this.lastMove = lastMove;
    this.previous = previous;
    if (previous) this.moves = previous.moves + 1;
    Object.freeze(this);
  }

  get home() {
    return cardsHome(this.board);
  }

  get isWon() {
    return this.home === DECK.length;
  }

  /** The moves that stand after undos and restarts. */
  get line() {
    const line = [];
    for (let play = /** @type {Play | null} */ (this); play?.lastMove; play = play.previous) {
      line.push(play.lastMove);
    }
    return line.reverse();
  }

  /**
   * Throws IllegalMove. Resigning leaves the cards where they are.
   * @param {string} action A move, "undo", "restart" or "resign".
   * @returns {Play}
   */
  apply(action) {
    if (action === "resign") return this;
    if (action === "restart") {
      let play = /** @type {Play} */ (this);
      while (play.previous) play = play.previous;
      return play;
    }
    if (action === "undo") {
      if (!this.previous) throw new IllegalMove("nothing_to_undo");
      return this.previous;
    }
    const steps = stepsOf(this.rules, this.board, action);
    return new Play(this.rules, steps[steps.length - 1], action, this);
  }
}
