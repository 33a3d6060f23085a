// What is said of the whole game: who played it, and how much of it the page shows.

import { h } from "../screen/dom.js";

/** @import { Words } from "../screen/words.js" */
/** @import { Replay } from "./types.js" */

/**
 * Two players' names, or else the game's: more would leave a phone no room for the board.
 *
 * @param {Words} words
 * @param {Replay} replay
 */
export function title(words, { table }) {
  const [first, second] = table.names;
  return table.names.length === 2 ? words.t("{first} v {second}", { first, second }) : table.title;
}

/**
 * @param {Words} words
 * @param {Replay} replay
 */
export function facts(words, replay) {
  const phrases = [replay.table.title, ...replay.facts, sight(words, replay)].filter(Boolean);
  return h(
    "p",
    { id: "facts" },
    phrases.map((phrase, place) => [place > 0 && " · ", h("bdi", {}, phrase)]),
  );
}

/**
 * @param {Words} words
 * @param {Replay} replay
 */
function sight(words, { secrets, seat, table }) {
  if (!secrets) return null;
  if (seat === "all") return words.t("with every secret");
  return seat === null
    ? words.t("as a spectator saw it")
    : words.t("as {name} saw it", { name: table.names[seat] });
}
