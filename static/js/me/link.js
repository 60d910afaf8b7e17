// Takes a private link's token from the fragment, which no server is sent.

import { find, get } from "../shared/dom.js";
import "../shared/site.js";

const field = /** @type {HTMLInputElement} */ (get("#link"));

/** The link leaves the address bar, and stays with this visit for a reload. */
function takeLink() {
  if (location.hash) {
    history.replaceState({ link: location.href }, "", location.pathname);
    find("#link-error")?.remove();
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
  field.value = history.state?.link ?? field.value;
  showWhoseLink();
}

/** A token begins with its player's id. */
function showWhoseLink() {
  const own = field.value.includes(`#${document.body.dataset.player}.`);
  find("#left-behind")?.toggleAttribute("hidden", own);
  find("#own-link")?.toggleAttribute("hidden", !own);
}

// After the lobby's box, a reload or Back would otherwise have to post again.
if (location.pathname !== "/link") history.replaceState({ link: field.value }, "", "/link");
takeLink();
field.addEventListener("input", showWhoseLink);
// Pasting a link into a tab that is already here loads no page.
addEventListener("hashchange", takeLink);
