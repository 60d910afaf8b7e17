// The room's chat. Muting is this browser's own business.

import { find, get, isComposing, on, setChildren, setText } from "./dom.js";
import { recall, remember, whenChangedElsewhere } from "./saved.js";
import { showNotSent } from "./signal.js";
import { toast } from "./tell.js";

/** @import { Author, ChatLine, Request, Room } from "./protocol.js" */

const MAX_LINES = 100;
const MAX_MUTED = 200;
const EVERYONE = "*";

export class Chat {
  /** @type {Map<number, ChatLine>} */
  #lines = new Map();
  /** @type {string[]} */
  #muted = recall("muted", []);
  #me = document.body.dataset.player;
  /** Lines from before the page was opened are no news. */
  #openedAt = Infinity;
  /** @type {Set<number>} Lines that this connection has yet to send again. */
  #unconfirmed = new Set();

  /** @param {(request: Request) => boolean} send */
  constructor(send) {
    on("click", "[data-chat]", () => this.#toggle());
    get("#chat").addEventListener("keydown", (event) => event.key === "Escape" && !isComposing(event) && this.#toggle());
    whenChangedElsewhere("muted", () => {
      this.#muted = recall("muted", []);
      this.#show();
    });
    on("click", "[data-mute]", ({ dataset }) => this.#setMuted([...this.#muted, dataset.mute ?? ""]));
    on("click", "#unmute", () => this.#setMuted(this.#muted.filter((player) => player === EVERYONE)));
    on("click", "#mute-all", () => {
      const others = this.#muted.filter((player) => player !== EVERYONE);
      this.#setMuted(others.length < this.#muted.length ? others : [...others, EVERYONE]);
    });
    on("submit", "#say", (_, event) => {
      event.preventDefault();
      // The text stays in its field until it comes back, so a refusal loses nothing.
      if (!send({ type: "chat", text: this.#field().value })) showNotSent();
    });
    this.#show();
  }

  /** @param {Room} room */
  update(room) {
    this.#openedAt = Math.min(this.#openedAt, room.now);
    const status = room.seats.find(({ seat }) => seat === room.you)?.status;
    get("#aside-note").hidden = room.phase === "finished" || status === "waiting" || status === "playing";
  }

  /** Gives the cards the whole screen as a game starts, unless a line is being typed. */
  makeWay() {
    const typing = document.activeElement === this.#field() && this.#field().value !== "";
    if (!get("#chat").hidden && !typing) this.#toggle();
  }

  reconnected() {
    this.#unconfirmed = new Set(this.#lines.keys());
  }

  /** What a new connection has not sent by its first pong is gone, perhaps with its author. */
  caughtUp() {
    if (!this.#unconfirmed.size) return;
    for (const id of this.#unconfirmed) this.#lines.delete(id);
    this.#unconfirmed.clear();
    this.#show();
  }

  /** @param {Author} author Without a name, their lines go. */
  authorChanged({ player, name }) {
    for (const line of this.#lines.values()) {
      if (line.player !== player) continue;
      if (name) line.name = name;
      else this.#lines.delete(line.id);
    }
    this.#show();
  }

  /** @param {ChatLine} line */
  receive(line) {
    const known = this.#lines.has(line.id);
    this.#unconfirmed.delete(line.id);
    this.#lines = new Map([...this.#lines.set(line.id, line)].sort(([a], [b]) => a - b).slice(-MAX_LINES));
    this.#show();
    if (known) return;
    if (line.player === this.#me) {
      if (line.id >= this.#openedAt) this.#field().value = "";
    } else if (get("#chat").hidden && this.#heard(line)) {
      document.body.toggleAttribute("data-unread", true);
      if (line.id >= this.#openedAt && !find("#table")) toast(`\u2068${line.name}\u2069: \u2068${line.text}\u2069`);
    }
  }

  #field() {
    return /** @type {HTMLInputElement} */ (get("#say input"));
  }

  /** @param {ChatLine} line */
  #heard({ player }) {
    return player === this.#me || !(this.#muted.includes(player) || this.#muted.includes(EVERYONE));
  }

  #toggle() {
    const panel = get("#chat");
    panel.hidden = !panel.hidden;
    document.documentElement.toggleAttribute("data-chat-open", !panel.hidden);
    document.body.removeAttribute("data-unread");
    get("#chat-lines").scrollTop = get("#chat-lines").scrollHeight;
    (panel.hidden ? (find("#table h1") ?? find("#chat-opener")) : this.#field())?.focus();
  }

  /** @param {string[]} muted */
  #setMuted(muted) {
    this.#muted = muted.slice(-MAX_MUTED);
    remember("muted", this.#muted);
    this.#show();
  }

  #show() {
    const log = get("#chat-lines");
    const heard = [...this.#lines.values()].filter((line) => this.#heard(line));
    setChildren(log, heard.map((line) => this.#element(line)));
    log.scrollTop = log.scrollHeight;
    get("#mute-all").setAttribute("aria-pressed", String(this.#muted.includes(EVERYONE)));
    get("#unmute").hidden = this.#muted.every((player) => player === EVERYONE);
  }

  /** @param {ChatLine} line */
  #element({ id, player, name, text }) {
    const template = /** @type {HTMLTemplateElement} */ (get("#chat-line"));
    const element = find(`#line-${id}`) ?? document.importNode(get("p", template.content), true);
    element.id = `line-${id}`;
    setText("[data-name]", name, element);
    setText("[data-text]", text, element);
    const mute = get("[data-mute]", element);
    mute.hidden = player === this.#me;
    mute.setAttribute("aria-label", `Mute ${name}`);
    mute.dataset.mute = player;
    return element;
  }
}
