// Offers the lesson before someone's first game, and opens it on request.

import { get, on, openDialog } from "./dom.js";
import { toast } from "./notify.js";
import { recall, remember } from "./storage.js";
import { t } from "./words.js";

/** Whether this page's offer has been answered, for where nothing can be remembered. */
let answered = false;

/** Someone who has played, or has left or turned down the lesson, is not asked again. */
export function noLongerNew() {
  if (!answered) remember("guided", true);
  answered = true;
}

/**
 * @param {string} variant
 * @param {string} onward The label of the button that ends it.
 * @returns {Promise<boolean>} Whether it was left by that button.
 */
async function teach(variant, onward) {
  try {
    const wentOn = await (await import("../table/lesson.js")).openLesson(variant, onward);
    noLongerNew();
    return wentOn;
  } catch {
    toast(t("script.lesson.notLoaded"));
    return false;
  }
}

on("click", "[data-learn]", ({ dataset: { learn = "", onward = "" } }) => teach(learn, onward));

// These forms start a clock, so the offer comes before they are sent.
on("submit", "form", (element, event) => {
  const [form, { submitter }] = [/** @type {HTMLFormElement} */ (element), /** @type {SubmitEvent} */ (event)];
  const variant = submitter?.dataset.startsGame; // unless the form names one
  if (variant === undefined || answered || recall("guided", false)) return;
  event.preventDefault();
  const offer = /** @type {HTMLDialogElement} */ (get("#offer"));
  offer.returnValue = "";
  offer.onclose = async () => {
    if (!offer.returnValue) return;
    if (offer.returnValue === "play") noLongerNew();
    if (offer.returnValue === "play" || (await teach(String(new FormData(form).get("variant") ?? variant), t("script.lesson.start")))) form.requestSubmit(submitter);
  };
  openDialog("offer");
});
