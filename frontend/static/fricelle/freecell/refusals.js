/**
 * @typedef {"from_foundation" | "same_pile" | "empty_source" | "no_such_cell" | "cell_occupied"
 *   | "one_card_only" | "not_next_home" | "not_a_run" | "does_not_fit" | "run_too_long"
 *   | "nothing_to_undo"} Reason
 */

export class IllegalMove extends Error {
  /** @param {Reason} reason */
  constructor(reason) {
    super(reason);
    this.reason = reason;
  }
}

/** Thrown for a run of `cards` cards, when at most `limit` can move at once. */
export class RunTooLong extends IllegalMove {
  /**
   * @param {number} cards
   * @param {number} room
   */
  constructor(cards, room) {
    super("run_too_long");
    this.cards = cards;
    this.room = room;
  }
}
