import { gettext } from "../i18n.js";

const PATIENCE_MS = 6000;

/** The server's answer, or the lack of one, in words for the player. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} body */
  constructor({ code, message }) {
    // The API's talk of tokens and of its fields, as in "deal: A deal is…", is for programs.
    const reworded = {
      not_signed_in: gettext("You have been signed out. Sign in again, or reload the page."),
      invalid: message.replace(/^\w+: /, ""),
    }[code];
    super(reworded ?? message);
    this.code = code;
  }
}

/** Read anew each time, since becoming a guest replaces it. */
export const csrfToken = () => document.cookie.match(/\bfricelle_csrf=(\w+)/)?.[1] ?? "";

/** A name for something that a request creates, so that repeating the request makes no second. */
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * Throws Refusal.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {URLSearchParams | object} [body]
 * @param {number} [patienceMs]
 * @returns {Promise<T>}
 */
export async function request(method, path, body, patienceMs = PATIENCE_MS) {
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method,
      headers: { Accept: "application/json", "X-CSRFToken": csrfToken() },
      body: body instanceof URLSearchParams ? body : body && JSON.stringify(body),
      signal: AbortSignal.timeout(patienceMs),
    });
    answer = await response.json();
  } catch {
    const message = gettext("The server cannot be reached just now. Try again.");
    throw new Refusal({ code: "unreachable", message });
  }
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/**
 * Do `work`, and put any refusal in `alert`.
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
