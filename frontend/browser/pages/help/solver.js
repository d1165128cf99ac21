/** Sends questions to the solver, and retries while it is busy. */

import { gettext } from "../../i18n.js";
import { Refusal, request } from "../../net/http.js";
import { api } from "../../net/urls.js";

/** @typedef {import("../../net/messages.js").Hint["verdict"]} Verdict */

const RETRY_MS = 1000;
const MOST_RETRIES = 5;
// A request that fails this late timed out during a search. The server caches that search's answer,
// so a retry can get it.
const LONG_SEARCH_MS = 5000;

/**
 * Call `send`, and retry a few times if the solver is busy or slow. Throws Refusal.
 * @template T
 * @param {() => Promise<T>} send
 * @param {() => boolean} [isWanted]
 */
export async function withRetries(send, isWanted = () => true) {
  for (let retries = MOST_RETRIES; ; retries--) {
    const sentAt = performance.now();
    try {
      return await send();
    } catch (error) {
      const code = error instanceof Refusal ? error.code : "";
      const isSlow = code === "unreachable" && performance.now() - sentAt > LONG_SEARCH_MS;
      if (!retries || !(isSlow || code === "rate_limited" || code === "solver_busy")) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (!isWanted()) throw error;
    }
  }
}

export const needsServer = () =>
  gettext("Help needs the server, which cannot be reached just now.");

/**
 * Ask the solver about a position, with retries. Throws Refusal.
 * @template T
 * @param {"hint" | "outlook" | "way-back"} route
 * @param {import("./help.js").HelpSubject} subject
 * @param {() => boolean} isWanted
 * @returns {Promise<T>}
 */
export async function askAbout(route, { identify, play }, isWanted) {
  const id = await identify();
  if (!id) throw new Refusal({ code: "unreachable", message: needsServer() });
  const send = () => request("POST", api.game(id, route), { line: play.line });
  return /** @type {Promise<T>} */ (withRetries(send, isWanted));
}

/**
 * Return a Refusal's message for the player. Any other error is thrown again.
 * @param {unknown} error
 */
export function explainRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  return error.code === "solver_away"
    ? gettext("The solver is not running just now. Try again in a minute.")
    : error.message;
}
