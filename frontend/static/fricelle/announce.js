/** Speaks to screen readers, through the page's one polite live region. */

const KEPT_MS = 10_000;

// A live region must be in the page before it has anything to say.
const region = document.body.appendChild(document.createElement("div"));
region.className = "visually-hidden";
region.setAttribute("aria-live", "polite");
region.dataset.announcements = "";

/** @param {string} text */
export function announce(text) {
  // Everything behind a modal dialog is silent.
  const host = document.querySelector("dialog[open]") ?? document.body;
  if (region.parentNode !== host) {
    region.replaceChildren();
    host.append(region);
  }
  // A line of its own is read even if it repeats the last, and does not cut that one off.
  const line = document.createElement("p");
  line.textContent = text;
  region.append(line);
  setTimeout(() => line.remove(), KEPT_MS);
}
