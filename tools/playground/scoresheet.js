// The scoresheet, for one phone on a real table. The library says what to do and what may be
// answered, and the stage draws the table, the story and the result.

import { h } from "../../src/fireflies/render/screen/dom.js";
import { Stage } from "../../src/fireflies/render/screen/stage.js";
import { capitalised, isolatedIn } from "../../src/fireflies/render/screen/words.js";
import { ignoreDoubleTaps, styledBox } from "../../src/fireflies/web/static/shadow.js";
import { answerButtons } from "./answers.js";
import { downloadButton } from "./saved.js";
import { savedScoresheet } from "./storage.js";

/** @import { Child } from "../../src/fireflies/render/screen/dom.js" */
/** @import { FlashlightsBoard, Frame, Refusal, Update, View } from "../../src/fireflies/render/screen/protocol.js" */
/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { Library } from "./library.js" */
/** @import { Directions, SavedGame } from "./types.js" */

/**
 * @typedef {object} Sheet
 * @property {Words} words
 * @property {string} match
 * @property {SavedGame} saved
 * @property {View} view
 * @property {Frame[]} frames Those of the entries that have not been taken back.
 * @property {Directions} directions
 * @property {Refusal | null} refusal
 * @property {boolean} [puttingBack] Whether an undo has just asked for things to be put back.
 */

const SHEETS = [
  ...["stage", "layout", "panels", "flashlights", "flashlights-parts"].map(
    (name) => `../../render/screen/${name}.css`,
  ),
  new URL("scoresheet.css", import.meta.url).href,
];
/** The refusals of a thing that may well be on the table, if the box is not as it was counted. */
const OF_THE_FIELD = ["flashlights.must_catch", "flashlights.must_contest"];
const OF_THE_BOX = [...OF_THE_FIELD, "flashlights.tile_not_in_box"];

/**
 * Stores a scoresheet that the library holds, in place of any other.
 *
 * @param {Library} library
 * @param {string} match
 * @param {View} view
 */
export async function keep(library, match, { names, result }) {
  const { text } = await library.call("log", { match });
  const saved = { title: "Flashlights & Fireflies", names, over: Boolean(result), text };
  savedScoresheet.set(saved);
  return saved;
}

export class Scoresheet {
  #box;
  #stage;
  #library;
  /** @type {Sheet | null} */
  #sheet = null;
  #busy = false;
  /** Counts the closings, so that a sheet which opens too late is dropped. */
  #closings = 0;

  /**
   * @param {HTMLElement} root
   * @param {Library} library
   */
  constructor(root, library) {
    this.#box = styledBox(root, SHEETS).box;
    this.#stage = new Stage(this.#box);
    this.#library = library;
    ignoreDoubleTaps(root);
  }

