// Small typed helpers over the DOM.

import { numeral } from "./words.js";

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement | null}
 */
export const find = (selector, within = document) => within.querySelector(selector);

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement[]}
 */
export const findAll = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/**
 * Finds an element that the page always has.
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {HTMLElement}
 */
export function get(selector, within = document) {
  const element = find(selector, within);
  if (!element) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * The element matching a selector at or around an event's target.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const around = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

/**
 * Handles an event on all present and future elements that match.
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: Event) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = around(event, selector);
    if (element) handle(element, event);
  });
}

/**
 * @param {string} selector
 * @param {string | number} value
 * @param {ParentNode} [within]
 */
export function setText(selector, value, within = document) {
  const text = typeof value === "number" ? numeral(value) : value;
  for (const element of findAll(selector, within)) if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes these an element's children. Those that stay are not touched, so that
 * a drag or a glide goes on, and a screen reader does not read them again.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function setChildren(parent, children) {
  for (const child of Array.from(parent.children)) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i] ?? null));
}

/** @param {string} id */
export function openDialog(id) {
  const dialog = get(`#${id}`);
  if (dialog instanceof HTMLDialogElement && !dialog.open) dialog.showModal();
}

/** @param {string} id */
export const closeDialog = (id) => /** @type {HTMLDialogElement | null} */ (find(`#${id}`))?.close();

/**
 * What a <template> holds.
 * @param {string} selector
 */
export const template = (selector) => /** @type {HTMLTemplateElement} */ (get(selector)).content;

/** The dialog that has the user's attention, if one is open. */
export const topDialog = () => findAll("dialog[open]").at(-1) ?? null;

/**
 * Whether a key belongs to a word that is being composed, as in Japanese. Safari
 * marks the key that ends one by its code alone.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Whether things may move: the user allows it, and can see it. */
export const mayAnimate = () => !reducedMotion.matches && !document.hidden;
