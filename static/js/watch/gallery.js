// The page of someone who watches: as many boards as are in view at once, and a racer to follow.

import { find, findAll, on } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { fit } from "./layout.js";
import { Spectator } from "./spectator.js";

/** @import { Request, Room } from "../network/protocol.js" */

const MARGIN_PX = 12;
/** What a board's header and padding add to its height, and the line that says why it is held. */
const FRAME_PX = 50;
const NOTICE_PX = 28;

export class Gallery extends Spectator {
  /** @type {Room | null} */
  #room = null;
  /** A player, and so the same through a reload and from round to round. */
  #followed = recall("followed", "", "sessionStorage");

  /** @param {(request: Request) => boolean} send */
  constructor(send) {
    super(send, (container, racers) => this.#arrange(container, racers));
    on("click", "[data-follow]", ({ dataset }) => this.#toggle(Number(dataset.follow)));
  }

  /** @param {Room} room */
  show(room) {
    this.#room = room;
    this.boards.followed = this.standings.followed = find("#gallery") ? room.seats.find(({ player }) => player === this.#followed)?.seat : undefined;
    super.show(room);
    for (const button of findAll("[data-follow]")) button.setAttribute("aria-pressed", String(Number(button.dataset.follow) === this.boards.followed));
  }

  /** @param {number} seat */
  #toggle(seat) {
    const player = this.#room?.seats.find((other) => other.seat === seat)?.player ?? "";
    this.#followed = seat === this.boards.followed ? "" : player;
    remember("followed", this.#followed, "sessionStorage");
    document.documentElement.removeAttribute("data-all-rows");
    if (this.#room) this.show(this.#room);
    find(`#watched-${seat}`)?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {HTMLElement} container
   * @param {number} racers
   */
  #arrange(container, racers) {
    const following = find(`[data-racer="${this.boards.followed}"][data-cards]`) !== null;
    Object.assign(container.style, { maxWidth: "none", position: "static" });
    const { top, width } = container.getBoundingClientRect();
    const single = /** @type {HTMLTemplateElement | null} */ (find("[data-watched]"))?.content.querySelector(".single");
    const height = document.documentElement.clientHeight - top - scrollY - MARGIN_PX;
    const grid = fit({ width, height, aspect: single ? 0.68 : 0.62, frame: FRAME_PX + (find(".may-hold") ? NOTICE_PX : 0) }, racers, following);
    Object.assign(container.style, { maxWidth: `${grid.width}px`, position: "" });
    container.style.setProperty("--columns", String(grid.columns));
    container.classList.toggle("following", following && grid.columns > 1);
    return grid;
  }
}
