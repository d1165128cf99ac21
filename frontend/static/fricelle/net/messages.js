/** The shapes that the server sends, as docs/api.md describes them. Types only. */

/** @import { Board } from "../freecell/board.js" */

/** @typedef {{id: string, name: string, is_account: boolean, is_bot: boolean}} Player */
/** @typedef {{player: string, reaction: string}} Reaction */

/**
 * @typedef {object} Tally
 * @property {number} rank
 * @property {Player} player
 * @property {number} points
 * @property {number} wins
 * @property {(number | null)[]} rounds
 */

/**
 * @typedef {object} Series
 * @property {string} code
 * @property {number} round
 * @property {boolean} is_over
 * @property {number | null} break_ms
 * @property {Player[]} waiting
 * @property {Tally[]} standings
 */

/**
 * @typedef {object} Seat
 * @property {Player} player
 * @property {string} game
 * @property {"waiting" | "playing" | "won" | "resigned" | "timed_out"} status
 * @property {number} home
 * @property {number} moves
 * @property {number | null} time_ms
 * @property {number | null} place
 * @property {number} cells
 * @property {number} delay_ms
 * @property {boolean} assisted
 * @property {boolean} flagged
 * @property {{columns: number[], cells: number}} silhouette
 * @property {string} [pace]
 * @property {boolean} [here]
 * @property {Board} [board]
 */

/**
 * @typedef {object} Race
 * @property {string} code
 * @property {"friends" | "solo" | "daily" | "ghost"} kind
 * @property {"lobby" | "countdown" | "racing" | "finished"} status
 * @property {string} variant
 * @property {boolean} autoplay
 * @property {number} countdown_s
 * @property {number} time_limit_s
 * @property {boolean} open_boards
 * @property {boolean} rated
 * @property {number | null} rounds
 * @property {number | null} first_to
 * @property {boolean} locked
 * @property {boolean} barred
 * @property {boolean} handicapped
 * @property {boolean} cut_short
 * @property {boolean} interrupted
 * @property {boolean} timed
 * @property {string | null} day
 * @property {number | null} deal
 * @property {string | null} difficulty
 * @property {string | null} deal_difficulty
 * @property {number | null} par
 * @property {boolean} deal_typed
 * @property {boolean} unwinnable
 * @property {string} host
 * @property {string | null} next
 * @property {number | null} starts_in_ms
 * @property {number | null} elapsed_ms
 * @property {number | null} time_up_ms
 * @property {Series | null} series
 * @property {Seat[]} seats
 */

/**
 * @typedef {object} Snapshot
 * @property {Race} race
 * @property {string | null} you
 * @property {Board | null} layout
 * @property {{type: string, move?: string}[]} history
 */

/**
 * @typedef {Snapshot & {type: "snapshot"}
 *   | {type: "progress", seats: Seat[]}
 *   | {type: "reactions", reactions: Reaction[]}
 *   | {type: "ack", seq: number}
 *   | {type: "reject", code: string, message: string, refused: number}
 *   | {type: "error", code: string, message: string}
 *   | {type: "pong"}} Message
 */

export {};
