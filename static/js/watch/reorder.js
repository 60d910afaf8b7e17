import { mayAnimate, setChildren } from "../shared/dom.js";

const GLIDE_MS = 450;

/**
 * Puts a list's rows in an order, with each gliding to its place. The focus stays.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} rows
 */
export function reorder(list, rows) {
  if (rows.every((row, i) => list.children[i] === row)) return;
  const focused = document.activeElement;
  // A player's table has no time to spare for measuring.
  const was = mayAnimate() && !list.closest("#table") ? rows.map((row) => row.getBoundingClientRect()) : [];
  setChildren(list, rows);
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
  const ways = was.map((from, i) => ({ from, to: rows[i].getBoundingClientRect(), row: rows[i] }));
  for (const { from, to, row } of ways) {
    if (from.width && to.width && (from.x !== to.x || from.y !== to.y)) {
      row.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0"] }, { duration: GLIDE_MS, easing: "ease-in-out" });
    }
  }
}
