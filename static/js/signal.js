// Shows how the connection is doing.

import { find, get } from "./dom.js";
import { toast } from "./tell.js";

/** A break shorter than this is over before a notice could be read. */
const GRACE_MS = 400;
const FAIR_MS = 150;
const POOR_MS = 400;

let noticeTimer = 0;
let lostForGood = false;

/**
 * @param {boolean} working
 * @param {string} [finalReason] Why it will not work again.
 */
export function showConnection(working, finalReason) {
  const notice = get("#offline");
  if (working) {
    clearTimeout(noticeTimer);
    noticeTimer = 0;
    notice.hidden = true;
    return;
  }
  lostForGood = finalReason !== undefined;
  notice.textContent = finalReason === undefined ? "Reconnecting…" : `Disconnected: ${finalReason}. Reload the page to go on.`;
  noticeTimer ||= setTimeout(() => (notice.hidden = false), GRACE_MS);
  setQuality("none", "No connection");
}

/** Says why a request could not be sent. */
export function showNotSent() {
  toast(lostForGood ? "Disconnected: reload the page to go on" : "Not connected just now: try again in a moment");
}

/** @param {number} ms The round trip to the server. */
export function showTrip(ms) {
  const quality = ms < FAIR_MS ? "good" : ms < POOR_MS ? "fair" : "poor";
  setQuality(quality, `Connection ${quality}: ${Math.round(ms)} ms`);
}

/**
 * @param {string} quality
 * @param {string} label
 */
function setQuality(quality, label) {
  const signal = find("#signal");
  if (!signal) return;
  signal.dataset.quality = quality;
  signal.title = signal.ariaLabel = label;
}
