import { findAll } from "./dom.js";
import { loadNewParts } from "./live.js";
import { morph } from "./morph.js";
import { speak } from "./tell.js";
import { showWaits } from "./timers.js";

/**
 * Shows a part that the server has rendered again, and reads out what is new in it.
 * @param {HTMLElement} root
 * @param {string} html
 */
export function showPart(root, html) {
  const news = () => findAll("[data-announce]", root).map((element) => element.textContent ?? "");
  const told = news();
  morph(root, html);
  showWaits();
  loadNewParts();
  for (const text of news()) if (!told.includes(text)) speak(text);
}
