/** Logs that the server may not have yet, kept where they outlive the tab. */

const LOG = "fricelle:log:";
const WIN = "fricelle:win:";
// A day longer than a game can be resumed.
const KEEP_MS = 8 * 24 * 60 * 60 * 1000;

/**
 * All that it takes to start a solo game on the server.
 * @typedef {{deal: number, variant: string, autoplay: boolean}} Setup
 */

/**
 * Where a log is to go. Format 1 has none of this, and is sent only when its game is opened.
 * @typedef {object} Destination
 * @property {string} [player] Empty for a visitor who is not yet a guest.
 * @property {string} [code] Its race, while that takes moves.
 * @property {Setup} [solo]
 * @property {number} [beganAt] Only until a solo game has a race. Its id is then its key.
 */

/** @typedef {Destination & {id: string, at: number, actions: string[]}} Log */

/**
 * @param {string} id
 * @returns {Log | undefined}
 */
export function readLog(id) {
  const stored = read(LOG + id);
  return Array.isArray(stored?.actions) ? { ...stored, id } : undefined;
}

/**
 * @param {string} id
 * @param {string[]} actions
 * @param {Destination} destination
 */
export const writeLog = (id, actions, destination) =>
  write(LOG + id, { ...destination, format: 2, actions });

/** @param {string} id */
export function dropLog(id) {
  ifStorageWorks(() => localStorage.removeItem(LOG + id));
}

/** The logs that can still be sent, newest first. */
export function unsentLogs() {
  return keysWith(LOG)
    .flatMap((key) => readLog(key.slice(LOG.length)) ?? [])
    .filter((log) => log.code || log.beganAt !== undefined)
    .sort((a, b) => b.at - a.at);
}

/**
 * Remember what the table's clock said at the winning move, which may reach the server later.
 * @param {string} gameId
 * @param {number} elapsedMs
 */
export const writeWin = (gameId, elapsedMs) => write(WIN + gameId, { elapsedMs });

/**
 * @param {string} gameId
 * @returns {number | undefined}
 */
export const readWin = (gameId) => read(WIN + gameId)?.elapsedMs;

/** @param {string} player Their solo games are kept, since those can be sent at any age. */
export function dropOldLogs(player) {
  for (const key of [...keysWith(LOG), ...keysWith(WIN)]) {
    const stored = read(key);
    const canBeSent = stored?.solo && ["", player].includes(stored.player);
    if (!canBeSent && Date.now() - (stored?.at ?? 0) > KEEP_MS) localStorage.removeItem(key);
  }
}

/** @param {string} prefix */
const keysWith = (prefix) =>
  ifStorageWorks(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];

/** @param {string} key */
const read = (key) => ifStorageWorks(() => JSON.parse(localStorage.getItem(key) ?? "null"));

/**
 * @param {string} key
 * @param {object} value
 */
function write(key, value) {
  ifStorageWorks(() => localStorage.setItem(key, JSON.stringify({ ...value, at: Date.now() })));
}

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
