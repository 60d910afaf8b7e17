// One's own game, ahead of the server. Moves are sent without waiting, shown
// at once where their effect is in view, and taken back if they are refused.
// There are no rules here: what may be played comes from the server's `legal`.

import { cardsOn, isColumn, split } from "./piles.js";

/** @import { Board, BoardMessage, Refusal, Request } from "./protocol.js" */

/** @typedef {{n: number, move: string, card?: string, doubtful: boolean}} Sent */
/** @typedef {{blind: boolean, run: () => void}} Intent A blind one needs no look at the board. */

const MAX_UNANSWERED = 12;
const MAX_INTENTS = 6;
const RETRY_MS = 1000;

/**
 * The pile that a move takes from, and the column or "f" that it goes to.
 * @param {string} move
 */
export const ends = (move) => ({ from: move.at(-2) ?? "", to: move.at(-1) ?? "" });

/** @param {string} move */
export const movesWholeColumn = (move) => /^\d\d$/.test(move);

export class Game {
  /** @type {BoardMessage | null} The server's last word. */
  confirmed = null;
  /** @type {Board | null} What to show. */
  board = null;
  /** Whether the server has a move that it could not store yet. */
  stalled = false;

  /** @type {Sent[]} */
  #sent = [];
  /** @type {Intent[]} */
  #intents = [];
  #mustResend = false;
  #retryTimer = 0;
  #send;
  #changed;

  /**
   * @param {(request: Request) => void} send
   * @param {() => void} changed
   */
  constructor(send, changed) {
    this.#send = send;
    this.#changed = changed;
  }

  /** The moves that await an answer. */
  get unanswered() {
    return this.#sent.map(({ move }) => move);
  }

  /**
   * The legal moves from a pile. They are only sure inside `whenKnown`.
   * @param {string} pile
   */
  movesFrom(pile) {
    return (this.confirmed?.legal ?? []).filter((move) => move.length > 1 && ends(move).from === pile);
  }

  /**
   * Runs as soon as every earlier move is answered, so that `legal` is current.
   * @param {() => void} run
   */
  whenKnown(run) {
    this.#intend({ blind: false, run });
  }

  /**
   * Sends a draw or an undo, ahead of earlier moves' answers.
   * @param {"d" | "u"} move
   */
  playBlind(move) {
    this.#intend({ blind: true, run: () => this.play(move) });
  }

  /**
   * Sends a move. One that is not legal is sent too, for the server to say why.
   * @param {string} move
   */
  play(move) {
    if (!this.confirmed) return;
    const { board, legal = [], homes = {}, n } = this.confirmed;
    const ofCards = move.length > 1;
    const card = ofCards ? cardsOn(board, ends(move).from).at(-1) : undefined;
    const sent = { n: n + this.#sent.length + 1, move, card, doubtful: ofCards && !legal.includes(move) };
    this.#sent.push(sent);
    if (!this.#mustResend) this.#transmit(sent);
    if (ofCards && !sent.doubtful) this.board = withCardsMoved(board, move, homes[move]);
    this.#changed();
  }

  /** @param {BoardMessage} message */
  receive(message) {
    const advanced = message.n !== this.confirmed?.n;
    this.confirmed = message;
    this.#sent = this.#sent.filter(({ n }) => n > message.n);
    if (this.#sent[0]?.n !== message.n + 1) this.#sent = [];
    if (advanced || !this.#sent.length) this.board = message.board;
    this.stalled = false;
    if (this.#mustResend) this.#resend();
    this.#changed();
    this.#runIntents();
  }

  /**
   * @param {Refusal} refusal
   * @returns {boolean} Whether the player should hear of it.
   */
  refuse({ code, n }) {
    if (!this.#sent.some((sent) => sent.n === n)) return false;
    if (code === "unavailable" || code === "rate_limited") {
      this.stalled = this.#mustResend = true;
      this.#retryTimer ||= setTimeout(() => this.#resend(), RETRY_MS);
      this.#changed();
      return false;
    }
    if (this.#sent[0].n !== n) return false; // it followed one that is to be sent again
    this.#forgetUnanswered();
    this.#changed();
    return true;
  }

  /** Unanswered moves go out again once the new connection has brought the board. */
  reconnected() {
    this.#mustResend = true;
  }

  reset() {
    this.confirmed = null;
    this.#forgetUnanswered();
  }

  #forgetUnanswered() {
    this.#sent = [];
    this.#intents = [];
    this.stalled = false;
    this.board = this.confirmed?.board ?? null;
  }

  #resend() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    // While the store is out, each move would wait its turn to fail.
    const moves = this.stalled ? this.#sent.slice(0, 1) : this.#sent;
    this.#mustResend = this.stalled;
    for (const sent of moves) this.#transmit(sent);
  }

  /** @param {Sent} sent */
  #transmit({ n, move, card }) {
    this.#send({ type: "move", n, move, card });
  }

  /** @param {Intent} intent */
  #intend(intent) {
    if (this.#intents.length < MAX_INTENTS) this.#intents.push(intent);
    this.#runIntents();
  }

  #runIntents() {
    while (this.confirmed && this.#intents.length) {
      const mayGoAhead = this.#intents[0].blind && this.#sent.length < MAX_UNANSWERED && !this.#sent[0]?.doubtful;
      if (this.#sent.length && !mayGoAhead) return;
      this.#intents.shift()?.run();
    }
  }
}

/**
 * A board with a legal move's cards carried over, and nothing else guessed.
 * @param {Board} board
 * @param {string} move
 * @param {number} foundation
 * @returns {Board}
 */
function withCardsMoved(board, move, foundation) {
  const next = structuredClone(board);
  const { from, to } = ends(move);
  const left = cardsOn(board, from);
  const carried = left.splice(movesWholeColumn(move) ? 0 : -1);

  if (isColumn(from)) next.columns[Number(from) - 1] = left.join(" ");
  else if (from === "w") Object.assign(next, { waste: board.waste - 1, wasteTop: left.join(" ") });
  else Object.assign(next, { reserve: board.reserve - 1, reserveTop: "" });

  if (isColumn(to)) {
    next.columns[Number(to) - 1] = [...split(board.columns[Number(to) - 1]), ...carried].join(" ");
  } else {
    next.foundations[foundation] = carried[0];
    next.home++;
  }
  return next;
}
