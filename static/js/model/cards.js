// Cards in words, for the eye and for the ear.

/** @type {Record<string, string[]>} */
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

/** @param {string} code */
const suitOf = (code) => SUITS[code[1]];

/** @param {string} rank */
export const rankName = (rank) => RANKS[rank] ?? rank;

/**
 * Such as "10♥".
 * @param {string} code
 */
export const face = (code) => code[0].replace("T", "10") + suitOf(code)[0];

/**
 * Such as "queen of hearts".
 * @param {string} code
 */
export const cardName = (code) => `${rankName(code[0])} of ${suitOf(code)[1]}`;

/**
 * Spells out the cards in a text, since screen readers skip or garble "Q♥".
 * @param {string} text
 */
export function aloud(text) {
  const suitName = (/** @type {string} */ symbol) => Object.values(SUITS).find(([known]) => known === symbol)?.[1];
  return text
    .replace(/\b(10|[2-9AJQK])([♣♦♥♠])/g, (_, rank, suit) => `${rankName(rank)} of ${suitName(suit)}`)
    .replace(/\b(red|black) ([AJQK])\b/g, (_, colour, rank) => `${colour} ${rankName(rank)}`);
}

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
