// What moves on Hive's board: a piece along its route, and the board itself.

import { topOf } from "./hive-choices.js";
import { ROW, centre } from "./hive-parts.js";

/** @import { Frame, HiveBoard } from "./protocol.js" */

/**
 * Where cell (0, 0) lies in the scrolling viewport (`.felt`) and in the board within it (`.ground`),
 * and how wide a cell is, in pixels.
 *
 * @typedef {{x: number, y: number, origin: string, cell: number}} Layout
 */

const easing = "ease-in-out";

/**
 * Moves a piece along its route. One that comes from a hand drops into place.
 *
 * @param {Element} root
 * @param {HiveBoard} board The position after the move.
 * @param {Frame["routes"][number]} route
 * @param {number} duration
 */
export function animateRoute(root, board, { piece, cells }, duration) {
  const end = centre(cells[cells.length - 1]);
  const stops = cells.map((cell, place) => {
    const { x, y } = centre(cell);
    const overPiece = place > 0 && place < cells.length - 1 && topOf(board, cell);
    return {
      translate: `${(x - end.x) * 100}% ${(y - end.y) * ROW * 100}%`,
      scale: overPiece ? 1.25 : 1,
      zIndex: 30,
    };
  });
  const drop = [
    { scale: 1.8, opacity: 0, zIndex: 30 },
    { scale: 1, opacity: 1, zIndex: 30 },
  ];
  root
    .querySelector(`[data-piece=${piece}]`)
    ?.animate(cells.length > 1 ? stops : drop, { duration, easing });
}

/**
 * @param {Element} felt
 * @returns {Layout}
 */
export function measureLayout(felt) {
  const ground = /** @type {HTMLElement} */ (felt.firstElementChild);
  const box = /** @type {SVGSVGElement} */ (ground.firstElementChild).viewBox.baseVal;
  const cell = ground.offsetWidth / box.width;
  const [x, y] = [-box.x * cell, -box.y * cell];
  return {
    x: ground.offsetLeft - felt.scrollLeft + x,
    y: ground.offsetTop + y,
    origin: `${x}px ${y}px`,
    cell,
  };
}

/**
 * A hive that has grown is centred and scaled anew. This eases it there, so that the eye can follow.
 *
 * @param {Element} root
 * @param {Layout} before
 * @param {Layout} after
 * @param {number} duration
 */
export function animateLayout(root, before, after, duration) {
  const from = `translate(${before.x - after.x}px, ${before.y - after.y}px) scale(${before.cell / after.cell})`;
  const stops = [from, "none"].map((transform) => ({ transform, transformOrigin: after.origin }));
  root.querySelector(".ground")?.animate(stops, { duration, easing });
}

/**
 * Scrolls just enough to show some elements: the board sideways and, if asked, the page too.
 *
 * @param {Element} root
 * @param {Element} felt
 * @param {Element[]} things
 * @param {boolean} pageToo
 */
export function scrollIntoSight(root, felt, things, pageToo) {
  const { left, right } = felt.getBoundingClientRect();
  const boxes = things.map((thing) => thing.getBoundingClientRect());
  // On a phone the prompt stays at the top, over the board.
  const call = /** @type {Element} */ (root.querySelector(".call"));
  const covered = getComputedStyle(call).position === "sticky" ? call.clientHeight : 0;
  const seen = boxes.filter(({ top, bottom }) => top >= covered && bottom <= innerHeight).length;
  // One of the marked spaces will do, but a question needs all of its buttons.
  const inSight = seen >= (felt.contains(things[0] ?? null) ? 1 : things.length);
  if (pageToo && !inSight) things.at(-1)?.scrollIntoView({ block: "nearest" });
  const spaces = things
    .filter((thing) => felt.contains(thing))
    .map((thing) => thing.getBoundingClientRect());
  const before = Math.min(0, ...spaces.map((box) => box.left - box.width / 2 - left));
  const after = Math.max(0, ...spaces.map((box) => box.right + box.width / 2 - right));
  if (!before || !after) felt.scrollBy(before + after, 0);
}
