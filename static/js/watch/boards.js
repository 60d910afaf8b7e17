// The boards that someone who watches is shown. The server is asked for those alone.

import * as clock from "../network/clock.js";
import { find, findAll, setChildren } from "../shared/dom.js";
import { choose, keepPlaces } from "./layout.js";
import { Watched } from "./watched.js";

/** @import { BoardMessage, Counts, Request, Room } from "../network/protocol.js" */

/**
 * Lays out a container for as many of some racers' boards as it has room for.
 * @callback Arrange
 * @param {HTMLElement} container
 * @param {number} racers
 * @returns {{count: number, fits: boolean}}
 */

/** Boards change places no more often than this, however close the race. */
const DWELL_MS = 4000;
const LAG_MS = 500;

export class Boards {
  /** @type {number | undefined} */
  followed;

  #send;
  #arrange;
  /** @type {Room | null} */
  #room = null;
  /** @type {HTMLElement | null} */
  #container = null;
  /** @type {Map<number, Watched>} In the order of the page. */
  #shown = new Map();
  /** @type {Map<number, Counts>} */
  #counts = new Map();
  /** @type {BoardMessage | undefined} The viewer's own comes whether or not it is asked for. */
  #own;
  /** The seats that this socket has asked for. */
  #asked = "";

  /**
   * @param {(request: Request) => boolean} send
   * @param {Arrange} arrange
   */
  constructor(send, arrange) {
    this.#send = send;
    this.#arrange = arrange;
    setInterval(() => this.choose(), DWELL_MS);
    setInterval(() => this.#showCounts(), LAG_MS);
    addEventListener("resize", () => this.choose());
  }

  reconnected() {
    this.#asked = "";
    this.#counts.clear();
  }

  /** @param {Room} room One that is on the page. */
  show(room) {
    const [container, another] = [find("#boards"), this.#room && this.#room.code !== room.code];
    if (another) container?.replaceChildren();
    if (another || container !== this.#container) this.#shown.clear();
    [this.#room, this.#container] = [room, container];
    this.choose();
  }

  /** @param {BoardMessage} message */
  onBoard(message) {
    if (message.legal) this.#own = message;
    this.#shown.get(message.seat)?.add(message);
  }

  /** @param {Counts} counts */
  onCounts(counts) {
    this.#counts.set(counts.seat, counts);
    this.#showCounts(counts.seat);
  }

  choose() {
    const [room, container] = [this.#room, this.#container];
    const racers = new Map(findAll("[data-racer][data-cards]").map((racer) => [Number(racer.dataset.racer), racer]));
    if (!room || !container?.isConnected || !racers.size) return this.#ask([]);
    const { count, fits } = this.#arrange(container, racers.size);
    const candidates = Array.from(racers, ([seat, { dataset }]) => ({
      seat, standing: Number(dataset.standing), playing: room.seats.some((other) => other.seat === seat && other.status === "playing"), heldMs: this.#lagOf(seat),
    }));
    const chosen = choose(candidates, count, this.followed);
    const seats = fits ? keepPlaces([...this.#shown.keys()], chosen) : chosen;
    this.#shown = new Map(seats.map((seat) => [seat, this.#shown.get(seat) ?? this.#open(seat)]));
    for (const [seat, racer] of racers) this.#shown.get(seat)?.showRacer(racer);
    setChildren(container, Array.from(this.#shown.values(), ({ element }) => element));
    this.#showCounts();
    this.#ask(seats);
  }

  /** @param {number} seat */
  #open(seat) {
    const watched = new Watched(seat);
    if (this.#own && seat === this.#room?.you) watched.add(this.#own);
    // A board that has lost its place on the page must be sent again.
    else if (this.#asked.split(",").includes(String(seat))) this.#ask([]);
    return watched;
  }

  /** @param {number[]} seats */
  #ask(seats) {
    const wanted = seats.toSorted().join();
    if (wanted !== this.#asked && this.#send({ type: "boards", seats })) this.#asked = wanted;
  }

  /** @param {number} seat */
  #lagOf(seat) {
    const held = this.#counts.get(seat)?.held;
    return held ? clock.now() - (this.#room?.startsAt ?? 0) - held.ms : 0;
  }

  /** @param {number} [only] A seat. */
  #showCounts(only) {
    for (const [seat, watched] of this.#shown) {
      const counts = this.#counts.get(seat);
      if (!counts || (only ?? seat) !== seat) continue;
      watched.showCounts(counts, { lagMs: this.#lagOf(seat), laggard: this.#room?.seats.find((other) => other.seat === counts.held?.seat)?.name ?? "" });
    }
  }
}
