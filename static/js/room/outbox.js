// One's own chat lines, from Send until they come back. Each has a key, so it can
// be sent again after any doubt, and still arrives once.

import { t } from "../shared/words.js";

/** @import { Refusal, Request } from "../network/protocol.js" */

/** @typedef {{key: string, text: string}} Draft */

const MAX_WAITING = 10;
/** The pace at which the server takes lines from someone who is over its limit. */
const LIMITED_MS = 2000;

export class Outbox {
  /** @type {readonly Draft[]} */
  lines;
  /** @type {Set<string>} Those that the server has taken, which are on their way back. */
  #taken = new Set();
  #sending = false;
  /** Whether the listener knows that the lines are held up by a limit. */
  #delayed = false;
  #ask;
  #listener;

  /**
   * @param {(request: Request) => Promise<Refusal | null>} ask
   * @param {readonly Draft[]} earlier Those that an earlier page left.
   * @param {{changed: () => void, delayed: (why: string) => void, refused: (text: string, why: string) => void}} listener
   */
  constructor(ask, earlier, listener) {
    this.#ask = ask;
    this.lines = earlier;
    this.#listener = listener;
  }

  /** @param {string} text */
  add(text) {
    if (this.lines.length >= MAX_WAITING) return this.#listener.refused(text, t("script.chat.tooMany"));
    this.lines = [...this.lines, { key: Math.random().toString(36).slice(2), text }];
    this.#listener.changed();
    this.flush();
  }

  /** @param {string | undefined} key */
  remove(key) {
    if (!this.lines.some((line) => line.key === key)) return;
    this.lines = this.lines.filter((line) => line.key !== key);
    this.#taken.delete(key ?? "");
    this.#listener.changed();
  }

  /** Sends one at a time, so that they keep their order. After a failure, call it again. */
  async flush() {
    const line = this.lines.find(({ key }) => !this.#taken.has(key));
    this.#delayed &&= line !== undefined;
    if (!line || this.#sending) return;
    this.#sending = true;
    const refusal = await this.#ask({ type: "chat", ...line });
    const limited = refusal?.code === "rate_limited";
    if (limited) await this.#waitOut(refusal);
    this.#sending = false;
    if (refusal?.code === "lost" || refusal?.code === "unavailable") return;
    if (refusal && !limited) {
      this.remove(line.key);
      this.#listener.refused(line.text, refusal.text);
    } else if (!refusal && this.lines.includes(line)) {
      this.#taken.add(line.key);
    }
    await this.flush();
  }

  /** @param {Refusal} limit */
  #waitOut(limit) {
    if (!this.#delayed) this.#listener.delayed(limit.text);
    this.#delayed = true;
    return new Promise((resolve) => setTimeout(resolve, LIMITED_MS));
  }

  /** A new connection has sent all the lines that there are, so a taken one that is not among them is gone. */
  caughtUp() {
    for (const key of this.#taken) this.remove(key);
  }
}
