// Sends a form only to a server that has just answered. Otherwise the page stays, with all that was typed.

import { serverAnswers } from "../network/api.js";
import { find } from "./dom.js";
import { clearToast, toast } from "./notify.js";
import { t } from "./words.js";

/** @type {"idle" | "asking" | "sending"} */
let state = "idle";

// On the window, so that every other handler has had its turn.
addEventListener("submit", async (event) => {
  const [form, button] = [/** @type {HTMLFormElement} */ (event.target), /** @type {HTMLButtonElement | null} */ (event.submitter)];
  if (event.defaultPrevented || state === "sending" || (button?.formMethod || form.method) === "dialog") return;
  event.preventDefault();
  if (state === "asking") return;
  state = "asking";
  button?.setAttribute("aria-busy", "true");
  const answered = await serverAnswers();
  button?.removeAttribute("aria-busy");
  const stillWanted = (button ?? form).isConnected && !form.closest("dialog:not([open])");
  state = "sending";
  if (stillWanted && answered) form.requestSubmit(button);
  else if (stillWanted) sayNotSent(form);
  state = "idle";
});

/** @param {HTMLFormElement} form */
function sayNotSent(form) {
  const dialog = form.closest("dialog");
  // The page's own place for this is behind a dialog. In one it stays, since its going would move the buttons.
  if (dialog && !find("[data-toast]", form)) form.insertAdjacentHTML("afterbegin", "<div data-toast></div>");
  dialog?.addEventListener("close", clearToast, { once: true });
  toast(t("script.noAnswer"), { stays: dialog !== null });
}
