/** Keeps trying to send the games that wait in this browser, and says how many there are. */

import { gettext, interpolate, ngettext } from "../i18n.js";
import { dropLog, dropOldLogs, unsentLogs } from "../net/logbook.js";
import { refusedLogs, sendWaiting, signedOutPlayers, triedLogs } from "../net/outbox.js";
import { currentPlayer, wasSignedOut } from "../net/player.js";
import { isCutOff, isStoredPage, probe } from "../net/reach.js";
import { find, write } from "./dom.js";

/** @import { Log } from "../net/logbook.js" */

const POLL_MS = 1000;
const RETRY_MS = 3000;

// The solo table's page has a place for the count, where it takes no height from the cards.
const besideTable = document.querySelector("[data-waiting-games]");
let nextTry = 0;

export function sendUnsentLogs() {
  dropOldLogs();
  setInterval(check, POLL_MS);
  if (isStoredPage) show();
  // The button discards games that cannot arrive, such as those of a guest who was left behind.
  find("[data-unsent] button").addEventListener("click", () => {
    for (const { id } of unsentLogs().filter(isStuck)) dropLog(id);
    show();
  });
  // The player may have signed in in another window.
  addEventListener("focus", () => {
    if (signedOutPlayers.size) nextTry = 0;
    signedOutPlayers.clear();
  });
}

async function check() {
  show();
  if (performance.now() < nextTry) return;
  nextTry = Number.POSITIVE_INFINITY;
  const hadLogs = unsentLogs().length > 0;
  try {
    await sendWaiting(document.body.dataset.game);
    if (besideTable && !hadLogs && isCutOff()) await probe();
  } finally {
    nextTry = performance.now() + (waitingLogs().length || isCutOff() ? RETRY_MS : 0);
  }
}

/** @param {Log} log */
const isStuck = ({ id, player }) => refusedLogs.has(id) || signedOutPlayers.has(player);

/** Return the logs to tell of. One is left out until a try has failed or is taking long. */
function waitingLogs() {
  const { game, waitingResult } = document.body.dataset;
  return unsentLogs().filter(({ id }) =>
    id === game ? besideTable && (waitingResult || isCutOff()) : triedLogs.has(id) || isCutOff(),
  );
}

function show() {
  const logs = waitingLogs();
  showBanner(besideTable ? logs.filter(isStuck) : logs);
  if (!besideTable) return;
  const count = logs.filter(({ player }) => !player || player === currentPlayer()).length;
  const text = ngettext("%(count)s game waits", "%(count)s games wait", count);
  besideTable.toggleAttribute("hidden", !count && !isCutOff());
  write(find("b", besideTable), isCutOff() ? gettext("Offline") : gettext("Sending…"));
  write(find("small", besideTable), count ? interpolate(text, { count }) : gettext("Play on"));
}

/** @param {Log[]} logs */
function showBanner(logs) {
  const banner = find("[data-unsent]");
  const needsPlayer = logs.some(({ player }) => signedOutPlayers.has(player));
  const isAnothers = needsPlayer && Boolean(document.body.dataset.player);
  banner.toggleAttribute("hidden", !logs.length);
  write(find("span", banner), logs.length ? describe(logs, isAnothers) : "");
  banner.querySelector("a")?.toggleAttribute("hidden", !needsPlayer || isAnothers || wasSignedOut);
  find("button", banner).toggleAttribute("hidden", !logs.some(isStuck) || wasSignedOut);
}

/**
 * @param {Log[]} logs
 * @param {boolean} isAnothers
 */
function describe(logs, isAnothers) {
  if (isAnothers) return gettext("Another player’s moves wait in this browser until they sign in.");
  if (logs.every(({ id }) => refusedLogs.has(id))) {
    return gettext("A game that was kept in this browser is damaged, and cannot be sent.");
  }
  const count = logs.length;
  const text = ngettext(
    "%(count)s game has moves waiting to be sent.",
    "%(count)s games have moves waiting to be sent.",
    count,
  );
  return interpolate(text, { count });
}
