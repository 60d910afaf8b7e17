// The settings dialog. Each setting is saved alone, and every tab follows it.

import { get } from "./dom.js";
import { recall, remember, whenChangedElsewhere } from "./storage.js";

const form = get("#prefs");

/** @param {Record<string, string>} prefs */
function apply(prefs) {
  const { dataset } = document.documentElement;
  Object.assign(dataset, prefs);
  for (const input of form.querySelectorAll("input")) if (dataset[input.name] === input.value) input.checked = true;
}

form.addEventListener("change", (event) => {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  const prefs = { ...recall("prefs", {}), [name]: value };
  remember("prefs", prefs);
  apply(prefs);
});
whenChangedElsewhere("prefs", () => apply(recall("prefs", {})));
apply({});
