/** Installs the service worker, and keeps a page open when leaving it would lead nowhere. */

import { isCutOff, isStoredPage, probe } from "../net/reach.js";
import { api } from "../net/urls.js";
import { openDialog } from "./dialogs.js";

/** Only HTTPS and localhost have service workers. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

export function prepareForOffline() {
  if (!isStoredPage) addEventListener("load", install);
  document.addEventListener("click", holdBackLink);
  document.addEventListener("submit", holdBackForm);
}

function install() {
  // It fails where the browser allows no storage. The page then does without, as on plain HTTP.
  workers?.register(api.serviceWorker(document.documentElement.lang)).catch(() => {});
}

/**
 * Without a service worker, a link would lead to the browser's error page, and Back to another.
 * @param {MouseEvent} event
 */
function holdBackLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!link || link.origin !== location.origin || opensElsewhere || workers?.controller) return;
  if (link.getAttribute("href")?.startsWith("#")) return;
  unlessCutOff(event, () => location.assign(link.href));
}

/** @param {SubmitEvent} event */
function holdBackForm(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.method === "dialog" || (form.method === "get" && workers?.controller)) return;
  unlessCutOff(event, () => form.requestSubmit(event.submitter));
}

/**
 * If the server seems to be away, ask it before going on, and say so if it is.
 * @param {Event} event
 * @param {() => void} goOn
 */
async function unlessCutOff(event, goOn) {
  if (event.defaultPrevented || !isCutOff()) return;
  event.preventDefault();
  if (await probe()) goOn();
  else openDialog("needs-server");
}
