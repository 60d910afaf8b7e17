// A party's page: shows the party, and has the room's part follow it from round to round.

import { fetchJson } from "../network/api.js";
import { Connection } from "../network/connection.js";
import { partyUrl } from "../network/socket.js";
import { showPart } from "../room/part.js";
import { hosting, moveTo } from "../room/room.js";
import { find, get, on } from "../shared/dom.js";
import { toast } from "../shared/notify.js";
import { asSamePlayer } from "../shared/player.js";
import { isSecondTap } from "../shared/taps.js";
import { t } from "../shared/words.js";
import { celebrate } from "../table/celebrate.js";

/** @import { Party } from "../network/protocol.js" */

const root = get("#party");
const me = document.body.dataset.player;

/** @type {Party | null} */
let party = null;
/** Whoever opens the link is a visitor. Whoever has left, perhaps in another tab, is not brought back. */
let wantsIn = true;

const connection = new Connection(partyUrl(root.dataset.code), "party", {
  // The page then says that the party is over.
  changed: () => connection.finalReason && location.reload(),
  received: (message) => message.type === "party" && partyChanged(message),
});
hosting.ask = connection.ask.bind(connection);

on("click", "[data-party]", ({ dataset }, event) => isSecondTap(event) || request(dataset.party ?? "", dataset.player));
on("click", "[data-claim]", ({ dataset }) => claim(dataset.claim));
on("input", "#name", () => party?.visitor && request("join"));
document.addEventListener("visibilitychange", visit);
root.addEventListener("close", ({ target }) => target instanceof HTMLDialogElement && party && showPart(root, party.html), true);

/**
 * @param {string} type
 * @param {string} [player]
 */
async function request(type, player) {
  const refusal = await connection.ask({ type, player });
  if (refusal) toast(refusal.text);
  else if (type === "leave") location.assign(asSamePlayer("/"));
}

/** @param {string} [player] The party's socket brings the answer. */
async function claim(player) {
  const { ok, refusal } = await fetchJson(`${partyUrl(root.dataset.code)}/claims`, 10_000, { method: "POST", body: JSON.stringify({ player }) });
  if (!ok) toast(refusal ?? t("script.noAnswer"));
}

function visit() {
  if (party?.members.some(({ player }) => player === me) || party?.moves?.some(({ from }) => from === me)) wantsIn = false;
  if (party && wantsIn && !party.visitor && !party.barred && !document.hidden) request("visit");
}

/** @param {Party} next */
function partyChanged(next) {
  if (party && !party.champion && next.champion === me) celebrate(t("script.cheer.champion"));
  if (party && !party.moves?.some(({ to }) => to === me) && next.moves?.some(({ to }) => to === me)) document.body.toggleAttribute("data-named", true);
  party = next;
  const ownClaim = () => find("#own-claim p")?.textContent;
  const said = ownClaim();
  showPart(root, next.html);
  if (ownClaim() !== said) find("#own-claim")?.scrollIntoView({ block: "nearest" });
  document.title = t("script.title", { name: next.name });
  moveTo(get("#party-head").dataset.room ?? "");
  visit();
}
