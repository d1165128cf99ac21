/** What every page needs: dialogs, settings, and forms sent once, with the current CSRF token. */

import { csrfToken } from "../net/http.js";
import { getSetting } from "../settings.js";
import { bindSettings } from "../table/settings-form.js";
import { openDialog } from "./dialogs.js";
import { find } from "./dom.js";

document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest" });
bindSettings(find("[data-settings]"));
find("#menu [data-opens=keys]").hidden = !document.getElementById("keys");

addEventListener("keydown", (event) => {
  if (event.key !== "?" || event.defaultPrevented || !getSetting("shortcuts")) return;
  const isTyping = event.target instanceof Element && event.target.matches("input[type=text]");
  if (!isTyping) openDialog("keys");
});

// A stranger's double click on Join would make two guests, and leave one of them in the race.
const PATIENCE_MS = 8000;
let sentAt = Number.NEGATIVE_INFINITY;
addEventListener("pagehide", () => {
  sentAt = Number.NEGATIVE_INFINITY;
});

document.addEventListener("submit", (event) => {
  const { elements } = /** @type {HTMLFormElement} */ (event.target);
  const token = elements.namedItem("csrfmiddlewaretoken");
  if (!(token instanceof HTMLInputElement)) return;
  if (event.timeStamp - sentAt < PATIENCE_MS) return event.preventDefault();
  sentAt = event.timeStamp;
  token.value = csrfToken() || token.value;
});
