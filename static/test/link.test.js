// The model on a link that is slow, dead or shared with another window.

import { BACK } from "../js/table/model/piles.js";
import { sitDown } from "./player.js";
import { assert, test } from "./harness.js";

const ONE_PASS = "d ".repeat(30);

test("stock cards that have been seen turn at once, also on a new page", async () => {
  const truth = await sitDown({ seed: "10", setup: ONE_PASS });
  const wastes = [];
  for (let draw = 0; draw < 12; draw++) {
    truth.draw();
    wastes.push((await truth.settle()).shown("w"));
  }
  const p = await sitDown({ seed: "10", setup: ONE_PASS, trip: 600 });
  for (const waste of wastes) {
    p.draw();
    assert.deepEqual(p.shown("w"), waste);
    await p.wait(160);
  }
});

test("unseen cards start to turn at once, and show when they are known", async () => {
  const p = await sitDown({ seed: "10", trip: 200 });
  p.draw();
  assert.deepEqual(p.shown("w"), [BACK, BACK, BACK]);
  await p.wait(200);
  assert.match(p.shown("w").join(" "), /^\w\w \w\w \w\w$/);
});

test("a move that has no answer is trouble within 2 s", async () => {
  const p = await sitDown({ seed: "10" });
  p.dead = true;
  p.drag("r", "8S", "2");
  await p.wait(1000);
  assert.equal(p.game.stalled, false);
  await p.wait(900);
  assert.equal(p.game.stalled, true);
  await p.reconnect();
  await p.settle();
  assert.deepEqual([p.moves, p.game.stalled], ["r2", false]);
});

for (const [cards, setup] of [["unseen", ""], ["seen", ONE_PASS]]) {
  test(`taps on a dead stock of ${cards} cards play only the draws that were shown`, async () => {
    const p = await sitDown({ seed: "10", setup });
    p.dead = true;
    for (let tap = 0; tap < 18; tap++) {
      p.draw();
      await p.wait(200);
    }
    const shown = p.game.unanswered.length;
    await p.reconnect();
    await p.settle();
    assert.ok(shown <= 4);
    assert.equal(p.stored.length, shown);
    assert.equal(p.told.filter(({ words }) => words === "Not played: the server is not answering").length, 18 - shown);
  });
}

test("offline, a gesture that cannot be shown is refused at once", async () => {
  const p = await sitDown({ seed: "10" });
  p.dead = p.input.offline = true;
  p.draw();
  p.draw();
  assert.equal(p.words, "Not played: there is no connection");
});

test("moves that were shown survive a reload", async () => {
  const p = await sitDown({ seed: "10", setup: "d u r2 u" });
  p.dead = true;
  p.draw();
  p.drag("r", "8S", "2");
  await p.reload();
  assert.equal(p.shown("2").at(-1), "8S");
  await p.settle();
  assert.deepEqual([p.moves, p.divergences], ["d r2", []]);
});

test("a move whose answer alone was lost is not played twice", async () => {
  const p = await sitDown({ seed: "10", trip: 200 });
  p.draw();
  await p.wait(150);
  await p.reload();
  await p.settle();
  assert.deepEqual([p.moves, p.divergences, p.refusals], ["d", [], []]);
});

test("moves that another window overtook are said to be lost", async () => {
  const p = await sitDown({ seed: "10" });
  p.dead = true;
  p.drag("r", "8S", "2");
  await p.elsewhere("d");
  await p.reload();
  await p.settle();
  assert.deepEqual([p.moves, p.shown("r")], ["d", ["8S"]]);
  assert.deepEqual(p.divergences, [{ lost: 1, why: { cause: "elsewhere" } }]);
});

test("a choice does not outlive its board", async () => {
  const p = await sitDown({ seed: "3", setup: "d d d" });
  p.key("w");
  await p.elsewhere("d");
  await p.settle();
  assert.deepEqual([p.input.choice, p.words], [null, "J♦ is put back"]);
});

test("a card that another window covers during a drag is not swapped for the new one", async () => {
  const p = await sitDown({ seed: "3", setup: "d d d" });
  const [card, drop] = [p.take("w"), p.input.begin()];
  await p.elsewhere("d");
  await p.settle();
  drop({ type: "drop", card, on: "1", near: [] });
  await p.settle();
  assert.deepEqual([p.moves, p.words], ["d", "J♦ was moved or covered meanwhile"]);
});

test("a move that the store could not take is sent again", async () => {
  const p = await sitDown({ seed: "10" });
  p.dead = true;
  p.draw();
  p.dead = false;
  p.game.refuse({ code: "rate_limited", n: 1, text: "" });
  assert.deepEqual([p.game.stalled, p.game.unstored], [true, false]);
  p.game.refuse({ code: "unavailable", n: 1, text: "" });
  assert.deepEqual([p.game.stalled, p.game.unstored], [true, true]);
  await p.wait(1000);
  await p.settle();
  assert.deepEqual([p.moves, p.game.stalled], ["d", false]);
});
