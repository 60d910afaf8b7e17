// Draws on where the server's chart of a live race ends.

import * as clock from "../network/clock.js";
import { find, findAll, setText } from "../shared/dom.js";
import { numeral } from "../shared/words.js";

/** The chart grows upwards by this many cards, as it does on the server. */
const CARDS_STEP = 26;

/** @param {number} ms */
const seconds = (ms) => (ms / 1000).toFixed(1);

/**
 * @param {number} seat
 * @param {number} best
 * @param {number} ms Since the start.
 */
export function addStep(seat, best, ms) {
  const line = find(`#climb-${seat}[data-steps]`);
  if (line) line.dataset.steps += `H${seconds(ms)}V${-best}`;
  const plot = find("#chart svg");
  if (!(plot instanceof SVGSVGElement) || best <= plot.viewBox.baseVal.height) return;
  const top = Math.ceil(best / CARDS_STEP) * CARDS_STEP;
  plot.setAttribute("viewBox", `0 ${-top} ${plot.viewBox.baseVal.width} ${top}`);
  findAll("#chart .scale span").forEach((label, i) => (label.textContent = numeral((top * (2 - i)) / 2)));
}

/**
 * Brings the lines of those who still play up to now.
 * @param {number} ms Since the start.
 */
export function extendChart(ms) {
  const lines = findAll("#chart [data-steps]");
  const plot = find("#chart svg");
  if (!lines.length || !(plot instanceof SVGSVGElement)) return;
  const { y, width, height } = plot.viewBox.baseVal;
  const span = Math.max(ms, width * 1000);
  plot.setAttribute("viewBox", `0 ${y} ${seconds(span)} ${height}`);
  setText("#chart-span", clock.duration(span));
  for (const line of lines) line.setAttribute("d", `${line.dataset.steps}H${seconds(ms)}`);
}

/**
 * Puts one of the chart's upright lines at a time.
 * @param {string} id
 * @param {number} ms
 */
export function markTime(id, ms) {
  const plot = find("#chart svg");
  if (plot instanceof SVGSVGElement) find(`#${id}`)?.setAttribute("d", `M${seconds(ms)} 0V${plot.viewBox.baseVal.y}`);
}
