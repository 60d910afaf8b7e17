import { findAll } from "../shared/dom.js";
import { loadNewParts } from "../shared/live.js";
import { morph } from "../shared/morph.js";
import { speak } from "../shared/notify.js";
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
