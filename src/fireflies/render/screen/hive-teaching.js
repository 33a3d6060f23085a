// What Hive's screen says to do now, and its guide.

import { h } from "./dom.js";
import { face } from "./hive-parts.js";
import {
  BUGS,
  SIDES,
  bugName,
  describeEnding,
  lessonOf,
  describeMove,
  pieceName,
  verbOf,
} from "./hive-words.js";
import { lesson } from "./parts.js";
import { capitalised, isAnnouncement, resultHeadline } from "./words.js";

/** @import { Picked } from "./hive-choices.js" */
/** @import { Picking } from "./hive-picking.js" */
/** @import { HiveBoard, Piece } from "./protocol.js" */
/** @import { Showing } from "./types.js" */

const TURN_HINTS = new Map([
  ["opening.first", "Pick a piece from your hand, and then a space for it."],
  [
    "opening.free",
    "Place a piece from your hand. Your Queen is due by turn 4, and nothing moves until she is down.",
  ],
  ["opening.queen", "It is your fourth turn, so you must place your Queen now."],
  ["play", "Place a piece from your hand, or move one that glows."],
]);

/** @param {Showing} showing */
const ruleSetOf = ({ table }) => /** @type {{firefly?: string | null}} */ (table.options).firefly;

/**
 * @param {Showing} showing
 * @param {HiveBoard} board
 * @param {Picking} picking
 * @returns {{headline: string, detail?: string}}
 */
export function hivePrompt(showing, board, picking) {
  const {
    table: { names },
    view,
    frames,
    moment,
  } = showing;
  const { due, picked, choices } = picking;
  if (moment?.events.length) return { headline: describeMove(moment, names) };
  if (picked) {
    const description = lessonOf(picked.piece[1], ruleSetOf(showing));
    if (!choices.length) return { headline: `The ${pieceName(picked.piece)}`, detail: description };
    return instruction(picked, picking, ruleSetOf(showing));
  }
  if (view.result)
    return {
      headline: resultHeadline(view.result, names),
      detail: describeEnding(view.result, names),
    };
  const last = frames.findLast((frame) => isAnnouncement(frame) || (frame.action && !frame.hop));
  const news = last ? describeMove(last, names) : "";
  if (!due) return { headline: `${names[board.to_move]} is to play`, detail: news };
  return {
    headline: `Your turn, as ${SIDES[board.to_move]}`,
    detail: `${news} ${turnHint(view, board)}`.trim(),
  };
}

/**
 * @param {Showing["view"]} view
 * @param {HiveBoard} board
 */
function turnHint({ actions, step }, { hands, to_move: side }) {
  if (actions.includes("pass")) return "Nothing can be placed or moved, so you must pass.";
  return hands[side].length ? TURN_HINTS.get(step ?? "") : "Move a piece that glows.";
}

/**
 * @param {Picked} picked
 * @param {Picking} picking
 * @param {string | null | undefined} ruleSet
 */
function instruction({ piece, by, half, needsPartner }, { choices, ambiguousCell }, ruleSet) {
  const bug = bugName(piece);
  const subject = choices.find(({ kind }) => kind === "subject");
  if (ambiguousCell)
    return {
      headline: "Which do you mean?",
      detail: "Say what should happen there, with a button under the board.",
    };
  if (half) {
    return needsPartner
      ? { headline: "Pick the piece that shares the move", detail: "It will slide one space too." }
      : {
          headline: `Now slide the other ${bug}`,
          detail: "Pick a blue space. Both pieces then move together.",
        };
  }
  if (by || choices.every((choice) => choice.kind === "power")) {
    return {
      headline: choices[0].label.replace(/ here$/, ""),
      detail: `Pick a violet space for it.${by ? ` Your ${bugName(by)} stays where it is.` : ""}`,
    };
  }
  const shares = choices.some(({ kind }) => kind === "share");
  const other = subject ? verbOf(subject.way ?? "") : shares && "share its move";
  if (!other) return { headline: `${bug}: pick a gold space`, detail: lessonOf(piece[1], ruleSet) };
  // A Mosquito is explained by the bug whose power it copies.
  const copiedBug = piece[1] !== "M" ? piece[1] : subject?.way === "throw" ? "P" : "F";
  const copying = copiedBug === piece[1] ? "" : `It can copy the ${BUGS[copiedBug][0]}. `;
  const moves = choices.some(({ kind }) => kind === "own");
  return {
    headline: `${bug}: ${moves ? `move, or ${other}` : other}`,
    detail: copying + lessonOf(copiedBug, ruleSet),
  };
}

/**
 * The rules in brief, and each bug that this game is played with. The Firefly comes first.
 *
 * @param {Showing} showing
 * @param {HiveBoard} board
 * @param {Picked | null} picked
 */
export function hiveGuide(showing, board, picked) {
  const ruleSet = ruleSetOf(showing);
  const present = new Set(
    [...board.hands.flat(), ...board.stacks.flatMap(({ pieces }) => pieces)].map(
      (piece) => piece[1],
    ),
  );
  const letters = [...new Set(["F", ...Object.keys(BUGS)])].filter((letter) => present.has(letter));
  return [
    h(
      "p",
      {},
      "Each turn, place a piece or move one. A new piece may touch only your own colour, after the first turn. The hive must always stay in one piece, and nothing slides through too narrow a gap.",
    ),
    h(
      "ul.lessons",
      {},
      letters.map((letter) =>
        lesson(
          face(/** @type {Piece} */ (`w${letter}`), 0),
          capitalised(letter === "F" ? `Firefly (${ruleSet} rules).` : `${BUGS[letter][0]}.`),
          lessonOf(letter, ruleSet),
          letter === picked?.piece[1],
        ),
      ),
    ),
  ];
}
