// Turns presses of a mouse or of fingers into gestures: taps, holds and drops.

import { around, on } from "../shared/dom.js";
import { cardAt, nameOf, pileAt, pilesNear } from "./aim.js";
import { Drag } from "./drag.js";

/** @import { Gesture } from "./model/meaning.js" */
/** @import { Table } from "./table.js" */

const DRAG_PX = 7;
/** A drag that never got further than this was an unsteady tap. */
const TAP_PX = 16;
const HOLD_MS = 450;

/** @param {Table} table */
export function listenToPointer(table) {
  /** @type {Map<number, Press | null>} Each finger that is down, with null once it has done all that it will. */
  const presses = new Map();
  let lastPointerAt = -Infinity;

  /** @param {PointerEvent} event */
  const end = (event) => {
    if (presses.has(event.pointerId)) lastPointerAt = event.timeStamp;
    presses.get(event.pointerId)?.end(event);
    presses.delete(event.pointerId);
  };

  on("pointerdown", `${table.selector} .board`, (board, event) => {
    const press = /** @type {PointerEvent} */ (event);
    end(press); // its release may have been lost
    presses.set(press.pointerId, null);
    if (press.button !== 0) return;
    const pile = pileAt(board, press);
    if (!pile) table.feed({ type: "cancel" });
    else if (nameOf(pile) === "d") table.feed({ type: "draw" });
    else presses.set(press.pointerId, new Press(table, board, pile, press));
  });
  addEventListener("pointermove", (event) => presses.get(event.pointerId)?.move(event));
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);
  addEventListener("blur", () => [...presses.keys()].forEach((pointerId) => end(new PointerEvent("pointercancel", { pointerId }))));

  // A click that no pointer made comes from a key or a screen reader.
  on("click", `${table.selector} .pile`, (element, event) => {
    const { detail, shiftKey } = /** @type {MouseEvent} */ (event);
    if (detail > 0 && event.timeStamp - lastPointerAt < 1000) return;
    const pile = nameOf(element);
    table.feed(pile === "d" ? { type: "draw" } : { type: "tap", pile, card: { pile }, ask: shiftKey });
  });
  on("pointerdown", table.selector, (_, event) => table.input.choice && !around(event, ".board, button") && table.feed({ type: "cancel" }));
  on("contextmenu", `${table.selector} .board`, (_, event) => prevent(event));
}

/** @param {Event} event */
const prevent = (event) => event.cancelable && event.preventDefault();

/**
 * Despite `touch-action`, Chrome takes a quick drag for a fling, and swallows the next tap to stop it.
 * @param {HTMLElement} board
 */
export const preventFlings = (board) => board.addEventListener("touchmove", prevent, { passive: false });

/** One finger, from when it comes down on a pile. */
class Press {
  /** @type {Drag | null} */
  #drag = null;
  #furthest = 0;
  #holdTimer;
  /** @type {ReturnType<Table["begin"]> | null} Ends its turn. */
  #finish;
  #table;
  #board;
  #pile;
  #start;
  #card;

  /**
   * @param {Table} table
   * @param {HTMLElement} board
   * @param {HTMLElement} pile
   * @param {PointerEvent} start
   */
  constructor(table, board, pile, start) {
    this.#table = table;
    this.#board = board;
    this.#pile = nameOf(pile);
    this.#start = start;
    this.#card = pile.matches(".foundation") ? null : table.input.take(this.#pile, cardAt(pile, start));
    this.#finish = table.begin();
    this.#holdTimer = setTimeout(() => this.#hold(), HOLD_MS);
  }

  /** @param {PointerEvent} now */
  move(now) {
    const [dx, dy] = [now.clientX - this.#start.clientX, now.clientY - this.#start.clientY];
    this.#furthest = Math.max(this.#furthest, Math.hypot(dx, dy));
    if (this.#furthest > DRAG_PX) this.#lift();
    const drop = this.#drag && this.#dropAt(now);
    if (drop) this.#drag?.move(dx, dy, this.#table.input.preview(drop));
  }

  /** @param {PointerEvent} now Anything but a release gives the press up. */
  end(now) {
    clearTimeout(this.#holdTimer);
    if (now.type === "pointerup") this.move(now);
    this.#drag?.park();
    (this.#finish ?? this.#table.begin())(this.#gesture(now), () => this.#drag?.putBack());
  }

  /**
   * @param {PointerEvent} now
   * @returns {Gesture | undefined}
   */
  #gesture(now) {
    const [pile, card, at] = [this.#pile, this.#card, this.#start.timeStamp];
    if (now.type !== "pointerup") return card && this.#drag ? { type: "drop", card, near: [] } : undefined;
    if (this.#furthest <= TAP_PX) return now.timeStamp - at < HOLD_MS ? { type: "tap", pile, card, at } : { type: "tap", pile, card, ask: true };
    return this.#dropAt(now) ?? { type: "tap", pile, card };
  }

  /**
   * @param {PointerEvent} point
   * @returns {Gesture | null}
   */
  #dropAt(point) {
    const pile = pileAt(this.#board, point);
    return this.#card && { type: "drop", card: this.#card, on: pile && nameOf(pile), near: pile ? [] : pilesNear(this.#board, point) };
  }

  /** This only shows the places. Whether it was a hold goes by the events' own times. */
  #hold() {
    if (this.#furthest > TAP_PX) return;
    if (!this.#table.input.choice) this.#lift();
    this.#finish?.(undefined); // a thumb that rests on a pile holds nothing else up
    this.#finish = null;
  }

  #lift() {
    if (this.#card) this.#drag ??= new Drag(this.#board, this.#card, this.#table.game);
  }
}
