// Brings part of a page in line with fresh HTML from the server, keeping the
// elements that stay, and with them focus, selection and typed text. An
// element with data-keep is left wholly to the script that owns it, and an open
// dialog to its user.

import { showDates } from "./dates.js";

/**
 * @param {Element} root
 * @param {string} html
 */
export function morph(root, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  showDates(template.content);
  morphChildren(root, template.content);
}

/**
 * @param {Node} parent
 * @param {Node} model
 */
function morphChildren(parent, model) {
  const unused = Array.from(parent.childNodes);
  const pairs = Array.from(model.childNodes, (wanted) => {
    const index = unused.findIndex((node) => node.nodeName === wanted.nodeName && idOf(node) === idOf(wanted));
    return { wanted, kept: index < 0 ? null : unused.splice(index, 1)[0] };
  });
  // Removing first spares the kept nodes a move, which would blur them.
  for (const node of unused) node.remove();
  pairs.forEach(({ wanted, kept }, index) => {
    const node = kept ?? wanted;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    if (kept) update(kept, wanted);
  });
}

/** @param {Node} node */
const idOf = (node) => (node instanceof Element ? node.id : "");

/**
 * @param {Node} node
 * @param {Node} model
 */
function update(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (node.matches("[data-keep], dialog[open]")) return;
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, model);
}
