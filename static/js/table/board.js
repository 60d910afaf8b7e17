// Puts a board's cards on the piles that the server drew.

import { find, get, mayAnimate, setChildren, setText } from "../shared/dom.js";
import { newCard } from "./deck.js";
import { isColumn, isFoundation } from "./model/notation.js";
import { BACK, journeys, spots } from "./model/piles.js";
import { arrive, leave, shift } from "./motion.js";

/** @import { Board } from "../network/protocol.js" */
/** @import { Journey, Spot } from "./model/piles.js" */

const STAGGER_MS = 45;
/** The longest that the cards of an automatic finish take to set off. */
const FINISH_MS = 1200;

/** @type {WeakMap<HTMLElement, {board: Board, cards: Map<string, HTMLElement>}>} */
const painted = new WeakMap();

/**
 * @param {HTMLElement} root
 * @param {string} pile
 */
export const pileIn = (root, pile) => find(`[data-pile="${pile}"]`, root);

/**
 * Shows a board, with the cards that moved gliding there. One that `move` put
 * somewhere has the class "last".
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {{deal?: boolean, still?: boolean, move?: string, foundation?: number}} [how] `foundation` is the one that `move` went to.
 */
export function paint(root, board, { deal = false, still = false, move = "", foundation } = {}) {
  const before = painted.get(root);
  if (before?.board === board) return;
  const animate = mayAnimate() && !still;
  const boxes = animate && before ? measure(before.cards) : new Map();
  const cards = lay(root, board, before?.cards ?? new Map());
  painted.set(root, { board, cards });

  /** @type {Journey[]} */
  const dealt = deal ? spots(board).filter(({ code }) => code !== BACK).map((to) => ({ to, origin: "d" })) : [];
  const moves = before ? journeys(before.board, board) : dealt;
  const target = move === "d" ? "w" : move.slice(-1);
  mark(cards, moves, target);
  // Someone who has just arrived has no earlier board to compare with.
  if (!before) find(`[data-pile="${target}${foundation ?? ""}"] .card:last-child`, root)?.classList.add("last");
  if (animate) show(root, moves, cards, boxes);
}

/** @param {Map<string, HTMLElement>} cards */
const measure = (cards) => new Map(Array.from(cards, ([key, card]) => [key, card.getBoundingClientRect()]));

/**
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {Map<string, HTMLElement>} old
 */
function lay(root, board, old) {
  const all = spots(board);
  const cards = new Map(all.map(({ key, code }) => [key, old.get(key) ?? newCard(code)]));
  for (const holder of root.querySelectorAll(".cards")) {
    const pile = holder.parentElement?.dataset.pile;
    setChildren(holder, all.filter((spot) => spot.pile === pile).flatMap(({ key }) => cards.get(key) ?? []));
  }
  setText(".reserve .count b", board.reserve, root);
  setText(".waste .count b", board.waste, root);
  setText(".stock .count b", board.stock, root);
  pileIn(root, "d")?.classList.toggle("spent", board.stock + board.waste === 0);
  return cards;
}

/**
 * @param {Map<string, HTMLElement>} cards
 * @param {Journey[]} moves
 * @param {string} target Where the last move went.
 */
function mark(cards, moves, target) {
  if (moves.length) for (const card of cards.values()) card.classList.remove("last");
  for (const { to, origin } of moves) {
    const card = to && cards.get(to.key);
    card?.classList.toggle("last", origin !== to?.pile && to?.pile[0] === target);
  }
}

/**
 * @param {HTMLElement} root
 * @param {Journey[]} moves
 * @param {Map<string, HTMLElement>} cards
 * @param {Map<string, DOMRect>} was Where each card was on the screen.
 */
function show(root, moves, cards, was) {
  // Everything is measured before anything moves.
  const is = measure(cards);
  const frame = root.getBoundingClientRect();
  const places = new Map(Array.from(root.querySelectorAll(".vacant"), (place) => [place.parentElement?.dataset.pile, place.getBoundingClientRect()]));

  for (const [key, card] of cards) {
    const [from, at] = [was.get(key), is.get(key)];
    if (from && at && !card.getAnimations().length && !card.matches(".held")) shift(card, from, at);
  }

  const delays = moves.map((journey) => delayOf(journey, moves));
  const longest = Math.max(0, ...delays);
  moves.forEach(({ from, to, origin, destination }, i) => {
    const how = { delay: delays[i], layer: (to && !isFoundation(to.pile) ? i : from?.index) ?? 0 };
    const start = from ? was.get(from.key) : places.get(origin);
    const [card, end] = to ? [cards.get(to.key), is.get(to.key)] : [];
    if (to && card && end && start) {
      if (origin !== to.pile) arrive(card, start, end, { ...how, turn: to.code !== BACK && (origin === "d" || origin === "r" || from?.code === BACK) });
      else if (to.pile === "r" && to.code !== BACK) arrive(card, end, end, { turn: true, layer: -9 });
    } else if (from && start && destination === from.pile) {
      if (from.code !== BACK) leave(copyAt(root, from, start, frame), start, null, { delay: longest });
    } else if (from && start && destination) {
      leave(copyAt(root, from, start, frame), start, places.get(destination) ?? null, { ...how, turn: destination === "d" });
    }
  });
}

/**
 * Drawn cards come one by one, and so do the columns' cards when they all go home.
 * @param {Journey} journey
 * @param {Journey[]} all
 */
function delayOf({ from, to, origin, destination }, all) {
  if (to && origin === "d") {
    return STAGGER_MS * all.filter((other) => other.origin === "d").findIndex((other) => other.to === to);
  }
  if (from && isColumn(from.pile) && isFoundation(to?.pile ?? destination ?? "")) {
    const homeward = all.flatMap((other) => (other.from && isFoundation(other.to?.pile ?? other.destination ?? "") ? other.from : []));
    const depth = (/** @type {Spot} */ spot) => homeward.filter(({ pile, index }) => pile === spot.pile && index > spot.index).length;
    return Math.min(STAGGER_MS, FINISH_MS / homeward.length) * homeward.toSorted((a, b) => depth(a) - depth(b)).indexOf(from);
  }
  return 0;
}

/**
 * @param {HTMLElement} root
 * @param {Spot} spot
 * @param {DOMRect} box
 * @param {DOMRect} frame
 */
function copyAt(root, spot, box, frame) {
  const copy = newCard(spot.code);
  Object.assign(copy.style, { left: `${box.left - frame.left}px`, top: `${box.top - frame.top}px`, width: `${box.width}px` });
  get(".leaving", root).append(copy);
  return copy;
}
