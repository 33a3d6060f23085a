// Hive's part of the form: its pieces, a position, and the Firefly's rule sets side by side.

import { h } from "../../render/screen/dom.js";
import { icon } from "../../render/screen/parts.js";
import { choice, field } from "./fields.js";

/** @import { Methods } from "../../render/screen/protocol.js" */
/** @import { Words } from "../../render/screen/words.js" */
/** @import { Filling } from "./new-game.js" */

/** @typedef {Methods["rule_sets"]["result"]} Comparison */

/** Each expansion's drawing, by its letter. */
const EXPANSIONS = { M: "mosquito", L: "ladybug", P: "pillbug" };

/** @param {Filling} filling */
export function hiveFields(filling) {
  const { words, game, position } = filling;
  const ruleSets = [...new Set([usualRuleSet(filling), ...(game.choices.firefly ?? [])])];
  const ruleSet = chosenRuleSet(filling);
  const lesson = ruleSet
    ? words.key(`hive.rules.${ruleSet}.lesson`) || words.key("hive.lesson.F")
    : words.t("Hive as it comes in the box.");
  const line = positionLine(filling);
  const options = [
    ...ruleSets.map((name) => [name, ruleSetName(words.key(`hive.rules.${name}.title`), name)]),
    ["", words.t("No Firefly")],
  ];
  return [
    h(
      "div.pieces",
      { hidden: Boolean(line) },
      h(
        "div.buttons",
        {},
        Object.entries(EXPANSIONS).map(([value, drawing]) =>
          h(
            "label.tick",
            {},
            h("input", { type: "checkbox", name: "expansion", value }),
            icon(drawing),
            words.noun(`hive.bug.${value}`),
          ),
        ),
      ),
      field(words.noun("hive.bug.F"), choice("firefly", options, usualRuleSet(filling))),
      h("p.hint", {}, lesson),
    ),
    field(
      words.t("Start from a position (optional)"),
      h("input", {
        name: "position",
        value: position,
        autocomplete: "off",
        spellcheck: "false",
        placeholder: words.t("A position line or a game string"),
      }),
    ),
    line && h("p.hint", {}, words.t("The position says which pieces and rules are in play.")),
  ];
}

/**
 * The rule sets in one position. Their pictures are asked for when the fold is first opened.
 *
 * @param {Filling} filling
 */
export function ruleSetsCompared(filling) {
  const { words, comparison, compare, comparing } = filling;
  return h(
    "details.panel.fold",
    { key: "compare", hidden: Boolean(positionLine(filling)), ontoggle: compare },
    h("summary", {}, words.t("Compare the Firefly’s three rule sets")),
    h("p", { role: "status" }, comparison?.why ?? (comparing && words.t("Drawing them…"))),
    comparison && [
      h(
        "p.hint",
        {},
        words.t(
          "Each picture is of the same position. White has picked a Firefly: a ring is where it can go, and an arrow is where it can pull another piece.",
        ),
      ),
      h(
        "ul.rule-sets",
        {},
        comparison.rule_sets.map((each) =>
          ruleSetCard(words, each, each.name === chosenRuleSet(filling)),
        ),
      ),
    ],
  );
}

/** @param {FormData} form */
export function readHive(form) {
  const position = String(form.get("position")).trim();
  if (position) return { game: position };
  return {
    options: {
      firefly: form.get("firefly") || null,
      expansions: form.getAll("expansion").join(""),
    },
  };
}

/**
 * @param {Words} words
 * @param {Comparison["rule_sets"][number]} ruleSet
 * @param {boolean} chosen
 */
function ruleSetCard(words, { name, title, summary, origin, svg }, chosen) {
  /** @param {{currentTarget: HTMLButtonElement}} event */
  function onclick({ currentTarget: { form } }) {
    const select = /** @type {HTMLSelectElement} */ (form?.elements.namedItem("firefly"));
    select.value = name;
    select.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const heading = ruleSetName(title, name);
  return h(
    "li",
    { key: name },
    h("b", {}, heading),
    h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: heading }),
    h("p", {}, summary),
    h("small", {}, origin),
    h(
      "button",
      {
        key: "choose",
        class: chosen ? "main" : "plain",
        type: "button",
        "aria-pressed": chosen,
        onclick,
      },
      chosen ? words.t("These rules are chosen") : words.t("Choose these rules"),
    ),
  );
}

/**
 * "Attracts (diagram)". Records and commands know a rule set only by its name.
 *
 * @param {string} title
 * @param {string} name
 */
const ruleSetName = (title, name) => (title && title !== name ? `${title} (${name})` : name);

/** @param {Filling} filling */
const usualRuleSet = ({ game }) => ("firefly" in game.options && game.options.firefly) || "";

/** @param {Filling} filling */
const chosenRuleSet = (filling) => String(filling.form.get("firefly") ?? usualRuleSet(filling));

/** @param {Filling} filling */
const positionLine = ({ form, position }) => String(form.get("position") ?? position).trim();
