// Each seat's progress, between the server's renderings of the room.

import { addStep } from "./chart.js";
import * as clock from "./clock.js";
import { find, mayAnimate, setChildren, setText } from "./dom.js";
import { sound } from "./sound.js";
import { speak } from "./tell.js";

/** @import { Room } from "./protocol.js" */

/** @typedef {{seat: number, name: string, best: number, given: number, standing: number}} Racer */

const MOST_LANES = 8;

export class Standings {
  /** @type {Racer[]} */
  #racers = [];
  /** @type {number | undefined} */
  #you;
  #startsAt = 0;

  /**
   * Starts again from a room that is on the page.
   * @param {Room} room
   */
  load(room) {
    this.#you = room.you;
    this.#startsAt = room.startsAt ?? 0;
    this.#racers = room.seats.map(({ seat, name, kind, best, headStart }) => ({
      seat, best, given: headStart?.cards ?? 0, name: kind === "human" ? name : `${name} (${kind})`, standing: Number(find(`#lane-${seat}`)?.dataset.standing ?? 1),
    }));
  }

  /** @param {{seat: number, n: number, best: number}} progress */
  update({ seat, n, best }) {
    setText(`[data-seat="${seat}"] [data-field="n"]`, n);
    const racer = this.#racers.find((other) => other.seat === seat);
    if (!racer || best <= racer.best) return;
    racer.best = best;
    setText(`[data-seat="${seat}"] [data-field="best"]`, best);
    find(`#lane-${seat} progress`)?.setAttribute("value", String(best + racer.given));
    addStep(seat, best, clock.now() - this.#startsAt);
    if (mayAnimate() && seat !== this.#you) find(`#lane-${seat}`)?.animate({ filter: ["brightness(1.7)", "none"] }, 600);
  }

  /**
   * Shows the places that the server has worked out.
   * @param {Record<number, number>} places By seat.
   */
  rank(places) {
    const leaders = () => this.#racers.filter(({ standing }) => standing === 1);
    const before = leaders();
    for (const racer of this.#racers) {
      racer.standing = places[racer.seat] ?? racer.standing;
      setText(`#lane-${racer.seat} [data-field="standing"]`, racer.standing);
    }
    const list = find("#standings");
    if (list) setChildren(list, this.#inOrder().flatMap(({ seat }) => find(`#lane-${seat}`) ?? []));
    this.#byInterest().forEach(({ seat }, i) => find(`#lane-${seat}`)?.setAttribute("data-interest", i < MOST_LANES ? String(i + 1) : "none"));

    const [leader, ...level] = leaders();
    const passed = before.filter((racer) => racer !== leader);
    if (leader && !level.length && passed.length && find(`#lane-${leader.seat}`)) this.#announceLead(leader, passed.some(({ seat }) => seat === this.#you));
  }

  /** The standings in words. */
  describe() {
    const told = this.#byInterest().slice(0, MOST_LANES);
    return this.#inOrder().filter((racer) => told.includes(racer)).map(({ standing, name, best }) => `${standing}: ${name}, ${best} home`).join(". ");
  }

  #inOrder() {
    return this.#racers.toSorted((a, b) => a.standing - b.standing);
  }

  /** A small screen has room for the first few: oneself, the leader, and those just ahead and behind. */
  #byInterest() {
    const order = this.#inOrder();
    const own = order.findIndex(({ seat }) => seat === this.#you);
    return [...new Set([...(own < 0 ? [] : [own, 0, own - 1, own + 1]), ...order.keys()])].flatMap((i) => order[i] ?? []);
  }

  /**
   * @param {Racer} leader
   * @param {boolean} fromYou
   */
  #announceLead(leader, fromYou) {
    const text = leader.seat === this.#you ? "You take the lead" : `\u2068${leader.name}\u2069 takes the lead`;
    speak(text);
    setText("#lead-news", `${text} at ${clock.duration(clock.now() - this.#startsAt)}`);
    if (fromYou) sound("rival");
  }
}
