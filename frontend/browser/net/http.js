/** Sends JSON requests to the server, and turns their failures into messages for the player. */

import { gettext } from "../i18n.js";
import { noteReach } from "./reach.js";

const TIMEOUT_MS = 6000;
// The statuses of a missing CSRF cookie, and of a fault in the server.
const OWN_ERROR_PAGES = [403, 500];

/** Thrown when the server refuses a request or cannot be reached. Its message is for the player. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} body */
  constructor({ code, message }) {
    // The API's messages mention tokens and field names, as in "deal: A deal is…", which mean
    // nothing to a player.
    const reworded = {
      not_signed_in: gettext("You have been signed out. Sign in again, or reload the page."),
      invalid: message.replace(/^\w+: /, ""),
    }[code];
    super(reworded ?? message);
    this.code = code;
  }
}

/** Return the CSRF token. It is read each time, because becoming a guest replaces it. */
export const csrfToken = () => document.cookie.match(/\bfricelle_csrf=(\w+)/)?.[1] ?? "";

/**
 * Return a random key for a request that creates something, so that a retry creates no duplicate.
 */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * Send a request and return the JSON of its answer. Throws Refusal.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {URLSearchParams | object} [body]
 * @param {number} [timeoutMs]
 * @returns {Promise<T>}
 */
export async function request(method, path, body, timeoutMs = TIMEOUT_MS) {
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method,
      headers: { Accept: "application/json", "X-CSRFToken": csrfToken() },
      body: body instanceof URLSearchParams ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMs),
    });
    answer = await response.json();
  } catch {
    // Any other answer that is no JSON comes from a proxy or a hotspot.
    const isOurs = OWN_ERROR_PAGES.includes(response?.status ?? 0);
    noteReach(isOurs);
    if (isOurs)
      throw new Refusal({
        code: "failed",
        message: gettext("That did not work. Reload the page, and try again."),
      });
    const message = gettext("The server cannot be reached just now. Try again.");
    throw new Refusal({ code: "unreachable", message });
  }
  noteReach(true);
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/**
 * Run `work`, and show the message of any Refusal in `alert`.
 * @param {HTMLElement} alert
 * @param {() => Promise<unknown>} work
 */
export async function reportingTo(alert, work) {
  alert.textContent = "";
  try {
    await work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    alert.textContent = error.message;
    alert.scrollIntoView({ block: "nearest" });
  }
}
