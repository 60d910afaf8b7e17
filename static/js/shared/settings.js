// The settings, in any form that has data-settings. Each is saved alone, and every tab follows it.

import { findAll, on } from "./dom.js";
import { recall, remember, whenChangedElsewhere } from "./storage.js";

/** @param {Record<string, string>} prefs */
function apply(prefs) {
  const { dataset } = document.documentElement;
  Object.assign(dataset, prefs);
  for (const input of /** @type {HTMLInputElement[]} */ (findAll("[data-settings] input"))) if (dataset[input.name] === input.value) input.checked = true;
}

on("change", "[data-settings] input", (input) => {
  const { name, value } = /** @type {HTMLInputElement} */ (input);
  const prefs = { ...recall("prefs", {}), [name]: value };
  remember("prefs", prefs);
  apply(prefs);
});
whenChangedElsewhere("prefs", () => apply(recall("prefs", {})));
apply({});
