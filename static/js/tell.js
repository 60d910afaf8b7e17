// Tells the user something, on the screen or through a screen reader.

import { find, findAll, get, topDialog } from "./dom.js";
import { aloud, capitalised } from "./model/cards.js";

const TOAST_MS = 4500;
const SPOKEN_LINES = 5;
let toastTimer = 0;

/** @param {string} text */
function line(text) {
  const element = document.createElement("p");
  element.textContent = capitalised(text);
  return element;
}

/**
 * A table has a place of its own for these, so that they cover nothing, and so
 * has the lesson, since the page behind a dialog is not read out.
 * @param {string} name
 */
const placeFor = (name) => topDialog()?.querySelector(`[data-${name}]`) ?? find(`#table [data-${name}]`) ?? get(`#${name}`);

/**
 * Shows a short message, which is read out too.
 * @param {string} text
 * @param {{stays?: boolean}} [how] One that stays is there until the next.
 */
export function toast(text, { stays = false } = {}) {
  clearToast();
  placeFor("toast").replaceChildren(line(text));
  speak(text);
  if (!stays) toastTimer = setTimeout(clearToast, TOAST_MS);
}

export const hasToast = () => placeFor("toast").hasChildNodes();

export function clearToast() {
  clearTimeout(toastTimer);
  for (const place of findAll("#toast, [data-toast]")) place.replaceChildren();
}

/**
 * Says something to a screen reader alone.
 * @param {string} text
 */
export function speak(text) {
  const log = placeFor("spoken");
  log.append(line(aloud(text)));
  if (log.childElementCount > SPOKEN_LINES) log.firstElementChild?.remove();
}
