// One board of a replay, made large on request.

import { find, findAll, on } from "../shared/dom.js";

let enlarged = "";

on("click", "[data-enlarge]", (button) => {
  const id = button.closest(".watched")?.id ?? "";
  enlarged = id === enlarged ? "" : id;
  showEnlarged();
  find(`#${id}`)?.scrollIntoView({ block: "nearest" });
});

function showEnlarged() {
  find(".boards")?.classList.toggle("one-enlarged", enlarged !== "");
  for (const watched of findAll(".watched")) {
    watched.classList.toggle("enlarged", watched.id === enlarged);
    find("[data-enlarge]", watched)?.setAttribute("aria-pressed", String(watched.id === enlarged));
  }
}
