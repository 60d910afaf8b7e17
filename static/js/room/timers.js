// The countdown and the race clock.

import * as clock from "../network/clock.js";
import { find, findAll, mayAnimate, setText } from "../shared/dom.js";
import { sound } from "../shared/sound.js";
import { numeral } from "../shared/words.js";
import { extendChart } from "../watch/chart.js";

/** @import { Room } from "../network/protocol.js" */

/** How often a page shows the time. */
export const CLOCK_MS = 200;
const URGENT_MS = 30_000;

/** Shows what waits for a time, and how long that is. */
export function showWaits() {
  const now = clock.now();
  for (const offer of findAll("[data-from]")) offer.hidden = now < Number(offer.dataset.from);
  for (const news of findAll("[data-until]")) news.hidden = now >= Number(news.dataset.until);
  for (const { dataset } of findAll("[data-left]")) setText(`[data-left="${dataset.left}"]`, clock.duration(Number(dataset.left) - now + 999));
}

/** @param {Room} room */
export function showTime({ now: sentAt, startsAt = 0, endsAt, pausedAt }) {
  const now = pausedAt ?? Math.max(clock.now(), sentAt);
  setText("[data-clock]", clock.duration(endsAt ? Math.min(endsAt - now + 999, endsAt - startsAt) : now - startsAt));
  setText("[data-played]", clock.duration(now - startsAt));
  find("[data-clock]")?.classList.toggle("urgent", endsAt !== undefined && endsAt - now < URGENT_MS);
  extendChart(Math.floor((now - startsAt) / 1000) * 1000 + 1000);

  const countdown = find("[data-countdown]");
  const seconds = numeral(Math.max(Math.ceil((startsAt - now) / 1000), 1));
  if (!countdown || countdown.textContent === seconds) return;
  countdown.textContent = seconds;
  sound("tick");
  if (mayAnimate()) countdown.animate({ scale: [1.25, 1] }, { duration: 250, easing: "ease-out" });
}
