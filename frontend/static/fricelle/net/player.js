/** Whose page this is. A visitor has no id until the server has made a guest of them. */

import { request } from "./http.js";
import { ifStorageWorks } from "./logbook.js";

// The account that last had this browser, unless it has signed out of its own accord.
const ACCOUNT = "fricelle:account";
// The answer starts a clock, so it is worth a longer wait than a second try.
const START_PATIENCE_MS = 15_000;

const { player: served, account } = document.body.dataset;
if (account !== undefined) ifStorageWorks(() => localStorage.setItem(ACCOUNT, served ?? ""));
else if (served) forgetAccount();
const remembered = served === "" && ifStorageWorks(() => localStorage.getItem(ACCOUNT));
let playerId = served || remembered || "";

/** Whether this page was served to a stranger, in a browser whose account has been signed out. */
export const wasSignedOut = Boolean(remembered);

export const currentPlayer = () => playerId;

export function forgetAccount() {
  ifStorageWorks(() => localStorage.removeItem(ACCOUNT));
}

/**
 * Start a game for `player`, and for nobody else who may have the browser by now. Throws Refusal.
 * @param {string} path
 * @param {Record<string, string>} fields
 * @param {string} [player]
 */
export async function startGame(path, fields, player = playerId) {
  const form = new URLSearchParams({ ...fields, player });
  /** @type {import("./messages.js").Snapshot} */
  const snapshot = await request("POST", path, form, START_PATIENCE_MS);
  playerId = snapshot.you ?? playerId;
  return snapshot;
}
