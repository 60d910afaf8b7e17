// Cards, as the page's template draws and names them.

import { get } from "./dom.js";

/** @param {string} code */
const model = (code) => get(`[data-card="${code}"]`, /** @type {HTMLTemplateElement} */ (get("#deck")).content);

/** @param {string} code */
export const newCard = (code) => document.importNode(model(code), true);

/**
 * Such as "queen of hearts".
 * @param {string} code
 */
export const cardName = (code) => model(code).getAttribute("aria-label") ?? "";
