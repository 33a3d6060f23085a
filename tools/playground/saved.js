// What the page says of the games that it keeps: that one is waiting, that a new one would take its
// place, or that it could not be stored.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { follow } from "../../src/fireflies/web/static/records.js";

/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { SavedGame } from "./types.js" */

/**
 * Each player's name, or else their seat's in the reader's language.
 *
 * @param {Words} words
 * @param {Pick<SavedGame, "names" | "players">} game
 */
export const namesOf = (words, { names, players }) =>
  names.map((name, seat) =>
    players && !players[seat] ? words.term(`seat.${name}`, name)[""] : name,
  );

/**
 * @param {Words} words
 * @param {SavedGame} game
 */
export const described = (words, game) =>
  words.t("{game}, with {names}", { game: game.title, names: words.list(namesOf(words, game)) });

/**
 * Whether a new game may take the place of one that is kept. It asks, unless that one has ended.
 *
 * @param {Words} words
 * @param {SavedGame | null} game
 * @returns {Promise<boolean>}
 */
export async function mayReplace(words, game) {
  if (!game || game.over) return true;
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.setAttribute("aria-labelledby", "replacing");
  patch(
    dialog,
    h(
      "form",
      { method: "dialog" },
      h("h2", { id: "replacing" }, words.t("Replace your unfinished game?")),
      h("p", {}, described(words, game)),
      h("p", {}, words.t("Only one game is kept here, so that one would be lost.")),
      h(
        "div.buttons",
        {},
        h("button.main", { value: "", autofocus: true }, words.t("Keep that game")),
        h("button.plain", { value: "replace" }, words.t("Replace that game")),
      ),
    ),
  );
  dialog.showModal();
  await new Promise((closed) => (dialog.onclose = closed));
  dialog.remove();
  return Boolean(dialog.returnValue);
}

/**
 * @param {Words} words
 * @param {SavedGame} game One that the browser did not store.
 */
export const unsavedWarning = (words, game) =>
  h(
    "p",
    {},
    words.t(
      "Moves are not being saved: this browser’s storage is full or switched off. Keep this page open.",
    ),
    // The log of a game that goes on may hold secrets.
    game.over && downloadButton(words, game),
  );

/**
 * @param {Words} words
 * @param {SavedGame} game
 */
export function downloadButton(words, { text }) {
  const onclick = () => follow(text, "application/jsonl", { download: "fireflies.jsonl" });
  return h("button.plain", { onclick }, words.t("Download the record"));
}
