// The room's chat. Muting is this browser's own business.

import { Unsent } from "../network/unsent.js";
import { find, get, isComposing, on, setChildren, setText, template } from "../shared/dom.js";
import { toast } from "../shared/notify.js";
import { recall, remember, whenChangedElsewhere } from "../shared/storage.js";
import { isolate, labelled, t } from "../shared/words.js";
import { Outbox } from "./outbox.js";

/** @import { Author, ChatLine, Refusal, Request, Room } from "../network/protocol.js" */
/** @import { Draft } from "./outbox.js" */

const MAX_LINES = 100;
const MAX_MUTED = 200;
const MAX_READ = 500;
/** A reader this close to the last line follows new ones. */
const FOLLOW_PX = 24;
const EVERYONE = "*";

/** @type {(new () => {destroy: () => void}) | undefined} Not every browser has it. */
const CloseWatcher = Reflect.get(window, "CloseWatcher");

export class Chat {
  /** @type {Map<number, ChatLine>} */
  #lines = new Map();
  /** @type {string[]} */
  #muted = recall("muted", []);
  #me = document.body.dataset.player ?? "";
  /** Lines from before the page was opened are no news. */
  #openedAt = Infinity;
  /** @type {Set<number> | null} Lines that a new connection has yet to send again. */
  #unconfirmed = null;
  /** @type {Map<string, string>} The room's own names for its people. */
  #names = new Map();
  #outbox;
  /** @type {string[]} One's own lines that were refused, which return to the field one at a time. */
  #refused = [];
  /** @type {{destroy: () => void} | undefined} */
  #back;

