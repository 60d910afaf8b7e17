// A classic script, so that the saved settings apply before the first paint.
// They live as data attributes of the root element, where styles read them.
try {
  Object.assign(document.documentElement.dataset, JSON.parse(localStorage.getItem("prefs") ?? "{}"));
} catch {
  // Storage is blocked or damaged: the defaults serve.
}

// A page that will say ready by itself must not offer a choice meanwhile.
document.documentElement.toggleAttribute("data-dealing", location.hash === "#ready");
