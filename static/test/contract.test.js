// Random gestures on random deals, against the contract in model/input.js.
// SEED and GAMES in go test's environment choose others.

import { face } from "../js/table/model/cards.js";
import { ends, isColumn, movesWholeColumn } from "../js/table/model/notation.js";
import { spotsOn } from "../js/table/model/piles.js";
import { sitDown, TRIPS } from "./player.js";
import { assert, test } from "./harness.js";

const chosenBy = new URLSearchParams(location.search);
const FIRST = Number(chosenBy.get("SEED"));
const GAMES = Number(chosenBy.get("GAMES"));
const GESTURES = 60;
const SOURCES = ["1", "2", "3", "4", "5", "r", "w"];
const PILES = [...SOURCES, "f0", "f1", "f3"];

/** A linear congruential generator, since Math.random has no seed. */
function dice(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const below = (n) => Math.floor((((state = Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * n);
  return { below, among: (list) => list[below(list.length)] };
}

/** What a hand does: mostly something that the board allows, and often a slip. */
function invent(p, { below, among }) {
  const sensible = below(3) ? among(p.game.outlook.legal.filter((move) => move.length > 1)) : undefined;
  const { from, to } = sensible ? ends(sensible) : { from: among(SOURCES), to: among(PILES) };
  const place = to === "f" ? "f0" : to;
  const pause = among([0, 40, 120, 160, 260, 300, 700]);
  const depth = below(4) ? 0 : below(3);
  if (p.input.choice && below(4)) return { pause, depth, how: among(["click", "key"]), pile: among([...p.input.choice.moves.keys(), among(PILES)]) };
  const how = among(sensible ? ["click", "click", "key", "hold", "drag", "drag", "miss", "draw"] : ["draw", "draw", "draw", "draw", "undo", "cancel", "hint", "click", "key", "drag", "miss"]);
  return { pause, depth, how, pile: from, place, beside: among(PILES) };
}

/** The gesture that a hand makes on the board as it is shown. */
function gestureOf(p, { how, pile, depth, place, beside }) {
  if (["draw", "undo", "cancel", "hint"].includes(how)) return { type: how };
  if (how === "key") return { type: "tap", pile: pile[0], card: { pile: pile[0] } };
  const card = pile[0] === "f" ? null : p.input.take(pile, Math.max(p.shown(pile).length - 1 - depth, Math.min(p.shown(pile).length - 1, 0)));
  if (how === "click") return { type: "tap", pile, card, at: p.now };
  if (how === "hold" || !card) return { type: "tap", pile, card, ask: true };
  return how === "drag" ? { type: "drop", card, on: place, near: [] } : { type: "drop", card, near: [beside, place] };
}

async function play(deal, trip, next) {
  const p = await sitDown({ ...deal, trip });
  const made = [];
  for (let i = 0; i < GESTURES; i++) {
    const { hand, gesture } = next(p, i);
    made.push({ hand, gesture });
    p.input.begin()(gesture);
    await p.wait(hand.pause);
  }
  await p.settle();
  checkOutcomes(p, made.map(({ gesture }) => gesture));
  return { p, made };
}

function checkOutcomes({ told, stored, refusals, divergences, game }, gestures) {
  assert.deepEqual([refusals, divergences, game.unanswered], [[], [], []]);
  assert.equal(told.length, gestures.length, "each gesture has one outcome");
  const moves = [...stored];
  let chosen;
  told.forEach((outcome, i) => {
    const { gesture, kind, words, move, card, choice } = outcome;
    assert.equal(gesture, gestures[i], "outcomes come in order");
    const picks = chosen && gesture.type === "tap" && /^[\df]/.test(gesture.pile);
    const taken = picks ? chosen : gesture.card;
    if (move) checkMove(moves.shift(), gesture, taken, picks);
    else assert.ok(words || kind === "hint", "a gesture that plays nothing says why");
    if (!move && card) assert.ok(words.includes(face(taken?.seen?.code ?? card.code)) || kind === "cancelled", `"${words}" is about its card`);
    chosen = kind === "offered" ? gesture.card : choice && chosen;
  });
  assert.deepEqual(moves, [], "the server played nothing else");
}

/** This goes by the server's board, and not by what the model says that it did. */
function checkMove({ move, before }, gesture, taken, picks) {
  if (gesture.type === "draw" || gesture.type === "undo") return assert.equal(move, gesture.type[0]);
  const { from, to } = ends(move);
  assert.equal(from, taken.pile);
  const pile = spotsOn(before, from);
  const carried = isColumn(from) && movesWholeColumn(move) ? pile : pile.slice(-1);
  const { index, code } = taken.seen ?? pile.at(-1);
  assert.ok(carried.some((spot) => spot.index === index && spot.code === (code ?? spot.code)), `${move} carries the card that was taken`);
  const pointedAt = gesture.type === "drop" ? (gesture.on ? [gesture.on] : gesture.near) : picks && [gesture.pile];
  assert.ok(!pointedAt || pointedAt.some((place) => place[0] === to), `${move} goes to ${pointedAt}`);
}

const counts = { played: 0, offered: 0, refused: 0, cancelled: 0, repeated: 0, hint: 0, overtaken: 0 };

for (let seed = FIRST; seed < FIRST + GAMES; seed++) {
  test(`random gestures keep the contract at every round trip, SEED=${seed}`, async () => {
    const random = dice(seed);
    const deal = { variant: random.among(["double", "canfield", "canfield-easy"]), seed: `contract-${seed}`, undo: random.below(3) > 0, setup: "d ".repeat(random.among([0, 0, 5, 40])) };
    const first = await play(deal, 0, (p) => {
      const hand = invent(p, random);
      return { hand, gesture: gestureOf(p, hand) };
    });
    for (const { kind } of first.p.told) counts[kind]++;
    const account = ({ told }) => told.map(({ move, kind }) => move ?? kind);

    for (const trip of TRIPS.slice(1)) {
      const same = await play(deal, trip, (_, i) => first.made[i]);
      assert.deepEqual(account(same.p), account(first.p), `the same gestures at ${trip} ms`);

      // The same hand takes what a late board shows. If that card then goes, it is refused, and the games part.
      const byEye = await play(deal, trip, (p, i) => ({ hand: first.made[i].hand, gesture: gestureOf(p, first.made[i].hand) }));
      const parts = account(byEye.p).findIndex((step, i) => step !== account(first.p)[i]);
      if (parts < 0) continue;
      counts.overtaken++;
      const [late, prompt] = [byEye.made[parts].gesture, first.made[parts].gesture];
      assert.notDeepEqual(late.card, prompt.card, `only another card in view makes a difference at ${trip} ms`);
      if (late.card?.seen?.top) assert.equal(byEye.p.told[parts].kind, "refused", `a top card that has gone plays nothing at ${trip} ms`);
    }
  });
}

if (GAMES >= 100) {
  test("those gestures had every kind of outcome", () => {
    for (const [kind, count] of Object.entries(counts)) assert.ok(count > 0 || kind === "overtaken", `nothing was ${kind}`);
  });
}
