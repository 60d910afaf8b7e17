// The lesson: a real table, whose server is a short script.

import { find, findAll, get, on, openDialog, setText } from "./dom.js";
import { Table } from "./table.js";
import { speak, toast } from "./tell.js";

/** @import { BoardMessage, Request } from "./protocol.js" */

/** @type {(BoardMessage & {asked?: string})[]} The board after each step, and the move that is asked for there. */
let steps = [];
let onward = "";
let loading = false;

const table = new Table("#lesson-table", (request) => queueMicrotask(() => answer(request)));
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
 * Adds the lesson to the page, with the styles and the cards that the page lacks.
 * @param {string} variant
 */
async function load(variant) {
  const response = await fetch(`/parts/lesson/${variant}`, { signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error(response.statusText);
  const part = document.createElement("template");
  part.innerHTML = await response.text();
  const sheets = findAll("link", part.content).filter((link) => !find(`link[href="${link.getAttribute("href")}"]`));
  try {
    await Promise.all(sheets.map((link) => new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })))));
  } catch (failure) {
    for (const link of sheets) link.remove(); // for the next try to fetch
    throw failure;
  }
  if (!find("#deck")) document.body.append(get("#deck", part.content));
  document.body.append(get("#lesson", part.content));
}

/** @param {Request} request */
function answer(request) {
  const n = Number(request.n);
  if (request.move === steps[n - 1].asked) return show(n);
  table.game.reset();
  table.game.receive(steps[n - 1]);
  table.suggest(steps[n - 1].asked);
  const task = find(".current b", dialog())?.textContent;
  toast(steps[n - 1].asked ? `A game allows that. For now: ${task}` : `That was the whole lesson. Press “${onward}”`);
}

/** @param {number} n */
function show(n) {
  const last = n === steps.length - 1;
  table.game.receive(steps[n]);
  table.suggest(steps[n].asked);
  const words = findAll(".steps > *", dialog());
  words.forEach((step, i) => step.classList.toggle("current", i === n));
  speak(words[n].textContent ?? "");
  setText("#lesson-end", last ? onward : "Skip the lesson");
  get("#lesson-end").classList.toggle("primary", last);
}
