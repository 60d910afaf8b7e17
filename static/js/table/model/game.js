// One's own game, ahead of the server. Moves are sent without waiting, and shown
// at once: each board that the server sends says what the next few lead to.

/** @import { BoardMessage, Outlook, Refusal, Request } from "../../network/protocol.js" */

/** @typedef {{n: number, move: string, card?: string}} Sent */

/** @typedef {{hint?: string}} Hinted A board may bear the move that a hint or the lesson points at. */

/** @typedef {{cause: "elsewhere" | "gameOver" | "roundOver" | "reset" | "refused", refusal?: string}} Why Why moves are lost. */

/**
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(lost: number, why: Why) => void} diverged The game is not what was shown, and so many moves of it are gone.
 */

/** A move that is unanswered for this long means trouble. */
const STALL_MS = 1500;
const RETRY_MS = 1000;
const MAX_UNANSWERED = 12;

export class Game {
  /** @type {(BoardMessage & Hinted) | null} The server's last word. */
  confirmed = null;
  /** @type {(Outlook & Hinted) | null} The game after the unanswered moves, which is what is shown. */
  outlook = null;
  /** @type {readonly Sent[]} */
  unanswered = [];
  /** Whether an answer is overdue. */
  stalled = false;
  /** Whether the server has blamed its store for that. */
  unstored = false;
  /** The limit that holds the moves up, in the server’s words, or "". */
  limit = "";

  /** Whether moves are held back, until a new connection has brought the board or the store is back. */
  #holding = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #stallTimer;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retryTimer;
  #send;
  #listener;

  /**
   * @param {(request: Request) => void} send
   * @param {Listener} listener
   */
  constructor(send, listener) {
    this.#send = send;
    this.#listener = listener;
  }

  /** The number of moves that are shown. */
  get n() {
    return this.unanswered.at(-1)?.n ?? this.confirmed?.n ?? 0;
  }

  /** Whether whatever is sent now reaches the server after every move. */
  get allSent() {
    return !this.#holding || !this.unanswered.length;
  }

  /**
   * Whether a legal move can go now, or must wait for answers before it can be shown.
   * @param {string} move
   */
  mayPlay(move) {
    return !this.unanswered.length || (this.unanswered.length < MAX_UNANSWERED && this.#follow(move) !== null);
  }

  /**
   * @param {string} move
   * @param {string} [card] The top card of its source, which the server checks.
   */
  play(move, card) {
    if (!this.outlook) return;
    const sent = { n: this.n + 1, move, card };
    this.outlook = this.#follow(move) ?? { board: this.outlook.board };
    this.unanswered = [...this.unanswered, sent];
    if (this.unanswered.length === 1) this.#awaitAnswer();
    if (!this.#holding) this.#transmit(sent);
    this.#listener.changed();
  }

  /**
   * Points at a move on the server's last board, for as long as that is shown.
   * @param {string | undefined} hint
   */
  suggest(hint) {
    if (!this.confirmed) return;
    this.confirmed = { ...this.confirmed, hint };
    this.outlook = this.#follow() ?? this.outlook;
    this.#listener.changed();
  }

  /** @param {BoardMessage} message */
  receive(message) {
    const [first] = this.unanswered;
    const answered = this.unanswered.find(({ n }) => n === message.n);
    const later = this.unanswered.filter(({ n }) => n > message.n);
    const expected = answered ? answered.move === message.move : message.n === (first ? first.n - 1 : (this.confirmed ?? message).n);
    const goesOn = expected && Boolean(message.legal?.length);

    this.confirmed = expected && message.n === this.confirmed?.n ? { ...message, hint: this.confirmed.hint } : message;
    this.unanswered = goesOn ? later : [];
    this.outlook = this.#follow() ?? this.outlook ?? { board: message.board };
    if (answered || this.#holding || !goesOn) this.#awaitAnswer();
    if (this.#holding) this.#resend();
    if (!expected) this.#listener.diverged(later.length + Number(Boolean(answered)), { cause: "elsewhere" });
    else if (!goesOn && later.length) this.#listener.diverged(later.length, { cause: "gameOver" });
    this.#listener.changed();
  }

  /** @param {Refusal} refusal */
  refuse({ code, n, text }) {
    const [first] = this.unanswered;
    if (!this.unanswered.some((sent) => sent.n === n)) return;
    if (code === "unavailable" || code === "rate_limited") {
      this.stalled = this.#holding = true;
      this.unstored = code === "unavailable";
      this.limit = this.unstored ? "" : text;
      // Only the first goes again: each of the others would wait its turn to fail.
      this.#retryTimer ??= setTimeout(() => {
        this.#retryTimer = undefined;
        if (this.unanswered.length) this.#transmit(this.unanswered[0]);
      }, RETRY_MS);
      this.#listener.changed();
    } else if (first.n === n) {
      this.#takeBack({ cause: "refused", refusal: text });
    }
  }

  /** Unanswered moves go out again once the new connection has brought the board. */
  reconnected() {
    this.#holding = true;
  }

  /**
   * Takes over the unanswered moves of an earlier page, before the first board.
   * @param {Sent[]} moves
   */
  restore(moves) {
    this.unanswered = moves;
    this.#holding = true;
  }

  /**
   * Forgets all, until the next board.
   * @param {Why["cause"]} cause
   */
  reset(cause = "reset") {
    this.confirmed = null;
    this.#takeBack({ cause });
  }

  /** @param {Why} why */
  #takeBack(why) {
    const lost = this.unanswered.length;
    this.unanswered = [];
    this.outlook = this.confirmed;
    this.#holding = false;
    this.#awaitAnswer();
    this.#listener.diverged(lost, why);
    this.#listener.changed();
  }

  /**
   * What the unanswered moves and some more lead to, if the server has said.
   * @param {string[]} more
   * @returns {Outlook | null}
   */
  #follow(...more) {
    /** @type {string[]} */
    const path = [];
    for (const move of [...this.unanswered.map((sent) => sent.move), ...more]) {
      if (move === "u" && path.length && path.at(-1) !== "u") path.pop();
      else path.push(move);
    }
    /** @type {Outlook | null} */
    let outlook = this.confirmed;
    for (const move of path) {
      const next = outlook?.ahead?.[move];
      if (!outlook || !next) return null;
      outlook = { ...next, board: { ...outlook.board, ...next.board } };
    }
    return outlook;
  }

  #awaitAnswer() {
    clearTimeout(this.#stallTimer);
    this.stalled = this.unstored = false;
    this.limit = "";
    if (!this.unanswered.length) return;
    this.#stallTimer = setTimeout(() => {
      this.stalled = true;
      this.#listener.changed();
    }, STALL_MS);
  }

  #resend() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#holding = false;
    for (const sent of this.unanswered) this.#transmit(sent);
  }

  /** @param {Sent} sent */
  #transmit(sent) {
    this.#send({ type: "move", ...sent });
  }
}
