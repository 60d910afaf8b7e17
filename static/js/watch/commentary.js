// What is worth saying of a race, from one message to the next.

import { labelled, ordinal, t } from "../shared/words.js";

/** @import { Counts, Room, Seat } from "../network/protocol.js" */

/** @typedef {{text: string, major?: boolean, ms?: number}} Line A major one does not wait its turn. Without `ms` it happened just now. */

export class Commentary {
  /** @type {Room | null} */
  #room = null;
  /** @type {Map<number, Counts>} */
  #counts = new Map();
  /** @type {Set<string>} What an undo could have happen again and again. */
  #said = new Set();

  /**
   * @param {Room} room
   * @returns {Line[]}
   */
  onRoom(room) {
    const before = this.#room?.code === room.code ? this.#room : null;
    this.#room = room;
    if (!before) {
      this.#counts.clear();
      this.#said.clear();
      return [];
    }
    const done = room.seats.filter(({ seat, status }) => status !== "playing" && before.seats.find((was) => was.seat === seat)?.status === "playing");
    /** @type {Line[]} */
    const lines = done.toSorted((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity)).flatMap((seat) => ending(seat, room.phase === "finished").map((line) => ({ ...line, ms: seat.ms })));
    if (room.phase === "racing" && room.closes && room.endsAt !== before.endsAt && !done.length) lines.push({ text: t("script.news.timeCalled"), major: true });
    if (room.phase === "finished" && before.phase === "racing" && !lines.length) lines.push({ text: t("script.news.over"), major: true });
    return lines;
  }

  /**
   * @param {Counts} counts
   * @returns {Line[]}
   */
  onCounts(counts) {
    const before = this.#counts.get(counts.seat);
    const seat = this.#room?.seats.find((other) => other.seat === counts.seat);
    this.#counts.set(counts.seat, counts);
    if (!before || seat?.status !== "playing") return [];
    const what = before.reserve > 0 && counts.reserve === 0 ? "script.news.clearsReserve" : counts.stuck && !before.stuck ? "script.news.stuck" : "";
    const key = `${counts.seat} ${what} ${counts.stuck ? counts.best : ""}`;
    if (!what || this.#said.has(key)) return [];
    this.#said.add(key);
    return [{ text: t(what, { name: labelled(seat) }) }];
  }
}

/**
 * @param {Seat} seat
 * @param {boolean} withAllOthers
 * @returns {Line[]}
 */
function ending(seat, withAllOthers) {
  const name = labelled(seat);
  if (seat.status !== "won") return withAllOthers ? [] : [{ text: t("script.news.out", { name, count: seat.best }) }];
  return [seat.place === 1 ? { text: t("script.news.wins", { name }), major: true } : { text: t("script.news.finishes", { name, place: ordinal(seat.place ?? 0) }) }];
}
