import { toast } from "./notify.js";
import { t } from "./words.js";

/**
 * Puts text on the clipboard, and says so.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("script.copied"));
  } catch {
    toast(t(copyBySelecting(text) ? "script.copied" : "script.notCopied"));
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
