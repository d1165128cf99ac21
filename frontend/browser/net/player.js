/**
 * Tracks which player this page belongs to. A visitor has no id until the server makes them a
 * guest.
 */

import { request } from "./http.js";
import { ifStorageWorks } from "./logbook.js";
import { isStoredPage } from "./reach.js";

// This key holds the account that last used this browser, unless that account chose to sign out.
const ACCOUNT = "fricelle:account";
// This one holds the id of whoever used it last. It is no credential: it only says, on a page that
// the server has not made, whose games are being played.
const PLAYER = "fricelle:player";
// The request starts a clock, so a longer wait is better than a second try.
const START_TIMEOUT_MS = 15_000;

const { player: served, account } = document.body.dataset;
if (account !== undefined) ifStorageWorks(() => localStorage.setItem(ACCOUNT, served ?? ""));
else if (served) forgetAccount();
const remembered = served === "" && ifStorageWorks(() => localStorage.getItem(ACCOUNT));
let playerId = served || remembered || "";
if (isStoredPage) playerId = ifStorageWorks(() => localStorage.getItem(PLAYER)) ?? "";
else if (served !== undefined) notePlayer(playerId);

/** Whether this page was served to nobody known, in a browser whose account was signed out. */
export const wasSignedOut = Boolean(remembered);

export const currentPlayer = () => playerId;

export function forgetAccount() {
  ifStorageWorks(() => localStorage.removeItem(ACCOUNT));
}

/**
 * Start a game for `player`. The server refuses if someone else is now signed in. Throws Refusal.
 * @param {string} path
 * @param {Record<string, string>} fields
 * @param {string} [player]
 */
export async function startGame(path, fields, player = playerId) {
  const form = new URLSearchParams({ ...fields, player });
  /** @type {import("./messages.js").Snapshot} */
  const snapshot = await request("POST", path, form, START_TIMEOUT_MS);
  // The game may be one that another player left here, and the page does not become theirs.
  if (snapshot.you && (!playerId || player === playerId)) notePlayer(snapshot.you);
  return snapshot;
}

/** @param {string} id Whom the server has just taken this browser for. */
export function notePlayer(id) {
  playerId = id;
  ifStorageWorks(() => localStorage.setItem(PLAYER, id));
}
