// Hive's pieces and arrows, and where a cell lies. Lengths are in widths of a cell.

import { BUG_COLOURS, DRAWINGS } from "./art.js";
import { h } from "./dom.js";
import { sideOf } from "./hive-words.js";

/** @import { Cell, Piece } from "./protocol.js" */

export const ROW = Math.sqrt(3) / 2;
const HEXAGON = "M0-29L25-14.5V14.5L0 29-25 14.5V-14.5z";

/** @type {Record<string, string>} */
const DRAWING_OF = {
  Q: "queen",
  S: "spider",
  B: "beetle",
  G: "grasshopper",
  A: "ant",
  M: "mosquito",
  L: "ladybug",
  P: "pillbug",
  F: "firefly",
};

/** @type {Cell[]} */
const STEPS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [-1, 1],
  [1, -1],
  [0, -1],
];

/** @param {Cell} cell */
export const centre = ([q, r]) => ({ x: q + r / 2, y: r * ROW });

/**
 * @param {Cell} cell
 * @returns {Cell[]}
 */
export const neighbours = ([q, r]) => STEPS.map(([dq, dr]) => [q + dq, r + dr]);

/**
 * The cell that a point is in.
 *
 * @param {number} x
 * @param {number} y
 */
export function cellAt(x, y) {
  const r = Math.round(y / ROW);
  /** @type {Cell} */
  const near = [Math.round(x - r / 2), r];
  /** @param {Cell} cell */
  const distance = (cell) => Math.hypot(centre(cell).x - x, centre(cell).y - y);
  return [near, ...neighbours(near)].sort((one, other) => distance(one) - distance(other))[0];
}

/**
 * A cell's shape, with whatever is drawn on it.
 *
 * @param {string} kind
 * @param {...import("./dom.js").Child} children
 */
export function hexagon(kind, ...children) {
  return h(
    `svg.${kind}`,
    { viewBox: "-28 -32.3 56 64.6", "aria-hidden": true },
    h("path.shape", { d: HEXAGON }),
    children,
  );
}

/**
 * A piece. Its dots tell it from others of its kind.
 *
 * @param {Piece} piece
 */
export function face(piece, dots = Number(piece[2] ?? 0)) {
  const [side, letter] = [sideOf(piece), piece[1]];
  return hexagon(
    `face.${side ? "black" : "white"}`,
    h(
      "g",
      { color: BUG_COLOURS[letter][side] },
      h(
        "g",
        { transform: `translate(0 ${dots ? -2.5 : 0}) scale(1.08)` },
        DRAWINGS[DRAWING_OF[letter]],
      ),
      Array.from({ length: dots }, (_, dot) =>
        h("circle", { cx: 5 * dot - 2.5 * (dots - 1), cy: 21, r: 1.5, fill: "currentColor" }),
      ),
    ),
  );
}

/**
 * An arrow from inside one cell to inside another.
 *
 * @param {Cell} from
 * @param {Cell} to
 * @param {string} kind
 */
export function arrow(from, to, kind) {
  const [start, end] = [centre(from), centre(to)];
  const tip = Math.hypot(end.x - start.x, end.y - start.y) - 0.26;
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  return h(`path.arrow.${kind}`, {
    d: `M.28-.05H${tip - 0.2}v-.11L${tip} 0l-.2.16v-.11H.28z`,
    transform: `translate(${start.x} ${start.y}) rotate(${degrees})`,
  });
}

/**
 * The line that a piece has travelled.
 *
 * @param {readonly Cell[]} cells
 */
export function trail(cells) {
  return h("polyline.trail", {
    points: cells
      .map(centre)
      .map(({ x, y }) => `${x},${y}`)
      .join(" "),
  });
}
