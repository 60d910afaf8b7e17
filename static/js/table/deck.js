// Cards, as the page's template draws and describes them.

import { get, template } from "../shared/dom.js";

/** @param {string} code */
const model = (code) => get(`[data-card="${code}"]`, template("#deck"));

/** @param {string} code */
export const newCard = (code) => document.importNode(model(code), true);

/**
 * What the rules put a card on: a colour and a rank in a column, and a card at home.
 * @param {string} code
 */
export function goesOn(code) {
  const { columnColour = "", columnRank = "", foundation = "" } = model(code).parentElement?.dataset ?? {};
  return { colour: columnColour, rank: columnRank, foundation };
}
