// Tells the user something, on the screen or through a screen reader.

import { get } from "./dom.js";

const TOAST_MS = 3200;
const SPOKEN_LINES = 5;
let toastTimer = 0;

/** @param {string} text */
function line(text) {
  const element = document.createElement("p");
  element.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  return element;
}

/**
 * Shows a short message, which is read out too.
 * @param {string} text
 */
export function toast(text) {
  get("#toast").replaceChildren(line(text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  get("#toast").replaceChildren();
}

/**
 * Says something to a screen reader alone.
 * @param {string} text
 */
export function speak(text) {
  const log = get("#spoken");
  log.append(line(text));
  if (log.childElementCount > SPOKEN_LINES) log.firstElementChild?.remove();
}
