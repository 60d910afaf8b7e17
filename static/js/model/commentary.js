// What is worth saying of a race, from one message to the next.

/** @import { Counts, Room, Seat } from "../protocol.js" */

/** @typedef {{text: string, major?: boolean, ms?: number}} Line A major one does not wait its turn. Without `ms` it happened just now. */

const SUFFIXES = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} n */
const ordinal = (n) => n + (SUFFIXES[/** @type {keyof typeof SUFFIXES} */ (ordinals.select(n))] ?? "th");

/** @param {Seat} seat */
export const labelled = ({ name, kind, bot }) => `\u2068${name}\u2069${bot ? " (bot)" : kind === "human" ? "" : ` (${kind})`}`;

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
    if (room.phase === "racing" && room.closes && room.endsAt !== before.endsAt && !done.length) lines.push({ text: "Time is called", major: true });
    if (room.phase === "finished" && before.phase === "racing" && !lines.length) lines.push({ text: "The race is over", major: true });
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
    const what = before.reserve > 0 && counts.reserve === 0 ? "clears the reserve" : counts.stuck && !before.stuck ? "is stuck" : "";
    const key = `${counts.seat} ${what} ${counts.stuck ? counts.best : ""}`;
    if (!what || this.#said.has(key)) return [];
    this.#said.add(key);
    return [{ text: `${labelled(seat)} ${what}` }];
  }
}

/**
 * @param {Seat} seat
 * @param {boolean} withAllOthers
 * @returns {Line[]}
 */
function ending(seat, withAllOthers) {
  if (seat.status === "won") return [seat.place === 1 ? { text: `${labelled(seat)} wins!`, major: true } : { text: `${labelled(seat)} finishes ${ordinal(seat.place ?? 0)}` }];
  return withAllOthers ? [] : [{ text: `${labelled(seat)} is out, with ${seat.best} home` }];
}
