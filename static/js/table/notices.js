// A table's notices have a place of a fixed height, so a long one gets smaller type.

import { find } from "../shared/dom.js";

const SCALES = [1, 0.93, 0.86, 0.79, 0.72];

/** @type {WeakSet<HTMLElement>} */
const fitted = new WeakSet();

/**
 * Keeps whatever a place shows within it, from now on. What is too long even then scrolls.
 * @param {HTMLElement} place
 */
export function fitNotices(place) {
  if (fitted.has(place)) return;
  fitted.add(place);
  const changes = new MutationObserver(fit);
  changes.observe(place, { subtree: true, childList: true, characterData: true, attributes: true });
  new ResizeObserver(fit).observe(place);

  function fit() {
    if (!find("p:not([hidden])", place)) return;
    for (const scale of SCALES) {
      place.style.setProperty("--fit", String(scale));
      if (place.scrollHeight <= place.clientHeight) break;
    }
    changes.takeRecords(); // its own
  }
}
