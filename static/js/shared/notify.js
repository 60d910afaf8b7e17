// Tells the user something, on the screen or through a screen reader. It keeps no
// state outside the page, since the lesson's bundle has a copy of it.

import { aloud } from "../table/model/cards.js";
import { find, findAll, get, topDialog } from "./dom.js";
import { capitalised } from "./words.js";

const TOAST_MS = 4500;
const SPOKEN_LINES = 5;

/** @param {string} text */
const line = (text) => Object.assign(document.createElement("p"), { textContent: capitalised(text) });

/**
 * A table has a place of its own for these, so that they cover nothing, and so
 * has the lesson, since the page behind a dialog is not read out.
 * @param {string} name
 */
const placeFor = (name) => topDialog()?.querySelector(`[data-${name}]`) ?? find(`#table [data-${name}]`) ?? get(`#${name}`);

/**
 * Shows a short message, which is read out too.
 * @param {string} text
 * @param {{stays?: boolean, spoken?: string}} [how] One that stays is there until the next.
 */
export function toast(text, { stays = false, spoken = text } = {}) {
  const shown = line(text);
  clearToast();
  placeFor("toast").append(shown);
  speak(spoken);
  if (!stays) setTimeout(() => shown.remove(), TOAST_MS);
}

export const hasToast = () => placeFor("toast").hasChildNodes();

export function clearToast() {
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
