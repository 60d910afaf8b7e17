// A party or a room on a TV: follows the evening with no input.

import { keepAwake } from "./awake.js";
import { Ceremony } from "./ceremony.js";
import { breakWords, Connection, roomUrl } from "./connection.js";
import { find, findAll, get, setText } from "./dom.js";
import { morph } from "./morph.js";
import { Spectator } from "./spectator.js";
import { CLOCK_MS, showTime } from "./timers.js";

/** @import { Message, Party, Room } from "./protocol.js" */

const BOARDS = 2;

const [roomPart, partyPart] = [get("#room"), find("#party")];
const page = partyPart ? "party-tv" : "tv";

/** @type {Room | null} */
let room = null;
/** @type {Party | null} */
let party = null;
/** The last rematch that was called off. */
let calledOff = "";

const spectator = new Spectator((request) => rounds.send(request), () => ({ count: BOARDS, fits: true }));
const ceremony = new Ceremony(goOn);
const listener = { received, measured() {}, changed: showLink };
const rounds = new Connection(roomUrl(roomPart.dataset.code), page, { ...listener, opened: () => spectator.reconnected() });
const evening = partyPart && new Connection(`/api/v1/parties/${partyPart.dataset.code}`, page, { ...listener, opened() {} });

keepAwake(true);
setInterval(() => room && showTime(room), CLOCK_MS);

function showLink() {
  const obstacle = rounds.obstacle ?? evening?.obstacle;
  setText("#offline", breakWords(obstacle));
  get("#offline").hidden = !rounds.troubled && !evening?.troubled;
  if (evening?.finalReason !== undefined) location.reload(); // the page then says that the party is over
}

/** @param {Message} message */
function received(message) {
  switch (message.type) {
    case "party":
      return partyChanged(message);
    case "room":
      return roomChanged(message);
    case "reset":
      return spectator.reconnected();
    case "board":
    case "progress":
    case "standings":
      return spectator.receive(message);
  }
}

/** @param {Party} next */
function partyChanged(next) {
  const [before, last] = [party, next.results.at(-1)?.room];
  party = next;
  if (partyPart) morph(partyPart, next.html);
  document.title = `${next.name} · Canfield Race`;
  if (before && last && last !== before.results.at(-1)?.room) ceremony.begin(last, ["racing", "podium", "points"]);
  goOn();
}

/** @param {Room} next */
function roomChanged(next) {
  const before = room?.code === next.code ? room : null;
  room = next;
  spectator.receive(next);
  morph(roomPart, next.html);
  spectator.show(next);
  showTime(next);
  if (next.phase === "racing" && next.code !== ceremony.room) ceremony.end();
  if (!partyPart && next.phase === "finished" && before?.phase !== "finished") ceremony.begin(next.code, before ? ["racing", "podium"] : ["podium"]);
  goOn();
}

/** Shows the view that is due, and goes on to the next room once this one has had its time. */
function goOn() {
  const over = partyPart ? "racing" : "podium";
  const phase = room?.phase === "finished" ? over : room?.phase === "cancelled" && partyPart ? "waiting" : room?.phase;
  ceremony.show(party?.newSeriesOpensAt ? "champion" : phase);
  document.documentElement.toggleAttribute("data-over", ceremony.view !== undefined); // the party names its next round by now
  showPoints();

  const next = partyPart ? (ceremony.view === "racing" ? undefined : get("#title").dataset.room) : nextRoom();
  if (next === undefined || next === roomPart.dataset.code) return;
  roomPart.dataset.code = next;
  rounds.moveTo(roomUrl(next));
  if (!partyPart) history.replaceState(null, "", `/r/${next}/tv${location.search}`);
}

/** A rematch, or the game before one that is called off. */
function nextRoom() {
  if (room?.phase === "cancelled") {
    calledOff = room.code;
    return room.previous;
  }
  return !ceremony.view && room?.rematch !== calledOff ? room?.rematch : undefined;
}

function showPoints() {
  for (const row of findAll("[data-member]")) {
    const index = party?.results.length ? party.standings.findIndex(({ player }) => player === row.dataset.member) : -1;
    const cell = get("[data-points]", row);
    cell.textContent = cell.dataset.points = String(party?.standings[index]?.points ?? "");
    row.style.order = String(index);
  }
}
