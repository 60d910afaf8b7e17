// What the names of moves and piles say. Piles are "w", "r", "d" for the stock,
// "1" to "5", and "f0" to "f7". A move names any foundation as "f".

import { t } from "../../shared/words.js";

/** @param {string} pile */
export const isColumn = (pile) => /^\d$/.test(pile);

/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";

/**
 * The pile that a move of cards takes from, and the column or "f" that it goes to.
 * @param {string} move
 */
export const ends = (move) => ({ from: move.at(-2) ?? "", to: move.at(-1) ?? "" });

/** @param {string} move */
export const movesWholeColumn = (move) => /^\d\d$/.test(move);

/** @param {string} pile */
export const pileName = (pile) => (isColumn(pile) ? t("script.column", { number: Number(pile) }) : t(`script.pile.${pile[0]}`));
