// How the catalogue's messages and the server's dates become text.

import { duration } from "../js/network/clock.js";
import { showDates } from "../js/shared/dates.js";
import { morph } from "../js/shared/morph.js";
import { labelled, list, ordinal, t } from "../js/shared/words.js";
import { assert, test } from "./harness.js";

test("a count chooses the plural form", () => {
  assert.deepEqual([0, 1, 1200].map((count) => t("script.moves", { count })), ["0 moves", "1 move", "1200 moves"]);
  assert.equal(t("script.spoken.home", { count: 1 }), "1 home.");
});

test("a value is never read as a pattern", () => {
  assert.equal(t("script.chat.line", { name: "{{.text}} $&", text: "hi" }), "{{.text}} $&: hi");
});

test("places, lists, times and machines are put in words", () => {
  assert.deepEqual([1, 2, 3, 11, 22].map(ordinal), ["1st", "2nd", "3rd", "11th", "22nd"]);
  assert.deepEqual([list(["a", "b", "c"]), list(["a", "b"], "disjunction")], ["a, b, c", "a or b"]);
  assert.deepEqual([-5, 247_000, 3_847_000].map(duration), ["0:00", "4:07", "1:04:07"]);
  assert.deepEqual([{ kind: "ghost" }, { kind: "human", bot: true }, {}].map((who) => labelled({ name: "A", ...who }).slice(3)), [" (ghost)", " (bot)", ""]);
});

// TestScripts gives the page a British reader in Honolulu, ten hours behind UTC.
const plain = (element) => element.textContent.replace(/,/g, "").replace(/\s*–\s*/, "–");

for (const [format, datetime, text] of [
  ["moment", "2026-01-02T00:00:00Z", /^(14:00|2:00\spm) on Thursday$/],
  ["date", "2026-01-02T00:00:00Z", /^1 Jan 2026$/],
  ["date", "2026-01-02", /^2 Jan 2026$/],
  ["long", "2026-01-02", /^Friday 2 January 2026$/],
  ["day", "2026-01-02", /^Friday 2 January$/],
  ["dayMonth", "2026-01-02", /^2 January$/],
  ["month", "2026-01-01", /^January 2026$/],
  ["weekday", "2026-01-05", /^Mon$/],
  ["week", "2026-01-26", /^26 January–1 February$/],
]) {
  test(`${datetime} is shown as a ${format}, also in a part that comes later`, () => {
    const [html, first, later] = [`<time datetime="${datetime}" data-format="${format}">${datetime}</time>`, document.createElement("p"), document.createElement("p")];
    first.innerHTML = html;
    showDates(first);
    morph(later, html);
    for (const element of [first, later]) assert.match(plain(element), text);
  });
}
