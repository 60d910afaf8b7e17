// What a screen reader hears.

import { aloud, ranksAloud } from "../js/table/model/cards.js";
import { describeBoard, describeMove } from "../js/table/model/narrate.js";
import { ask } from "./dealer.js";
import { assert, test } from "./harness.js";

/** The words for the last of some moves. */
async function after(variant, seed, moves) {
  let [before, now] = [null, await ask({ type: "deal", variant, seed, undo: true })];
  for (const move of moves.trim().split(" ")) [before, now] = [now, await ask({ type: "move", n: now.n + 1, move })];
  return describeMove(before.board, now.board, now.move);
}

for (const [what, variant, seed, moves, words] of [
  ["a move, and the reserve's next card", "double", "10", "r2", /^8 of spades to column 2\. Reserve: \w+ of \w+\.$/],
  ["a column that the reserve fills", "double", "10", "14", /^3 of diamonds to column 4\. 8 of spades to column 1\. Reserve: /],
  ["an uncovered card", "double", "25", "34 4f", /^5 of clubs home\. 2 home\. 6 of hearts uncovered in column 4\.$/],
  ["a draw", "double", "3", "d d d", /Waste: jack of diamonds\.$/],
  ["the stock running out", "canfield", "2", "d ".repeat(12), /The stock is empty\.$/],
  ["the waste turning over", "canfield", "2", "d ".repeat(13), /^The waste is turned over, and the stock has 34\.$/],
  ["an undo", "double", "10", "r2 u", /^Undone\. 9 of diamonds uncovered in column 2\. Reserve: 8 of spades\.$/],
]) {
  test(`${what} is told`, async () => assert.match(await after(variant, seed, moves), words));
}

test("an emptied column is told", async () => {
  const { board } = await ask({ type: "deal", variant: "double", seed: "10" });
  const before = { ...board, reserve: 0, reserveTop: "" };
  assert.equal(describeMove(before, { ...before, columns: ["", "9D", "7S", "4S 3D", "KS"] }, "14"), "3 of diamonds to column 4. Column 1 is empty.");
});

test("the board is read out whole", async () => {
  const { board } = await ask({ type: "deal", variant: "double", seed: "10" });
  assert.match(describeBoard(board), /^Base rank ace\. 2 home\. Foundations: ace of spades, ace of clubs\. Column 1: 3 of diamonds\..* Reserve: 8 of spades, 12 left\. Waste: empty\. Stock: 85\.$/);
});

test("cards in a refusal are spelt out", () => {
  assert.equal(aloud("Ada K plays Q♥"), "Ada K plays queen of hearts");
  assert.equal(ranksAloud("J♦ goes on a black Q, or home after 10♦"), "jack of diamonds goes on a black queen, or home after 10 of diamonds");
});
