// Wording that every game shares.

/** @import { Frame, Result } from "./protocol.js" */

const LIST = new Intl.ListFormat("en-GB");
const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]/;

/** @param {string[]} items */
export const listed = (items) => LIST.format(items);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * "1 tile", "2 tiles".
 *
 * @param {number} count
 * @param {string} one
 */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/**
 * A name in Unicode's directional isolates, so that right-to-left text cannot reorder a sentence.
 *
 * @param {string} name
 */
export const isolated = (name) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/**
 * @param {readonly number[]} seats
 * @param {string[]} names
 */
export const listNames = (seats, names) => listed(seats.map((seat) => names[seat]));

/**
 * "Ada wins!", or "It’s a draw".
 *
 * @param {Result} result
 * @param {string[]} names
 */
export function resultHeadline({ winners, reason }, names) {
  if (!winners.length) return reason === "abandonment" ? "Nobody wins" : "It’s a draw";
  return `${listNames(winners, names)} ${winners.length === 1 ? "wins" : "win"}!`;
}

/**
 * Why a match ended, where the board does not say.
 *
 * @param {Result} result
 * @param {string[]} names
 */
export function endingOffTheBoard({ winners, reason }, names) {
  const losers = listed(names.filter((_, seat) => !winners.includes(seat)));
  if (reason === "resignation") return `${losers} resigned.`;
  if (reason === "timeout") return `${losers} ran out of time.`;
  if (reason === "agreement") return "The players agreed to a draw.";
  if (reason === "abandonment") return "The game was abandoned.";
  return `The game ended: ${reason}.`;
}

/**
 * Whether a frame is of an offer, an undo or an ending, and not of an action.
 *
 * @param {Frame} frame
 */
export const isOffTheBoard = (frame) =>
  frame.trigger === null && frame.actor !== "chance" && frame.action === null;

/**
 * "9:57", or "1:00:00".
 *
 * @param {number} seconds
 */
export function clockFace(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60];
  const [first, ...rest] = parts[0] ? parts : parts.slice(1);
  return [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
}

/**
 * Whether a frame is of a declined offer or an undo, which get a headline so as not to be missed.
 *
 * @param {Frame} frame
 */
export const isAnnouncement = ({ events }) => ["declined", "undone"].includes(events[0]?.type);
