// A room's websocket, which comes back by itself.

import * as clock from "./clock.js";

/** @import { Message, Request } from "./protocol.js" */

const PING_MS = 4000;
const ANSWER_MS = 7000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const UNTIMED_TRIP_MS = 200;
const FINAL_CLOSE_CODES = [1008, 1009];

/**
 * @typedef {object} Listener
 * @property {() => void} opened Everything is about to be sent afresh.
 * @property {(message: Message) => void} received
 * @property {(finalReason?: string) => void} lost With a reason, it is for good.
 * @property {(tripMs: number) => void} measured
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #roomUrl;
  #page;
  #listener;
  #failures = 0;
  #retryTimer = 0;
  #answerTimer = 0;

  /**
   * @param {string} code
   * @param {string} page
   * @param {Listener} listener
   */
  constructor(code, page, listener) {
    this.#roomUrl = `/api/v1/rooms/${code}`;
    this.#page = page;
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#ping(), PING_MS);
    const wake = () => (this.#retryTimer ? this.#open() : this.#ping());
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", () => document.hidden || wake());
  }

  /**
   * @param {Request} request
   * @returns {boolean} Whether it could be sent.
   */
  send(request) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(request));
    return true;
  }

  #open() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    // The server sees whether the browser is still the player that this page shows.
    const query = new URLSearchParams({ page: this.#page, player: document.body.dataset.player ?? "" });
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#roomUrl}/ws?${query}`);
    this.#socket = socket;
    this.#expectAnswer();
    let first = true;
    socket.onclose = (event) => this.#drop(FINAL_CLOSE_CODES.includes(event.code) ? event.reason : undefined);
    socket.onmessage = (event) => {
      /** @type {Message} */
      const message = JSON.parse(event.data);
      this.#expectNothing();
      if (first && message.type === "room") {
        first = false;
        this.#failures = 0;
        clock.observe(message.now - UNTIMED_TRIP_MS / 2, UNTIMED_TRIP_MS);
        this.#listener.opened();
        this.#ping();
      }
      if (message.type !== "pong") return this.#listener.received(message);
      const trip = performance.now() - message.t;
      clock.observe(message.now, trip);
      this.#listener.measured(trip);
    };
  }

  #ping() {
    if (this.send({ type: "ping", t: performance.now() })) this.#expectAnswer();
  }

  /** A browser can take minutes to notice a dead connection by itself. */
  #expectAnswer() {
    this.#answerTimer ||= setTimeout(() => this.#drop(), ANSWER_MS);
  }

  #expectNothing() {
    clearTimeout(this.#answerTimer);
    this.#answerTimer = 0;
  }

  /** @param {string} [finalReason] */
  #drop(finalReason) {
    this.#expectNothing();
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#listener.lost(finalReason);
    if (finalReason !== undefined) return;
    if (this.#failures > 0 && this.#failures % 4 === 0) this.#reloadIfGone();
    // The jitter keeps a restarted node's clients from all returning at once.
    const wait = Math.min(FIRST_RETRY_MS * 1.5 ** this.#failures++, LONGEST_RETRY_MS) * (0.3 + Math.random());
    this.#retryTimer = setTimeout(() => this.#open(), wait);
  }

  /** A refused websocket does not say why, so the room is asked for. */
  async #reloadIfGone() {
    const response = await fetch(this.#roomUrl).catch(() => null);
    if (response?.status === 404) location.reload();
  }
}
