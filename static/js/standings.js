// Each seat's progress, between the server's renderings of the room.

import { addStep } from "./chart.js";
import * as clock from "./clock.js";
import { find, mayAnimate, setText } from "./dom.js";
import { labelled } from "./model/commentary.js";
import { reorder } from "./reorder.js";
import { sound } from "./sound.js";
import { speak } from "./tell.js";

/** @import { Counts, Room } from "./protocol.js" */

/** @typedef {{seat: number, name: string, best: number, given: number, standing: number}} Racer */

const MOST_LANES = 8;

export class Standings {
  /** @type {number | undefined} A seat that is kept in view. */
  followed;

  /** @type {Racer[]} */
  #racers = [];
  /** @type {number | undefined} */
  #you;
  #startsAt = 0;
  #newLeader;

  /** @param {(text: string) => void} newLeader */
  constructor(newLeader) {
    this.#newLeader = newLeader;
  }

  /**
   * Starts again from a room that is on the page.
   * @param {Room} room
   */
  load(room) {
    this.#you = room.you;
    this.#startsAt = room.startsAt ?? 0;
    this.#racers = room.seats.map(({ seat, best, headStart }, i) => ({
      seat, best, given: headStart?.cards ?? 0, name: labelled(room.seats[i]), standing: Number(find(`#lane-${seat}, [data-racer="${seat}"]`)?.dataset.standing ?? 1),
    }));
  }

  /** @param {Counts} counts */
  update({ seat, best, reserve, stuck }) {
    setText(`#lane-${seat} [data-field="reserve"]`, reserve);
    const lane = find(`#lane-${seat}[data-state=""]`);
    if (lane) setText(".state", stuck ? "stuck" : "", lane);
    const racer = this.#racers.find((other) => other.seat === seat);
    if (!racer || best <= racer.best) return;
    racer.best = best;
    setText(`#lane-${seat} [data-field="best"]`, best);
    find(`#lane-${seat} progress`)?.setAttribute("value", String(best + racer.given));
    addStep(seat, best, clock.now() - this.#startsAt);
    if (mayAnimate() && seat !== this.#you) find(`#lane-${seat}`)?.animate({ filter: ["brightness(1.45)", "none"] }, 600);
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
      setText(`[data-seat="${racer.seat}"] [data-field="standing"]`, racer.standing);
      find(`#lane-${racer.seat}`)?.setAttribute("data-standing", String(racer.standing));
    }
    const list = find("#standings");
    if (list) reorder(list, this.#inOrder().flatMap(({ seat }) => find(`#lane-${seat}`) ?? []));
    this.#byInterest().forEach(({ seat }, i) => {
      find(`#lane-${seat}`)?.setAttribute("data-interest", i < MOST_LANES ? String(i + 1) : "none");
      find(`#climb-${seat}`)?.classList.toggle("faint", i >= MOST_LANES);
    });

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

  /** A small screen has room for the first few: oneself, the leaders, and at the table those just ahead and behind. */
  #byInterest() {
    const order = this.#inOrder();
    const own = order.findIndex(({ seat }) => seat === (this.followed ?? this.#you));
    const first = find("#table") ? [own, 0, own - 1, own + 1] : [own];
    return [...new Set([...(own < 0 ? [] : first), ...order.keys()])].flatMap((i) => order[i] ?? []);
  }

  /**
   * @param {Racer} leader
   * @param {boolean} fromYou
   */
  #announceLead(leader, fromYou) {
    const [who, takes] = leader.seat === this.#you ? ["You", "take"] : [leader.name, "takes"];
    speak(`${who} ${takes} the lead`);
    setText("#lead-news", `${who} took the lead at ${clock.duration(clock.now() - this.#startsAt + 999)}`);
    this.#newLeader(`${who} ${takes} the lead`);
    if (fromYou) sound("rival");
  }
}
