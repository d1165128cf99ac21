/** Getting the link to a friend. */

import { announce } from "../../announce.js";
import { gettext } from "../../i18n.js";
import { find } from "../dom.js";

const CONFIRMATION_MS = 2500;

export function offerInvitation() {
  /** @type {HTMLInputElement} */
  const link = find("[data-link]");
  const label = find("[data-copy] span");
  const usualLabel = label.textContent;
  let timer = 0;

  link.addEventListener("focus", () => link.select());
  find("[data-copy]").addEventListener("click", async () => {
    label.textContent = (await copy(link)) ? gettext("Copied") : gettext("Copy it by hand");
    announce(label.textContent);
    clearTimeout(timer);
    timer = setTimeout(() => label.replaceChildren(usualLabel ?? ""), CONFIRMATION_MS);
  });

  const share = find("[data-share]");
  share.hidden = !navigator.share;
  share.addEventListener("click", () => {
    // Closing the share sheet rejects, and is no fault.
    navigator.share({ text: gettext("Race me at FreeCell"), url: link.value }).catch(() => {});
  });
}

/**
 * If all fails, the link is left selected.
 * @param {HTMLInputElement} field
 */
async function copy(field) {
  const button = /** @type {HTMLElement} */ (document.activeElement);
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // The old way first: over plain HTTP there is no other, and it must run within the click.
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
