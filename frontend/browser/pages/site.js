/** What every page needs: dialogs, settings, forms that are sent once, and moves that wait. */

import { csrfToken, newKey } from "../net/http.js";
import { isStoredPage } from "../net/reach.js";
import { getSetting, subscribe } from "../settings.js";
import { bindSettings } from "../table/settings-form.js";
import { openDialog } from "./dialogs.js";
import { find } from "./dom.js";
import { markNoticesRead } from "./inbox.js";
import { prepareForOffline } from "./offline.js";
import { rememberedSeries } from "./open-series.js";
import { followRace } from "./race-banner.js";
import { ignoreStraySecondPresses } from "./second-press.js";
import { followSeries } from "./series-banner.js";
import { watchSigningOut } from "./signed-out.js";
import { sendUnsentLogs } from "./unsent.js";

document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest" });
bindSettings(find("[data-settings]"));
find("#menu [data-opens=keys]").hidden = !document.getElementById("keys");
ignoreStraySecondPresses();
watchSigningOut();
// A phone's browser takes this colour for its own bar, which then continues the header.
function tintBrowser() {
  const colour = getComputedStyle(document.documentElement).getPropertyValue("--felt-deep");
  find("meta[name=theme-color]").setAttribute("content", colour.trim());
}
if (getSetting("felt") !== "green") tintBrowser();
subscribe("felt", tintBrowser);
// A table fills the screen, less the header and these.
const banners = find("[data-banners]");
new ResizeObserver(() => {
  const { style } = document.documentElement;
  const height = banners.offsetHeight ? `${banners.offsetHeight}px` : "";
  if (style.getPropertyValue("--banners-height") !== height) {
    style.setProperty("--banners-height", height);
  }
}).observe(banners);
// A page about a failure does not know its player.
if ("player" in document.body.dataset || isStoredPage) {
  sendUnsentLogs();
  prepareForOffline();
}
const unreadForm = document.querySelector("[data-mark-read]");
if (unreadForm instanceof HTMLFormElement) markNoticesRead(unreadForm);
// The room's own page keeps its player's seat, and the big screen is nobody's.
if (rememberedSeries() && document.querySelector("[data-series-banner]")) followSeries();
const raceBanner = document.querySelector("[data-race-banner]");
if (raceBanner) followRace(raceBanner);
// Only an app on an iPhone's home screen has this, and it does not share Safari's cookies.
if (Reflect.get(navigator, "standalone") && location.pathname === "/") {
  document.querySelector("[data-home-screen]")?.removeAttribute("hidden");
}

addEventListener("keydown", (event) => {
  if (event.key !== "?" || event.defaultPrevented || !getSetting("shortcuts")) return;
  const isTyping = event.target instanceof Element && event.target.matches("input[type=text]");
  if (!isTyping) openDialog("keys");
});

document.querySelector("[data-emblem-picker]")?.addEventListener("change", (event) => {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "colour") /** @type {HTMLElement} */ (event.currentTarget).dataset.colour = value;
});

// Scripts change the address as a game or a replay goes on, so the way back is read at the press.
function pointBackHere() {
  const here = location.pathname + location.search + location.hash;
  for (const control of document.querySelectorAll("[data-returns]")) {
    if (control instanceof HTMLInputElement) control.value = here;
    if (control instanceof HTMLAnchorElement) {
      control.search = String(new URLSearchParams({ next: here }));
    }
  }
}
for (const type of ["click", "auxclick", "contextmenu"]) {
  document.addEventListener(type, ({ target }) => {
    if (target instanceof Element && target.closest("a, button")) pointBackHere();
  });
}

// The server copes with a second press, but the browser would give up the answer to the first.
const RESUBMIT_AFTER_MS = 8000;
let sentAt = Number.NEGATIVE_INFINITY;
addEventListener("pagehide", () => {
  sentAt = Number.NEGATIVE_INFINITY;
  // After Back, a press means one more.
  for (const input of document.querySelectorAll("input")) {
    if (input.name === "press") input.value = newKey();
  }
});

document.addEventListener("submit", (event) => {
  const { elements } = /** @type {HTMLFormElement} */ (event.target);
  const token = elements.namedItem("csrfmiddlewaretoken");
  if (event.defaultPrevented || !(token instanceof HTMLInputElement)) return;
  if (event.timeStamp - sentAt < RESUBMIT_AFTER_MS) return event.preventDefault();
  sentAt = event.timeStamp;
  token.value = csrfToken() || token.value;
});
