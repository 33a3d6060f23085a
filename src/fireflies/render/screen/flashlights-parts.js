// The things on a table of Flashlights & Fireflies: tiles, tokens, the die and the path home.

import { h } from "./dom.js";
import { icon, pawn, seatColour } from "./parts.js";
import { counted } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { FlashlightsBoard, Tile } from "./protocol.js" */

const MAX_STONES = 10;
/** Which places of a 3 by 3 grid hold the pips, for one to nine. */
const PIPS = ["4", "08", "048", "0268", "02468", "023568", "0234568", "01235678", "012345678"];

/** @param {number} count */
export const fireflies = (count) => counted(count, "firefly", "fireflies");

/** @param {number} value */
export const tokenWords = (value) => (value ? fireflies(value) : "a mosquito");

/** @param {Tile} name */
export const tileWords = (name) => (name === "opossum" ? "an opossum" : `a ${name}`);

/** @param {number} value */
export function token(value) {
  const face = value ? [icon("firefly"), h("b", {}, value)] : icon("mosquito");
  return h(
    value ? "span.token" : "span.token.mosquito",
    { role: "img", "aria-label": tokenWords(value) },
    face,
  );
}

/**
 * A flashlight, with tokens in its beam.
 *
 * @param {Child[]} tokens
 */
export function flashlight(tokens) {
  const beam = tokens.length ? h("span.beam", {}, tokens) : h("span.unlit", {}, "no fireflies");
  return h("div.flashlight", {}, icon("flashlight"), beam);
}

/** @param {number} face */
export function die(face) {
  const pips = [...PIPS[face - 1]].map(Number).map((place) => ({
    cx: 9 + 9 * (place % 3),
    cy: 9 + 9 * Math.floor(place / 3),
    r: 3.2,
  }));
  return h(
    "svg.die",
    { viewBox: "0 0 36 36", role: "img", "aria-label": `The die shows ${face}` },
    h("rect", { width: 36, height: 36, rx: 7 }),
    pips.map((pip) => h("circle", pip)),
  );
}

/**
 * A tile. One that lies face down is dark, even where the viewer knows what it is.
 *
 * @param {{tile: Tile | null, face_up: boolean}} slot
 * @param {number} owner
 */
export function tile(slot, owner, justTurned = false) {
  const { tile: name, face_up: up } = slot;
  const kind = name === null || name === "tree" || name === "player" ? name : "pest";
  const word = name === "player" ? (up ? "found!" : "hiding") : name;
  return h(
    `span.tile.${kind ?? "unknown"}`,
    {
      class: [up && "up", justTurned && "fresh"].filter(Boolean).join(" "),
      vars: { seat: seatColour(owner) },
      role: "img",
      "aria-label": up ? word : `${word ?? "a tile"}, face down`,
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

/** @param {FlashlightsBoard["players"][number]} player */
export const faceDown = ({ row }) => row.filter((slot) => !slot.face_up).length;
