// A finished game's page.

import { getFrames } from "./api.js";
import { markTime } from "./chart.js";
import { checkSeed } from "./commitment.js";
import { copy } from "./copy.js";
import { findAll, get, on, setText } from "./dom.js";
import "./enlarge.js";
import { Playback } from "./playback.js";
import { offerReviews } from "./review.js";
import { toast } from "./tell.js";

const { code = "" } = get("#replay").dataset;
const seats = findAll(".watched");

const playback = new Playback(get("#race-transport"), (frames, ms) => {
  markTime("playhead", ms);
  frames.forEach(({ n, best }, i) => {
    setText('[data-field="n"]', n, seats[i]);
    setText('[data-field="best"]', best, seats[i]);
  });
});

const goToLinkedMoment = () => playback.seek(Number(/^#step=(\d+)/.exec(location.hash)?.[1] ?? 0));

on("click", "#copy-moment", () => {
  history.replaceState(null, "", `#step=${playback.step}`);
  copy(location.href);
});

on("click", "#chart svg", (plot, event) => {
  const { left, width } = plot.getBoundingClientRect();
  const seconds = Number(plot.getAttribute("viewBox")?.split(" ")[2]);
  playback.seekTime(((/** @type {MouseEvent} */ (event).clientX - left) / width) * seconds * 1000);
});

checkSeed(code);
try {
  const load = async (/** @type {HTMLElement} */ seat) => ({
    board: get(".board", seat), frames: await getFrames(`/api/v1/rooms/${code}/replay/${seat.dataset.seat}`),
  });
  const tracks = await Promise.all(seats.map(load));
  offerReviews(code, seats, tracks, playback);
  playback.load(tracks, { timed: true });
  goToLinkedMoment();
  addEventListener("hashchange", goToLinkedMoment);
} catch (error) {
  setText(".moment", "Not loaded");
  toast(/** @type {Error} */ (error).message);
}
