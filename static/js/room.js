// A room's page: hands each message from the server to the part that shows it.

import { paint } from "./board.js";
import { celebrate } from "./celebrate.js";
import { Chat } from "./chat.js";
import { noteCommitment } from "./commitment.js";
import { Connection } from "./connection.js";
import { find, findAll, get, mayAnimate, setText } from "./dom.js";
import { showEnlarged } from "./enlarge.js";
import { morph } from "./morph.js";
import { Seating } from "./seating.js";
import { showConnection, showTrip } from "./signal.js";
import { sound } from "./sound.js";
import { Standings } from "./standings.js";
import { Table } from "./table.js";
import { speak, toast } from "./tell.js";
import { showTime } from "./timers.js";

/** @import { BoardMessage, Message, Progress, Request, Room } from "./protocol.js" */

/** How long a winner's table stays, for the last cards to fly home. */
const CURTAIN_MS = 1800;
const CLOCK_MS = 200;

const root = get("#room");
const { code = "", page = "room" } = root.dataset;

/** @type {Room | null} */
let room = null;
/** @type {Map<number, BoardMessage | Progress>} The newest word on each seat. */
const games = new Map();
/** @type {Record<number, number>} The places that have come since the room did. */
let places = {};
let online = true;
let curtainTimer = 0;
let frame = 0;

/** @param {Request} request */
const send = (request) => connection.send(request);
const standings = new Standings();
const seating = new Seating(send, page === "watch");
const chat = find("#chat") && new Chat(send);
const table = new Table(send, () => showConnection(online && !table.game.stalled), { s: () => speak(standings.describe()) });

const connection = new Connection(code, page, {
  received,
  measured(tripMs) {
    showTrip(tripMs);
    chat?.caughtUp();
  },
  opened() {
    online = true;
    games.clear();
    table.game.reconnected();
    chat?.reconnected();
    showConnection(true);
  },
  lost(finalReason) {
    online = false;
    showConnection(false, finalReason);
  },
});

setInterval(() => room && showTime(room), CLOCK_MS);

/** @param {Message} message */
function received(message) {
  switch (message.type) {
    case "room":
      return roomChanged(message);
    case "board":
    case "progress":
      games.set(message.seat, message);
      if (message.type === "board" && message.legal) table.receive(message);
      return showGame(message);
    case "watching":
      setText("[data-watchers] b", message.count);
      return findAll("[data-watchers]").forEach((element) => (element.hidden = message.count === 0));
    case "standings":
      places = message.places;
      return standings.rank(places);
    case "author":
      return chat?.authorChanged(message);
    case "hint":
      return table.showHint(message);
    case "chat":
      return chat?.receive(message);
    case "error":
      return message.n === undefined ? toast(message.message) : table.refuse(message);
    case "reset":
      games.clear();
      table.game.reset();
      return toast("The server lost its last moments, so the game is back a few moves");
  }
}

/** @param {Room} next */
function roomChanged(next) {
  const before = room;
  room = next;
  places = {};
  const status = (/** @type {Room | null} */ of) => of?.seats.find(({ seat }) => seat === next.you)?.status;
  if (before && before.phase !== next.phase && next.phase === "racing") {
    table.dealing = true;
    sound("go");
  }
  if (status(before) === "playing" && status(next) === "won") {
    celebrate();
    if (mayAnimate()) curtainTimer = setTimeout(render, CURTAIN_MS);
  }
  if (!curtainTimer) render();
  if (!before && next.phase !== "finished") noteCommitment(code, next.commitment);
  chat?.update(next);
  seating.update(next, before);
}

function render() {
  curtainTimer = 0;
  if (!room) return;
  const view = root.firstElementChild;
  const news = () => findAll("[data-announce]", root).map((element) => element.textContent ?? "");
  const told = news();

  morph(root, room.html);
  standings.load(room);
  standings.rank(places);
  table.show();
  games.forEach(showGame);
  showTime(room);
  showEnlarged();

  for (const text of news()) if (!told.includes(text)) speak(text);
  if (root.firstElementChild !== view) {
    for (const dialog of document.querySelectorAll("dialog")) if (dialog.matches("#stop, #again, #help")) dialog.close();
    scrollTo(0, 0);
    if (!document.activeElement?.matches("input, dialog *")) find("h1", root)?.focus({ preventScroll: true });
  }
}

/** @param {BoardMessage | Progress} game */
function showGame(game) {
  standings.update(game);
  frame ||= requestAnimationFrame(paintWatched);
}

/** Once a frame, however many moves have come. */
function paintWatched() {
  frame = 0;
  for (const game of games.values()) {
    const board = find(`#board-${game.seat}`);
    if (board && game.type === "board") paint(board, game.board, { move: game.move });
  }
}
