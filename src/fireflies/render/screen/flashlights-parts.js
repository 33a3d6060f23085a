// The things on a table of Flashlights & Fireflies: tiles, tokens, the die and the path home.

import { h } from "./dom.js";
import { icon, pawn, seatColour } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @import { FlashlightsBoard, Tile } from "./protocol.js" */
/** @import { Words } from "./words.js" */

const MAX_STONES = 10;
/** Which places of a 3 by 3 grid hold the pips, for one to nine. */
const PIPS = ["4", "08", "048", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/**
 * @param {Words} words
 * @param {number} count The fireflies on a token.
 */
export const tokenWords = (words, count) =>
  count ? words.key("flashlights.token", { count }) : words.key("flashlights.mosquito");

/**
 * @param {Words} words
 * @param {Tile} name
 */
export const tileTerm = (words, name) => words.term(`flashlights.tile.${name}`);

/** @param {Words} words */
export const frozenTag = (words) => h("span.tag.frozen", {}, icon("frost"), words.t("frozen"));

/**
 * @param {Words} words
 * @param {number} value
 */
export function token(words, value) {
  const face = value ? [icon("firefly"), h("b", {}, value)] : icon("mosquito");
  return h(
    value ? "span.token" : "span.token.mosquito",
    { role: "img", "aria-label": tokenWords(words, value) },
    face,
  );
}

/**
 * A flashlight, with tokens in its beam.
 *
 * @param {Words} words
 * @param {Child[]} tokens
 */
export function flashlight(words, tokens) {
  const beam = tokens.length
    ? h("span.beam", {}, tokens)
    : h("span.unlit", {}, words.t("no fireflies"));
  return h("div.flashlight", {}, icon("flashlight"), beam);
}

/**
 * @param {Words} words
 * @param {number} face
 */
export function die(words, face) {
  const pips = [...PIPS[face - 1]].map(Number).map((place) => ({
    cx: 9 + 9 * (place % 3),
    cy: 9 + 9 * Math.floor(place / 3),
    r: 3.2,
  }));
  return h(
    "svg.die",
    { viewBox: "0 0 36 36", role: "img", "aria-label": words.t("The die shows {face}", { face }) },
    h("rect", { width: 36, height: 36, rx: 7 }),
    pips.map((pip) => h("circle", pip)),
  );
}

/**
 * A tile. One that lies face down is dark, even where the viewer knows what it is.
 *
 * @param {Words} words
 * @param {{tile: Tile | null, face_up: boolean}} slot
 * @param {number} owner
 */
export function tile(words, slot, owner, justTurned = false) {
  const { tile: name, face_up: up } = slot;
  const kind = name === null || name === "tree" || name === "player" ? name : "pest";
  const person = up ? words.t("found!") : words.t("hiding");
  const word = name === "player" ? person : name && words.noun(`flashlights.tile.${name}`);
  const faceDown = word
    ? words.t("{tile}, face down", { tile: word })
    : words.t("a tile, face down");
  return h(
    `span.tile.${kind ?? "unknown"}`,
    {
      class: [up && "up", justTurned && "fresh"].filter(Boolean).join(" "),
      vars: { seat: seatColour(owner) },
      role: "img",
      "aria-label": up ? word : faceDown,
    },
    icon(name ?? "moon"),
    h("small", {}, word),
  );
}

/**
 * A player's row; before they hide, the woods tiles that they hold.
 *
 * @param {FlashlightsBoard["players"][number]} player
 */
export function slotsOf({ row, woods, tiles }) {
  if (row.length) return row;
  return Array.from({ length: tiles }, (_, place) => ({
    tile: woods?.[place] ?? null,
    face_up: false,
  }));
}

/**
 * The path from the woods to home, with every pawn on it.
 *
 * @param {FlashlightsBoard} board
 */
export function path({ players, options: { track } }) {
  const stones = track <= MAX_STONES ? track : 1;
  const columns = players.length > 3 ? 2 : 1;
  const rows = Math.ceil(players.length / columns);
  const runners = players.map(({ position, frozen }, seat) => {
    const row = Math.floor(seat / columns);
    const crowded = columns > 1 && players[seat ^ 1]?.position === position;
    const aside = crowded ? (seat % 2) - 0.5 : 0;
    return h(
      "span.runner",
      { class: frozen && "frozen", vars: { along: position / track, row, aside } },
      pawn(seat),
    );
  });
  return h(
    "div.path",
    { "aria-hidden": true, vars: { rows } },
    h(
      "div.lane",
      {},
      Array.from({ length: stones + 1 }, (_, step) =>
        h("span.stone", { vars: { along: step / stones } }),
      ),
      runners,
    ),
    h("span.home", {}, icon("home")),
  );
}

/** Trees, a moon and a few fireflies, behind whatever is going on. */
export const SCENERY = h(
  "div.scenery",
  { "aria-hidden": true },
  Array.from({ length: 14 }, (_, n) =>
    h(
      "span.pine",
      { vars: { x: (n * 7.6 + (n % 3)) / 100, size: 0.7 + ((n * 7) % 5) / 8 } },
      icon("tree"),
    ),
  ),
  Array.from({ length: 12 }, (_, n) =>
    h("span.spark", { vars: { x: ((n * 37 + 5) % 96) / 100, y: ((n * 53 + 9) % 70) / 100, n } }),
  ),
);

/**
 * @param {Words} words
 * @param {FlashlightsBoard["players"][number]} player
 */
export function faceDownCount(words, { row }) {
  const count = row.filter((slot) => !slot.face_up).length;
  return h("small", {}, words.tn("{count} tile face down", "{count} tiles face down", count));
}
