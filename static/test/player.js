// A player at the input model, on a link with a chosen round trip. Time passes only in `wait`.

import { Game } from "../js/table/model/game.js";
import { Input } from "../js/table/model/input.js";
import { spotsOn } from "../js/table/model/piles.js";
import { ask } from "./dealer.js";
import { assert, stopTime } from "./harness.js";

export const TRIPS = [0, 200, 600];

const cards = await ask({ type: "cards" });

/** Deals, plays the moves of `setup`, and opens the page. */
export async function sitDown({ variant = "double", seed, setup = "", trip = 0, undo = true }) {
  const passTime = stopTime();
  let board = await ask({ type: "deal", variant, seed, undo });
  for (const move of setup.split(" ").filter(Boolean)) board = await ask({ type: "move", n: board.n + 1, move });
  assert.equal(board.type, "board");
  return new Player(board, trip, passTime, { undo, hints: true, topCardMoves: variant !== "double", goesOn: (code) => cards[code] });
}

class Player {
  now = 0;
  /** What the server has played since the page opened, each with the board that it was played on. */
  stored = [];
  refusals = [];
  /** Each outcome, with its gesture. */
  told = [];
  divergences = [];
  /** While this is set, all that is sent is lost. */
  dead = false;

  #packets = [];
  #passTime;
  #latest;
  #terms;

  constructor(board, trip, passTime, terms) {
    this.trip = trip;
    this.#passTime = passTime;
    this.#latest = board;
    this.#terms = terms;
    this.#open();
    this.game.receive(board);
  }

  get moves() {
    return this.stored.map(({ move }) => move).join(" ");
  }

  /** The last outcome's words. */
  get words() {
    return this.told.at(-1).words;
  }

  /** The cards that a pile shows, from the bottom. */
  shown(pile) {
    return spotsOn(this.game.outlook.board, pile).map(({ code }) => code);
  }

  /** Takes hold of a card by its code, or of the top one. */
  take(pile, code) {
    const shown = this.shown(pile);
    assert.ok(!code || shown.includes(code), `${code} is not in ${shown}`);
    return this.input.take(pile, code ? shown.indexOf(code) : shown.length - 1);
  }

  draw() {
    this.input.begin()({ type: "draw" });
  }

  click(pile, code) {
    if (pile === "d") this.draw();
    else this.input.begin()({ type: "tap", pile, card: pile[0] === "f" ? null : this.take(pile, code), at: this.now });
  }

  key(pile, shift = false) {
    this.input.begin()({ type: "tap", pile, card: { pile }, ask: shift });
  }

  /** `to` is the pile under the pointer, or the piles near a drop on bare felt. */
  drag(pile, code, to) {
    this.input.begin()({ type: "drop", card: this.take(pile, code), ...(Array.isArray(to) ? { near: to } : { on: to, near: [] }) });
  }

  async wait(ms) {
    const until = this.now + ms;
    while (this.#packets[0]?.at <= until) {
      const { at, arrive } = this.#packets.shift();
      this.#tick(at);
      await arrive();
    }
    this.#tick(until);
  }

  /** Waits until nothing is on its way. */
  async settle() {
    while (this.#packets.length) await this.wait(this.#packets[0].at - this.now);
    return this;
  }

  /** A move from another window. */
  async elsewhere(move) {
    await this.#serve({ type: "move", n: this.#latest.n + 1, move });
  }

  async reconnect() {
    this.dead = false;
    this.game.reconnected();
    this.game.receive(await ask({ type: "board" }));
  }

  /** Opens a new page, which finds what this one had not got through. */
  async reload() {
    const left = JSON.parse(JSON.stringify(this.game.unanswered));
    this.#packets = [];
    this.#open();
    this.game.restore(left);
    await this.reconnect();
  }

  #open() {
    const game = new Game((request) => this.game === game && this.#carry(() => this.#serve(request)), {
      changed: () => this.game === game && this.input.advance(),
      diverged: (lost, why) => {
        this.input.abandon(why);
        if (lost) this.divergences.push({ lost, why });
      },
    });
    this.game = game;
    this.input = new Input(game, () => this.#terms, (outcome, gesture) => this.told.push({ ...outcome, gesture }));
  }

  async #serve(request) {
    const answer = await ask(request);
    if (answer.type === "error") this.refusals.push(answer);
    else if (answer.n > this.#latest.n) this.stored.push({ move: answer.move, before: this.#latest.board });
    if (answer.type === "board") this.#latest = answer;
    this.#carry(() => (answer.type === "error" ? this.game.refuse(answer) : this.game.receive(answer)));
  }

  #carry(arrive) {
    if (!this.dead) this.#packets.push({ at: this.now + this.trip / 2, arrive });
  }

  #tick(to) {
    const ms = to - this.now;
    this.now = to;
    this.#passTime(ms);
  }
}
