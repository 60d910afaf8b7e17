// Asks the solver where a game was lost, shows that move beside a better one, and plays the win.

import { getJson, PassingError } from "./api.js";
import { showArrows } from "./arrows.js";
import { markTime } from "./chart.js";
import { get, on, openDialog } from "./dom.js";
import { caption, reviewWords } from "./model/captions.js";
import { Playback } from "./playback.js";

/** @import { Shown } from "./arrows.js" */
/** @import { Finding } from "./model/captions.js" */
/** @import { Track } from "./playback.js" */
/** @import { Frame } from "./protocol.js" */

const RETRY_MS = 2000;

export class Review {
  #dialog = /** @type {HTMLDialogElement} */ (get("#review"));
  #board = get("#lesson-board");
  #form = /** @type {HTMLFormElement} */ (get("#take-up"));
  #lesson = new Playback(get("#lesson-transport"), () => this.#showStep());
  /** @type {Frame[]} */
  #line = [];
  /** @type {Shown[]} */
  #moves = [];
  /** Counts the times that it was opened, so that a late answer is not taken for another seat's. */
  #turn = 0;
  #code;
  #tracks;
  #race;

  /**
   * @param {string} code
   * @param {Map<string, Track>} tracks By seat, in the order that the race has them.
   * @param {Playback} race
   */
  constructor(code, tracks, race) {
    this.#code = code;
    this.#tracks = tracks;
    this.#race = race;
    on("click", "[data-review]", ({ dataset }) => this.open(dataset.review ?? ""));
    this.#dialog.addEventListener("close", () => this.#lesson.pause());
    new ResizeObserver(() => this.#showStep()).observe(this.#board);
  }

  /** @param {string} seat */
  async open(seat) {
    const [track, turn] = [this.#tracks.get(seat), ++this.#turn];
    if (!track) return;
    get("#way-to-win").hidden = this.#form.hidden = true;
    say({ verdict: "The solver is looking…" });
    this.#race.pause();
    openDialog("review");
    while (this.#dialog.open && turn === this.#turn) {
      try {
        const finding = await getJson(`/api/v1/rooms/${this.#code}/review/${seat}`);
        if (turn === this.#turn) this.#show(seat, track, finding);
        return;
      } catch (error) {
        if (!(error instanceof PassingError)) return say({ verdict: `No review: ${/** @type {Error} */ (error).message}.` });
        say({ verdict: error.answered ? "The solver is busy with other games. Waiting for it…" : "The server does not answer. Trying again…" });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /**
   * @param {string} seat
   * @param {Track} track
   * @param {Finding} finding
   */
  #show(seat, track, finding) {
    say(reviewWords(finding, track.frames));
    const [last, played] = [track.frames[finding.winnable], track.frames[finding.winnable + 1]];
    if (!last) return;
    this.#race.seekMove([...this.#tracks.values()].indexOf(track), last.n);
    markTime("turning-point", last.ms);
    this.#line = finding.frames;
    this.#moves = [{ kind: "played", before: last.board, after: played }, { kind: "better", before: last.board, after: finding.frames[1] }].filter(({ after }) => after);
    this.#form.action = `/r/${this.#code}/practice/${seat}`;
    /** @type {HTMLInputElement} */ (get('[name="n"]', this.#form)).value = String(last.n);
    get("#way-to-win").hidden = this.#form.hidden = false;
    this.#lesson.load([{ board: this.#board, frames: finding.frames }], { timed: false });
  }

  #showStep() {
    const { step } = this.#lesson;
    showArrows(this.#board, step === 0 ? this.#moves : []);
    get("#caption").textContent = step === 0 ? "Step on from here to see a win." : caption(this.#line, step);
    get("button", this.#form).textContent = step === 0 ? "Play from here" : "Try it yourself";
  }
}

/** @param {Record<string, string>} lines By class. */
function say(lines) {
  get("#finding").replaceChildren(...Object.entries(lines).map(([className, textContent]) => Object.assign(document.createElement("p"), { className, textContent })));
}
