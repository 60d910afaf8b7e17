// What a page has yet to get through to the server, kept for the page after it.

import { recall, remember } from "../shared/storage.js";

/** @import { Place } from "../shared/storage.js" */

const REMEMBERED_ROOMS = 10;

/** @template T */
export class Unsent {
  /** @type {readonly T[]} */
  #saved;
  #key;
  #seat;
  #place;

  /**
   * @param {string} key
   * @param {string} code The room's, or the page's path.
   * @param {Place} place
   */
  constructor(key, code, place) {
    this.#key = key;
    this.#seat = `${code} ${document.body.dataset.player}`;
    this.#place = place;
    /** What an earlier page left. */
    this.left = this.#all().find(([seat]) => seat === this.#seat)?.[1] ?? [];
    this.#saved = this.left;
  }

  /** @param {readonly T[]} items */
  save(items) {
    // A tab with nothing to send must not wipe out what another tab has.
    if (items === this.#saved || items.length + this.#saved.length === 0) return;
    this.#saved = items;
    const others = this.#all().filter(([seat]) => seat !== this.#seat);
    remember(this.#key, items.length ? [...others.slice(1 - REMEMBERED_ROOMS), [this.#seat, items]] : others, this.#place);
  }

  /** @returns {[string, T[]][]} */
  #all() {
    return recall(this.#key, [], this.#place);
  }
}
