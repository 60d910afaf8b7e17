// Has Back ask before it leaves a game whose clock cannot be paused. A second entry of this page in the history takes the press.

import { find, openDialog } from "../shared/dom.js";

const isRacing = () => find("#table") !== null && !find("#pause");
const isGuarded = () => history.state?.guard === true;

/** Takes the entry away once there is no game to leave. */
export function releaseBack() {
  if (!isGuarded() || isRacing()) return;
  history.replaceState(null, "");
  history.back();
}

// A browser skips an entry that no tap or key came before.
for (const type of ["pointerup", "keyup"]) addEventListener(type, () => isRacing() && !isGuarded() && history.pushState({ guard: true }, ""));
addEventListener("popstate", () => isRacing() && !isGuarded() && openDialog("leave-race"));
