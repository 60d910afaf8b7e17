// Parts of a page that the server renders on request: again and again, or once with data-once.

import { findAll } from "./dom.js";
import { morph } from "./morph.js";

const REFRESH_MS = 2000;
const PATIENCE_MS = 10_000;

/** @type {Record<string, Intl.DateTimeFormat>} */
const FORMATS = {
  time: new Intl.DateTimeFormat("en-GB", { weekday: "long", hour: "numeric", minute: "2-digit", hourCycle: new Intl.DateTimeFormat([], { hour: "numeric" }).resolvedOptions().hourCycle }),
  date: new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" }),
};

/** @type {WeakSet<HTMLElement>} */
const loading = new WeakSet();

function showLocalTimes() {
  for (const time of findAll("time[data-local]")) {
    const [format, date] = [FORMATS[time.dataset.local ?? ""], new Date(time.getAttribute("datetime") ?? "")];
    time.textContent = format === FORMATS.time ? format.format(date).replace(/^(\w+),? (.*)/, "$2 on $1") : format.format(date);
  }
}

/** @param {HTMLElement} part */
function isWanted(part) {
  const fold = part.closest("details");
  if (document.hidden || fold?.open === false) return false;
  if (!part.firstElementChild) return true;
  const box = fold?.getBoundingClientRect();
  return !part.hasAttribute("data-once") && (!box || (box.bottom > 0 && box.top < innerHeight));
}

/** @param {HTMLElement} part */
async function load(part) {
  if (loading.has(part) || !isWanted(part)) return;
  loading.add(part);
  try {
    const response = await fetch(part.dataset.live ?? "", { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (response.status === 404) {
      delete part.dataset.live;
      part.textContent = "This is gone. Reload the page to go on.";
      return;
    }
    if (!response.ok) throw new Error(response.statusText);
    morph(part, await response.text());
    showLocalTimes();
  } catch {
    // What is shown stays until the server answers again.
    if (!part.firstElementChild) part.textContent = "This has not loaded. Trying again…";
  }
  loading.delete(part);
}

const loadAll = () => findAll("[data-live]").forEach(load);

/** Fills the parts that have just come onto the page. */
export function loadNewParts() {
  findAll("[data-live]").filter((part) => !part.firstElementChild).forEach(load);
}

showLocalTimes();
setInterval(loadAll, REFRESH_MS);
document.addEventListener("visibilitychange", loadAll);
document.addEventListener("toggle", loadNewParts, true);
