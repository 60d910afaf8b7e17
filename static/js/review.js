// Asks the solver how long a game could still have been won, and shows how.

import { getJson } from "./api.js";
import { markTime } from "./chart.js";
import { duration } from "./clock.js";
import { get, openDialog } from "./dom.js";
import { Playback } from "./playback.js";

/** @import { Track } from "./playback.js" */
/** @import { Frame } from "./protocol.js" */

/** @typedef {{winnable: number, next: string, frames: Frame[]}} Finding */

/**
 * @param {string} code
 * @param {HTMLElement[]} seats
 * @param {Track[]} tracks
 * @param {Playback} race
 */
export function offerReviews(code, seats, tracks, race) {
  const lesson = new Playback(get("#lesson-transport"));
  get("#way-to-win").addEventListener("close", () => lesson.pause());

  seats.forEach((seat, track) => {
    seat.querySelector("[data-review]")?.addEventListener("click", async () => {
      const verdict = get(".finding", seat);
      verdict.textContent = "The solver is looking…";
      try {
        /** @type {Finding} */
        const finding = await getJson(`/api/v1/rooms/${code}/review/${seat.dataset.seat}`);
        const frame = tracks[track].frames[finding.winnable];
        verdict.textContent = inWords(finding, frame);
        if (!frame) return;
        race.seekMove(track, frame.n);
        markTime("turning-point", frame.ms);
        const show = get("[data-lesson]", seat);
        show.hidden = false;
        show.onclick = () => {
          openDialog("way-to-win");
          lesson.load([{ board: get("#lesson-board"), frames: finding.frames }], { timed: false });
        };
      } catch (error) {
        verdict.textContent = `No review: ${/** @type {Error} */ (error).message}.`;
      }
    });
  });
}

/**
 * @param {Finding} finding
 * @param {Frame | undefined} frame The last one that is proven winnable.
 */
function inWords({ next }, frame) {
  if (!frame) return next === "lost" ? "No. This deal cannot be won, however it is played." : "The solver cannot tell whether this deal can be won at all.";
  if (next === "won") return "Yes. The game could still be won when it stopped.";
  const until = frame.n === 0 ? "Yes, from the deal" : `Yes, up to move ${frame.n} at ${duration(frame.ms)}`;
  const then = next === "lost" ? `Move ${frame.n + 1} left no way to win.` : "After that, the solver cannot tell.";
  return `${until}, which the board now shows. ${then}`;
}
