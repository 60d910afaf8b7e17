// A board as piles of cards, and the difference between two boards. This
// follows cards by sight alone, so it serves for a move, an undo, a rollback
// or a jump of many moves alike.

import { isFoundation } from "./notation.js";

/** @import { Board } from "../../network/protocol.js" */

/**
 * A card where it lies. One that is face down, or has yet to be seen, is BACK.
 * @typedef {{key: string, pile: string, index: number, code: string}} Spot
 */

/**
 * A card's way from one board to the next. Without `from` it came into view,
 * out of the pile `origin`; without `to` it went out of view, to `destination`.
 * With both in one pile, it turned over where it lies.
 * @typedef {{from?: Spot, to?: Spot, origin?: string, destination?: string}} Journey
 */

export const BACK = "back";

/** @param {string} cards */
export const split = (cards) => (cards ? cards.replaceAll("??", BACK).split(" ") : []);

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
    ...lay("r", split(board.reserveTop), board.reserve - 1),
    ...lay("w", waste, board.waste - waste.length),
    ...lay("d", board.stock ? [BACK] : []),
  ];
}

/**
 * One pile's cards in view, bottom to top.
 * @param {Board} board
 * @param {string} pile
 */
export const spotsOn = (board, pile) => spots(board).filter((spot) => spot.pile === pile);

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
  const uncovered = (/** @type {Spot} */ { pile, index }) =>
    (isFoundation(pile) && !rose) || (pile === "w" && index < before.waste) || (pile === "r" && index < before.reserve) || pile === "d";

  const arrivals = is.filter(missingFrom(was)).map((to) => {
    const back = gone.findIndex(({ pile, index, code }) => code === BACK && pile === to.pile && index === to.index);
    if (back >= 0) return { from: gone.splice(back, 1)[0], to };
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
