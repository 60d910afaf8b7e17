// Shows cards following a pointer, and where they may go. It decides nothing.

import { mayAnimate } from "../shared/dom.js";
import { cardsIn, markPiles } from "./marks.js";
import { locate, movesOf } from "./model/meaning.js";
import { isColumn, movesWholeColumn } from "./model/notation.js";
import { spotsOn } from "./model/piles.js";
import { arrive } from "./motion.js";

/** @import { Game } from "./model/game.js" */
/** @import { Outcome, Taken } from "./model/meaning.js" */

export class Drag {
  /** @type {HTMLElement[]} */
  #cards = [];
  #board;
  #taken;
  #game;

  /**
   * @param {HTMLElement} board
   * @param {Taken} taken
   * @param {Game} game
   */
  constructor(board, taken, game) {
    this.#board = board;
    this.#taken = taken;
    this.#game = game;
    this.move(0, 0, null);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   * @param {Outcome | null} ifDropped
   */
  move(dx, dy, ifDropped) {
    const { outlook } = this.#game;
    const card = outlook && locate(this.#taken, outlook.board);
    const moves = outlook && card ? [...movesOf(card, outlook)] : [];
    const aimed = moves.filter(([, move]) => move === ifDropped?.move);
    // A top card brings its column along where it cannot move alone.
    const shown = aimed.length ? aimed : moves;
    const carried = card ? this.#carried(card.covered || (shown.length > 0 && shown.every(([, move]) => movesWholeColumn(move)))) : [];

    this.#release(this.#cards.filter((element) => !carried.includes(element)));
    this.#cards = carried;
    for (const element of carried) {
      for (const animation of element.getAnimations()) animation.finish();
      element.classList.add("held");
      element.style.transform = `translate(${dx}px, ${dy}px)`;
    }
    markPiles(this.#board, "open", moves.map(([place]) => place));
    markPiles(this.#board, "aimed", aimed.map(([place]) => place));
  }

  /** Leaves the cards where they were dropped, until the drop has its outcome. */
  park() {
    markPiles(this.#board, "open", []);
    markPiles(this.#board, "aimed", []);
    for (const element of this.#cards) element.classList.add("parked");
  }

  /** Sends back whichever cards were not played. */
  putBack() {
    this.#release(this.#cards);
  }

  /** @param {boolean} whole */
  #carried(whole) {
    const { pile, seen } = this.#taken;
    const elements = cardsIn(this.#board, pile, true);
    const free = elements.filter((element) => !element.matches(".parked"));
    if (isColumn(pile) || !seen || !this.#game.outlook) return free.slice(whole ? 0 : -1);
    const nth = spotsOn(this.#game.outlook.board, pile).findIndex(({ index }) => index === seen.index);
    return elements.slice(nth, nth + 1);
  }

  /** @param {HTMLElement[]} elements */
  #release(elements) {
    for (const element of elements) {
      const held = element.getBoundingClientRect();
      element.style.transform = "";
      element.classList.remove("held", "parked");
      if (element.isConnected && mayAnimate()) arrive(element, held, element.getBoundingClientRect(), {});
    }
  }
}
