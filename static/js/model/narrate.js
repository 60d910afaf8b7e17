// A game in words, for a screen reader.

import { capitalised, cardName, rankName } from "./cards.js";
import { isColumn, isFoundation } from "./notation.js";
import { BACK, journeys, split } from "./piles.js";

/** @import { Board } from "../protocol.js" */
/** @import { Journey } from "./piles.js" */

/** @param {string} cards */
const named = (cards) => split(cards).map(cardName).join(", ") || "empty";

/** @param {Board} board */
const wasteTop = (board) => named(board.wasteTop.slice(-2));

/** @param {Board} board */
export function describeBoard(board) {
  return [
    `Base rank ${rankName(board.base)}`,
    `${board.home} home`,
    `Foundations: ${named(board.foundations.filter(Boolean).join(" "))}`,
    ...board.columns.map((column, i) => `Column ${i + 1}: ${named(column)}`),
    `Reserve: ${named(board.reserveTop)}, ${board.reserve} left`,
    `Waste: ${wasteTop(board)}`,
    `Stock: ${board.stock}.`,
  ].join(". ");
}

/**
 * What a move did, with all that followed by itself.
 * @param {Board} before
 * @param {Board} board
 * @param {string} [move]
 */
export function describeMove(before, board, move) {
  const parts = move === "u" ? ["Undone"] : [];
  const told = new Set();
  // The move itself comes first, then other cards that were in view, then what they uncovered.
  const turn = (/** @type {Journey} */ { from, to }) => (!from ? 2 : to?.pile[0] === move?.at(-1) ? 0 : 1);
  for (const { to, origin } of journeys(before, board).sort((a, b) => turn(a) - turn(b))) {
    if (!to || to.code === BACK || origin === to.pile || told.has(to.pile)) continue;
    told.add(to.pile);
    if (isColumn(to.pile)) parts.push(`${cardName(to.code)} to column ${to.pile}`);
    if (isFoundation(to.pile)) parts.push(`${cardName(to.code)} home`);
  }
  if (board.home !== before.home) parts.push(`${board.home} home`);
  board.columns.forEach((column, i) => {
    if (column === before.columns[i] || told.has(String(i + 1))) return;
    parts.push(column ? `${named(column.slice(-2))} uncovered in column ${i + 1}` : `Column ${i + 1} is empty`);
  });
  if (board.reserve !== before.reserve) parts.push(`Reserve: ${named(board.reserveTop)}`);
  if (move === "d" && board.stock > before.stock) parts.push(`The waste is turned over, and the stock has ${board.stock}`);
  else if (board.waste !== before.waste || board.wasteTop !== before.wasteTop) parts.push(`Waste: ${wasteTop(board)}`);
  if (board.stock === 0 && before.stock > 0) parts.push("The stock is empty");
  return parts.map((part) => `${capitalised(part)}.`).join(" ");
}
