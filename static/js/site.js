// What every page does: dialogs, settings, copying, and parts that stay fresh.

import { copy } from "./copy.js";
import { findAll, get, on, openDialog } from "./dom.js";
import { morph } from "./morph.js";
import { remember } from "./saved.js";

const REFRESH_MS = 2000;

on("click", "[data-open]", (button) => openDialog(button.dataset.open ?? ""));
on("click", "[data-copy]", (button) => copy(button.dataset.copy ?? ""));
// Closing the share sheet counts as a failure, and needs no word.
on("click", "[data-share]", ({ dataset: { share = "" } }) => navigator.share(/^\S+$/.test(share) ? { url: share } : { text: share }).catch(() => {}));
document.documentElement.toggleAttribute("data-can-share", "share" in navigator);
on("focusin", "input[readonly]", (field) => /** @type {HTMLInputElement} */ (field).select());

on("click", "dialog", (dialog, event) => {
  const box = dialog.getBoundingClientRect();
  const { clientX: x, clientY: y } = /** @type {MouseEvent} */ (event);
  const outside = x < box.left || x > box.right || y < box.top || y > box.bottom;
  if (event.target === dialog && outside) /** @type {HTMLDialogElement} */ (dialog).close();
});

const prefs = /** @type {HTMLFormElement} */ (get("#prefs"));
for (const input of prefs.querySelectorAll("input")) {
  if (document.documentElement.dataset[input.name] === input.value) input.checked = true;
}
prefs.addEventListener("change", () => {
  const chosen = Object.fromEntries(new FormData(prefs));
  Object.assign(document.documentElement.dataset, chosen);
  remember("prefs", chosen);
});

/**
 * Fetches a part again and again while the page is in view.
 * @param {HTMLElement} part
 */
async function keepFresh(part) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (document.hidden) continue;
    try {
      const response = await fetch(part.dataset.live ?? "", { signal: AbortSignal.timeout(10_000) });
      if (response.ok) morph(part, await response.text());
    } catch {
      // What is shown stays until the server answers again.
    }
  }
}

findAll("[data-live]").forEach(keepFresh);
