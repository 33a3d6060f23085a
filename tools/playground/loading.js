// What the page shows until the library has started, and its words, which cannot wait for that.

import { h } from "../../src/fireflies/render/screen/dom.js";

/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { Failure, Progress } from "./types.js" */

/**
 * The protocol's `messages`, answered from the files that the build wrote.
 *
 * @param {string} _method
 * @param {object} params
 */
export async function storedMessages(_method, params) {
  const { prefer } = /** @type {{prefer: string[]}} */ (params);
  const known = document.body.dataset.languages?.split(" ") ?? [];
  const wanted = prefer.map((tag) => tag.toLowerCase().split("-")[0]);
  const response = await fetch(`words/${wanted.find((tag) => known.includes(tag)) ?? "en"}.json`);
  return response.json();
}

/**
 * @param {Words} words
 * @param {Progress} progress
 */
export function loadingPanel(words, { stage, share }) {
  const [doing, value] = /** @type {const} */ ({
    download: [words.t("Downloading the rules…"), Math.round(60 * Math.min(1, share))],
    python: [words.t("Starting Python…"), 65],
    library: [words.t("Setting out the games…"), 85],
  })[stage];
  return h(
    "div.panel",
    {},
    h("p", { id: "stage", role: "status" }, doing),
    h("progress", { max: 100, value, "aria-labelledby": "stage" }),
  );
}

/**
 * @param {Words} words
 * @param {Failure} failure
 */
export function failurePanel(words, { file, cause = "" }) {
  const why = file
    ? words.t("The playground could not start: {file} could not be fetched.", { file })
    : words.t("The playground could not start: {cause}", { cause });
  return h(
    "div.panel",
    { key: "failure" },
    h("p.trouble", { role: "alert" }, why),
    h("button.main", { onclick: () => location.reload() }, words.t("Try again")),
  );
}
