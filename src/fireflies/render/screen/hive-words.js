// Hive in a newcomer's words: the pieces, what they do, and what has happened.

import { endingOffTheBoard, endingLine, told } from "./telling.js";
import { isOffTheBoard } from "./words.js";

/** @import { Frame, GameEvent, Piece, Scene } from "./protocol.js" */
/** @import { Chapter, Voice } from "./types.js" */
/** @import { Words } from "./words.js" */

export const SIDES = ["White", "Black"];
/** @type {Piece[]} */
export const QUEENS = ["wQ", "bQ"];
const MOVES_PER_CHAPTER = 6;

/** @param {Piece} piece */
export const sideOf = (piece) => (piece[0] === "w" ? 0 : 1);

/**
 * "Ant".
 *
 * @param {Words} words
 * @param {string} letter
 */
export const bugTerm = (words, letter) => words.term(`hive.bug.${letter}`);

/**
 * "the white Ant".
 *
 * @param {Words} words
 * @param {Piece} piece
 */
export const pieceTerm = (words, piece) => words.term(`hive.piece.${piece.slice(0, 2)}`);

/**
 * "the white Ant 2", where a piece's dots cannot tell it from its like.
 *
 * @param {Words} words
 * @param {Piece} piece
 */
export function numberedTerm(words, piece) {
  const forms = Object.entries(pieceTerm(words, piece));
  return Object.fromEntries(
    forms.map(([form, noun]) => [form, `${noun} ${piece.slice(2)}`.trim()]),
  );
}

/**
 * What a bug does, under a rule set.
 *
 * @param {Words} words
 * @param {string} letter
 * @param {string | null | undefined} ruleSet
 */
export const bugLesson = (words, letter, ruleSet) =>
  (letter === "F" && words.key(`hive.rules.${ruleSet}.lesson`)) ||
  words.key(`hive.lesson.${letter}`);

/**
 * What a frame's move was. The library's own sentences for moves are in notation.
 *
 * @param {Frame} frame
 * @param {Voice} voice
 */
export function describeMove(frame, voice) {
  const { words, names } = voice;
  const [event, second] = frame.events;
  if (event?.type === "placed") {
    const fields = { name: names[event.seat], bug: bugTerm(words, event.piece[1]) };
    return QUEENS.includes(event.piece)
      ? words.t("{name} places {bug:the}.", fields)
      : words.t("{name} places {bug:a}.", fields);
  }
  if (event?.type !== "moved") return told(frame, voice).join(" ");
  if (second?.type === "moved")
    return words.t("{name} shares a move between two pieces.", { name: names[event.seat] });
  const [way] = event.ways;
  return way && way.by !== event.piece ? describePower(event, voice) : describeOwn(event, voice);
}

/**
 * @param {Extract<GameEvent, {type: "moved"}>} event
 * @param {Voice} voice
 */
function describeOwn({ seat, piece, onto, ways: [way] }, { words, names }) {
  const fields = { name: names[seat], bug: bugTerm(words, piece[1]) };
  const copied = way && way.bug !== piece[1] && bugTerm(words, way.bug);
  if (!onto) {
    return copied
      ? words.t("{name} moves {bug:the}, like {copied:a}.", { ...fields, copied })
      : words.t("{name} moves {bug:the}.", fields);
  }
  const climb = { ...fields, other: pieceTerm(words, onto) };
  return copied
    ? words.t("{name} moves {bug:the} onto {other}, like {copied:a}.", { ...climb, copied })
    : words.t("{name} moves {bug:the} onto {other}.", climb);
}

/**
 * @param {Extract<GameEvent, {type: "moved"}>} event
 * @param {Voice} voice
 */
function describePower({ seat, piece, onto, ways: [{ kind, by }] }, { words, names }) {
  const fields = { name: names[seat], bug: bugTerm(words, by[1]), piece: pieceTerm(words, piece) };
  if (kind === "throw") return words.t("{name}’s {bug} throws {piece}.", fields);
  if (kind !== "attraction") return words.t("{name}’s {bug} moves {piece}.", fields);
  if (!onto) return words.t("{name}’s {bug} attracts {piece}.", fields);
  const other = pieceTerm(words, onto);
  return words.t("{name}’s {bug} attracts {piece} onto {other}.", { ...fields, other });
}

/**
 * @param {Scene} view
 * @param {Voice} voice
 */
export function whyHiveEnded(view, voice) {
  const { words } = voice;
  switch (view.result?.reason) {
    case "queen surrounded": {
      const piece = pieceTerm(words, QUEENS[1 - view.result.winners[0]]);
      return words.t("{piece:^} is surrounded on all six sides.", { piece });
    }
    case "both queens surrounded":
      return words.t("Both Queens were surrounded by the same move.");
    case "repetition":
      return words.t("The same position came up for the third time.");
    default:
      return endingOffTheBoard(view, voice);
  }
}

/**
 * @param {Frame[]} frames
 * @param {Voice} voice
 * @returns {Chapter[]}
 */
export function hiveStory(frames, voice) {
  /** @type {Chapter[]} */
  const chapters = [];
  let moves = 0;
  for (const frame of frames.filter(({ events }) => events.length)) {
    const moved = !isOffTheBoard(frame) && !frame.hop;
    if (!chapters.length || (moved && moves === MOVES_PER_CHAPTER)) {
      const { board } = frame.view;
      const turn = board.type === "hive" ? board.turn - Number(moved && board.to_move === 0) : 1;
      chapters.push({ heading: voice.words.t("From turn {turn}", { turn }), lines: [] });
      moves = 0;
    }
    moves += Number(moved);
    const texts = [
      describeMove(frame, voice),
      frame.events.some(({ type }) => type === "game_over")
        ? endingLine(frame.view, voice, whyHiveEnded)
        : "",
    ];
    chapters.at(-1)?.lines.push(...texts.filter(Boolean).map((text) => ({ text, frame })));
  }
  return chapters;
}
