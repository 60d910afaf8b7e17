// A party's page: shows the party, and has the room's part follow it from round to round.

import { Connection } from "../network/connection.js";
import { partyUrl } from "../network/socket.js";
import { showPart } from "../room/part.js";
import { hosting, moveTo } from "../room/room.js";
import { find, get, on } from "../shared/dom.js";
import { toast } from "../shared/notify.js";
import { t } from "../shared/words.js";
import { celebrate } from "../table/celebrate.js";

/** @import { Party } from "../network/protocol.js" */

const root = get("#party");
const me = document.body.dataset.player;

/** @type {Party | null} */
let party = null;
/** Whoever opens the link joins. Whoever has left, perhaps in another tab, is not brought back. */
let wantsIn = true;

const connection = new Connection(partyUrl(root.dataset.code), "party", {
  // The page then says that the party is over.
  changed: () => connection.finalReason && location.reload(),
  received: (message) => message.type === "party" && partyChanged(message),
});
hosting.ask = connection.ask.bind(connection);

on("click", "[data-party]", ({ dataset }) => request(dataset.party ?? ""));
root.addEventListener("close", ({ target }) => target === find("#options") && party && showPart(root, party.html), true);

/** @param {string} type */
async function request(type) {
  const refusal = await connection.ask({ type });
  if (refusal) toast(refusal.text);
  else if (type === "leave") location.assign("/");
}

/** @param {Party} next */
function partyChanged(next) {
  if (party && !party.champion && next.champion === me) celebrate(t("script.cheer.champion"));
  party = next;
  showPart(root, next.html);
  document.title = t("script.title", { name: next.name });
  moveTo(get("#party-head").dataset.room ?? "");
  if (next.members.some(({ player }) => player === me)) wantsIn = false;
  else if (wantsIn && !next.barred) request("join");
}
