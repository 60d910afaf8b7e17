// One's own table: the game, the ways to play it, and the figures around it.

import { paint } from "./board.js";
import { cardName } from "./deck.js";
import { find, on, openDialog, setText } from "./dom.js";
import { Game, ends, movesWholeColumn } from "./game.js";
import { Hand, carriedCards, highlight, ownBoard, pileElement } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { describeBoard, describeMove } from "./narrate.js";
import { listenToPointer } from "./pointer.js";
import { recall, remember } from "./saved.js";
import { sound } from "./sound.js";
import { speak, toast } from "./tell.js";

/** @import { BoardMessage, Hint, Refusal, Request } from "./protocol.js" */

export class Table {
  #hand;
  /** Whether the cards are about to show for the first time. */
  dealing = false;

  /**
   * @param {(request: Request) => void} send
   * @param {() => void} changed
   * @param {Record<string, () => void>} keys
   */
  constructor(send, changed, keys) {
    this.game = new Game(send, () => {
      this.show();
      changed();
    });
    this.#hand = new Hand(this.game);
    listenToPointer(this.#hand);
    const askForHint = () => find("#hint") && this.game.whenKnown(() => send({ type: "hint" }));
    listenToKeys(this.#hand, { b: () => this.game.board && speak(describeBoard(this.game.board)), h: askForHint, ...keys });
    on("click", "#hint", askForHint);
    on("click", "#undo", () => this.#hand.undo());
  }

  /** @param {BoardMessage} message */
  receive(message) {
    const before = this.game.confirmed;
    if (ownBoard() && message.n !== before?.n) {
      this.#hand.letGo();
      speak(before ? describeMove(before.board, message) : describeBoard(message.board));
      if (message.stuck && !before?.stuck) speak(find("#stuck")?.textContent ?? "");
      if (before && message.move?.length === 1) sound("draw");
    }
    this.game.receive(message);
  }

  /** @param {Refusal} refusal */
  refuse(refusal) {
    if (!this.game.refuse(refusal)) return;
    sound("refuse");
    toast(refusal.message);
  }

  /** @param {Hint} hint */
  showHint({ n, move }) {
    if (n !== this.game.confirmed?.n || this.game.unanswered.length) return;
    this.#hand.letGo();
    if (!move) return toast("No useful move among the cards you have seen. Try undoing some");
    if (move === "d") {
      highlight([], ["d"]);
      return toast("Hint: turn the stock");
    }
    const { from, to } = ends(move);
    const cards = carriedCards(from, movesWholeColumn(move));
    highlight(cards, [to === "f" ? `f${this.game.confirmed.homes?.[move]}` : to]);
    toast(`Hint: the ${cardName(cards[0].dataset.card ?? "")} to ${to === "f" ? "its foundation" : `column ${to}`}`);
  }

  /** Brings the page in line with the game. */
  show() {
    const root = ownBoard();
    const { board, confirmed, unanswered } = this.game;
    if (!root || !board || !confirmed) return;
    paint(root, board, { deal: this.dealing });
    if (this.dealing && find("#hint") && !recall("guided", false)) {
      remember("guided", true);
      openDialog("guide");
    }
    this.dealing = false;
    root.dataset.n = String(confirmed.n);
    setText('[data-own="home"]', board.home);
    setText('[data-own="score"]', confirmed.score);
    setText('[data-own="n"]', confirmed.n);
    pileElement("d")?.classList.toggle("pressed", unanswered.includes("d"));
    find("#stuck")?.toggleAttribute("hidden", !confirmed.stuck);
    find("#undo")?.setAttribute("aria-disabled", String(!confirmed.legal?.includes("u")));
  }
}
