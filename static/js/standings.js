// Each seat's progress, between the server's renderings of the room.

import { addStep } from "./chart.js";
import * as clock from "./clock.js";
import { find, mayAnimate, setChildren, setText } from "./dom.js";
import { sound } from "./sound.js";
import { speak } from "./tell.js";

/** @import { Room } from "./protocol.js" */

/** @typedef {{seat: number, name: string, best: number, standing: number}} Racer */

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
    this.#racers = room.seats.map(({ seat, name, kind, best }) => ({
      seat, best, name: kind === "human" ? name : `${name} (${kind})`, standing: Number(find(`#lane-${seat}`)?.dataset.standing ?? 1),
    }));
  }

  /** @param {{seat: number, n: number, best: number}} progress */
  update({ seat, n, best }) {
    setText(`[data-seat="${seat}"] [data-field="n"]`, n);
    const racer = this.#racers.find((other) => other.seat === seat);
    if (!racer || best <= racer.best) return;

    // Whoever reached a count first stays ahead of those who come to equal it.
    const was = racer.standing;
    const passed = this.#racers.filter((other) => other !== racer && other.best < best && other.standing <= was);
    const ledAlone = was === 1 && !passed.length;
    for (const other of passed) other.standing++;
    racer.best = best;
    racer.standing = this.#racers.filter((other) => other.best >= best).length;

    this.#show();
    addStep(seat, best, clock.now() - this.#startsAt);
    const lane = find(`#lane-${seat}`);
    if (mayAnimate() && seat !== this.#you) lane?.animate({ filter: ["brightness(1.7)", "none"] }, 600);
    if (racer.standing === 1 && !ledAlone && lane) this.#announceLead(racer, passed.some((other) => other.seat === this.#you && other.standing === 2));
  }

  /** The standings in words. */
  describe() {
    return this.#inOrder().map(({ standing, name, best }) => `${standing}: ${name}, ${best} home`).join(". ");
  }

  #inOrder() {
    return this.#racers.toSorted((a, b) => a.standing - b.standing);
  }

  #show() {
    for (const { seat, best, standing } of this.#inOrder()) {
      setText(`[data-seat="${seat}"] [data-field="best"]`, best);
      setText(`#lane-${seat} [data-field="standing"]`, standing);
      find(`#lane-${seat} progress`)?.setAttribute("value", String(best));
    }
    // At the table the lanes keep their places, so that a glance finds them.
    const list = find("#gallery #standings");
    if (list) setChildren(list, this.#inOrder().flatMap(({ seat }) => find(`#lane-${seat}`) ?? []));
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
