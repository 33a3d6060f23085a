// The start page, round its form for a new game.

import { h } from "../../src/fireflies/render/screen/dom.js";
import { described } from "./saved.js";

/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { SavedGame } from "./types.js" */

/**
 * @param {Words} words
 * @param {SavedGame} saved
 * @param {string} trouble Why it could not be opened.
 */
export const resumePanel = (words, saved, trouble) =>
  h(
    "section.panel",
    { "aria-labelledby": "saved" },
    h(
      "h2",
      { id: "saved" },
      saved.over ? words.t("Your last game") : words.t("Your game is waiting"),
    ),
    h("p", {}, described(words, saved)),
    trouble && h("p.trouble", { role: "alert" }, trouble),
    h("a.main", { href: "#match" }, saved.over ? words.t("Look at it") : words.t("Play on")),
  );

/**
 * @param {Words} words
 * @param {SavedGame | null} saved
 * @param {string} trouble Why it could not be opened.
 */
export function scoresheetPanel(words, saved, trouble) {
  const waiting = saved && !saved.over;
  return h(
    "section.panel",
    { class: waiting && "waiting", "aria-labelledby": "real-table" },
    h("h2", { id: "real-table" }, words.t("Playing with the real box?")),
    h(
      "p",
      {},
      saved
        ? described(words, saved)
        : words.t(
            "The scoresheet referees Flashlights & Fireflies at your table. Nobody needs to know the rules.",
          ),
    ),
    trouble && h("p.trouble", { role: "alert" }, trouble),
    h(
      "div.buttons",
      {},
      saved &&
        h(
          waiting ? "a.main" : "a.plain",
          { href: "#scoresheet" },
          waiting ? words.t("Go on keeping score") : words.t("Look at the last scoresheet"),
        ),
      h("a.plain", { key: "new", href: "#box" }, words.t("Start a scoresheet")),
    ),
  );
}

/**
 * @param {Words} words
 * @param {() => void} choose
 * @param {boolean} opened Whether files were dropped earlier.
 */
export const dropPanel = (words, choose, opened) =>
  h(
    "section.panel.drop",
    { "aria-labelledby": "check" },
    h("h2", { id: "check" }, words.t("Check and replay a record")),
    h(
      "p",
      {},
      words.t(
        "Drop files anywhere on this page: a log, a Hive game string, PGN, SGF, or a zip of them. Drop your witness, which holds your receipts, with a log to check the two against each other. Nothing is sent anywhere.",
      ),
    ),
    h(
      "div.buttons",
      {},
      h("button.plain", { onclick: choose }, words.t("Choose files")),
      opened && h("a.plain", { href: "#records" }, words.t("Back to the last audit")),
    ),
  );
