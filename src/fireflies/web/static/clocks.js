// Time as players read it: each seat's clock, and a time control in words.

import { h } from "../../render/screen/dom.js";
import { clockFace } from "../../render/screen/words.js";

/** @import { View } from "../../render/screen/protocol.js" */
/** @import { Words } from "../../render/screen/words.js" */

export const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];
const UNITS = Object.entries({ day: DAY, hour: HOUR, minute: MINUTE });
const LOW_ON_TIME = 20;
/** With more than this left, nobody is watching the seconds. */
const LEISURELY = 3 * HOUR;

/**
 * @param {Words} words
 * @param {View} view
 * @param {number} elapsed Seconds since the view came.
 */
export function clocks(words, { clock }, elapsed) {
  return clock?.left.map((left, seat) => {
    const running = seat === clock.running;
    const seconds = running ? left - elapsed : left;
    const kind = running && (seconds < LOW_ON_TIME ? "running low" : "running");
    const face = seconds > LEISURELY ? roughly(words, seconds) : clockFace(seconds);
    return h("span.clock", { role: "timer", class: kind }, face);
  });
}

/**
 * "3 days for each move", or "5 minutes each, and 3 seconds a move".
 *
 * @param {Words} words
 * @param {{seconds: number, increment?: number, per_move?: boolean}} clock
 */
export function timeControl(words, { seconds, increment, per_move: perMove }) {
  const time = exactly(words, seconds);
  if (perMove) return words.t("{time} for each move", { time });
  if (!increment) return words.t("{time} each", { time });
  return words.t("{time} each, and {increment} a move", {
    time,
    increment: exactly(words, increment),
  });
}

/**
 * The day and hour at which a slow clock runs out, by this device's time.
 *
 * @param {Words} words
 * @param {View} view
 * @param {number} elapsed
 */
export function deadline(words, { clock, names, seat }, elapsed) {
  if (!clock || clock.running === null) return null;
  const left = clock.left[clock.running] - elapsed;
  if (left <= LEISURELY) return null;
  const when = dateAndTime(words, Date.now() + 1000 * left);
  return clock.running === seat
    ? words.t("Your move is due by {when}.", { when })
    : words.t("The move of {name} is due by {when}.", { name: names[clock.running], when });
}

/**
 * @param {Words} words
 * @param {number} milliseconds
 */
export function dateAndTime({ language }, milliseconds) {
  // The browser's own variety of the language knows the order of a date, and the hours of a day.
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
  return new Date(milliseconds).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/**
 * "90 minutes": in the largest unit that divides it.
 *
 * @param {Words} words
 * @param {number} seconds
 */
function exactly(words, seconds) {
  const [unit, size] = UNITS.find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return measure(words, seconds / size, unit, "long");
}

/**
 * "2 days 23 hr": two units, rounded down so as never to promise time that is not there.
 *
 * @param {Words} words
 * @param {number} seconds
 */
function roughly(words, seconds) {
  const [[large, size], [small, part]] = UNITS.slice(seconds < DAY ? 1 : 0);
  const rest = Math.floor((seconds % size) / part);
  const first = measure(words, Math.floor(seconds / size), large, "short");
  return rest ? `${first} ${measure(words, rest, small, "short")}` : first;
}

/**
 * @param {Words} words
 * @param {number} count
 * @param {string} unit
 * @param {"long" | "short"} unitDisplay
 */
const measure = ({ language }, count, unit, unitDisplay) =>
  count.toLocaleString(language, { style: "unit", unit, unitDisplay });