  /** @param {(request: Request) => Promise<Refusal | null>} ask */
  constructor(ask) {
    /** @type {Unsent<Draft>} */
    const unsent = new Unsent("unsent chat", location.pathname, "sessionStorage");
    this.#outbox = new Outbox(ask, unsent.left, {
      changed: () => {
        unsent.save(this.#outbox.lines);
        this.#show();
      },
      delayed: toast,
      refused: (text, why) => {
        this.#refused = [...this.#refused, text].slice(-MAX_LINES);
        this.#handBack();
        toast(why);
      },
    });
    /** @type {Unsent<string>} */
    const draft = new Unsent("chat draft", location.pathname, "sessionStorage");
    this.#field().value ||= draft.left[0] ?? "";
    addEventListener("pagehide", () => draft.save([this.#field().value].filter(Boolean)));
    on("click", "#newer-lines", () => this.#toEnd());
    get("#chat-lines").addEventListener("scroll", () => this.#noteRead());
    document.addEventListener("visibilitychange", () => this.#noteRead());
    whenChangedElsewhere("read", () => this.#noteRead());
    on("click", "[data-chat]", () => this.#toggle());
    get("#chat").addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault(); // or the browser takes it for Back, even in mid-word
      if (!isComposing(event)) this.#toggle();
    });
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
      const text = this.#field().value.trim();
      this.#field().value = "";
      this.#field().focus();
      if (text) this.#outbox.add(text);
      this.#handBack();
      this.#toEnd();
    });
    this.#show();
  }

  /** @param {Room} room */
  update(room) {
    this.#openedAt = Math.min(this.#openedAt, room.now);
    const status = room.seats.find(({ seat }) => seat === room.you)?.status;
    get("#aside-note").hidden = room.phase !== "racing" || status === "playing";
    const people = room.seats.filter(({ kind }) => kind === "human").map(({ player, name }) => /** @type {[string, string]} */ ([player, name]));
    this.#names = new Map([...Object.entries(room.names ?? {}), ...people]);
    this.#show();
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
    this.#outbox.flush();
    if (!this.#unconfirmed) return;
    for (const id of this.#unconfirmed) this.#lines.delete(id);
    this.#unconfirmed = null;
    this.#outbox.caughtUp();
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
    this.#unconfirmed?.delete(line.id);
    this.#lines = new Map([...this.#lines.set(line.id, line)].sort(([a], [b]) => a - b).slice(-MAX_LINES));
    if (line.player === this.#me) this.#outbox.remove(line.key);
    this.#show();
    const isNews = !known && line.player !== this.#me && line.id >= this.#openedAt && this.#heard(line);
    const name = labelled({ ...line, name: this.#names.get(line.player) ?? line.name });
    if (isNews && get("#chat").hidden && !find("#table")) toast(t("script.chat.line", { name, text: isolate(line.text) }));
  }

  #handBack() {
    this.#field().value ||= this.#refused.shift() ?? "";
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
    this.#toEnd();
    // A phone's Back button then closes the chat, and not the page.
    this.#back?.destroy();
    this.#back = panel.hidden || !CloseWatcher ? undefined : Object.assign(new CloseWatcher(), { onclose: () => this.#toggle() });
    (panel.hidden ? (find("#table h1") ?? find("#chat-opener")) : this.#field())?.focus();
  }

  /** @param {string[]} muted */
  #setMuted(muted) {
    this.#muted = muted.slice(-MAX_MUTED);
    remember("muted", this.#muted);
    this.#show();
  }

  #atEnd() {
    const { scrollHeight, scrollTop, clientHeight } = get("#chat-lines");
    return scrollHeight - scrollTop - clientHeight < FOLLOW_PX;
  }

  #toEnd() {
    get("#chat-lines").scrollTop = get("#chat-lines").scrollHeight;
    this.#noteRead();
  }

  /** Lines are read once the end of the open chat has been in view, in any tab. */
  #noteRead() {
    /** @type {number[]} */
    const read = recall("read", []);
    const unread = [...this.#lines.values()].filter((line) => line.player !== this.#me && this.#heard(line) && !read.includes(line.id));
    const reading = !get("#chat").hidden && !document.hidden && this.#atEnd();
    if (reading && unread.length) remember("read", [...read, ...unread.map(({ id }) => id)].slice(-MAX_READ));
    document.body.toggleAttribute("data-unread", unread.length > 0 && !reading);
    get("#newer-lines").hidden = !unread.length || this.#atEnd();
  }

  /** Each author's name, with a number for a spectator who has another's. */
  #authors() {
    const names = new Map(this.#names);
    const plain = (/** @type {string} */ name) => name.normalize("NFKC").toLowerCase();
    for (const { player, name } of this.#lines.values()) {
      const taken = names.has(player) ? null : Array.from(names.values(), plain);
      let shown = name;
      for (let number = 2; taken?.includes(plain(shown)); number++) shown = t("script.namesake", { name, number });
      if (taken) names.set(player, shown);
    }
    return names;
  }

  #show() {
    const [follows, names] = [this.#atEnd(), this.#authors()];
    const heard = [...this.#lines.values()].filter((line) => this.#heard(line));
    setChildren(get("#chat-lines"), [
      ...heard.map(({ id, player, text, bot }) => this.#element(`line-${id}`, player, names.get(player) ?? "", text, bot)),
      ...this.#outbox.lines.map(({ key, text }) => this.#element(`sending-${key}`, this.#me, t("script.chat.sending"), text)),
    ]);
    get("#mute-all").setAttribute("aria-pressed", String(this.#muted.includes(EVERYONE)));
    get("#unmute").hidden = this.#muted.every((player) => player === EVERYONE);
    if (follows) this.#toEnd();
    else this.#noteRead();
  }

  /**
   * @param {string} id
   * @param {string} player
   * @param {string} name
   * @param {string} text
   * @param {boolean} [bot]
   */
  #element(id, player, name, text, bot) {
    const element = find(`#${id}`) ?? document.importNode(get("p", template("#chat-line")), true);
    element.id = id;
    setText("[data-name]", name, element);
    setText("[data-text]", text, element);
    get(".tag", element).hidden = !bot;
    const mute = get("[data-mute]", element);
    mute.hidden = player === this.#me;
    mute.setAttribute("aria-label", t("script.chat.mute", { name }));
    mute.dataset.mute = player;
    return element;
  }
}
