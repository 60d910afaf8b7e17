// Cards in words, for the eye and for the ear.

import { t } from "../../shared/words.js";

/** @type {Record<string, string>} */
const SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** @param {string} rank */
export const rankName = (rank) => t(`card.rank.${rank}`);

/** @param {string} rank As its cards show it. */
export const rankFace = (rank) => rank.replace("T", "10");

/**
 * Such as "10♥".
 * @param {string} code
 */
export const face = (code) => rankFace(code[0]) + SYMBOLS[code[1]];

/**
 * Such as "queen of hearts".
 * @param {string} code
 */
export const cardName = (code) => t(`card.name.${code[1]}`, { rank: rankName(code[0]) });

/**
 * Spells out the cards in a text, since screen readers skip or garble "Q♥".
 * @param {string} text
 */
export function aloud(text) {
  const suitOf = (/** @type {string} */ symbol) => Object.keys(SYMBOLS).find((suit) => SYMBOLS[suit] === symbol);
  return text.replace(/\b(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank, symbol) => cardName(rank.replace("10", "T") + suitOf(symbol)));
}

/**
 * Also spells out a rank that stands alone, as in "a black Q".
 * @param {string} text It has nobody's name, and no key's.
 */
export const ranksAloud = (text) => aloud(text).replace(/(?!^)\b[AJQK]\b/g, rankName);
