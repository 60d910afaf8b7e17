// Turns what a player does with a card into a move, whichever way they do it.

import { pileIn } from "./board.js";
import { cardName } from "./deck.js";
import { find, findAll, mayAnimate } from "./dom.js";
import { ends, movesWholeColumn } from "./game.js";
import { shake } from "./motion.js";
import { cardsOn, isColumn, isFoundation } from "./piles.js";
import { sound } from "./sound.js";
import { clearToast, speak, toast } from "./tell.js";

/** @import { Game } from "./game.js" */

/**
 * What a player reached for: a pile's top card as they saw it, and whether
 * they took hold of a column below that card.
 * @typedef {{pile: string, top: string, below: boolean}} Grip
 */

export const ownBoard = () => find("#own-board");

/** @param {string} pile */
export function pileElement(pile) {
  const board = ownBoard();
  return board && pileIn(board, pile);
}

/**
 * The elements of the cards that a grip would carry.
 * @param {string} pile
 * @param {boolean} whole
 */
export function carriedCards(pile, whole) {
  return findAll(`#own-board [data-pile="${pile}"] .card`).slice(whole ? 0 : -1);
}

export class Hand {
  /** @type {{grip: Grip, moves: Map<string, string>} | null} A card that waits for its place to be picked. */
  #choice = null;
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  get choosing() {
    return this.#choice !== null;
  }

  /**
   * @param {string} pile
   * @param {boolean} [below]
   * @returns {Grip | null}
   */
  grip(pile, below = false) {
    const top = this.#game.board && cardsOn(this.#game.board, pile).at(-1);
    return top ? { pile, top, below: below && isColumn(pile) } : null;
  }

  /**
   * The legal moves of a grip, by the pile that each goes to.
   * @param {Grip} grip
   * @returns {Map<string, string>}
   */
  moves({ pile, below }) {
    const homes = this.#game.confirmed?.homes ?? {};
    const moves = this.#game.movesFrom(pile).filter((move) => !below || movesWholeColumn(move));
    return new Map(moves.map((move) => [move in homes ? `f${homes[move]}` : ends(move).to, move]));
  }

  draw() {
    const board = this.#game.board;
    this.letGo();
    if (board && board.stock + board.waste > 0) this.#game.playBlind("d");
  }

  undo() {
    this.letGo();
    if (this.#game.unanswered.length || this.#game.confirmed?.legal?.includes("u")) this.#game.playBlind("u");
  }

  /**
   * Plays the obvious move, or offers the choice.
   * @param {Grip} grip
   * @param {boolean} [alwaysAsk]
   */
  tap(grip, alwaysAsk = false) {
    this.letGo();
    if (this.#game.unanswered.length) highlight(carriedCards(grip.pile, grip.below), []);
    this.#withGrip(grip, () => {
      const moves = this.moves(grip);
      const obvious = alwaysAsk ? undefined : this.#obvious(moves);
      if (obvious) this.#play(obvious);
      else if (moves.size) this.#offer(grip, moves);
      else this.#refuse(grip);
    });
  }

  /**
   * Answers an offered choice with a pile, "f" standing for any foundation.
   * @param {string} pile
   * @returns {boolean} Whether that settled the matter, by a move or by putting the card back.
   */
  pick(pile) {
    if (!this.#choice) return false;
    const { grip, moves } = this.#choice;
    const move = [...moves].find(([target]) => target === pile || (isFoundation(target) && isFoundation(pile)))?.[1];
    this.letGo();
    if (move) this.#withGrip(grip, () => this.#play(move));
    return move !== undefined || pile === grip.pile;
  }

  /**
   * Puts dragged cards down.
   * @param {Grip} grip
   * @param {(targets: string[]) => string | undefined} nearest Picks a pile in reach of the drop.
   * @param {string | undefined} over The pile right under the drop.
   */
  drop(grip, nearest, over) {
    this.#withGrip(grip, () => {
      const moves = this.moves(grip);
      const move = moves.get(nearest([...moves.keys()]) ?? "");
      if (move) this.#play(move);
      else if (over && over !== grip.pile) this.#game.play(grip.pile + over[0]);
    });
  }

  /** Withdraws an offered choice. */
  letGo() {
    if (this.#choice) clearToast();
    this.#choice = null;
    highlight([], []);
  }

  /**
   * Acts once the legal moves are known, unless another card lies there by then.
   * @param {Grip} grip
   * @param {() => void} act
   */
  #withGrip(grip, act) {
    this.#game.whenKnown(() => {
      highlight([], []);
      if (this.grip(grip.pile)?.top === grip.top) act();
    });
  }

  /** @param {Map<string, string>} moves */
  #obvious(moves) {
    const targets = [...moves.keys()];
    const board = this.#game.board;
    const allEmpty = board && targets.every((pile) => !cardsOn(board, pile).length);
    return moves.get(targets.find(isFoundation) ?? (targets.length === 1 || allEmpty ? targets[0] : ""));
  }

  /** @param {string} move */
  #play(move) {
    clearToast();
    sound(ends(move).to === "f" ? "home" : "place");
    this.#game.play(move);
  }

  /**
   * @param {Grip} grip
   * @param {Map<string, string>} moves
   */
  #offer(grip, moves) {
    this.#choice = { grip, moves };
    const targets = [...moves.keys()];
    highlight(carriedCards(grip.pile, [...moves.values()].every(movesWholeColumn)), targets);
    toast("Choose where it goes");
    speak(targets.map((pile) => (isFoundation(pile) ? "a foundation" : `column ${pile}`)).join(", or "));
  }

  /** @param {Grip} grip */
  #refuse({ pile, top, below }) {
    if (mayAnimate()) carriedCards(pile, below).forEach(shake);
    sound("refuse");
    (mayAnimate() ? speak : toast)(below ? "That column has nowhere to go" : `The ${cardName(top)} has nowhere to go`);
  }
}

/**
 * Lights up cards that are about to move, and the piles where they may go.
 * @param {HTMLElement[]} cards
 * @param {string[]} targets
 */
export function highlight(cards, targets) {
  for (const element of findAll("#own-board :is(.chosen, .target, .aimed)")) element.classList.remove("chosen", "target", "aimed");
  for (const card of cards) card.classList.add("chosen");
  for (const pile of targets) pileElement(pile)?.classList.add("target");
}
