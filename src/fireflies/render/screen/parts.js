// Small pieces that every game's screen uses.

import { DRAWINGS } from "./art.js";
import { h } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */
/** @import { Player } from "./types.js" */

const SEAT_COLOURS = ["#ffb454", "#7cc4ff", "#ff94c2", "#8fe388", "#c9a6ff", "#f6efdc"];

/**
 * One of our drawings, in the colour of the text around it.
 *
 * @param {string} name
 */
export function icon(name) {
  return h(
    "svg.icon",
    { key: name, viewBox: "-19 -19 38 38", "aria-hidden": true },
    DRAWINGS[name],
  );
}

/** @param {number} seat */
export const seatColour = (seat) => SEAT_COLOURS[seat % SEAT_COLOURS.length];

/**
 * A seat's pawn.
 *
 * @param {number} seat
 */
export function pawn(seat) {
  return h("span.pawn", { vars: { seat: seatColour(seat) } }, icon("player"));
}

/**
 * A button that plays an action.
 *
 * @param {string} kind Its classes.
 * @param {Player} player
 * @param {string} action
 * @param {Props} props
 * @param {...Child} children
 */
export function actionButton(kind, player, action, props, ...children) {
  const onclick = () => player.busy || player.play(action);
  const acts = { key: action, "data-action": action, "aria-disabled": player.busy, onclick };
  return h(`button.${kind}`, { ...acts, ...props }, children);
}

/**
 * An entry of a guide.
 *
 * @param {Child} picture
 * @param {string} name
 * @param {string} text
 */
export function lesson(picture, name, text, now = false) {
  return h(
    "li.lesson",
    { class: now && "now" },
    h("span.picture", {}, picture),
    h("p", {}, h("b", {}, `${name}.`), " ", text),
  );
}
