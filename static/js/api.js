// Reads from the JSON API.

/** @import { Frame } from "./protocol.js" */

/** A failure after which the same request may well work. */
export class PassingError extends Error {
  /**
   * @param {string} message
   * @param {boolean} answered Whether the server said so itself.
   */
  constructor(message, answered) {
    super(message);
    this.answered = answered;
  }
}

const PATIENCE_MS = 30_000;

/**
 * @param {string} url
 * @returns {Promise<any>} It fails with the server's own message, where there is one.
 */
export async function getJson(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  const message = body?.error?.message ?? "the server did not answer: try again in a moment";
  throw response && response.status > 299 && response.status < 500 && response.status !== 429 ? new Error(message) : new PassingError(message, Boolean(body));
}

/**
 * Every frame of a game, page by page.
 * @param {string} url
 */
export async function getFrames(url) {
  /** @type {Frame[]} */
  const frames = [];
  for (let cursor = "0"; cursor; ) {
    const page = await getJson(`${url}?cursor=${cursor}`);
    frames.push(...page.frames);
    cursor = page.next;
  }
  return frames;
}
