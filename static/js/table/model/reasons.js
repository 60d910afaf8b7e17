// Why a gesture plays nothing, in words about its card. The server has decided
// that by then, and has said what each card goes on.

import { t } from "../../shared/words.js";
import { face, rankFace } from "./cards.js";
import { isColumn, isFoundation, pileName } from "./notation.js";
import { spotsOn } from "./piles.js";

/** @import { Board } from "../../network/protocol.js" */
/** @import { Card, Taken, Terms } from "./meaning.js" */

/**
 * @param {string} pile
 * @param {Taken | null} taken
 * @param {Board} board
 */
export function whyNoCard(pile, taken, board) {
  if (isFoundation(pile)) return t("script.why.staysHome");
  if (taken?.seen) return taken.seen.code ? t("script.why.moved", { card: face(taken.seen.code) }) : t("script.why.unseenMoved");
  if (spotsOn(board, pile).length) return t("script.why.noChoice");
  if (!isColumn(pile)) return t(`script.why.empty.${pile}`);
  return t(lacks(board, pile) ? "script.why.noColumn" : "script.why.emptyColumn", { number: Number(pile) });
}

/**
 * @param {Card} card
 * @param {Terms} terms
 */
export function whyNowhere(card, terms) {
  const { own, column, values } = facts(card, terms);
  if (card.covered) return isColumn(card.pile) ? withItsColumn(card, terms) : t("script.why.coveredOnWaste", values);
  if (card.alone || terms.topCardMoves) return t(`script.why.noPlace.${own}`, values);
  return t(`script.why.homeOrColumn.${column}`, values);
}

/**
 * @param {Card} card
 * @param {string} place
 * @param {Board} board
 * @param {Terms} terms
 */
export function whyNotThere(card, place, board, terms) {
  const { own, column, values } = facts(card, terms);
  if (card.covered && !isColumn(card.pile)) return t("script.why.coveredOnWaste", values);
  if (isFoundation(place)) return t(card.covered ? "script.why.coveredInColumn" : "script.why.foundation", values);
  if (!isColumn(place)) return t("script.why.notAPlace", { ...values, pile: pileName(place) });
  if (lacks(board, place)) return t("script.why.noColumnFor", { ...values, number: Number(place) });
  if (!spotsOn(board, place).length) return t("script.why.onlyFromWaste", values);
  if (card.alone) return t(`script.why.goesOn.${own}`, values);
  if (card.covered || !terms.topCardMoves) return withItsColumn(card, terms);
  return t(`script.why.aloneOrColumn.${own}.${column}`, values);
}

/**
 * @param {Card} card
 * @param {Terms} terms
 */
function withItsColumn(card, terms) {
  const { column, values } = facts(card, terms);
  return t(card.code === card.bottom ? `script.why.leadsColumn.${column}` : `script.why.inColumn.${column}`, values);
}

/**
 * The colours that a card and its column go on, which choose a sentence, and that sentence's values.
 * @param {Card} card
 * @param {Terms} terms
 */
function facts({ code, top, bottom, alone }, { goesOn }) {
  const [own, column] = [goesOn(code), goesOn(alone ? code : bottom)];
  const cards = { card: face(code), top: face(top), bottom: face(bottom), foundation: face(own.foundation) };
  return { own: own.colour, column: column.colour, values: { ...cards, rank: rankFace(own.rank), columnRank: rankFace(column.rank) } };
}

/**
 * @param {Board} board
 * @param {string} pile
 */
const lacks = (board, pile) => isColumn(pile) && board.columns[Number(pile) - 1] === undefined;
