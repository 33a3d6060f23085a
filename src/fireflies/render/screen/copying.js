// A button that copies a text.

import { h } from "./dom.js";

/** @import { Words } from "./words.js" */

const THANKS = 2000;

/**
 * @param {Words} words
 * @param {string} text
 * @param {string} caption
 * @param {string} [label] For a screen reader.
 */
export function copyButton(words, text, caption, label) {
  /** @param {{currentTarget: HTMLElement}} event */
  async function onclick({ currentTarget: button }) {
    const outcome = (await copy(text, button)) ? words.t("Copied") : words.t("Not copied");
    Object.assign(button, { textContent: outcome, ariaLabel: null });
    setTimeout(() => Object.assign(button, { textContent: caption, ariaLabel: label }), THANKS);
  }
  return h("button.plain", { onclick, "aria-label": label, "aria-live": "polite" }, caption);
}

/**
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that comes over plain HTTP from another machine has no clipboard, only the old way.
    const field = Object.assign(document.createElement("textarea"), {
      value: text,
      readOnly: true,
    });
    button.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}
