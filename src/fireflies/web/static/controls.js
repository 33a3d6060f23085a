// What surrounds the game at a live table: its banners, its pace, resignation and the rematch.

import { h } from "../../render/screen/dom.js";
import { offerBanner } from "./offers.js";

/** @import { View } from "../../render/screen/protocol.js" */
/** @import { Words } from "../../render/screen/words.js" */
/** @import { Sitting } from "./sitting.js" */

/** How long each frame is shown, as a share of its gentlest time. */
export const PACES = new Map([
  ["gentle", 1],
  ["brisk", 0.4],
  ["instant", 0],
]);

/**
 * What is wrong with the connection or the storage, and the offers that stand or have gone.
 *
 * @param {Sitting} sitting
 */
export function banners(sitting) {
  const { words, status, view, keeper, remark } = sitting;
  const troubles = [
    status === "lost" && words.t("The connection is lost. Trying again…"),
    status === "gone" && words.t("There is no such seat. Check the link, or ask for a new one."),
    keeper?.stored === false &&
      words.t(
        "This browser’s storage is full or switched off. The game is safe, but save your witness before you leave this page.",
      ),
  ];
  return h(
    "div.banners",
    { role: "alert" },
    troubles.map((trouble) => trouble && h("p.banner.lost", {}, trouble)),
    view?.offers.map((offer) => offerBanner(sitting, view, offer)),
    remark &&
      h(
        "div.banner.remark",
        { key: "remark" },
        h("p", {}, remark),
        h("button.plain", { onclick: () => sitting.dropRemark() }, words.t("OK")),
      ),
  );
}

/**
 * @param {Words} words
 * @param {View} view
 * @param {() => void} onclick
 */
export function rematchButton(words, { seat, rematch }, onclick) {
  if (seat === null) return rematch && h("button.main", { onclick }, words.t("Watch the rematch"));
  return h("button.main", { onclick }, rematch ? words.t("Join the rematch") : words.t("Rematch"));
}

/**
 * @param {Words} words
 * @param {string} pace
 * @param {(pace: string) => void} choose
 */
export function paceChooser(words, pace, choose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => choose(target.value);
  const names = { gentle: words.t("gentle"), brisk: words.t("brisk"), instant: words.t("instant") };
  const options = Object.entries(names).map(([value, name]) =>
    h("option", { value, selected: value === pace }, name),
  );
  return h("label.pace", {}, words.t("Pace"), h("select", { onchange }, options));
}

/**
 * What a resignation's dialog says. Its form closes it, with "resign" as the answer or not.
 *
 * @param {Words} words
 * @param {View} view
 */
export function resignation(words, { names, seat }) {
  const others = names.filter((_, each) => each !== seat);
  const outcome = words.tn(
    "The game ends now, and {names} wins.",
    "The game ends now for everyone, and {names} win.",
    others.length,
    { names: words.list(others) },
  );
  return h(
    "form",
    { method: "dialog" },
    h("h2", { id: "question" }, words.t("Resign this game?")),
    h("p", { id: "outcome" }, outcome),
    h(
      "div.buttons",
      {},
      h("button.main", { value: "", autofocus: true }, words.t("Keep playing")),
      h("button.plain", { value: "resign" }, words.t("Yes, resign")),
    ),
  );
}
