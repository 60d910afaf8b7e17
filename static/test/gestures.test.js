// What single gestures play, at every round trip.

import { sitDown, TRIPS } from "./player.js";
import { assert, test } from "./harness.js";

function atEveryTrip(name, deal, play) {
  for (const trip of [...TRIPS, 400]) test(`${name}, at ${trip} ms`, async () => play(await sitDown({ ...deal, trip })));
}

async function plays(player, moves, words) {
  await player.settle();
  assert.equal(player.moves, moves);
  assert.deepEqual(player.refusals, []);
  if (words) assert.match(player.words, words);
}

atEveryTrip("the pile under the pointer wins over one beside it", { seed: "10" }, async (p) => {
  assert.deepEqual([p.shown("r"), p.shown("3"), p.shown("2")], [["8S"], ["7S"], ["9D"]]);
  p.drag("r", "8S", "3");
  await plays(p, "", /^8♠ goes on a red 9$/);
});

atEveryTrip("a drop on bare felt goes to a pile nearby that takes the card", { seed: "10" }, async (p) => {
  p.drag("r", "8S", []);
  await plays(p, "", /^8♠ is put back$/);
  p.drag("r", "8S", ["3"]);
  await plays(p, "", /^8♠ goes on a red 9$/);
  p.drag("r", "8S", ["3", "2"]);
  await plays(p, "r2");
});

atEveryTrip("a column is dragged by its top card", { seed: "316", setup: "24 54 51 15 15 45" }, async (p) => {
  assert.equal(p.shown("2").at(-1), "KS");
  p.drag("5", "6H", "2");
  await plays(p, "52");
});

atEveryTrip("a wrong place for a chosen card plays nothing that lies there", { seed: "3", setup: "d d d" }, async (p) => {
  p.click("w", "JD");
  await p.wait(300);
  p.click("4");
  await plays(p, "", /^J♦ goes on a black Q/);
  await p.wait(300);
  p.click("4");
  await plays(p, "", /^J♦ goes on a black Q/);
});

atEveryTrip("nor does its key", { seed: "3", setup: "d d d" }, async (p) => {
  p.key("w");
  p.key("4");
  await plays(p, "", /^J♦ goes on a black Q/);
  p.input.begin()({ type: "cancel" });
  await plays(p, "", /^J♦ is put back$/);
  p.key("4");
  await plays(p, "4f");
});

atEveryTrip("a covered card does not send the one on it home", { seed: "25", setup: "34" }, async (p) => {
  assert.deepEqual(p.shown("4"), ["6H", "5C"]);
  p.drag("4", "6H", "f0");
  await plays(p, "", /^6♥ is covered/);
  p.click("4", "6H");
  await plays(p, "", /^6♥ /);
});

atEveryTrip("a choice made during a draw is kept", { seed: "229" }, async (p) => {
  for (const pile of ["d", "r", "4"]) {
    p.click(pile);
    await p.wait(160);
  }
  await plays(p, "d r4");
});

atEveryTrip("a drop during a draw has one outcome, which is its move", { seed: "10" }, async (p) => {
  p.draw();
  p.drag("r", "8S", "2");
  await plays(p, "d r2");
  assert.deepEqual(p.told.map(({ kind }) => kind), ["played", "played"]);
});

atEveryTrip("a card with no place says what it goes on", { seed: "10" }, async (p) => {
  p.click("3", "7S");
  await plays(p, "", /^7♠ has no place yet: it goes on a red 8, or home after 6♠$/);
});

atEveryTrip("two fingers both count, in the order in which they came down", { seed: "10" }, async (p) => {
  const [card, lift] = [p.take("r"), p.input.begin()];
  p.draw();
  await p.wait(100);
  lift({ type: "tap", pile: "r", card, at: 0 });
  await plays(p, "r2 d");
});

atEveryTrip("a refusal gives its variant's rule", { variant: "canfield", seed: "2", setup: "42" }, async (p) => {
  assert.deepEqual(p.shown("4"), ["7C"]);
  p.drag("2", "4D", "4");
  await plays(p, "", /^4♦ goes on a black 5, or with its whole column on a red 6$/);
});

atEveryTrip("keys that can do nothing say so", { variant: "canfield", seed: "2", undo: false }, async (p) => {
  p.key("5");
  p.key("w");
  p.key("f");
  p.input.begin()({ type: "undo" });
  p.input.begin()({ type: "cancel" });
  await plays(p, "");
  assert.deepEqual(p.told.map(({ words }) => words), [
    "There is no column 5", "The waste is empty", "Cards stay home. To send one there, choose it first", "This game has no undo", "No card is chosen: tap one, or drag it",
  ]);
});

// The reserve has three cards that go home one after another.
const RUN = { seed: "38331" };

atEveryTrip("steady clicks play card after card", RUN, async (p) => {
  for (let click = 0; click < 3; click++) {
    p.click("r");
    await p.wait(300);
  }
  await plays(p, "rf rf rf");
});

for (const clicks of [2, 3]) {
  atEveryTrip(`${clicks} quick clicks play one card`, RUN, async (p) => {
    for (let click = 0; click < clicks; click++) {
      p.click("r");
      await p.wait(120);
    }
    await plays(p, "rf", /counts once/);
  });
}

// The waste's Q♥ can go home, and the hint is to put it on the king of column 4.
const HINTED = {
  variant: "canfield",
  seed: "h24",
  setup: "r1 r2 rf d d wf w2 r2 32 wf d d d wf wf d w1 w2 r2 rf 3f d w3 13 wf d d d d d d d wf d d d d d d wf d d d d d wf d d d d d wf d d d d d d wf d wf w4 wf 3f 2f 3f d wf rf d wf d d d d d wf w4 d d d d d d",
};

atEveryTrip("a tap on a hinted card plays the hint, also after a reconnect", HINTED, async (p) => {
  p.game.suggest("w4");
  await p.reconnect();
  p.click("w", "QH");
  await plays(p, "w4");
});

test("a hint lasts until the next move", async () => {
  const p = await sitDown(HINTED);
  p.game.suggest("w4");
  p.draw();
  assert.equal(p.game.outlook.hint, undefined);
  await p.settle();
  p.input.begin()({ type: "undo" });
  await p.settle();
  p.key("w");
  await plays(p, "d u wf");
});
