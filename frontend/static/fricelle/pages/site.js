/** What every page needs: dialogs, settings, and forms that outlive a change of CSRF token. */

import { csrfToken } from "../net/http.js";
import { getSetting } from "../settings.js";
import { bindSettings } from "../table/settings-form.js";
import { openDialog } from "./dialogs.js";
import { find } from "./dom.js";

bindSettings(find("[data-settings]"));
find("#menu [data-opens=keys]").hidden = !document.getElementById("keys");

addEventListener("keydown", (event) => {
  if (event.key !== "?" || event.defaultPrevented || !getSetting("shortcuts")) return;
  const isTyping = event.target instanceof Element && event.target.matches("input[type=text]");
  if (!isTyping) openDialog("keys");
});

document.addEventListener("submit", ({ target }) => {
  const field = /** @type {HTMLFormElement} */ (target).elements.namedItem("csrfmiddlewaretoken");
  if (field instanceof HTMLInputElement) field.value = csrfToken() || field.value;
});
