/** Lets the player copy or share a link or a result. */

import { announce } from "../announce.js";
import { gettext } from "../i18n.js";
import { find } from "./dom.js";

const CONFIRMATION_MS = 2500;

/**
 * Bind the buttons that copy and share a text.
 * @param {Element} root Holds a read-only field, a button to copy it, and maybe one to share it.
 * @param {(text: string) => ShareData} toShare
 */
export function offerSharing(root, toShare) {
  /** @type {HTMLInputElement} */
  const field = find("[readonly]", root);
  const label = find("[data-copy] span", root);
  const usualLabel = label.textContent;
  let timer = 0;

  field.addEventListener("focus", () => field.select());
  find("[data-copy]", root).addEventListener("click", async () => {
    label.textContent = (await copy(field)) ? gettext("Copied") : gettext("Copy it by hand");
    announce(label.textContent);
    clearTimeout(timer);
    timer = setTimeout(() => label.replaceChildren(usualLabel ?? ""), CONFIRMATION_MS);
  });

  const share = root.querySelector("[data-share]");
  if (!(share instanceof HTMLElement)) return;
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    // The promise rejects if the player closes the share sheet, which is not an error.
    navigator.share(toShare(field.value)).catch(() => {});
  });
}

/**
 * Copy a field's text, and return whether that worked. If not, the text is left selected.
 * @param {HTMLInputElement} field
 */
async function copy(field) {
  const button = /** @type {HTMLElement} */ (document.activeElement);
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // execCommand comes first: plain HTTP has no other way, and it must run within the click.
  const isCopied =
    document.execCommand("copy") ||
    (await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ));
  if (isCopied) {
    field.setSelectionRange(0, 0);
    button.focus();
  }
  return isCopied;
}
