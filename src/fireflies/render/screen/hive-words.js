// Hive in a newcomer's words: the pieces, what they do, and what has happened.

import { capitalised, endingOffTheBoard, isOffTheBoard, resultHeadline } from "./words.js";

/** @import { Frame, Piece, Result } from "./protocol.js" */
/** @import { Chapter } from "./types.js" */

export const SIDES = ["White", "Black"];
const MOVES_PER_CHAPTER = 6;

/** @type {Record<string, [name: string, lesson: string]>} */
export const BUGS = {
  Q: ["Queen", "Slides one space. If she is surrounded on all six sides, her side loses."],
  S: ["Spider", "Slides exactly three spaces round the hive."],
  B: ["Beetle", "Moves one space, and can climb on top of other pieces to trap them."],
  G: ["Grasshopper", "Jumps in a straight line over other pieces, to the first empty space."],
  A: ["Ant", "Slides as far as it likes round the outside of the hive."],
  M: ["Mosquito", "Copies the moves and powers of any piece that it touches."],
  L: ["Ladybug", "Takes two steps on top of the hive, and then one down."],
  P: ["Pillbug", "Slides one space, or throws a neighbour over its back to an empty space."],
  F: ["Firefly", "Follows this table’s own rules: pick it to see what it can do."],
};

const SHARING =
  "Slides exactly two spaces, or shares its move: it and your other Firefly each slide one.";
const FIREFLIES = new Map([
  [
    "written",
    "Takes exactly two steps up onto the hive. On top, it moves one space a turn, like a Beetle. It never slides.",
  ],
  [
    "diagram",
    "Slides one space, or attracts: a piece on top of the hive, up to two spaces away, is pulled one step nearer.",
  ],
  ["alternative", SHARING],
  ["alternative-strict", `${SHARING} A Mosquito copies only the sharing.`],
]);

const VERBS = new Map([
  ["throw", "throw"],
  ["attraction", "attract"],
]);

/** @param {Piece} piece */
export const sideOf = (piece) => (piece[0] === "w" ? 0 : 1);

/** @param {Piece} piece */
export const bugName = (piece) => BUGS[piece[1]][0];

/**
 * "white Ant".
 *
 * @param {Piece} piece
 */
export const pieceName = (piece) => `${SIDES[sideOf(piece)].toLowerCase()} ${bugName(piece)}`;

/**
 * "white Ant 2", for screen readers, which cannot show a piece's dots.
 *
 * @param {Piece} piece
 */
export const fullName = (piece) => `${pieceName(piece)} ${piece.slice(2)}`.trim();

/**
 * The verb for a way of moving another piece: "attract".
 *
 * @param {string} way
 */
export const verbOf = (way) => VERBS.get(way) ?? "move";

/**
 * What a bug does, under a rule set.
 *
 * @param {string} letter
 * @param {string | null | undefined} ruleSet
 */
export const lessonOf = (letter, ruleSet) =>
  (letter === "F" && FIREFLIES.get(ruleSet ?? "")) || BUGS[letter][1];

/**
 * A refusal with names in place of notation, and without its advice for programmers.
 *
 * @param {string} message
 */
export function reworded(message) {
  const plain = message.replace(
    /\b[wb][QSBGAMLPF][1-3]?\b/g,
    (piece) => `the ${pieceName(/** @type {Piece} */ (piece))}`,
  );
  return capitalised(plain.replace(/\bcell(s?)\b/g, "space$1"));
}

/**
 * What a frame's move was.
 *
 * @param {Frame} frame
 * @param {string[]} names
 */
export function describeMove({ events: [event, second], sentences }, names) {
  if (event?.type === "placed") {
    const bug = bugName(event.piece);
    return `${names[event.seat]} places ${bug === "Queen" ? "the" : bug === "Ant" ? "an" : "a"} ${bug}.`;
  }
  if (event?.type === "passed") return `${names[event.seat]} has no move, and passes.`;
  if (event?.type !== "moved") return sentences.join(" ");
  const [name, [way]] = [names[event.seat], event.ways];
  if (second?.type === "moved") return `${name} shares a move between two pieces.`;
  const onto = event.onto ? ` onto the ${pieceName(event.onto)}` : "";
  if (way && way.by !== event.piece) {
    return `${name}’s ${bugName(way.by)} ${verbOf(way.kind)}s the ${pieceName(event.piece)}${onto}.`;
  }
  const copied =
    way && way.bug !== event.piece[1]
      ? `, like ${way.bug === "A" ? "an" : "a"} ${BUGS[way.bug][0]}`
      : "";
  return `${name} moves the ${bugName(event.piece)}${onto}${copied}.`;
}

/**
 * @param {Result} result
 * @param {string[]} names
 */
export function describeEnding(result, names) {
  switch (result.reason) {
    case "queen surrounded":
      return `The ${SIDES[1 - result.winners[0]].toLowerCase()} Queen is surrounded on all six sides.`;
    case "both queens surrounded":
      return "Both Queens were surrounded by the same move.";
    case "repetition":
      return "The same position came up for the third time.";
    default:
      return endingOffTheBoard(result, names);
  }
}

/**
 * @param {Frame[]} frames
 * @param {string[]} names
 * @returns {Chapter[]}
 */
export function hiveStory(frames, names) {
  /** @type {Chapter[]} */
  const chapters = [];
  let moves = 0;
  for (const frame of frames.filter(({ events, hop }) => events.length && !hop)) {
    const moved = !isOffTheBoard(frame);
    if (!chapters.length || (moved && moves === MOVES_PER_CHAPTER)) {
      const { board } = frame.view;
      const turn = board.type === "hive" ? board.turn - Number(moved && board.to_move === 0) : 1;
      chapters.push({ heading: `From turn ${turn}`, lines: [] });
      moves = 0;
    }
    moves += Number(moved);
    const { lines } = chapters[chapters.length - 1];
    lines.push(describeMove(frame, names));
  }
  const last = frames.findLast((frame) => !isOffTheBoard(frame));
  if (last?.view.result) chapters.at(-1)?.lines.push(resultHeadline(last.view.result, names));
  return chapters;
}
