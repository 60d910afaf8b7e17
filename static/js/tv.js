// Has /tv move on to whatever is best to show.

import { keepAwake } from "./awake.js";
import { find } from "./dom.js";

const POLL_MS = 2500;
/** A result stays for this many polls, and so does a race whose players may be back at once. */
const PATIENCE = 3;

let misses = 0;

keepAwake(true);

// A page is loaded only from a server that has just answered, since a browser's own error page is a dead end.
setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch("/parts/tv", { signal: AbortSignal.timeout(PATIENCE * POLL_MS) }).catch(() => null);
  /** @type {{live: string[], replay: boolean} | null} */
  const choices = response?.ok ? await response.json().catch(() => null) : null;
  if (!choices) return;
  const { race, replay } = find("#on-tv")?.dataset ?? {};
  const over = race ? !choices.live.includes(race) : replay === "over";
  misses = over ? misses + 1 : 0;
  const hasBetter = !race && (choices.live.length > 0 || (choices.replay && replay === undefined));
  if (hasBetter || misses >= PATIENCE) location.replace("/tv");
}, POLL_MS);
