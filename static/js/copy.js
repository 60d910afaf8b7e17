import { toast } from "./tell.js";

/**
 * Puts text on the clipboard, and says so.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast(copyBySelecting(text) ? "Copied" : "This browser would not copy: select the text and copy it yourself");
  }
}

/**
 * Over plain HTTP, as on a home network, there is no clipboard API.
 * @param {string} text
 */
function copyBySelecting(text) {
  const focused = document.activeElement;
  const field = document.createElement("textarea");
  field.className = "unseen";
  field.readOnly = true;
  field.value = text;
  (focused?.parentElement ?? document.body).append(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return copied;
}
