// The line that says what has just happened in a race.

import * as clock from "../network/clock.js";
import { find, mayAnimate, setText } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { Commentary } from "./commentary.js";

/** @import { Counts, Room } from "../network/protocol.js" */
/** @import { Line } from "./commentary.js" */

const READING_MS = 2500;
/** In a rush, older lines go unsaid. */
const MOST_WAITING = 3;

export class News {
  #commentary = new Commentary();
  /** @type {string[]} */
  #waiting = [];
  #timer = 0;
  #startsAt = 0;
  /** Until something has been said of this race, the page has the server's line. */
  #said = "";

  /** @param {Room} room One that has just been put on the page. */
  onRoom(room) {
    if (room.startsAt !== this.#startsAt) [this.#said, this.#waiting] = ["", []];
    if (this.#said) setText("#news", this.#said);
    this.#startsAt = room.startsAt ?? 0;
    this.#commentary.onRoom(room).forEach((line) => this.say(line));
  }

  /** @param {Counts} counts */
  onCounts(counts) {
    this.#commentary.onCounts(counts).forEach((line) => this.say(line));
  }

  /** @param {Line} line */
  say({ text, major, ms = clock.now() - this.#startsAt }) {
    const timed = t("script.news.line", { time: clock.duration(ms + 999), news: text });
    this.#waiting = [...(major ? [] : this.#waiting), timed].slice(-MOST_WAITING);
    if (major || !this.#timer) this.#next();
  }

  #next() {
    clearTimeout(this.#timer);
    const [text, place] = [this.#waiting.shift(), find("#news")];
    this.#timer = text ? setTimeout(() => this.#next(), READING_MS) : 0;
    if (!text || !place) return;
    place.textContent = this.#said = text;
    if (mayAnimate()) place.animate({ opacity: [0, 1], translate: ["0 0.4em", "0"] }, 250);
  }
}
