// The one input model. Mouse, touch, keys and screen readers all feed it gestures.
//
// 1. A gesture plays the card that was taken to the place that was pointed at, or
//    it plays nothing and says why.
// 2. Gestures take their turns in the order in which they began, each on the board
//    that the earlier ones leave. So a slow link delays moves, and never changes them.
// 3. Every gesture has exactly one outcome, which is reported.

import { t } from "../../shared/words.js";
import { meaning } from "./meaning.js";
import { BACK, spotsOn } from "./piles.js";

/** @import { Game, Why } from "./game.js" */
/** @import { Card, Choice, Gesture, Outcome, Taken, Terms } from "./meaning.js" */

/** @typedef {{gesture?: Gesture, done?: () => void}} Turn Without a gesture, a finger is still down. */

/** Clicks on one pile this close together are one double or triple click. */
const BURST_MS = 250;
const BURST_CLICKS = 3;
const MAX_WAITING = 64;

export class Input {
  /** @type {Choice | null} A card that waits for its place to be picked. */
  choice = null;
  /** Whether the server is known to be out of reach. */
  offline = false;

  /** @type {Turn[]} */
  #turns = [];
  /** @type {{pile: string, at: number, clicks: number} | null} */
  #burst = null;
  #advancing = false;
  #game;
  #terms;
  #report;

  /**
   * @param {Game} game
   * @param {() => Terms} terms
   * @param {(outcome: Outcome, gesture: Gesture, letGo?: Card) => void} report With the chosen card, if the gesture left it for something else.
   */
  constructor(game, terms, report) {
    this.#game = game;
    this.#terms = terms;
    this.#report = report;
  }

  /** The gestures whose turn has not come. */
  get waiting() {
    return this.#turns.flatMap(({ gesture }) => gesture ?? []);
  }

  /**
   * Takes hold of a card as it is shown. Where the top card has yet to show, or a
   * waiting gesture has taken or covered it, this takes the one that comes to lie there.
   * @param {string} pile
   * @param {number} nth Among the pile's cards in view, from the bottom, or -1 for none.
   * @returns {Taken | null}
   */
  take(pile, nth) {
    const cards = this.#game.outlook ? spotsOn(this.#game.outlook.board, pile) : [];
    const [spot, top] = [cards[nth], nth === cards.length - 1];
    const changes = (/** @type {Gesture} */ earlier) => ("card" in earlier ? earlier.card?.pile === pile : earlier.type === "draw" && pile === "w");
    if (top && (spot?.code === BACK || this.waiting.some(changes))) return { pile };
    return spot ? { pile, seen: { index: spot.index, top, code: spot.code === BACK ? undefined : spot.code } } : null;
  }

  /**
   * Keeps a turn for a gesture that has begun.
   * @returns {(gesture?: Gesture, done?: () => void) => void} Ends it, or with no gesture gives the turn up. `done` follows its outcome.
   */
  begin() {
    /** @type {Turn} */
    const turn = {};
    this.#turns.push(turn);
    return (gesture, done) => {
      Object.assign(turn, { gesture, done });
      if (!gesture) this.#turns = this.#turns.filter((other) => other !== turn);
      this.advance();
      if (!this.#turns.includes(turn)) return;
      if (this.#turns.indexOf(turn) >= MAX_WAITING) this.#refuse(turn, t("script.unplayed.tooMany"));
      else if (this.offline && this.#game.unanswered.length) this.#refuse(turn, t("script.unplayed.offline"));
    };
  }

  /**
   * What a gesture would do on the board that is shown.
   * @param {Gesture} gesture
   * @returns {Outcome | null}
   */
  preview(gesture) {
    const terms = this.#terms();
    const outcome = this.#game.outlook && meaning(gesture, this.#game.outlook, this.choice, terms);
    const words = outcome?.move && terms.objection?.(outcome.move);
    return words ? { kind: "refused", words, card: outcome.card } : outcome;
  }

  /** Gives gestures their turns, as far as the game is known. Call it whenever the game changes. */
  advance() {
    if (this.#advancing) return; // a move of its own changed the game
    this.#advancing = true;
    try {
      while (this.#takeTurn(this.#turns[0]));
    } finally {
      this.#advancing = false;
    }
    // Played much later, they would be a surprise.
    if (this.#game.stalled) this.#refuseWaiting(t("script.unplayed.stalled"));
  }

  /**
   * Gives up what was meant for a board that is not to be.
   * @param {Why} why
   */
  abandon({ cause, refusal }) {
    if (this.choice) this.#conclude({ gesture: { type: "cancel" } }, meaning({ type: "cancel" }, null, this.choice, this.#terms()));
    this.#refuseWaiting(t(`script.unplayed.${cause}`, { refusal }));
  }

  /** @param {Turn | undefined} turn */
  #takeTurn(turn) {
    if (!turn?.gesture) return false;
    const { gesture } = turn;
    const burst = this.#burstWith(gesture);
    /** @type {Outcome | null} */
    const outcome = burst && burst.clicks > 1 ? { kind: "repeated", words: t("script.table.repeated"), choice: this.choice } : this.preview(gesture);
    if (!outcome || !this.#isTimeFor(outcome)) return false;
    this.#burst = burst;
    this.#conclude(turn, outcome);
    return true;
  }

  /** @param {Outcome} outcome */
  #isTimeFor({ kind, move }) {
    if (kind === "hint") return !this.#game.unanswered.length;
    // Without a connection, no card would come to show.
    const blind = !this.#game.outlook?.legal && (this.offline || this.#game.stalled);
    return !move || (!blind && this.#game.mayPlay(move));
  }

  /**
   * Gestures bear their own times, so a page that stutters judges them the same.
   * @param {Gesture} gesture
   */
  #burstWith(gesture) {
    if (gesture.type !== "tap" || gesture.at === undefined) return null;
    const [pile, at, last] = [gesture.pile, gesture.at, this.#burst];
    const goesOn = last?.pile === pile && Math.abs(at - last.at) < BURST_MS && last.clicks < BURST_CLICKS;
    return { pile, at, clicks: goesOn ? last.clicks + 1 : 1 };
  }

  /** @param {string} words */
  #refuseWaiting(words) {
    for (const turn of this.#turns) if (turn.gesture) this.#refuse(turn, words);
  }

  /**
   * @param {Turn} turn
   * @param {string} words
   */
  #refuse(turn, words) {
    this.#conclude(turn, { kind: "refused", words, choice: this.choice });
  }

  /**
   * @param {Turn} turn
   * @param {Outcome | null} outcome
   */
  #conclude(turn, outcome) {
    if (!turn.gesture || !outcome) return;
    this.#turns = this.#turns.filter((other) => other !== turn);
    const chosen = this.choice?.card;
    this.choice = outcome.choice ?? null;
    this.#report(outcome, turn.gesture, chosen === (outcome.card ?? this.choice?.card) ? undefined : chosen);
    if (outcome.move) this.#game.play(outcome.move, outcome.card?.top);
    turn.done?.();
  }
}
