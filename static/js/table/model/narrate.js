// A game in words, for a screen reader.

import { list, paragraph, t } from "../../shared/words.js";
import { cardName, rankName } from "./cards.js";
import { isColumn, isFoundation } from "./notation.js";
import { BACK, journeys, split } from "./piles.js";

/** @import { Board } from "../../network/protocol.js" */
/** @import { Journey } from "./piles.js" */

/** @param {string} cards */
const named = (cards) => list(split(cards).map(cardName)) || t("script.spoken.noCards");

/** @param {Board} board */
const describeWaste = (board) => t("script.spoken.waste", { cards: named(board.wasteTop.slice(-2)) });

/** @param {Board} board */
export function describeBoard(board) {
  return paragraph([
    t("script.spoken.base", { rank: rankName(board.base) }),
    t("script.spoken.home", { count: board.home }),
    t("script.spoken.foundations", { cards: named(board.foundations.filter(Boolean).join(" ")) }),
    ...board.columns.map((column, i) => t("script.spoken.column", { number: i + 1, cards: named(column) })),
    t("script.spoken.reserveLeft", { cards: named(board.reserveTop), count: board.reserve }),
    describeWaste(board),
    t("script.spoken.stock", { count: board.stock }),
  ]);
}

/**
 * What a move did, with all that followed by itself.
 * @param {Board} before
 * @param {Board} board
 * @param {string} [move]
 */
export function describeMove(before, board, move) {
  const parts = move === "u" ? [t("script.spoken.undone")] : [];
  const told = new Set();
  // The move itself comes first, then other cards that were in view, then what they uncovered.
  const turn = (/** @type {Journey} */ { from, to }) => (!from ? 2 : to?.pile[0] === move?.at(-1) ? 0 : 1);
  for (const { to, origin } of journeys(before, board).sort((a, b) => turn(a) - turn(b))) {
    if (!to || to.code === BACK || origin === to.pile || told.has(to.pile)) continue;
    told.add(to.pile);
    if (isColumn(to.pile)) parts.push(t("script.spoken.toColumn", { card: cardName(to.code), number: Number(to.pile) }));
    if (isFoundation(to.pile)) parts.push(t("script.spoken.toFoundation", { card: cardName(to.code) }));
  }
  if (board.home !== before.home) parts.push(t("script.spoken.home", { count: board.home }));
  board.columns.forEach((column, i) => {
    if (column === before.columns[i] || told.has(String(i + 1))) return;
    parts.push(t(column ? "script.spoken.uncovered" : "script.spoken.columnEmpty", { card: named(column.slice(-2)), number: i + 1 }));
  });
  if (board.reserve !== before.reserve) parts.push(t("script.spoken.reserve", { cards: named(board.reserveTop) }));
  if (move === "d" && board.stock > before.stock) parts.push(t("script.spoken.turnedOver", { count: board.stock }));
  else if (board.waste !== before.waste || board.wasteTop !== before.wasteTop) parts.push(describeWaste(board));
  if (board.stock === 0 && before.stock > 0) parts.push(t("script.spoken.stockEmpty"));
  return paragraph(parts);
}
