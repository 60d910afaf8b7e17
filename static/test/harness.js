// What the tests in this folder are written with. browsertest.TestScripts runs
// each file in Chromium, so that they need no Node.

/** @type {{ name: string, body: () => unknown }[]} */
export const tests = [];

/** @type {(name: string, body: () => unknown) => void} */
export const test = (name, body) => void tests.push({ name, body });

/** Whether two values are of one kind and have the same contents, all the way down. */
function alike(a, b) {
  if (Object.is(a, b)) return true;
  if (!a || !b || typeof a !== "object" || Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (a instanceof Map || a instanceof Set) return alike([...a], [...b]);
  const keys = Reflect.ownKeys(a);
  return keys.length === Reflect.ownKeys(b).length && keys.every((key) => Object.hasOwn(b, key) && alike(a[key], b[key]));
}

const show = (value) => (value instanceof RegExp ? value : JSON.stringify(value));

const check = (relation, holds) => (got, want, what) => {
  if (!holds(got, want)) throw new Error(`${what ? `${what}: ` : ""}got ${show(got)}, want ${relation}${show(want)}`);
};

/** As in node:assert/strict. */
export const assert = {
  ok: (value, what) => assert.equal(Boolean(value), true, what),
  equal: check("", Object.is),
  notEqual: check("other than ", (a, b) => !Object.is(a, b)),
  deepEqual: check("", alike),
  notDeepEqual: check("other than ", (a, b) => !alike(a, b)),
  match: check("a match of ", (text, pattern) => typeof text === "string" && pattern.test(text)),
};

let lastTimer = 0;

/**
 * Replaces setTimeout, and drops the timers of an earlier call.
 * @returns {(ms: number) => void} what lets time pass
 */
export function stopTime() {
  const timers = new Map();
  let now = 0;
  globalThis.setTimeout = (then, ms = 0) => {
    timers.set(++lastTimer, { id: lastTimer, at: now + ms, then });
    return lastTimer;
  };
  globalThis.clearTimeout = (id) => timers.delete(id);
  return (ms) => {
    const until = now + ms;
    for (;;) {
      const [next] = [...timers.values()].sort((a, b) => a.at - b.at);
      if (!next || next.at > until) break;
      timers.delete(next.id);
      now = next.at;
      next.then();
    }
    now = until;
  };
}