  /**
   * @param {Words} words
   * @param {SavedGame} saved
   */
  async open(words, saved) {
    const [library, { language }, closings] = [this.#library, words, this.#closings];
    const { match } = await library.call("load", { text: saved.text, language });
    const { view, frames } = await library.call("frames", { match, seat: null, language });
    const directions = await library.run("direct", { match, language });
    if (closings !== this.#closings) return void library.call("close", { match });
    this.#sheet = { words, match, saved, view, frames: inForce(frames), directions, refusal: null };
    this.#draw(this.#sheet);
  }

  close() {
    if (this.#sheet) this.#library.call("close", { match: this.#sheet.match });
    this.#sheet = null;
    this.#closings++;
    this.#box.replaceChildren();
  }

  /**
   * Makes an entry or takes one back, and stores that before it is shown.
   *
   * @param {Sheet} sheet
   * @param {"play" | "undo"} method
   * @param {object} params
   */
  async #change(sheet, method, params) {
    if (this.#busy) return;
    this.#busy = true;
    this.#draw(sheet);
    const { match, words, directions: before } = sheet;
    const { language } = words;
    try {
      /** @type {Update} */
      const { view, frames } = await this.#library.call(method, { ...params, match, language });
      const saved = await keep(this.#library, match, view);
      const directions = await this.#library.run("direct", { match, language });
      if (method === "undo") {
        directions.told = [words.t("Taken back: {entry}", { entry: before.told[0] })];
        directions.chores = before.put_back ? [before.put_back] : [];
      }
      const puttingBack = method === "undo" && Boolean(before.put_back);
      Object.assign(sheet, { saved, directions, puttingBack, refusal: null });
      // Whoever holds the phone is no seat.
      sheet.view = { ...view, seat: null, actions: [] };
      sheet.frames = inForce([...sheet.frames, ...frames]);
    } catch (error) {
      const { data, message } = /** @type {Error & {data?: Refusal}} */ (error);
      sheet.refusal = data ?? { clause: "", key: "", params: {}, message };
    }
    this.#busy = false;
    if (sheet !== this.#sheet) return;
    this.#draw(sheet);
    this.#box
      .querySelector(sheet.refusal ? ".refusal" : ".bar")
      ?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Sheet} sheet */
  #draw(sheet) {
    const { words, view, frames, saved } = sheet;
    const undo = () => this.#change(sheet, "undo", { seat: null });
    const undoButton =
      frames.length > 0 && h("button.plain.undo", { key: "undo", onclick: undo }, words.t("Undo"));
    this.#stage.draw({
      words,
      table: { ...view, title: saved.title },
      view,
      frames,
      banner:
        !view.result &&
        h("div.sheet", { class: sheet.puttingBack && "put-back" }, this.#asking(sheet, undoButton)),
      cue:
        view.result &&
        h(
          "div.buttons",
          {},
          h("a.main", { href: "#box" }, words.t("Start a scoresheet")),
          h("a.plain", { href: "#scoresheet&show=replay" }, words.t("Watch the replay")),
          undoButton,
        ),
      aside: h("div.buttons", {}, correction(words), downloadButton(words, saved)),
    });
  }

  /**
   * @param {Sheet} sheet
   * @param {Child} undoButton
   */
  #asking(sheet, undoButton) {
    const { words, view, directions } = sheet;
    const { told, chores, question, answers, seat } = directions;
    const said = (/** @type {string} */ sentence) => isolatedIn(sentence, view.names);
    const [headline, ...detail] = question.map(said);
    if (answers.some(({ type }) => type === "aim")) {
      detail.push(words.t("Whoever is found cannot sneak. Tap each token that is laid."));
    }
    return [
      h(
        "div.last",
        {},
        undoButton,
        h("p.told", { role: "status" }, told.map(said).join(" ") || words.key("flashlights.goal")),
      ),
      h(
        "div.words",
        { role: "status", tabindex: -1 },
        chores.length > 0 &&
          h(
            "ol.chores",
            { "aria-label": words.t("Do this on the table") },
            chores.map((chore) => h("li", {}, said(chore))),
          ),
        h("div.question", {}, h("h2.headline", {}, headline), h("p", {}, detail.join(" "))),
      ),
      sheet.refusal && refusalPanel(sheet, sheet.refusal),
      answerButtons(
        {
          words,
          names: view.names,
          board: /** @type {FlashlightsBoard} */ (view.board),
          busy: this.#busy,
        },
        answers,
        (action) => this.#change(sheet, "play", { seat, action }),
      ),
    ];
  }
}

/**
 * @param {Sheet} sheet
 * @param {Refusal} refusal
 */
function refusalPanel({ words, directions }, refusal) {
  const { key, clause, message } = refusal;
  const ofTheBox = OF_THE_BOX.includes(key);
  const reason = /^[A-Z]+\d+$/.test(clause)
    ? words.t("{message} (rule {clause}).", { message: words.refusal(refusal), clause })
    : capitalised(message);
  return h(
    "div.refusal",
    { role: "alert" },
    h("p.notice", {}, reason),
    OF_THE_FIELD.includes(key) && h("p", {}, directions.field),
    h("p", {}, words.t("Look again. If an earlier tap was a slip, undo until it is gone.")),
    ofTheBox && correction(words),
  );
}

/** @param {Words} words */
const correction = (words) =>
  h("a.plain", { href: "#box&correct" }, words.t("Correct the box or the names"));

/**
 * Frames without the undos, and without the entry that each took back.
 *
 * @param {Frame[]} frames
 */
function inForce(frames) {
  /** @type {Frame[]} */
  let kept = [];
  for (const frame of frames) {
    const last = kept.at(-1)?.n;
    if (frame.events[0]?.type === "undone") kept = kept.filter(({ n }) => n !== last);
    else kept.push(frame);
  }
  return kept;
}
