// What one gesture means on one board. There are no rules here: what may be
// played comes from the server's `legal`.

import { list, t } from "../../shared/words.js";
import { face } from "./cards.js";
import { ends, isColumn, isFoundation, movesWholeColumn, pileName } from "./notation.js";
import { spotsOn } from "./piles.js";
import { whyNoCard, whyNotThere, whyNowhere } from "./reasons.js";

/** @import { Board, Outlook } from "../../network/protocol.js" */
/** @import { Hinted } from "./game.js" */

/**
 * What a player took hold of: a card as they saw it, or without `seen` the pile's
 * top card, as a key does.
 * @typedef {{pile: string, seen?: {index: number, top: boolean, code?: string}}} Taken
 */

/**
 * A tap without a card is on a bare part of its pile. `at` is when a pointer made
 * it, and `ask` wants the choice even where one move is obvious. A drop is `on` a
 * pile, or else `near` some, the nearest first.
 * @typedef {{type: "draw"} | {type: "undo"} | {type: "hint"} | {type: "cancel"}
 *   | {type: "tap", pile: string, card: Taken | null, at?: number, ask?: boolean}
 *   | {type: "drop", card: Taken, on?: string, near: string[]}} Gesture
 */

/**
 * A taken card where it lies now, with the ends of its pile.
 * @typedef {{pile: string, code: string, covered: boolean, top: string, bottom: string, alone: boolean}} Card
 */

/** @typedef {{card: Card, moves: Map<string, string>}} Choice Its moves are by the pile that each goes to. */

/**
 * `choice` is the one that stands afterwards. Only what is played has no words.
 * @typedef {object} Outcome
 * @property {"played" | "offered" | "refused" | "cancelled" | "repeated" | "hint"} kind
 * @property {string} [move]
 * @property {string} [words]
 * @property {Card} [card]
 * @property {Choice | null} [choice]
 */

/**
 * What the server says of the game, for the wording of refusals.
 * @typedef {object} Terms
 * @property {boolean} undo
 * @property {boolean} hints
 * @property {boolean} topCardMoves
 * @property {(code: string) => {colour: string, rank: string, foundation: string}} goesOn In a column, and at home.
 * @property {(move: string) => string | undefined} [objection] Why a legal move is not to be played now.
 */

/**
 * @param {Gesture} gesture
 * @param {Outlook | null} outlook
 * @param {Choice | null} choice
 * @param {Terms} terms
 * @returns {Outcome | null} Null until more of the game is known.
 */
export function meaning(gesture, outlook, choice, terms) {
  const legal = outlook?.legal;
  if (gesture.type === "cancel") return choice ? putBack(choice.card) : refused(t("script.why.noChoice"));
  if (legal?.length === 0) return refused(t("script.why.noMove"));
  switch (gesture.type) {
    case "hint":
      return terms.hints ? { kind: "hint" } : refused(t("script.why.noHints"));
    case "draw":
      return !legal || legal.includes("d") ? { kind: "played", move: "d" } : refused(t("script.why.noDraw"));
    case "undo":
      if (!terms.undo) return refused(t("script.why.noUndo"));
      return !legal || legal.includes("u") ? { kind: "played", move: "u" } : refused(t("script.why.nothingToUndo"));
  }
  if (!outlook || !legal) return null;
  if (gesture.type === "drop") return drop(gesture, outlook, terms);
  const isPlace = isColumn(gesture.pile) || isFoundation(gesture.pile);
  if (choice && gesture.pile === choice.card.pile) return putBack(choice.card);
  return choice && isPlace ? pick(choice, gesture.pile, outlook, terms) : tap(gesture, outlook, terms);
}

/**
 * @param {Extract<Gesture, {type: "tap"}>} gesture
 * @param {Outlook & Hinted} outlook
 * @param {Terms} terms
 * @returns {Outcome}
 */
