// Takes a private link's token from the fragment, which no server is sent.

import { get } from "./dom.js";

if (location.hash) {
  /** @type {HTMLInputElement} */ (get("#link")).value = location.href;
  history.replaceState(null, "", location.pathname);
}
