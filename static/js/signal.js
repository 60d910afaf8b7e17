// Shows how the connection is doing, and what that means for one's game.

import * as clock from "./clock.js";
import { breakWords, LOST } from "./connection.js";
import { find, setText } from "./dom.js";
import { count } from "./model/cards.js";
import { speak, toast } from "./tell.js";

/** @import { Request, Room } from "./protocol.js" */

/**
 * @typedef {object} Trouble
 * @property {number} heardAt
 * @property {boolean} unstored Only the server’s storage is out.
 * @property {string} limit What holds moves up on a good connection, or "".
 * @property {string} [finalReason] Why it will not work again.
 * @property {string} [obstacle] Why it does not for now, if that is known.
 * @property {number} moves Those that are unanswered.
 * @property {Request[]} requests Those that wait to be sent.
 */

const FAIR_MS = 150;
const POOR_MS = 400;
/** How long people who are done wait for someone who is away. */
const PATIENCE_MS = 60_000;
/** @type {Record<string, string>} */
const REQUEST_NAMES = { ready: "Ready", unready: "Not ready", leave: "Leave", stop: "Stop", skip: "Skip", rematch: "Rematch", pause: "Pause", resume: "Resume" };

let lostForGood = false;
/** @type {boolean | string} */
let shown = false;

/**
 * @param {Trouble | null} trouble
 * @param {Room | null} room
 */
export function showConnection(trouble, room) {
  const words = trouble ? describe(trouble, room) : "";
  setText("#offline", words);
  find("#offline")?.toggleAttribute("hidden", !trouble);
  lostForGood = trouble?.finalReason !== undefined;
  if (trouble) setQuality("none", "No connection");
  // The notice counts down, so it is no live region.
  const gist = trouble?.obstacle ?? Boolean(trouble);
  if (shown !== gist) speak(words || "Connected again");
  shown = gist;
}

/**
 * @param {Trouble} trouble
 * @param {Room | null} room
 */
function describe({ heardAt, unstored, limit, finalReason, obstacle, moves, requests }, room) {
  if (finalReason !== undefined) return `Disconnected: ${finalReason}. Reload the page to go on.`;
  const unsent = [...(moves ? [count(moves, "move")] : []), ...requests.filter(({ away }) => !away).map(({ type }) => REQUEST_NAMES[type])];
  const kept = unstored ? "The server’s storage is not answering. Your game is kept." : room && seatWords(room, heardAt);
  const cause = limit ? [`Waiting: ${limit}.`] : [breakWords(obstacle), kept];
  return [...cause, unsent.length && `Still to send: ${unsent.join(", ")}.`].filter(Boolean).join(" ");
}

/**
 * The server counts an absence from when it notices it, which is no sooner than it was last heard.
 * @param {Room} room
 * @param {number} heardAt
 */
function seatWords({ seats, you, awayLimit, endsAt, paused }, heardAt) {
  const status = seats.find(({ seat }) => seat === you)?.status;
  if (status !== "waiting" && status !== "playing") return "";
  const until = Math.min(awayLimit ? heardAt + awayLimit : Infinity, endsAt && !paused ? endsAt : Infinity);
  if (until === Infinity) return status === "playing" ? "Your game is kept." : "Your seat is kept.";
  if (until <= clock.now()) return status === "playing" ? "Your game may have ended by now." : "";
  const rivals = seats.some(({ seat, kind }) => kind === "human" && seat !== you);
  const sooner = status === "playing" && rivals && until > heardAt + PATIENCE_MS;
  return `Your seat is kept for ${clock.duration(until - clock.now())}${sooner ? " while others play" : ""}.`;
}

/** Says why a request could not be sent. */
export function showNotSent() {
  toast(lostForGood ? "Disconnected: reload the page to go on" : LOST.message);
}

/** @param {number} ms The round trip to the server. */
export function showTrip(ms) {
  const quality = ms < FAIR_MS ? "good" : ms < POOR_MS ? "fair" : "poor";
  setQuality(quality, `Connection ${quality}: ${Math.round(ms)} ms`);
}

/**
 * @param {string} quality
 * @param {string} label
 */
function setQuality(quality, label) {
  const signal = find("#signal");
  if (!signal) return;
  signal.dataset.quality = quality;
  signal.title = label;
  signal.setAttribute("aria-label", label);
}