function tap({ pile, card: taken, ask }, outlook, terms) {
  const card = taken && locate(taken, outlook.board);
  if (!card) return refused(whyNoCard(pile, taken, outlook.board));
  const moves = movesOf(card, outlook);
  // Covered since it was taken, it is played only if a tap on the new top card would do the same.
  if (taken.seen?.top && moves.size < movesOf({ ...card, covered: false }, outlook).size) return refused(whyNoCard(pile, taken, outlook.board));
  const places = [...moves.keys()];
  if (!places.length) return refused(whyNowhere(card, terms), card);

  const allEmpty = places.every((place) => !spotsOn(outlook.board, place).length);
  const hinted = places.find((place) => moves.get(place) === outlook.hint);
  const obvious = hinted ?? places.find(isFoundation) ?? (places.length === 1 || allEmpty ? places[0] : undefined);
  if (obvious && !ask) return { kind: "played", move: moves.get(obvious), card };
  const words = t("script.table.choose", { card: face(card.code), places: list(places.map(pileName), "disjunction") });
  return { kind: "offered", words, card, choice: { card, moves } };
}

/**
 * A wrong place leaves the choice standing: the next tap is then still a place,
 * and cannot play the card that lies there.
 * @param {Choice} choice
 * @param {string} place
 * @param {Outlook} outlook
 * @param {Terms} terms
 * @returns {Outcome}
 */
function pick(choice, place, outlook, terms) {
  const { card, moves } = choice;
  const move = moveTo(moves, place);
  if (move) return { kind: "played", move, card };
  return { ...refused(t("script.why.chooseAgain", { reason: whyNotThere(card, place, outlook.board, terms) }), card), choice };
}

/**
 * @param {Extract<Gesture, {type: "drop"}>} gesture
 * @param {Outlook} outlook
 * @param {Terms} terms
 * @returns {Outcome}
 */
function drop({ card: taken, on, near }, outlook, terms) {
  const card = locate(taken, outlook.board);
  if (!card) return refused(whyNoCard(taken.pile, taken, outlook.board));
  const places = on ? [on] : near;
  if (!places.length || places[0] === card.pile) return putBack(card);
  const moves = movesOf(card, outlook);
  const move = places.map((place) => moveTo(moves, place)).find(Boolean);
  return move ? { kind: "played", move, card } : refused(whyNotThere(card, places[0], outlook.board, terms), card);
}

/**
 * Finds a taken card, unless it has moved since.
 * @param {Taken} taken
 * @param {Board} board
 * @returns {Card | null}
 */
export function locate({ pile, seen }, board) {
  const cards = isFoundation(pile) ? [] : spotsOn(board, pile);
  const [bottom, top] = [cards[0], cards[cards.length - 1]];
  const spot = seen ? cards.find(({ index, code }) => index === seen.index && code === (seen.code ?? code)) : top;
  if (!spot) return null;
  return { pile, code: spot.code, covered: spot !== top, top: top.code, bottom: bottom.code, alone: !isColumn(pile) || cards.length === 1 };
}

/**
 * The legal moves that carry a card, by the pile that each goes to.
 * @param {Card} card
 * @param {Outlook & Hinted} outlook
 */
export function movesOf({ pile, covered }, { legal = [], homes = {}, hint }) {
  const moves = legal.filter((move) => ends(move).from === pile && (!covered || movesWholeColumn(move)));
  // Where a top card fits both alone and with its column, the later one wins: the hint, or else alone.
  if (hint && moves.includes(hint)) moves.push(hint);
  return new Map(moves.map((move) => [move in homes ? `f${homes[move]}` : ends(move).to, move]));
}

/**
 * Any foundation stands for the one that takes the card.
 * @param {Map<string, string>} moves
 * @param {string} place
 */
const moveTo = (moves, place) => [...moves].find(([target]) => target[0] === place[0])?.[1];

/**
 * @param {string} words
 * @param {Card} [card]
 * @returns {Outcome}
 */
const refused = (words, card) => ({ kind: "refused", words, card });

/**
 * @param {Card} card
 * @returns {Outcome}
 */
const putBack = (card) => ({ kind: "cancelled", words: t("script.table.putBack", { card: face(card.code) }), card });
