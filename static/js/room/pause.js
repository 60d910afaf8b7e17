// Pauses a practice game: on request, and while its player is not looking at it. The
// cover and the clock go by what the player wants, and the server follows when it can.

import * as clock from "../network/clock.js";
import { find, get, on } from "../shared/dom.js";
import { speak, toast } from "../shared/notify.js";
import { isSecondTap } from "../shared/taps.js";
import { t } from "../shared/words.js";

/** @import { Request, Room } from "../network/protocol.js" */
/** @import { Requests } from "../network/requests.js" */

const isAway = () => document.hidden || find("#lesson[open]") !== null;

export class Pause {
  /** @type {Room | null} */
  #room = null;
  /** Whether this absence has been reported. Another tab may resume, and is then left alone. */
  #reported = false;
  /** Whether a chosen pause is shown. */
  #chosen = false;
  /** @type {number | undefined} The time played when this page stopped the clock, until the server has heard. */
  #stoppedAt;
  #requests;
  #changed;

  /**
   * @param {Requests} requests
   * @param {() => void} changed The cards may have been covered or uncovered.
   */
  constructor(requests, changed) {
    this.#requests = requests;
    this.#changed = changed;
    this.#stoppedAt = /** @type {number | undefined} */ (this.#asked("pause")?.stoppedAt);
    on("click", "#pause, #resume", (_, event) => isSecondTap(event) || this.toggle());
    for (const type of ["visibilitychange", "lessontoggle"]) document.addEventListener(type, () => this.#follow());
    this.show();
  }

  toggle() {
    if (!find("#pause")) return toast(t("script.table.cannotPause"));
    if (this.#chosen) this.#requests.add({ type: "resume" });
    else this.#stop({ type: "pause" });
    this.#follow();
  }

  /** @param {Room} room It is on the page. */
  update(room) {
    this.#room = room;
    this.#follow();
  }

  /**
   * Tells a new connection when the clock stopped, ahead of the moves that wait and even if the pause is over.
   * @param {(request: Request) => unknown} ask
   */
  reconnected(ask) {
    if (this.#stoppedAt !== undefined) ask({ type: "pause", away: true, ms: this.#stoppedAt });
  }

  /** The server has answered all that was sent before a ping. */
  caughtUp() {
    if (!this.#asked("pause")) this.#stoppedAt = undefined;
  }

  /** The server allows no more pauses. */
  refused() {
    this.#requests.withdraw(({ type }) => type === "pause");
    this.#follow();
  }

  /**
   * A room with its clock as this page has it.
   * @param {Room} room
   * @returns {Room}
   */
  timed(room) {
    return this.#stoppedAt === undefined ? room : { ...room, pausedAt: (room.startsAt ?? 0) + this.#stoppedAt };
  }

  /** Covers or uncovers the cards. A pause for a lost connection covers nothing: it ends as soon as it is known. */
  show() {
    const [button, was, asked] = [find("#pause"), this.#chosen, this.#asked("pause")];
    if (!button) return;
    this.#chosen = (asked !== undefined && !asked.away) || (get("#table").dataset.paused === "chose" && !this.#asked("resume"));
    get("#table").classList.toggle("paused", this.#chosen || isAway());
    button.setAttribute("aria-pressed", String(this.#chosen));
    if (this.#chosen === was) return;
    get(this.#chosen ? "#resume" : "#table h1").focus();
    speak(this.#chosen ? (get("#cover p").textContent ?? "") : t("script.table.resumed"));
  }

  /** @param {string} type */
  #asked(type) {
    return this.#requests.kept.find((request) => request.type === type);
  }

  /** @param {Request} request */
  #stop(request) {
    const { startsAt, pausedAt = clock.now() } = this.#room ?? {};
    if (startsAt) this.#stoppedAt ??= Math.max(Math.round(pausedAt - startsAt), 0);
    this.#requests.add({ ...request, stoppedAt: this.#stoppedAt }); // for the next page, after a reload
  }

  #follow() {
    if (!find("#pause")) return;
    const away = isAway();
    if (away && !this.#reported && !this.#asked("pause")) this.#stop({ type: "pause", away: true });
    if (!away) this.#requests.withdraw((request) => request.away === true);
    if (!away && this.#room?.paused === "away" && !this.#asked("pause")) this.#requests.add({ type: "resume" });
    this.#reported = away;
    this.show();
    this.#changed();
  }
}
