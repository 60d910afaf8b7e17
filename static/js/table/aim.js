// Which pile and which card lie at a point. This goes by where cards belong,
// since they may still be gliding there.

import { findAll } from "../shared/dom.js";

/** @typedef {{clientX: number, clientY: number}} Point */

/** How far, in card widths, a drop on bare felt may be from a pile. */
const REACH = 0.6;
/** How far, in card widths, a press may be below a column's last card. */
const SLACK = 0.2;

/** @param {HTMLElement} pile */
export const nameOf = (pile) => pile.dataset.pile ?? "";

/**
 * @param {HTMLElement} pile
 * @param {Point} point
 */
function distance(pile, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = pile.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/**
 * A column reaches to the bottom of the board.
 * @param {HTMLElement} table
 * @param {Point} point
 */
export const pileAt = (table, point) => findAll(".pile", table).find((pile) => distance(pile, point) === 0);

/**
 * The piles within reach of a point, the nearest first.
 * @param {HTMLElement} table
 * @param {Point} point
 */
export function pilesNear(table, point) {
  const reach = REACH * findAll(".column", table)[0].offsetWidth;
  const piles = findAll(".pile", table).map((pile) => ({ name: nameOf(pile), far: distance(pile, point) }));
  return piles.filter(({ far }) => far <= reach).sort((a, b) => a.far - b.far).map(({ name }) => name);
}

/**
 * Which of a pile's cards shows at a point of it, from the bottom, or -1.
 * @param {HTMLElement} pile
 * @param {Point} point
 */
export function cardAt(pile, { clientX, clientY }) {
  const [box, cards] = [pile.getBoundingClientRect(), findAll(".card", pile)];
  const [x, y] = [clientX - box.left + pile.offsetLeft, clientY - box.top + pile.offsetTop];
  const last = cards.at(-1);
  // A screen reader presses the exact middle of a pile, and means its top card.
  if (!last || Math.hypot(clientX - box.left - box.width / 2, clientY - box.top - box.height / 2) < 1.5) return cards.length - 1;
  if (pile.matches(".column") && y > last.offsetTop + last.offsetHeight + SLACK * last.offsetWidth) return -1;
  return Math.max(0, cards.findLastIndex((card) => (pile.matches(".column") ? card.offsetTop <= y : card.offsetLeft <= x)));
}
