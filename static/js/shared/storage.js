// What this browser remembers. Where storage is blocked, it remembers nothing.

/** @typedef {"localStorage" | "sessionStorage"} Place All tabs share the first, and the second lasts as long as one tab. */

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @param {Place} [place]
 * @returns {T}
 */
export function recall(key, fallback, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Place} [place]
 */
export function remember(key, value, place = "localStorage") {
  try {
    window[place].setItem(key, JSON.stringify(value));
  } catch {
    // It holds until the page is left.
  }
}

/**
 * Calls back when another tab may have changed a value.
 * @param {string} key
 * @param {() => void} changed
 */
export function whenChangedElsewhere(key, changed) {
  addEventListener("storage", (event) => event.key === key && changed());
  addEventListener("pageshow", (event) => event.persisted && changed());
}
