// One board that someone else plays on: its cards, its counts, and why it is held.

import { duration } from "../network/clock.js";
import { find, get, mayAnimate, setText, template } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { paint } from "../table/board.js";

/** @import { BoardMessage, Counts, Frame } from "../network/protocol.js" */

const CATCH_UP_MS = 220;
/** The notice of a hold shorter than this is slow to show. */
const BRIEF_MS = 1000;
const MOST_WAITING = 16;

export class Watched {
  /** @type {(BoardMessage | Frame)[]} */
  #waiting = [];
  #busy = false;
  #held = false;
  /** The moves of the newest board that has come. */
  #n = -1;

  /**
   * Takes the seat's section from the page, or makes one from the model.
   * @param {number} seat
   */
  constructor(seat) {
    this.element = find(`#watched-${seat}`) ?? fromModel(seat);
  }

  /** @param {BoardMessage} message */
  add(message) {
    // Of boards that come quickly only the newest is drawn, unless they are there to catch up by.
    const kept = this.#waiting.filter((frame) => !("type" in frame) && frame.n < message.n);
    const via = mayAnimate() ? (message.via ?? []).filter(({ n }) => n > this.#n) : [];
    this.#waiting = [...kept, ...via, message].slice(-MOST_WAITING);
    this.#n = message.n;
    if (!this.#busy) requestAnimationFrame(() => this.#step());
    this.#busy = true;
  }

  /** @param {HTMLElement} racer The seat's lane, or its row in the result. */
  showRacer(racer) {
    const who = get(".who", racer);
    if (!find(".who", this.element)?.isEqualNode(who)) get("h2", this.element).replaceChildren(who.cloneNode(true));
    this.element.className = `watched ${racer.dataset.colour}`;
    setText(".state", racer.dataset.state ?? "", this.element);
    setText('[data-field="standing"]', Number(racer.dataset.standing), this.element);
    find("[data-follow]", this.element)?.setAttribute("aria-label", t("script.watch.follow", { name: get("bdi", who).textContent }));
  }

  /**
   * @param {Counts} counts
   * @param {{lagMs: number, laggard: string}} hold
   */
  showCounts({ n, best, held }, { lagMs, laggard }) {
    const fields = { n, best, ...(held && { behind: t("script.moves", { count: n - held.n }), lag: duration(lagMs), laggard, pile: t(`script.heldPile.${held.pile}`) }) };
    for (const [name, value] of Object.entries(fields)) setText(`[data-field="${name}"]`, value, this.element);
    get(".held", this.element).classList.toggle("long", lagMs > BRIEF_MS);
    this.#held = held !== undefined;
    this.#showNotice();
  }

  #step() {
    const next = this.#waiting.shift();
    this.#busy = this.#waiting.length > 0;
    if (!next || !this.element.isConnected) return;
    paint(get(".board", this.element), next.board, { move: next.move, foundation: "type" in next ? next.foundation : undefined });
    if (this.#busy) setTimeout(() => this.#step(), CATCH_UP_MS);
    this.#showNotice();
  }

  #showNotice() {
    get(".held", this.element).hidden = !this.#held;
    get(".catching-up", this.element).hidden = this.#held || this.#waiting.length < 2;
  }
}

/** @param {number} seat */
function fromModel(seat) {
  const element = document.importNode(get(".watched", template("[data-watched]")), true);
  element.id = `watched-${seat}`;
  element.dataset.seat = String(seat);
  get(".board", element).id = `board-${seat}`;
  find("[data-follow]", element)?.setAttribute("data-follow", String(seat));
  return element;
}
