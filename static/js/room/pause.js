// Pauses a practice game: on request, and while its player is not looking at it.

import { find, on } from "../shared/dom.js";
import { toast } from "../shared/notify.js";
import { t } from "../shared/words.js";

/** @import { Room } from "../network/protocol.js" */
/** @import { Requests } from "../network/requests.js" */

export class Pause {
  /** @type {Room | null} */
  #room = null;
  /** Whether this absence has been reported. Another tab may resume, and is then left alone. */
  #reported = false;
  #requests;

  /** @param {Requests} requests */
  constructor(requests) {
    this.#requests = requests;
    on("click", "#pause, #resume", (_, event) => /** @type {MouseEvent} */ (event).detail > 1 || this.toggle());
    for (const type of ["visibilitychange", "lessontoggle"]) document.addEventListener(type, () => this.#follow());
  }

  toggle() {
    if (find("#pause")) this.#requests.add({ type: find("#table.paused") ? "resume" : "pause" });
    else toast(t("script.table.cannotPause"));
  }

  /** @param {Room} room It is on the page. */
  update(room) {
    const [was, is] = [this.#room?.paused, room.paused];
    this.#room = room;
    this.#follow();
    if (was !== "chose" && is === "chose") find("#resume")?.focus();
    if (was === "chose" && !is) find("#table h1")?.focus();
  }

  #follow() {
    if (!find("#pause")) return;
    const away = document.hidden || find("#lesson[open]") !== null;
    const asked = (/** @type {string} */ type) => this.#requests.kept.some((request) => request.type === type);
    if (away && !this.#reported && !asked("pause")) this.#requests.add({ type: "pause", away: true });
    if (!away) this.#requests.withdraw((request) => request.away === true);
    if (!away && this.#room?.paused === "away" && !asked("pause")) this.#requests.add({ type: "resume" });
    this.#reported = away;
  }
}
