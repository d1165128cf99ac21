/**
 * Players study a deal before their first move, when the server knows nothing of it. The tab
 * remembers it, so that a reload or a look at another page does not deal a new one.
 */

import { ifStorageWorks } from "../../net/logbook.js";

/** @import { Deal, Opening } from "./solo.js" */

const KEY = "fricelle:unplayed";

/** @param {Deal | null} deal */
export function rememberUnplayed(deal) {
  ifStorageWorks(() => sessionStorage.setItem(KEY, JSON.stringify(deal)));
}

/**
 * @param {Opening} served
 * @returns {Opening}
 */
export function preferUnplayed(served) {
  const fresh = ifStorageWorks(() => JSON.parse(sessionStorage.getItem(KEY) ?? "null"));
  const isPractice = "snapshot" in served && served.snapshot.race.day;
  return fresh && location.pathname === "/" && !isPractice ? { fresh } : served;
}
