// Taps, holds and drags on one's own board.

import { around, find, on } from "./dom.js";
import { Drag } from "./drag.js";
import { pileElement } from "./hand.js";

/** @import { Hand } from "./hand.js" */

const DRAG_PX = 7;
/** A drag that never got further than this was an unsteady tap. */
const TAP_PX = 16;
const HOLD_MS = 450;
/** Taps on one pile this close together are one double or triple click. */
const BURST_MS = 380;

/**
 * This goes by place, since cards that have just been drawn still glide over the stock.
 * @param {PointerEvent} press
 */
function overStock({ clientX: x, clientY: y }) {
  const box = pileElement("d")?.getBoundingClientRect();
  return box !== undefined && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** @param {Hand} hand */
export function listenToPointer(hand) {
  let pressing = false;
  let lastPointerAt = -Infinity;
  /** @type {WeakMap<HTMLElement, {until: number, timer: number}>} */
  const guards = new WeakMap();

  /**
   * Keeps the rest of a burst from playing the card that its first tap uncovers.
   * Events bear their own times, so a page that stutters judges them the same.
   * @param {HTMLElement} pile
   * @param {PointerEvent} tap
   */
  function guard(pile, tap) {
    pile.classList.add("guarded");
    clearTimeout(guards.get(pile)?.timer);
    guards.set(pile, { until: tap.timeStamp + BURST_MS, timer: setTimeout(() => pile.classList.remove("guarded"), BURST_MS) });
  }

  on("pointerdown", "#own-board .pile", (pile, event) => {
    const press = /** @type {PointerEvent} */ (event);
    lastPointerAt = performance.now();
    if (press.button !== 0) return;
    if (overStock(press)) return hand.draw();
    if (pressing) return;
    pressing = true;

    const card = around(press, ".card");
    const grip = card && hand.grip(pile.dataset.pile ?? "", card.nextElementSibling !== null);
    const inBurst = press.timeStamp < (guards.get(pile)?.until ?? -Infinity);
    // Nobody can have aimed at a card that appeared only this instant.
    const aimed = !inBurst && !find(".fresh", pile);
    const listening = new AbortController();
    /** @type {Drag | null} */
    let drag = null;
    let furthest = 0;
    let held = false;
    const holdTimer = setTimeout(() => {
      held = grip !== null && !hand.choosing;
      if (grip && held) hand.tap(grip, true);
    }, HOLD_MS);

    /** @param {PointerEvent} now */
    const follow = (now) => {
      if (now.pointerId !== press.pointerId) return;
      const [dx, dy] = [now.clientX - press.clientX, now.clientY - press.clientY];
      furthest = Math.max(furthest, Math.hypot(dx, dy));
      if (grip && card?.isConnected && !drag && furthest > (hand.choosing ? TAP_PX : DRAG_PX)) {
        clearTimeout(holdTimer);
        drag = new Drag(hand, grip);
      }
      drag?.move(dx, dy);
      if (now.type === "pointermove") return;

      listening.abort();
      clearTimeout(holdTimer);
      pressing = false;
      lastPointerAt = performance.now();
      if (now.type === "pointerup" && furthest > TAP_PX) return drag?.drop();
      drag?.cancel();
      if (now.type !== "pointerup" || (held && now.timeStamp - press.timeStamp >= HOLD_MS / 2)) return;
      if (held) hand.letGo(); // it was a tap, which the page was slow to hear of
      const picked = !inBurst && hand.pick(pile.dataset.pile ?? "");
      if (!picked && grip && aimed) hand.tap(grip);
      if (picked || grip) guard(pile, now);
    };
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      addEventListener(type, follow, { signal: listening.signal });
    }
  });

  // A click that no pointer made comes from a key or a screen reader.
  on("click", "#own-board .pile", (pile, event) => {
    const click = /** @type {MouseEvent} */ (event);
    if (click.detail > 0 && performance.now() - lastPointerAt < 1000) return;
    const name = pile.dataset.pile ?? "";
    if (name === "d") return hand.draw();
    const grip = hand.grip(name);
    if (!hand.pick(name) && grip) hand.tap(grip, click.shiftKey);
  });

  on("pointerdown", "#table", (_, event) => around(event, ".pile") ?? hand.letGo());
  on("contextmenu", "#own-board", (_, event) => event.preventDefault());
}
