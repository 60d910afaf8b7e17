// Requests that must not be lost, such as Ready and Stop. Each is kept, and sent
// again on every new connection, until the room shows that it is settled.

/** @import { Request, Room, Seat } from "./protocol.js" */

/**
 * A newer request replaces an older one on the same topic.
 * @type {Record<string, {topic: string, wanted: (room: Room, own: Seat, request: Request) => boolean}>}
 */
const KINDS = {
  ready: { topic: "seat", wanted: (room, own) => room.phase === "waiting" && !own.ready },
  unready: { topic: "seat", wanted: (room, own) => room.phase === "waiting" && own.ready },
  leave: { topic: "seat", wanted: (room) => room.phase === "waiting" },
  stop: { topic: "end", wanted: (_, own) => own.status === "playing" },
  skip: { topic: "end", wanted: (room) => room.phase === "racing" },
  rematch: { topic: "end", wanted: (_, own) => !own.rematch },
  pause: { topic: "clock", wanted: (room, own, { away }) => own.status === "playing" && (away ? !room.paused : room.paused !== "chose") },
  resume: { topic: "clock", wanted: (room) => Boolean(room.paused) },
};

/**
 * Whether a request outlives the seat that its sender lost by being away. It goes once they have sat down again.
 * @param {Room} room
 * @param {Request} request
 */
const awaitsSeat = (room, { type }) =>
  room.phase === "waiting" && !room.barred && !room.out?.includes(document.body.dataset.player ?? "") && (type === "ready" || (type === "leave" && Boolean(room.round)));

/** @param {string} type */
export const isKept = (type) => type in KINDS;

export class Requests {
  /** @type {{request: Request, sent: boolean}[]} */
  #kept;
  /** Whether the last that this page heard was that its player has a seat. */
  #seated = false;
  #send;
  #changed;

  /**
   * @param {(request: Request) => boolean} send It reports false if the request cannot go yet.
   * @param {Request[]} earlier Those that an earlier page left.
   * @param {(kept: Request[]) => void} changed
   */
  constructor(send, earlier, changed) {
    this.#send = send;
    this.#kept = earlier.filter(({ type }) => isKept(type)).map((request) => ({ request, sent: false }));
    this.#changed = changed;
  }

  get kept() {
    return this.#kept.map(({ request }) => request);
  }

  /** @param {Request} request */
  add(request) {
    this.#kept.push({ request, sent: false });
    this.withdraw((other) => other !== request && KINDS[other.type].topic === KINDS[request.type].topic);
    this.flush();
  }

  /** @param {(request: Request) => boolean} matches */
  withdraw(matches) {
    this.#kept = this.#kept.filter(({ request }) => !matches(request));
    this.#changed(this.kept);
  }

  /** @param {Room} room */
  update(room) {
    const own = room.seats.find(({ seat }) => seat === room.you);
    this.#seated = own !== undefined;
    if (this.#kept.length) this.withdraw((request) => !(own ? KINDS[request.type].wanted(room, own, request) : awaitsSeat(room, request)));
    this.flush();
  }

  /** What was sent may not have arrived, or may not have been stored. */
  doubt() {
    for (const kept of this.#kept) kept.sent = false;
  }

  /** The seat may be gone too, which the room that comes next will show. */
  reconnected() {
    this.doubt();
    this.#seated = false;
  }

  flush() {
    if (!this.#seated) return;
    for (const kept of this.#kept) kept.sent ||= this.#send(kept.request);
  }
}
