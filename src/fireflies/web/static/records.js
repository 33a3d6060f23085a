// What a seat can take away from a match: its record, its witness, its replay and its review.

import { h } from "../../render/screen/dom.js";

/** @import { Child } from "../../render/screen/dom.js" */
/** @import { View } from "../../render/screen/protocol.js" */
/** @import { Sitting } from "./sitting.js" */

/**
 * The ways to look back on a match that has ended.
 *
 * @param {Sitting} sitting
 * @param {View} view
 */
export function recordButtons(sitting, view) {
  const { words, transport } = sitting;
  async function download() {
    const log = await sitting.ask((call) => call("log", {}));
    if (log) follow(log.text, "application/jsonl", { download: recordFile(view) });
  }
  async function makeReplay() {
    const page = await sitting.ask((call) => call("page", {}));
    if (page) follow(page.html, "text/html", { target: "_blank" });
  }
  const replay = transport.pageUrl?.("replay", words.language) ?? transport.replayUrl;
  const review = view.board.type === "hive" && transport.pageUrl?.("review", words.language);
  const watch =
    view.board.type === "flashlights" && transport.pageUrl
      ? words.t("See where everyone hid")
      : words.t("Watch the replay");
  return [
    review && pageLink(review, words.t("Review")),
    replay ? pageLink(replay, watch) : h("button.plain", { onclick: makeReplay }, watch),
    h("button.plain", { onclick: download }, words.t("Download the record")),
    witnessButton(sitting, view),
  ];
}

/**
 * What binds the host to this match, and how to hold it to that.
 *
 * @param {Sitting} sitting
 * @param {View} view
 */
export function fairPlay(sitting, view) {
  const { words, keeper, transport } = sitting;
  if (!keeper || !transport.witnessKey) return null;
  /** @type {(label: string, digits: string | null) => Child} */
  const line = (label, digits) => digits && h("p", {}, label, h("code", {}, digits));
  return h(
    "details.fair",
    { key: "fair" },
    h("summary", {}, words.t("Check fair play")),
    line(words.t("The dice’s commitment"), keeper.commitment),
    line(words.t("The receipt after entry {number}", { number: view.revision }), view.receipt),
    line(
      words.t(
        "Your witness is what this browser was told. After the game, drop it on the playground together with the record, or run this command. That shows whether anything was changed:",
      ),
      `fireflies audit ${recordFile(view)} --witness ${witnessFile(view)}`,
    ),
    !view.result && witnessButton(sitting, view),
  );
}

/** @param {View} view */
const recordFile = ({ game }) => `${game}.jsonl`;

/** @param {View} view */
const witnessFile = ({ game }) => `${game}-witness.json`;

/**
 * @param {Sitting} sitting
 * @param {View} view
 */
function witnessButton(sitting, view) {
  const { words, keeper, transport } = sitting;
  if (!keeper || !transport.witnessKey) return null;
  const onclick = () =>
    follow(JSON.stringify(keeper.witness(sitting.heard)), "application/json", {
      download: witnessFile(view),
    });
  return h("button.plain", { onclick }, words.t("Save my witness"));
}

/**
 * Another page opens beside the table. A part of this page opens in its place.
 *
 * @param {string} href
 * @param {string} caption
 */
function pageLink(href, caption) {
  return h(
    "a.plain",
    { href, target: !href.startsWith("#") && "_blank", rel: "noreferrer" },
    caption,
  );
}

/**
 * Follows a link to some text.
 *
 * @param {string} text
 * @param {string} type
 * @param {Partial<HTMLAnchorElement>} how
 */
export function follow(text, type, how) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href }, how).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
