// A board as piles of cards, and the difference between two boards. This
// follows cards by sight alone, so it serves for a move, an undo, a rollback
// or a jump of many moves alike.

/** @import { Board } from "./protocol.js" */

/**
 * A card where it lies. Piles are named as in moves: "w", "r", "d" for the
 * stock, "1" to "5", and "f0" to "f7".
 * @typedef {{key: string, pile: string, index: number, code: string}} Spot
 */

/**
 * A card's way from one board to the next. Without `from` it came into view,
 * out of the pile `origin`; without `to` it went out of view, to `destination`.
 * @typedef {{from?: Spot, to?: Spot, origin?: string, destination?: string}} Journey
 */

export const BACK = "back";

/** @param {string} cards */
export const split = (cards) => (cards ? cards.split(" ") : []);

/** @param {string} pile */
export const isColumn = (pile) => /^\d$/.test(pile);

/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";

/**
 * The cards in view on a pile that one plays from, bottom to top.
 * @param {Board} board
 * @param {string} pile
 */
export function cardsOn(board, pile) {
  return split({ w: board.wasteTop, r: board.reserveTop }[pile] ?? board.columns[Number(pile) - 1] ?? "");
}

/**
 * Every card in view, each pile bottom to top.
 * @param {Board} board
 * @returns {Spot[]}
 */
export function spots(board) {
  const lay = (/** @type {string} */ pile, /** @type {string[]} */ codes, first = 0) =>
    codes.map((code, i) => ({ key: `${pile} ${first + i} ${code}`, pile, index: first + i, code }));
  const waste = split(board.wasteTop);
  return [
    ...board.foundations.flatMap((top, i) => lay(`f${i}`, split(top))),
    ...board.columns.flatMap((column, i) => lay(`${i + 1}`, split(column))),
    ...lay("r", board.reserve ? [board.reserveTop || BACK] : [], board.reserve - 1),
    ...lay("w", waste, board.waste - waste.length),
    ...lay("d", board.stock ? [BACK] : []),
  ];
}

/**
 * @param {Board} before
 * @param {Board} after
 * @returns {Journey[]}
 */
export function journeys(before, after) {
  const [was, is] = [spots(before), spots(after)];
  const missingFrom = (/** @type {Spot[]} */ others) => (/** @type {Spot} */ spot) => !others.some(({ key }) => key === spot.key);
  const gone = was.filter(missingFrom(is));
  const rose = after.home > before.home;
  const drew = after.stock < before.stock;

  /** Whether a card that is gone from view merely lies under others now. */
  const buried = (/** @type {Spot} */ { pile, index, code }) =>
    (isFoundation(pile) && rose) || (pile === "w" && index < after.waste) || (pile === "r" && index < after.reserve) || code === BACK;
  /** Whether a card that is new in view was lying there under others. */
  const uncovered = (/** @type {Spot} */ { pile, index, code }) =>
    (isFoundation(pile) && !rose) || (pile === "w" && index < before.waste) || (pile === "r" && index < before.reserve) || code === BACK;

  const arrivals = is.filter(missingFrom(was)).map((to) => {
    if (uncovered(to)) return { to, origin: to.pile };
    const index = gone.findLastIndex((spot) => spot.code === to.code && spot.pile !== to.pile && !buried(spot));
    if (index >= 0) return { from: gone.splice(index, 1)[0], to };
    if (to.pile === "w") return { to, origin: drew ? "d" : "w" };
    return { to, origin: after.reserve < before.reserve ? "r" : drew ? "d" : "w" };
  });

  const departures = gone.map((from) => {
    if (buried(from)) return { from, destination: from.pile };
    if (from.pile === "w" && after.stock > before.stock) return { from, destination: "d" };
    const home = after.foundations.findIndex((top, i) => top !== before.foundations[i] && top[1] === from.code[1]);
    return { from, destination: rose && home >= 0 ? `f${home}` : "" };
  });
  return [...arrivals, ...departures];
}
