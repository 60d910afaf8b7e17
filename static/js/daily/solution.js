// The page that plays a daily deal's winning line.

import { getFrames } from "../network/api.js";
import { caption } from "../replay/captions.js";
import { Playback } from "../replay/playback.js";
import { get } from "../shared/dom.js";
import { toast } from "../shared/notify.js";
import "../shared/site.js";
import { t } from "../shared/words.js";

getFrames(get("#solution").dataset.frames ?? "").then(
  (frames) => {
    const playback = new Playback(get("#lesson-transport"), () => (get("#caption").textContent = playback.step ? caption(frames, playback.step) : t("script.caption.deal")));
    playback.load([{ board: get("#lesson-board"), frames }], { timed: false });
  },
  (error) => toast(error.message),
);
