// What is told of every game in the same way: the library's sentences, and how a game ended.

import { isolatedIn } from "./words.js";

/** @import { Frame, Result, Scene } from "./protocol.js" */
/** @import { Voice } from "./types.js" */

/**
 * The library's sentence for one of a frame's events.
 *
 * @param {Frame} frame
 * @param {Voice} voice
 */
export const sentenceOf = ({ sentences }, { names }, place = 0) =>
  isolatedIn(sentences[place] ?? "", names);

/**
 * The library's sentences for a frame, but for the result, which the screen tells with its reason.
 *
 * @param {Frame} frame
 * @param {Voice} voice
 */
export const told = (frame, voice) =>
  frame.events.flatMap(({ type }, place) =>
    type === "game_over" ? [] : sentenceOf(frame, voice, place),
  );

/**
 * @param {readonly number[]} seats
 * @param {Voice} voice
 */
export const namesOf = (seats, { words, names }) => words.list(seats.map((seat) => names[seat]));

/**
 * "Ada wins!", or "It’s a draw".
 *
 * @param {Result} result
 * @param {Voice} voice
 */
export function whoWon({ winners, reason }, voice) {
  const { words } = voice;
  const names = namesOf(winners, voice);
  if (winners.length) return words.tn("{names} wins!", "{names} win!", winners.length, { names });
  return reason === "abandonment" ? words.t("Nobody wins!") : words.t("It’s a draw!");
}

/**
 * Why a match ended, where the board does not say.
 *
 * @param {Scene} view
 * @param {Voice} voice
 */
export function endingOffTheBoard({ result }, voice) {
  if (!result) return "";
  const { words, names } = voice;
  const { winners, reason } = result;
  const [name, ...others] = names.filter((_, seat) => !winners.includes(seat));
  const oneLost = name !== undefined && !others.length;
  if (reason === "resignation" && oneLost) return words.t("{name} resigned.", { name });
  if (reason === "timeout" && oneLost) return words.t("{name} ran out of time.", { name });
  if (reason === "agreement") return words.t("The players agreed to a draw.");
  if (reason === "abandonment") return words.t("The game was abandoned.");
  return words.t("The game ended: {reason}.", { reason: words.term(`result.${reason}`, reason) });
}

/**
 * Who won and why, as the last line of a story.
 *
 * @param {Scene} view
 * @param {Voice} voice
 * @param {(view: Scene, voice: Voice) => string} why
 */
export const endingLine = (view, voice, why) =>
  view.result ? `${whoWon(view.result, voice)} ${why(view, voice)}` : "";

/**
 * Says whose turn it is.
 *
 * @param {number} seat
 * @param {Voice} voice
 */
export const whoIsToPlay = (seat, { words, names }) =>
  words.t("{name} is to play", { name: names[seat] });
