/** What every page needs: dialogs, and forms that outlive a change of CSRF token. */

import { csrfToken } from "../net/http.js";

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  const opener = target.closest("[data-opens]");
  if (target.closest("[data-closes]") || opener) target.closest("dialog")?.close();
  const dialog = document.getElementById(opener?.getAttribute("data-opens") ?? "");
  if (dialog instanceof HTMLDialogElement) dialog.showModal();
});

// A press on a dialog's backdrop lands on the dialog itself, as one on its padding does.
document.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  if (!(target instanceof HTMLDialogElement)) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) {
    target.addEventListener("click", () => target.close(), { once: true });
  }
});

document.addEventListener("submit", ({ target }) => {
  const field = /** @type {HTMLFormElement} */ (target).elements.namedItem("csrfmiddlewaretoken");
  if (field instanceof HTMLInputElement) field.value = csrfToken() || field.value;
});
