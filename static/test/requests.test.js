// Ready, Stop and their like, through outages and reloads.

import { Requests } from "../js/network/requests.js";
import { assert, test } from "./harness.js";

function page(left = []) {
  const link = { up: true, sent: [], saved: left };
  const send = ({ type }) => link.up && link.sent.push(type) > 0;
  return { link, requests: new Requests(send, left, (kept) => (link.saved = kept)) };
}

const room = (phase, own) => ({ phase, you: 0, seats: [{ seat: 0, ...own }] });

test("a Stop during an outage goes once the link is back, and is kept until the room shows it", () => {
  const { link, requests } = page();
  link.up = false;
  requests.add({ type: "stop" });
  link.up = true;
  requests.update(room("racing", { status: "playing" }));
  requests.update(room("racing", { status: "playing" }));
  assert.deepEqual([link.sent, link.saved], [["stop"], [{ type: "stop" }]]);
  requests.update(room("finished", { status: "stopped" }));
  assert.deepEqual(link.saved, []);
});

test("a Ready that went into a dead socket goes again on the next, and on the next page", () => {
  const { link, requests } = page();
  requests.update(room("waiting", { ready: false }));
  requests.add({ type: "ready" });
  requests.reconnected();
  requests.update(room("waiting", { ready: false }));
  assert.deepEqual(link.sent, ["ready", "ready"]);

  const next = page(link.saved);
  next.requests.update(room("waiting", { ready: false }));
  assert.deepEqual(next.link.sent, ["ready"]);
});

test("a change of mind replaces what has not gone", () => {
  const { link, requests } = page();
  link.up = false;
  requests.add({ type: "ready" });
  requests.add({ type: "unready" });
  link.up = true;
  requests.update(room("waiting", { ready: false }));
  assert.deepEqual([link.sent, link.saved], [[], []]);
});

test("what the room has overtaken is not sent", () => {
  const { link, requests } = page([{ type: "leave" }, { type: "chat" }]);
  requests.update(room("racing", { status: "playing" }));
  assert.deepEqual([link.sent, link.saved], [[], []]);
});

const withoutSeat = (more) => ({ phase: "waiting", seats: [], ...more });

for (const [type, round] of [["ready", undefined], ["ready", 2], ["leave", 2]]) {
  test(`${type} in round ${round} waits for a seat that was lost during an outage`, () => {
    const { link, requests } = page([{ type }]);
    requests.reconnected();
    requests.flush();
    requests.update(withoutSeat({ round }));
    assert.deepEqual([link.sent, link.saved], [[], [{ type }]]);
    requests.update({ ...room("waiting", { ready: false }), round });
    assert.deepEqual(link.sent, [type]);
  });
}

test("nothing waits for a seat that cannot come, or is not wanted", () => {
  document.body.dataset.player = "me";
  for (const [type, more] of [["ready", { barred: "full" }], ["ready", { phase: "racing" }], ["leave", {}], ["leave", { round: 2, out: ["me"] }], ["unready", {}]]) {
    const { link, requests } = page([{ type }]);
    requests.flush();
    requests.update(withoutSeat(more));
    assert.deepEqual([link.sent, link.saved], [[], []], type);
  }
});
