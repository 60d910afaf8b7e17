// Reads from the JSON API.

/** @import { Frame } from "./protocol.js" */

/**
 * @param {string} url
 * @returns {Promise<any>} It fails with the server's own message, where there is one.
 */
export async function getJson(url) {
  const response = await fetch(url).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (!response?.ok) throw new Error(body?.error?.message ?? "the server did not answer: try again in a moment");
  return body;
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
