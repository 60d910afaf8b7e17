// Takes a code or a private link's token from the fragment, which no server is sent, and asks whose it is.

import { fetchOwn } from "../network/api.js";
import { find, get } from "../shared/dom.js";
import "../shared/site.js";

const PATIENCE_MS = 10_000;

const field = () => /** @type {HTMLInputElement} */ (get('[name="link"]'));

/**
 * The link leaves the address bar, and stays with this visit for a reload and for Back.
 * @param {string} link
 */
const keep = (link) => history.replaceState({ link }, "", "/link");

/**
 * Until the answer comes, or without one, the form can be sent by hand.
 * @param {string} link
 */
async function ask(link) {
  keep(link);
  const form = get("#linking");
  if (field().type !== "hidden") field().value = link;
  else form.inert = true; // it names the player of another link
  const response = await fetchOwn("/link/ask", PATIENCE_MS, { method: "POST", body: new URLSearchParams({ link }) });
  const answer = find("#linking", new DOMParser().parseFromString((await response?.text().catch(() => "")) ?? "", "text/html"));
  form.inert = false;
  if (!answer || history.state?.link !== link) return;
  get("#linking").replaceWith(answer);
  get("h1").focus();
}

if (location.hash) ask(location.href);
else if (field().defaultValue) keep(field().defaultValue); // this page answers a form
else if (history.state?.link) ask(history.state.link);
// Pasting a link into a tab that is already here loads no page.
addEventListener("hashchange", () => location.hash && ask(location.href));
