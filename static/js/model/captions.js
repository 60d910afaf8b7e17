// A review in card words.

import { capitalised, cardName, count } from "./cards.js";
import { ends, isColumn, movesWholeColumn, pileName } from "./notation.js";
import { split } from "./piles.js";

/** @import { Board, Frame } from "../protocol.js" */

/** @typedef {{winnable: number, next: string, frames: Frame[]}} Finding */

/**
 * The cards that a move takes, from the bottom one up.
 * @param {Board} board
 * @param {string} move
 */
export function taken(board, move) {
  const { from } = ends(move);
  const cards = split(isColumn(from) ? board.columns[Number(from) - 1] : from === "w" ? board.wasteTop : board.reserveTop);
  return movesWholeColumn(move) ? cards : cards.slice(-1);
}

/**
 * Such as "the 7 of hearts from the waste to column 3".
 * @param {Board} board Before the move.
 * @param {string} move
 */
export function moveWords(board, move) {
  if (move === "d") return board.stock ? "a draw from the stock" : "turning the waste over";
  const [{ from, to }, [card, ...above]] = [ends(move), taken(board, move)];
  const cards = `the ${cardName(card)}${above.length ? ` and the ${above.length === 1 ? "card" : count(above.length, "card")} on it` : ""}`;
  return `${cards} from ${pileName(from)} to ${pileName(to)}`;
}

/**
 * What led to a frame of a line.
 * @param {Frame[]} frames
 * @param {number} step From 1.
 */
export function caption(frames, step) {
  const [before, { board, move = "" }] = [frames[step - 1].board, frames[step]];
  const shows = move === "d" && board.wasteTop ? ` shows the ${cardName(board.wasteTop.slice(-2))}` : "";
  const byThemselves = board.home - before.home - Number(move.endsWith("f"));
  const more = byThemselves > 0 ? ` Then ${byThemselves === 1 ? "1 card goes" : `${byThemselves} cards go`} home unaided.` : "";
  return `${capitalised(moveWords(before, move))}${shows}.${more}${step === frames.length - 1 ? " That wins." : ""}`;
}

/**
 * A line's first move of a card, with the draws before it.
 * @param {Frame[]} frames
 */
function opening(frames) {
  const first = frames.findIndex(({ move }) => move && move !== "d");
  if (first < 0) return "drawing";
  return `${first > 1 ? `${count(first - 1, "draw")}, then ` : ""}${moveWords(frames[first - 1].board, frames[first].move ?? "")}`;
}

/**
 * @param {Finding} finding
 * @param {Frame[]} game
 * @returns {{verdict: string, played?: string, better?: string}}
 */
export function reviewWords({ winnable, next, frames }, game) {
  if (winnable < 0) return { verdict: next === "lost" ? "No. This deal cannot be won, however it is played." : "The solver cannot tell whether this deal can be won at all." };
  if (next === "won") return { verdict: "Yes. It could still be won when it stopped.", better: `A way on: ${opening(frames)}.` };
  const played = `Move ${winnable + 1} was ${moveWords(game[winnable].board, game[winnable + 1].move ?? "")}.`;
  return next === "lost"
    ? { verdict: `Yes, but move ${winnable + 1} left no way to win.`, played, better: `Better: ${opening(frames)}.` }
    : { verdict: `Yes, at least until move ${winnable + 1}. After that the solver cannot tell.`, played, better: `Sure to keep a win in reach: ${opening(frames)}.` };
}
