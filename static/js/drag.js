// Cards that follow a pointer.

import { findAll, mayAnimate } from "./dom.js";
import { movesWholeColumn } from "./game.js";
import { carriedCards, highlight, pileElement } from "./hand.js";
import { arrive } from "./motion.js";
import { isFoundation } from "./piles.js";

/** @import { Grip, Hand } from "./hand.js" */

/** How far, in card widths, the middle of a dropped card may be from its pile. */
const REACH = 0.75;

export class Drag {
  #hand;
  #grip;
  /** The card that was taken hold of, or the column's bottom one. */
  #lead;
  /** @type {HTMLElement[]} */
  #cards = [];
  #whole;

  /**
   * @param {Hand} hand
   * @param {Grip} grip
   */
  constructor(hand, grip) {
    const moves = [...hand.moves(grip).values()];
    // A top card that cannot move alone brings its column along.
    this.#whole = grip.below || (moves.length > 0 && moves.every(movesWholeColumn));
    this.#hand = hand;
    this.#grip = grip;
    [this.#lead] = carriedCards(grip.pile, this.#whole);
    hand.letGo();
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  move(dx, dy) {
    const transform = `translate(${dx}px, ${dy}px)`;
    for (const animation of this.#lead.getAnimations()) animation.finish();
    this.#lead.style.transform = transform;
    const moves = this.#hand.moves(this.#grip);
    const aimed = this.#finder()([...moves.keys()]) ?? "";
    // Where only the whole column fits, the rest of it comes along to show that.
    const column = this.#whole || movesWholeColumn(moves.get(aimed) ?? "");
    const carried = column ? carriedCards(this.#grip.pile, true) : [this.#lead];
    this.#putBack(this.#cards.filter((card) => !carried.includes(card)));
    this.#cards = carried;
    for (const card of carried) {
      for (const animation of card.getAnimations()) animation.finish();
      card.classList.add("held");
      card.style.transform = transform;
    }
    highlight([], [...moves.keys()]);
    pileElement(aimed)?.classList.add("aimed");
  }

  drop() {
    const finder = this.#finder();
    const places = findAll("#own-board :is(.column, .foundation)").map((pile) => pile.dataset.pile ?? "");
    this.#hand.drop(this.#grip, finder, finder(places, 0));
    this.cancel();
  }

  /** Sends back whichever cards were not played. */
  cancel() {
    highlight([], []);
    this.#putBack(this.#cards);
  }

  /** @param {HTMLElement[]} cards */
  #putBack(cards) {
    for (const card of cards) {
      const held = card.getBoundingClientRect();
      card.style.transform = "";
      card.classList.remove("held");
      if (card.isConnected && mayAnimate()) arrive(card, held, card.getBoundingClientRect(), {});
    }
  }

  /** Gives a function that picks, of some piles, the nearest to where the cards are now. */
  #finder() {
    const { left, top, width } = this.#lead.getBoundingClientRect();
    const distance = (/** @type {string} */ pile) => {
      // Any foundation stands for the one that takes the card.
      const element = isFoundation(pile) ? pileElement(pile)?.parentElement : pileElement(pile);
      const box = element?.getBoundingClientRect();
      const [x, y] = [left + width / 2, top + width * 0.6];
      return box ? Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom)) : Infinity;
    };
    const backHome = distance(this.#grip.pile) === 0;
    return (/** @type {string[]} */ piles, reach = REACH) =>
      piles.filter((pile) => !backHome && distance(pile) <= reach * width).sort((a, b) => distance(a) - distance(b))[0];
  }
}
