/**
 * Saves each game's log of actions in local storage until the server has it, so that the log
 * outlives the tab.
 */

const LOG = "fricelle:log:";
const WIN = "fricelle:win:";
const CLOCK = "fricelle:clock:";
const TABLE = "fricelle:table:";
// All but solo games' logs are kept for a day longer than a game can be resumed.
const MAX_AGE_MS = 8 * 24 * 60 * 60 * 1000;

/**
 * All that it takes to start a solo game on the server.
 * @typedef {{deal: number, variant: string, autoplay: boolean}} Setup
 */

/**
 * Says where a log is to be sent. Format 1 has none of this, and is sent only when its game is
 * opened.
 * @typedef {object} Destination
 * @property {string} [player] Empty for a visitor who is not yet a guest.
 * @property {string} [code] The race's code, for as long as that race takes moves.
 * @property {Setup} [solo]
 * @property {number} [beganAt] When the game began. It is set only until a solo game has a race,
 *   and the log's id is then the request key.
 */

/** @typedef {Destination & {id: string, at: number, actions: string[]}} Log */

/**
 * The clock of a solo game that has been paused, which the server no longer keeps.
 * @typedef {object} OwnClock
 * @property {number} elapsedMs What it showed when it was last stopped or started.
 * @property {number | null} runsSince When it was started, by the device's clock. Null in a pause.
 */

/**
 * An open solo game that the server has, as its table last showed it.
 * @typedef {object} TableCopy
 * @property {import("./messages.js").Snapshot} snapshot It has no history.
 * @property {string[]} actions
 * @property {boolean} isOver The game is won, but the server is yet to hear of that.
 */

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

/** Return the logs that can still be sent, newest first. */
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

/**
 * @param {string} id
 * @returns {OwnClock | undefined}
 */
export const readClock = (id) => read(CLOCK + id) ?? undefined;

/**
 * @param {string} id
 * @param {OwnClock | undefined} clock
 */
export const writeClock = (id, clock) => clock && write(CLOCK + id, clock);

/**
 * @param {string} gameId
 * @param {TableCopy | null} copy Null deletes it.
 */
export function writeTableCopy(gameId, copy) {
  if (copy) write(TABLE + gameId, copy);
  else ifStorageWorks(() => localStorage.removeItem(TABLE + gameId));
}

/** @returns {(TableCopy & {id: string, at: number})[]} The newest first. */
export const tableCopies = () =>
  keysWith(TABLE)
    .map((key) => ({ ...read(key), id: key.slice(TABLE.length) }))
    .filter(({ snapshot }) => snapshot)
    .sort((a, b) => b.at - a.at);

/**
 * Delete what is too old to be of use. A solo game's log never is, whoever it waits for, and
 * neither is a game that has been paused.
 */
export function dropOldLogs() {
  for (const prefix of [LOG, WIN, CLOCK, TABLE]) {
    for (const key of keysWith(prefix)) {
      const [stored, id] = [read(key), key.slice(prefix.length)];
      if (stored?.solo || Date.now() - (stored?.at ?? 0) <= MAX_AGE_MS) continue;
      if (!(readClock(id) && (read(TABLE + id) || readLog(id)))) localStorage.removeItem(key);
    }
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
 * @returns Whether it was stored.
 */
const write = (key, value) =>
  ifStorageWorks(() => {
    localStorage.setItem(key, JSON.stringify({ ...value, at: Date.now() }));
    return true;
  });

/**
 * Return the result of `use`, or undefined if it throws. Storage may be full or forbidden, and play
 * must go on without it.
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
