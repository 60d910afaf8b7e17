// The server's time, whatever this device's clock says.

import { numeral } from "../shared/words.js";

const SAMPLES = 5;
const JUMP_MS = 500;

/** @type {{offset: number, trip: number}[]} */
let samples = [];

/**
 * Takes in a reading of the server's clock.
 * @param {number} serverNow
 * @param {number} trip How long the question and its answer took.
 */
export function observe(serverNow, trip) {
  const offset = serverNow + trip / 2 - Date.now();
  // No delay explains such a difference: the device's clock was set.
  if (Math.abs(offset - bestOffset()) > JUMP_MS + trip) samples = [];
  samples = [...samples.slice(1 - SAMPLES), { offset, trip }];
}

/** The quickest reading is the least uncertain. */
const bestOffset = () => samples.toSorted((a, b) => a.trip - b.trip)[0]?.offset ?? 0;

export const now = () => Date.now() + bestOffset();

/**
 * A time as a clock shows it: 4:07, or 1:04:07.
 * @param {number} ms
 */
export function duration(ms) {
  const seconds = Math.floor(Math.max(ms, 0) / 1000);
  const minutes = Math.floor(seconds / 60);
  const [first, ...rest] = minutes < 60 ? [minutes, seconds] : [Math.floor(minutes / 60), minutes, seconds];
  return [numeral(first), ...rest.map((n) => numeral(n % 60).padStart(2, numeral(0)))].join(":");
}
