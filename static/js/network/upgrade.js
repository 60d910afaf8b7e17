// Reloads a page that is older than its server, at a moment when that costs its user nothing.

import { find } from "../shared/dom.js";
import { recall, remember } from "../shared/storage.js";
import { serverAnswers } from "./api.js";

const LOOK_MS = 1000;
/** While old and new nodes serve together, a fresh page may be outdated too. */
const BETWEEN_RELOADS_MS = 60_000;

/** Whether a script has failed, after which there is nothing left to spare. */
let broken = false;

/** Whether a field holds something that a reload would lose. A name is saved as it is typed. */
const hasDraft = () =>
  Array.from(document.querySelectorAll("input")).some((field) => field.type === "text" && field.value !== field.defaultValue && field.matches(":not(#name), :focus")) ||
  Array.from(document.querySelectorAll("option")).some((choice) => choice.defaultSelected && !choice.selected && !choice.closest("dialog"));

/** A page with a field's error is the answer to a form, which a reload would send again. */
const isInUse = () => find("#countdown, #table:not(.paused), dialog[open], .error:not([hidden])") !== null || hasDraft();

const mayReload = () => (broken || !isInUse()) && Math.abs(Date.now() - recall("reloaded", 0, "sessionStorage")) > BETWEEN_RELOADS_MS;

async function reloadWhenSafe() {
  if (!mayReload() || !(await serverAnswers()) || !mayReload()) {
    setTimeout(reloadWhenSafe, LOOK_MS);
    return;
  }
  remember("reloaded", Date.now(), "sessionStorage");
  location.reload();
}

addEventListener("outdated", reloadWhenSafe, { once: true });
addEventListener("error", () => (broken = true));
