// What is in a box of Flashlights & Fireflies: its fields in a form, and this browser's memory of it.

import { h } from "../../render/screen/dom.js";
import { field } from "./fields.js";
import { recall, remember } from "./shadow.js";

/** @import { Child, Props } from "../../render/screen/dom.js" */
/** @import { Methods } from "../../render/screen/protocol.js" */
/** @import { Words } from "../../render/screen/words.js" */

/** @typedef {Methods["games"]["result"]["games"][number]} Game */
/** @typedef {Record<string, number | number[]>} Box The options that a box decides. */

const COUNTS = ["trees", "bats", "raccoons", "opossums", "mosquitoes", "track"];

/** The box that was last played with here, if any was. */
export function rememberedBox() {
  const box = /** @type {Box | null} */ (recall("box"));
  const whole =
    COUNTS.every((name) => typeof box?.[name] === "number") &&
    [box?.tokens, box?.die].every(Array.isArray);
  return whole ? box : null;
}

/**
 * Says whether the browser could store it.
 *
 * @param {Box} box
 */
export const rememberBox = (box) => remember("box", box);

/**
 * The fields of the mix and the track, filled in with the remembered box or else the usual one.
 *
 * @param {Words} words
 * @param {Game} game
 * @param {Box | null} [given] Another box to fill them in with.
 */
export function boxFields(words, { options, ranges }, given = rememberedBox()) {
  const usual = /** @type {Box} */ (/** @type {unknown} */ (options));
  const box = given ?? usual;
  /** @type {(name: string, label: string, index?: number) => Child} */
  const count = (name, label, index = 0) =>
    numbers(label, {
      name,
      type: "number",
      min: ranges[name]?.least,
      max: ranges[name]?.most,
      value: [box[name]].flat()[index] ?? 0,
      "data-usual": [usual[name]].flat()[index] ?? 0,
    });
  return h(
    "div.box",
    {},
    count("trees", words.t("Trees")),
    count("bats", words.t("Bats")),
    count("raccoons", words.t("Raccoons")),
    count("opossums", words.t("Opossums")),
    [box.tokens]
      .flat()
      .map((_, index) =>
        count(
          "tokens",
          words.tn("Tokens with {count} firefly", "Tokens with {count} fireflies", index + 1),
          index,
        ),
      ),
    count("mosquitoes", words.t("Mosquitoes")),
    numbers(words.t("The die’s faces"), {
      name: "die",
      pattern: "[ ,]*([0-9][ ,]*)+",
      title: words.t("The number on each face, such as 1 1 2 2 3 3"),
      value: [box.die].flat().join(" "),
      "data-usual": [usual.die].flat().join(" "),
    }),
    count("track", words.t("Steps to home")),
    h("button.plain", { type: "button", onclick: reset }, words.t("Use the usual mix")),
  );
}

/**
 * @param {FormData} form
 * @returns {Box}
 */
export function readBox(form) {
  return {
    ...Object.fromEntries(COUNTS.map((name) => [name, Number(form.get(name))])),
    tokens: form.getAll("tokens").map(Number),
    die: (String(form.get("die")).match(/\d/g) ?? []).map(Number),
  };
}

/**
 * @param {string} label
 * @param {Props} props
 */
function numbers(label, props) {
  const input = h("input", { required: true, inputmode: "numeric", oninvalid: unfold, ...props });
  return field(label, input);
}

/**
 * A browser cannot point at a wrong field that is folded away.
 *
 * @param {{target: Element}} event
 */
const unfold = ({ target }) => target.closest("details")?.setAttribute("open", "");

/** @param {{currentTarget: Element}} event */
function reset({ currentTarget: button }) {
  for (const input of button.parentElement?.querySelectorAll("input") ?? [])
    input.value = input.dataset.usual ?? "";
  button.dispatchEvent(new Event("input", { bubbles: true }));
}
