// Checks a seed against its commitment, here and not on the server's word.

import { find } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { t } from "../shared/words.js";

const REMEMBERED_ROOMS = 50;

/** @returns {[string, string][]} Codes and their commitments. */
const seen = () => recall("commitments", []);

/**
 * Keeps the commitment that a room showed before its end. Until the start, new options can bring a new deal.
 * @param {{code: string, commitment: string, phase: string}} room
 */
export function noteCommitment({ code, commitment, phase }) {
  const all = new Map(seen());
  if (phase === "finished" || all.get(code) === commitment || (all.has(code) && phase === "racing")) return;
  remember("commitments", [...all.set(code, commitment)].slice(-REMEMBERED_ROOMS));
}

/** @param {string} code */
export async function checkSeed(code) {
  const proof = find("#proof");
  if (!proof) return;
  if (!crypto.subtle) {
    proof.textContent = t("script.seed.unchecked");
    return;
  }
  const earlier = new Map(seen()).get(code);
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(`canfield/v1/commit/${proof.dataset.seed}`));
  const hex = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const matches = hex === (earlier ?? proof.dataset.commitment);
  proof.className = matches ? "soft" : "error";
  if (earlier) proof.textContent = t(matches ? "script.seed.matchesEarlier" : "script.seed.differsEarlier");
  else proof.textContent = t(matches ? "script.seed.matches" : "script.seed.differs");
}
