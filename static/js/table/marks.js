// What lights up on a table: cards that are about to move, and where they may go.

import { findAll } from "../shared/dom.js";
import { pileIn } from "./board.js";

/**
 * The elements of a pile's top card, or of all its cards.
 * @param {HTMLElement} table
 * @param {string} pile
 * @param {boolean} whole
 */
export const cardsIn = (table, pile, whole) => findAll(`[data-pile="${pile}"] .card`, table).slice(whole ? 0 : -1);

/**
 * Gives a class to these elements of a table, and to no others.
 * @param {HTMLElement} table
 * @param {string} name
 * @param {HTMLElement[]} elements
 */
export function markCards(table, name, elements) {
  for (const element of findAll(`.${name}`, table)) element.classList.toggle(name, elements.includes(element));
  for (const element of elements) element.classList.add(name);
}

/**
 * @param {HTMLElement} table
 * @param {string} name
 * @param {Iterable<string>} piles
 */
export function markPiles(table, name, piles) {
  markCards(table, name, [...piles].flatMap((pile) => pileIn(table, pile) ?? []));
}
