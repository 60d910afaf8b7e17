// Keeps a form's choice of lengths in step with its game.

import { find, on } from "./dom.js";

/** @param {HTMLFormElement} form */
export function showLengths(form) {
  const field = find("[data-lengths]", form);
  /** @type {[string, string][]} */
  const lengths = JSON.parse(field?.dataset.lengths ?? "{}")[String(new FormData(form).get("variant"))] ?? [];
  const options = field?.querySelector("select")?.options ?? [];
  lengths.forEach(([value, text], i) => Object.assign(options[i], { value, text }));
}

on("change", "form", (form) => showLengths(/** @type {HTMLFormElement} */ (form)));
// Back puts a form's choices back, and tells nobody.
addEventListener("pageshow", () => setTimeout(() => Array.from(document.forms).forEach(showLengths)));
