/** Whose page this is. A visitor has no id until the server has made a guest of them. */

let playerId = document.body.dataset.player ?? "";

export const currentPlayer = () => playerId;

/** @param {string | null} id Whom the server has just taken this browser for. */
export function notePlayer(id) {
  playerId = id ?? playerId;
}
