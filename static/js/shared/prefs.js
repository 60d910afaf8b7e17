// What cannot wait for a page's own script. This one is small, and runs before the first paint.

import { openEarly } from "../network/socket.js";

// The saved settings live as data attributes of the root element, where styles read them.
try {
  Object.assign(document.documentElement.dataset, JSON.parse(localStorage.getItem("prefs") ?? "{}"));
} catch {
  // Storage is blocked or damaged: the defaults serve.
}

// A page that will say ready by itself must not offer a choice meanwhile.
document.documentElement.toggleAttribute("data-dealing", location.hash === "#ready");

// This comes once the page is parsed, and before any module runs.
document.addEventListener("readystatechange", openEarly, { once: true });
