import { assert, stopTime, test } from "./harness.js";

function fails(check, ...values) {
  try {
    check(...values);
  } catch {
    return true;
  }
  return false;
}

test("each assertion fails on what is not so", () => {
  const { ok, equal, notEqual, deepEqual, notDeepEqual, match } = assert;
  const wrong = [
    [ok, 0], [equal, 1, "1"], [equal, [], []], [notEqual, 1, 1], [match, "a", /b/], [match, undefined, /n/],
    [deepEqual, [1], ["1"]], [deepEqual, [], {}], [deepEqual, { a: undefined }, { b: undefined }], [deepEqual, {}, { a: 1 }],
    [deepEqual, new Set([1]), new Set([2])], [deepEqual, { a: [null] }, { a: [{}] }], [notDeepEqual, { a: [1] }, { a: [1] }],
  ];
  const passed = wrong.findIndex((attempt) => !fails(...attempt));
  if (passed >= 0) throw new Error(`case ${passed} passed`);
});

test("timers fire in order, once their time has passed", () => {
  const [pass, fired] = [stopTime(), []];
  setTimeout(() => fired.push("late"), 30);
  setTimeout(() => setTimeout(() => fired.push("nested"), 10), 10);
  clearTimeout(setTimeout(() => fired.push("cleared"), 5));
  pass(29);
  assert.deepEqual(fired, ["nested"]);
  pass(1);
  assert.deepEqual(fired, ["nested", "late"]);
});
