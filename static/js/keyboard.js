// Playing by keys. The help dialog lists them.

import { around, find, findAll, openDialog } from "./dom.js";
import { ownBoard } from "./hand.js";

/** @import { Hand } from "./hand.js" */

/**
 * @param {Hand} hand
 * @param {Record<string, () => void>} extras Other actions, by their letter.
 */
export function listenToKeys(hand, extras) {
  document.addEventListener("keydown", (event) => {
    if (!ownBoard() || find("dialog[open]") || around(event, "input, textarea, select")) return;
    const key = keyOf(event);
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    const action = modified ? (key === "z" && !event.altKey ? () => hand.undo() : undefined) : actionFor(key, event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || key.startsWith("arrow")) action();
  });

  /**
   * @param {string} key
   * @param {KeyboardEvent} event
   * @returns {(() => void) | undefined}
   */
  function actionFor(key, event) {
    if (/^[1-5wrf]$/.test(key)) {
      return () => {
        const grip = hand.grip(key);
        if (!hand.pick(key) && grip) hand.tap(grip, event.shiftKey);
      };
    }
    if (key === " " && around(event, "button, a, summary")) return undefined;
    return {
      d: () => hand.draw(),
      " ": () => hand.draw(),
      u: () => hand.undo(),
      escape: () => hand.letGo(),
      "?": () => openDialog("help"),
      arrowleft: () => focusPile(-1),
      arrowright: () => focusPile(+1),
      ...extras,
    }[key];
  }
}

/**
 * A digit goes by its place on the keyboard, which Shift does not change, and
 * so does a letter in a layout that has no Latin ones.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const byPlace = code.startsWith("Digit") || (code.startsWith("Key") && /^\P{ASCII}$/u.test(key));
  return (byPlace ? code.slice(-1) : key).toLowerCase();
}

/** @param {number} step */
function focusPile(step) {
  const piles = findAll("#own-board .pile");
  const current = piles.findIndex((pile) => pile === document.activeElement);
  piles.at(current < 0 ? -1 : (current + step) % piles.length)?.focus();
}
