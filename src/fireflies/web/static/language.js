// Which language is spoken: the catalogue that the protocol gives for it, and a page's switch.

import { h, patch } from "../../render/screen/dom.js";
import { Words } from "../../render/screen/words.js";
import { recall, remember } from "./shadow.js";

/** @import { Call } from "./transport.js" */

const RETRY = 4000;

/** @type {Map<string, Words>} By the language that was asked for. A page needs each only once. */
const fetched = new Map();
/** @type {Record<string, string>} Each language's own name, by its code. */
let languages = {};

/**
 * The words of a language. Failing that, of the browser's first that there is, or else English.
 *
 * @param {Call} call
 * @param {string} wanted A language's tag, or "" for the browser's.
 */
export async function fetchWords(call, wanted) {
  const known = fetched.get(wanted);
  if (known) return known;
  const prefer = [wanted, ...navigator.languages].filter(Boolean);
  const given = await call("messages", { prefer });
  const words = new Words(given.catalogue);
  ({ languages } = given);
  fetched.set(wanted, words).set(words.language, words);
  return words;
}

/**
 * The protocol, answering in a language.
 *
 * @param {Call} call
 * @param {Words} words
 * @returns {Call}
 */
export const speaking =
  (call, { language }) =>
  (method, params) =>
    call(method, { ...params, language });

/**
 * Draws a page's switch of language, which starts at the last choice, or else as the browser is.
 *
 * @param {Element} root
 * @param {Call} call
 * @param {(words: Words) => void} speak Redraws the page: at first, and after each switch.
 */
export function offerLanguages(root, call, speak) {
  let wanted = String(recall("language") ?? "");
  let spoken = false;

  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    remember("language", (wanted = target.value));
    load();
  }

  /** @param {Words} words */
  function show(words) {
    spoken = true;
    document.documentElement.lang = words.language;
    const options = Object.entries(languages).map(([code, name]) =>
      h("option", { key: code, value: code, lang: code, selected: code === words.language }, name),
    );
    const props = { onchange, "aria-label": words.t("Language") };
    patch(root, options.length > 1 && h("select.language", props, options));
    speak(words);
  }

  async function load() {
    const asked = wanted;
    const words = await fetchWords(call, asked).catch(() => null);
    if (asked !== wanted) return;
    if (words) return show(words);
    if (!spoken) show(new Words()); // so that the page can at least say what is wrong
    setTimeout(load, RETRY);
  }

  load();
}
