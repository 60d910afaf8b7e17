// Why a gesture plays nothing, in words about its card. The server has decided
// that by then, and has said what each card goes on.

import { face } from "./cards.js";
import { isColumn, isFoundation, pileName } from "./notation.js";
import { spotsOn } from "./piles.js";

/** @import { Board } from "../protocol.js" */
/** @import { Card, Taken, Terms } from "./meaning.js" */

/**
 * @param {string} pile
 * @param {Taken | null} taken
 * @param {Board} board
 */
export function whyNoCard(pile, taken, board) {
  if (isFoundation(pile)) return "Cards stay home. To send one there, choose it first";
  if (taken?.seen) return `${taken.seen.code ? face(taken.seen.code) : "That card"} was moved or covered meanwhile`;
  if (lacks(board, pile)) return `There is no column ${pile}`;
  return spotsOn(board, pile).length ? "No card is chosen: tap one, or drag it" : `${pileName(pile)} is empty`;
}

/**
 * @param {Card} card
 * @param {Terms} terms
 */
export function whyNowhere(card, terms) {
  const [name, { column, foundation }] = [face(card.code), terms.goesOn(card.code)];
  if (card.covered) return isColumn(card.pile) ? withItsColumn(card, terms) : coveredOnWaste(card);
  if (card.alone || terms.topCardMoves) return `${name} has no place yet: it goes on ${column}, or home after ${foundation}`;
  return `${name} goes home after ${foundation}, or with its whole column on ${terms.goesOn(card.bottom).column}`;
}

/**
 * @param {Card} card
 * @param {string} place
 * @param {Board} board
 * @param {Terms} terms
 */
export function whyNotThere(card, place, board, terms) {
  const [name, { column, foundation }] = [face(card.code), terms.goesOn(card.code)];
  if (card.covered && !isColumn(card.pile)) return coveredOnWaste(card);
  if (isFoundation(place)) return card.covered ? `${name} is covered, and only a top card goes home` : `${name} goes on a foundation after ${foundation}`;
  if (!isColumn(place)) return `${name} goes on a column or a foundation, not on ${pileName(place)}`;
  if (lacks(board, place)) return `There is no column ${place} for ${name}`;
  if (!spotsOn(board, place).length) return `${name} cannot go there: an empty column takes only the waste’s card`;
  if (card.alone) return `${name} goes on ${column}`;
  if (card.covered || !terms.topCardMoves) return withItsColumn(card, terms);
  return `${name} goes on ${column}, or with its whole column on ${terms.goesOn(card.bottom).column}`;
}

/**
 * @param {Card} card
 * @param {Terms} terms
 */
function withItsColumn({ code, bottom }, terms) {
  const under = terms.goesOn(bottom).column;
  return code === bottom ? `${face(code)} and its column go on ${under}` : `${face(code)} moves with its whole column, whose ${face(bottom)} goes on ${under}`;
}

/** @param {Card} card */
const coveredOnWaste = ({ code, top }) => `${face(code)} is covered: ${face(top)} must be played first`;

/**
 * @param {Board} board
 * @param {string} pile
 */
const lacks = (board, pile) => isColumn(pile) && board.columns[Number(pile) - 1] === undefined;
