// Cards, as the page's template draws and describes them.

import { get } from "./dom.js";

/** @param {string} code */
const model = (code) => get(`[data-card="${code}"]`, /** @type {HTMLTemplateElement} */ (get("#deck")).content);

/** @param {string} code */
export const newCard = (code) => document.importNode(model(code), true);

/**
 * What a card goes on, in the rules' own words: "a black Q", and "10♦".
 * @param {string} code
 */
export function goesOn(code) {
  const { column = "", foundation = "" } = model(code).parentElement?.dataset ?? {};
  return { column, foundation };
}
