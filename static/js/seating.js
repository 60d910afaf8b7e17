// Getting a seat, giving it up, and moving on to the next room.

import { find, on } from "./dom.js";
import { isKept } from "./model/requests.js";
import { showNotSent } from "./signal.js";
import { toast } from "./tell.js";

/** @import { Requests } from "./model/requests.js" */
/** @import { Request, Room } from "./protocol.js" */

const FOLLOW_MS = 5000;

export class Seating {
  #send;
  #requests;
  #watchOnly;
  /** The last request that leads off this page. */
  #asked = "";
  /** Whether one is ready, in a room that would wait for a lesson. */
  #ready = false;
  #readyAfterLesson = false;

  /**
   * @param {(request: Request) => boolean} send
   * @param {Requests} requests
   * @param {boolean} watchOnly
   */
  constructor(send, requests, watchOnly) {
    this.#send = send;
    this.#requests = requests;
    this.#watchOnly = watchOnly;
    if (location.hash === "#ready") {
      history.replaceState(null, "", location.pathname);
      requests.add({ type: "ready" });
    }

    document.addEventListener("lessontoggle", () => {
      const learning = find("#lesson") !== null;
      if (learning ? this.#ready : this.#readyAfterLesson) requests.add({ type: learning ? "unready" : "ready" });
      this.#readyAfterLesson = learning && this.#ready;
    });

    on("click", "[data-send]", ({ dataset: { send: type = "", seat } }, event) => {
      if (/** @type {MouseEvent} */ (event).detail > 1) return; // by the second click, the button may do the opposite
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
    this.#ready = room.phase === "waiting" && !room.quick && Boolean(own?.ready);
    if (room.phase !== "waiting") this.#readyAfterLesson = false;
    if (!this.#requests.kept.length) document.documentElement.removeAttribute("data-dealing");
    if (!before && !own && !room.barred && !this.#watchOnly) this.#send({ type: "join" });
    if (!own && room.quick && before?.you !== undefined && this.#asked !== "leave") toast("You were away too long, so your seat was given up");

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
    if (isKept(request.type)) this.#requests.add(request);
    else if (!this.#send(request)) showNotSent();
  }
}
