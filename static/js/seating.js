// Getting a seat, giving it up, and moving on to the next room.

import { on } from "./dom.js";
import { showNotSent } from "./signal.js";
import { toast } from "./tell.js";

/** @import { Request, Room } from "./protocol.js" */

const FOLLOW_MS = 5000;

export class Seating {
  #send;
  #watchOnly;
  #readyOnArrival = location.hash === "#ready";
  /** The last request that leads off this page. */
  #asked = "";

  /**
   * @param {(request: Request) => boolean} send
   * @param {boolean} watchOnly
   */
  constructor(send, watchOnly) {
    this.#send = send;
    this.#watchOnly = watchOnly;
    if (this.#readyOnArrival) history.replaceState(null, "", location.pathname);

    on("click", "[data-send]", ({ dataset: { send: type = "", seat } }) => {
      this.#asked = type;
      this.#request({ type, seat: seat === undefined ? undefined : Number(seat) });
    });
    for (const [selector, type] of [["#rename", "rename"], ["#add-bot", "addBot"]]) {
      on("submit", selector, (form, event) => {
        event.preventDefault();
        this.#request({ ...Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (form))), type });
      });
    }
  }

  /**
   * @param {Room} room
   * @param {Room | null} before
   */
  update(room, before) {
    const own = room.seats.find(({ seat }) => seat === room.you);
    if (!before && !own && !room.barred && !this.#watchOnly) this.#send({ type: "join" });
    if (own && this.#readyOnArrival && room.phase === "waiting") this.#readyOnArrival = !this.#send({ type: "ready" });

    if (this.#asked === "leave" && !own) location.assign("/");
    if (this.#asked === "rematch" && own?.rematch) {
      this.#asked = "";
      location.assign(`/r/${room.rematch}#ready`);
    }
    if (location.pathname === "/tv") {
      if (room.phase === "finished" && before?.phase !== "finished") setTimeout(() => location.reload(), FOLLOW_MS);
    } else if (!own && room.rematch && before && !before.rematch) {
      toast("Following the players to their next game…");
      setTimeout(() => location.assign(`/r/${room.rematch}/watch`), FOLLOW_MS);
    }
  }

  /** @param {Request} request */
  #request(request) {
    if (!this.#send(request)) showNotSent();
  }
}
