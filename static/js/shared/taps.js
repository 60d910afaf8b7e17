// Drops a tap that was meant for another control than the one that it would reach: the second of
// a double tap, once the first has changed the page, and one under which the page has just shifted.

import { topDialog } from "./dom.js";
import { recall, remember } from "./storage.js";

/** A board is one control, since its cards fly from pile to pile. So is all of a dialog that is no other. */
const CONTROLS = "a, button:not(.pile), summary, label, input, select, dialog, .board";

const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PX = 24;
/** A finger that comes down this soon after a change was already on its way. */
const REACTION_MS = 400;

/** @typedef {Map<Element, DOMRect>} Layout Where each control that can be reached is. */

/** @typedef {{clientX: number, clientY: number, timeStamp: number}} Press */

/** @type {Layout} */
let layout = new Map();
/** @type {{layout: Layout, until: number}[]} Those of the last moments, oldest first. */
let earlier = [];
/** When the page first changed since `layout`, or 0. */
let changedAt = 0;
/** @type {{press: Press, control?: Element | null, second?: boolean, dropped?: boolean} | null} One from the page before has only its press. */
let last = null;

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Press} point */
const controlAt = ({ clientX, clientY }) => controlOf(document.elementFromPoint(clientX, clientY));

/**
 * @param {DOMRect | undefined} box
 * @param {Press} point
 */
const holds = (box, { clientX: x, clientY: y }) => box !== undefined && x >= box.left && x < box.right && y >= box.top && y < box.bottom;

function measure() {
  if (!changedAt) return;
  earlier = [...earlier.filter(({ until }) => until > changedAt - REACTION_MS), { layout, until: changedAt }];
  changedAt = 0;
  const dialog = topDialog();
  const controls = dialog ? [dialog, ...dialog.querySelectorAll(CONTROLS)] : document.querySelectorAll(CONTROLS);
  layout = new Map(Array.from(controls, (control) => [control, control.getBoundingClientRect()]));
}

function changed() {
  if (!changedAt) requestAnimationFrame(measure);
  changedAt ||= performance.now();
}

/** What follows at once from the user's own scroll, click or key is no surprise. */
function expected() {
  changed();
  requestAnimationFrame(() => {
    measure();
    earlier = [];
  });
}

/**
 * Whether another control was at a point a moment before a press.
 * @param {Press} press
 * @param {Element} control
 */
function tookAnothersPlace(press, control) {
  measure();
  /** @param {Layout} seen */
  const hadAnother = (seen) => !holds(seen.get(control), press) && Array.from(seen).some(([other, box]) => holds(box, press) && !other.contains(control));
  return holds(layout.get(control), press) && earlier.some((then) => then.until > press.timeStamp - REACTION_MS && hadAnother(then.layout));
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} press */
function pressed(press) {
  const [first, control] = [last, controlOf(press.target)];
  const second = first !== null && Math.abs(press.timeStamp - first.press.timeStamp) < DOUBLE_TAP_MS && Math.hypot(press.clientX - first.press.clientX, press.clientY - first.press.clientY) < DOUBLE_TAP_PX;
  const replaced = second && first.control !== controlAt(first.press);
  const dropped = control !== null && (replaced || tookAnothersPlace(press, control));
  last = { press, control: controlAt(press), second, dropped };
  if (dropped) drop(press);
}

/** @param {MouseEvent} click One that no pointer made, as from a key, is never dropped. */
function clicked(click) {
  const control = controlOf(click.target);
  // The page may also have shifted while the finger was down.
  if (click.detail > 0 && last && (last.dropped || (control && control !== last.control && tookAnothersPlace(last.press, control)))) drop(click);
  else expected();
}

/** @param {Event} click */
export const isSecondTap = (click) => /** @type {MouseEvent} */ (click).detail > 0 && Boolean(last?.second);

// A first tap may also have led to another page.
function takeOver() {
  /** @type {Press | null} */
  const press = recall("tap", null, "sessionStorage");
  last = press && { press: shifted(press, -performance.timeOrigin) };
}

/** @type {(press: Press, ms: number) => Press} */
const shifted = ({ clientX, clientY, timeStamp }, ms) => ({ clientX, clientY, timeStamp: timeStamp + ms });

takeOver();
addEventListener("pageshow", ({ persisted }) => persisted && takeOver());
addEventListener("pagehide", () => remember("tap", last && shifted(last.press, performance.timeOrigin), "sessionStorage"));
addEventListener("pointerdown", pressed, true);
addEventListener("click", clicked, true);
for (const type of ["keydown", "resize"]) addEventListener(type, expected, true);
addEventListener("scroll", () => changedAt || expected(), true); // one that comes with a change is the page's doing
new MutationObserver(changed).observe(document, { subtree: true, childList: true, attributes: true });
changed();
