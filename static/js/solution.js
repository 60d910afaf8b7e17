// The page that plays a daily deal's winning line.

import { getFrames } from "./api.js";
import { get } from "./dom.js";
import { Playback } from "./playback.js";
import { toast } from "./tell.js";

const playback = new Playback(get("#lesson-transport"));

getFrames(get("#solution").dataset.frames ?? "").then(
  (frames) => playback.load([{ board: get("#lesson-board"), frames }], { timed: false }),
  (error) => toast(error.message),
);
