import { Outbox } from "../js/room/outbox.js";
import { assert, stopTime, test } from "./harness.js";

function start(answers, earlier = []) {
  const [sent, refused, delays] = [[], [], []];
  const ask = async (request) => {
    sent.push(request);
    return answers.shift() ?? null;
  };
  return { sent, refused, delays, outbox: new Outbox(ask, earlier, { changed() {}, delayed: (why) => delays.push(why), refused: (text) => refused.push(text) }) };
}

test("a line in doubt is sent again with its key, before the next", async () => {
  const { sent, outbox } = start([{ code: "lost" }]);
  outbox.add("gg");
  outbox.add("not again");
  await new Promise((resolve) => setTimeout(resolve));
  await outbox.flush();
  assert.deepEqual(sent.map(({ text }) => text), ["gg", "gg", "not again"]);
  assert.equal(sent[0].key, sent[1].key);
  assert.notEqual(sent[1].key, sent[2].key);
});

test("a line is shown as on its way until it comes back, and is sent once", async () => {
  const { sent, outbox } = start([], [{ key: "k", text: "from before a reload" }]);
  await outbox.flush();
  await outbox.flush();
  assert.deepEqual([sent.length, outbox.lines.length], [1, 1]);
  outbox.remove("k");
  assert.equal(outbox.lines.length, 0);
});

test("a refused line is handed back, and so is one too many", async () => {
  const { refused, outbox } = start([{ code: "forbidden" }, { code: "lost" }]);
  for (let i = 0; i < 11; i++) outbox.add(String(i));
  await new Promise((resolve) => setTimeout(resolve));
  assert.deepEqual(refused, ["10", "0"]);
});

test("lines that meet the rate limit wait, and go one by one in their order", async () => {
  const [pass, limit] = [stopTime(), { code: "rate_limited", text: "too many" }];
  const { sent, refused, delays, outbox } = start([limit, null, limit]);
  const after = async (ms) => {
    pass(ms);
    await new Promise(requestAnimationFrame);
    await outbox.flush(); // as each pong does
    return sent.map(({ text }) => text).join(" ");
  };
  outbox.add("a");
  outbox.add("b");
  assert.deepEqual([await after(0), await after(2000), await after(2000)], ["a", "a a b", "a a b b"]);
  assert.deepEqual([refused, delays], [[], ["too many"]]);
});
