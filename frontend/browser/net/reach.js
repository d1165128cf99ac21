/** Tracks whether the server could be reached when that was last tried. */

import { api } from "./urls.js";

const PROBE_TIMEOUT_MS = 3000;

/** Whether this page came from the service worker, and so knows nothing from the server. */
export const isStoredPage = "offline" in document.body.dataset;

let hasFailed = isStoredPage;
/** A server on the same machine answers even while the browser says that it is offline. */
let needsNetwork = true;

export const isCutOff = () => hasFailed || (needsNetwork && !navigator.onLine);

/** @param {boolean} wasReached */
export function noteReach(wasReached) {
  hasFailed = !wasReached;
}

/**
 * Return whether it is the server that has answered a probe, if only from a private site's door.
 * Any other answer comes from a proxy or a hotspot.
 * @param {Response | null} response
 */
export const isFromServer = (response) => [204, 401].includes(response?.status ?? 0);

/** Ask the server whether it is there. */
export async function probe() {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const response = await fetch(api.alive, { signal }).catch(() => null);
  noteReach(isFromServer(response));
  if (!hasFailed && !navigator.onLine) needsNetwork = false;
  return !hasFailed;
}
