// The lesson: a real table, whose server is a short script.

import { fetchOwn } from "../network/api.js";
import { closeDialog, find, findAll, get, on, openDialog, setText } from "../shared/dom.js";
import { speak } from "../shared/notify.js";
import { t } from "../shared/words.js";
import { Table } from "./table.js";

/** @import { BoardMessage } from "../network/protocol.js" */

/** @type {(BoardMessage & {asked?: string})[]} The board after each step, and the move that is asked for there. */
let steps = [];
let onward = "";
let loading = false;

const table = new Table("#lesson-table", ({ n }) => queueMicrotask(() => show(Number(n))), { objection });
const dialog = () => /** @type {HTMLDialogElement} */ (get("#lesson"));

on("click", "#lesson-end", () => dialog().close("onward"));

/**
 * @param {string} variant
 * @param {string} label That of the button which ends the lesson.
 * @returns {Promise<boolean>} Whether it was left by that button.
 */
export async function openLesson(variant, label) {
  if (loading || find("#lesson")) return false;
  loading = true;
  await load(variant).finally(() => (loading = false));
  [steps, onward] = [JSON.parse(dialog().dataset.steps ?? "[]"), label];
  closeDialog("help"); // the lesson ends at the game
  openDialog("lesson");
  document.dispatchEvent(new Event("lessontoggle"));
  table.game.reset();
  table.dealing = true;
  show(0);
  const closed = dialog();
  await new Promise((resolve) => closed.addEventListener("close", resolve));
  closed.remove();
  document.dispatchEvent(new Event("lessontoggle"));
  return closed.returnValue === "onward";
}

/**
 * Adds the lesson to the page, with its styles, and the cards if the page lacks them.
 * @param {string} variant
 */
async function load(variant) {
  const response = await fetchOwn(`/parts/lesson/${variant}`, 10_000);
  if (!response?.ok) throw new Error(response?.statusText);
  const part = document.createElement("template");
  part.innerHTML = await response.text();
  const [lesson, sheet] = [get("#lesson", part.content), get("link", part.content)];
  if (!find("#deck")) document.body.append(get("#deck", part.content));
  // The styles go when the lesson does, so the page's own stay in their order.
  lesson.append(sheet);
  document.body.append(lesson);
  try {
    await new Promise((onload, onerror) => Object.assign(sheet, { onload, onerror }));
  } catch (failure) {
    lesson.remove();
    throw failure;
  }
}

/** @param {string} move */
function objection(move) {
  const { asked } = steps[table.game.n];
  if (move === asked || table.game.unanswered.length) return undefined; // a gesture that waits is judged on the next step
  return asked ? t("script.lesson.notNow", { task: find(".current b", dialog())?.textContent }) : t("script.lesson.over", { button: onward });
}

/** @param {number} n */
function show(n) {
  const last = n === steps.length - 1;
  table.game.receive(steps[n]);
  table.game.suggest(steps[n].asked);
  const words = findAll(".steps > *", dialog());
  words.forEach((step, i) => step.classList.toggle("current", i === n));
  speak(words[n].textContent ?? "");
  setText("#lesson-end", last ? onward : t("script.lesson.skip"));
  get("#lesson-end").classList.toggle("primary", last);
}
