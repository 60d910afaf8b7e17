// Plays one or more games on a common timeline, with the transport's controls.

import { duration } from "../network/clock.js";
import { keepAwake } from "../shared/awake.js";
import { findAll, get } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { paint } from "../table/board.js";

/** @import { Frame } from "../network/protocol.js" */

/** @typedef {{board: HTMLElement, frames: Frame[]}} Track */

/** A player's pause is cut to this, so that a replay never seems to have hung. */
const LONGEST_PAUSE_MS = 6000;
/** The pace of a line that has no times. */
const UNTIMED_MS = 900;

export class Playback {
  /** @type {Track[]} */
  #tracks = [];
  /** @type {{ms: number, shown: number[]}[]} Each step's time, and the frame that each track is at. */
  #steps = [];
  #timed = true;
  #timer = 0;
  #controls;
  #slider;
  #changed;
  step = 0;

  /**
   * @param {HTMLElement} controls
   * @param {(frames: Frame[], ms: number) => void} [changed]
   */
  constructor(controls, changed) {
    this.#controls = controls;
    this.#changed = changed;
    this.#slider = /** @type {HTMLInputElement} */ (get("input", controls));
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    get("[data-play]", controls).addEventListener("click", () => (this.#timer ? this.pause() : this.play()));
    get("select", controls).addEventListener("change", () => this.#timer && this.play());
    for (const button of findAll("[data-step]", controls)) {
      button.addEventListener("click", () => this.seek(this.step + Number(button.dataset.step)));
    }
  }

  /**
   * @param {Track[]} tracks
   * @param {{timed: boolean}} how
   */
  load(tracks, { timed }) {
    const moves = tracks.flatMap(({ frames }, track) => frames.slice(1).map(({ n, ms }) => ({ track, n, ms: timed ? ms : n * UNTIMED_MS })));
    // What happened on a board that is not shown gets a step of its own.
    const marks = findAll("[data-ms]", this.#controls).map((element) => ({ element, ms: Number(element.dataset.ms) }));
    for (const { ms } of marks) if (ms > 0 && !moves.some((move) => move.ms === ms)) moves.push({ track: -1, n: 0, ms });
    let shown = tracks.map(() => 0);
    this.#steps = [{ ms: 0, shown }];
    for (const { track, n, ms } of moves.sort((a, b) => a.ms - b.ms)) {
      if (track >= 0) shown = shown.with(track, n);
      this.#steps.push({ ms, shown });
    }
    for (const { element, ms } of marks) {
      element.style.left = `${(100 * this.#stepAt(ms)) / Math.max(moves.length, 1)}%`;
      element.hidden = false;
    }
    this.#tracks = tracks;
    this.#timed = timed;
    Object.assign(this.#slider, { max: moves.length, disabled: false });
    this.pause();
    this.#show(0, true);
  }

  /**
   * Stops at a step.
   * @param {number} step
   */
  seek(step) {
    this.pause();
    this.#show(step, Math.abs(step - this.step) > 1);
  }

  /** @param {number} ms */
  seekTime(ms) {
    this.seek(this.#stepAt(ms));
  }

  get ms() {
    return this.#steps[this.step]?.ms ?? 0;
  }

  get isAtEnd() {
    return this.step === this.#steps.length - 1;
  }

  /** @param {number} ms */
  #stepAt(ms) {
    return this.#steps.findLastIndex((step) => step.ms <= ms);
  }

  /**
   * Stops right after a track's nth move.
   * @param {number} track
   * @param {number} n
   */
  seekMove(track, n) {
    this.seek(this.#steps.findIndex(({ shown }) => shown[track] === n));
  }

  play() {
    if (this.isAtEnd) this.#show(0, true);
    this.#playOn();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#showPlaying(false);
  }

  /** @param {boolean} playing */
  #showPlaying(playing) {
    get("[data-play]", this.#controls).setAttribute("aria-pressed", String(playing));
    keepAwake(playing);
  }

  #playOn() {
    this.pause();
    const next = this.#steps[this.step + 1];
    if (!next) return;
    const speed = Number(/** @type {HTMLSelectElement} */ (get("select", this.#controls)).value);
    this.#showPlaying(true);
    this.#timer = setTimeout(() => {
      this.#show(this.step + 1, speed > 4);
      this.#playOn();
    }, Math.min(next.ms - this.#steps[this.step].ms, LONGEST_PAUSE_MS) / speed);
  }

  /**
   * @param {number} step
   * @param {boolean} still
   */
  #show(step, still) {
    if (!this.#steps.length) return;
    const stepped = step === this.step + 1;
    this.step = Math.min(Math.max(step, 0), this.#steps.length - 1);
    const { ms, shown } = this.#steps[this.step];
    const frames = this.#tracks.map((track, i) => track.frames[shown[i]]);
    frames.forEach(({ board, move }, i) => paint(this.#tracks[i].board, board, { still, move: stepped ? move : "" }));
    const moment = this.#timed ? duration(ms + 999) : t("script.replay.step", { step: this.step, steps: this.#steps.length - 1 });
    this.#slider.valueAsNumber = this.step;
    this.#slider.setAttribute("aria-valuetext", moment);
    get(".moment", this.#controls).textContent = moment;
    this.#changed?.(frames, ms);
  }
}
