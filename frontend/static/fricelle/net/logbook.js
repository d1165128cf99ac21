/** Logs that the server may not have yet, kept where they outlive the tab. */

const PREFIX = "fricelle:log:";
// A day longer than a game can be resumed.
const KEEP_MS = 8 * 24 * 60 * 60 * 1000;

/** @typedef {{format: 1, at: number, actions: string[]}} Page */

/**
 * @param {string} gameId
 * @returns {string[]}
 */
export const readLog = (gameId) => read(PREFIX + gameId)?.actions ?? [];

/**
 * @param {string} gameId
 * @param {string[]} actions
 */
export function writeLog(gameId, actions) {
  const page = { format: 1, at: Date.now(), actions };
  ifStorageWorks(() => localStorage.setItem(PREFIX + gameId, JSON.stringify(page)));
}

/** @param {string} gameId */
export function dropLog(gameId) {
  ifStorageWorks(() => localStorage.removeItem(PREFIX + gameId));
}

export function dropOldLogs() {
  ifStorageWorks(() => {
    for (const key of Object.keys(localStorage).filter((name) => name.startsWith(PREFIX))) {
      if (Date.now() - (read(key)?.at ?? 0) > KEEP_MS) localStorage.removeItem(key);
    }
  });
}

/**
 * @param {string} key
 * @returns {Page | undefined}
 */
const read = (key) => ifStorageWorks(() => JSON.parse(localStorage.getItem(key) ?? "null"));

/**
 * Storage may be full or forbidden. Play goes on without it.
 * @template T
 * @param {() => T} use
 */
export function ifStorageWorks(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
