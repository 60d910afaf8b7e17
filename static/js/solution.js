// The page that plays a daily deal's winning line.

import { getFrames } from "./api.js";
import { get } from "./dom.js";
import { caption } from "./model/captions.js";
import { Playback } from "./playback.js";
import { toast } from "./tell.js";

getFrames(get("#solution").dataset.frames ?? "").then(
  (frames) => {
    const playback = new Playback(get("#lesson-transport"), () => (get("#caption").textContent = playback.step ? caption(frames, playback.step) : "The deal."));
    playback.load([{ board: get("#lesson-board"), frames }], { timed: false });
  },
  (error) => toast(error.message),
);
