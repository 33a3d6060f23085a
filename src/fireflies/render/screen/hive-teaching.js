// What Hive's screen says to do now, and its guide.

import { BUG_COLOURS } from "./art.js";
import { h } from "./dom.js";
import { topOf } from "./hive-choices.js";
import { face } from "./hive-parts.js";
import { SIDES, bugLesson, bugTerm, describeMove, numberedTerm, pieceTerm } from "./hive-words.js";
import { lesson } from "./parts.js";
import { whoIsToPlay } from "./telling.js";
import { capitalised, isAnnouncement } from "./words.js";

/** @import { Choice, Picked } from "./hive-choices.js" */
/** @import { Picking } from "./hive-picking.js" */
/** @import { HiveBoard, Piece } from "./protocol.js" */
/** @import { Prompt, Showing } from "./types.js" */
/** @import { Term, Words } from "./words.js" */

/** @param {Showing} showing */
const ruleSetOf = ({ table }) => /** @type {{firefly?: string | null}} */ (table.options).firefly;

/**
 * @param {Showing} showing
 * @param {HiveBoard} board
 * @param {Picking} picking
 * @returns {Prompt | null} None, if the result is all that there is to say.
 */
export function hivePrompt(showing, board, picking) {
  const { words, table, view, frames, moment } = showing;
  const { due, picked, choices } = picking;
  const voice = { words, names: table.names };
  const happening = moment && describeMove(moment, voice);
  if (happening) return { headline: happening };
  if (picked && choices.length) return instruction(showing, board, picked, picking);
  if (picked) {
    return {
      headline: capitalised(pieceTerm(words, picked.piece)[""]),
      detail: bugLesson(words, picked.piece[1], ruleSetOf(showing)),
      isLesson: true,
    };
  }
  if (view.result) return null;
  const last = frames.findLast((frame) => isAnnouncement(frame) || (frame.action && !frame.hop));
  const news = last ? describeMove(last, voice) : "";
  if (!due) return { headline: whoIsToPlay(board.to_move, voice), detail: news };
  return {
    headline: words.t("Your turn, as {side}", { side: words.term(`seat.${SIDES[board.to_move]}`) }),
    detail: `${news} ${turnHint(showing, board)}`.trim(),
  };
}

/**
 * @param {Showing} showing
 * @param {HiveBoard} board
 */
function turnHint({ words, view: { actions, step } }, { moves, shares }) {
  if (actions.includes("pass")) return words.t("Nothing can be placed or moved, so you must pass.");
  switch (step) {
    case "opening.first":
      return words.t("Pick a piece from your hand, and then a space for it.");
    case "opening.free":
      return words.t(
        "Place a piece from your hand. Your Queen is due by turn 4, and you cannot move until she is down.",
      );
    case "opening.queen":
      return words.t("It is your fourth turn, so you must place your Queen now.");
  }
  const placements = moves.filter(({ way }) => way === "placement").length;
  if (!placements) return words.t("Move a piece that glows.");
  return placements < moves.length + shares.length
    ? words.t("Place a piece from your hand, or move one that glows.")
    : words.t("None of your pieces can move, so place one from your hand.");
}

/**
 * @param {Showing} showing
 * @param {HiveBoard} board
 * @param {Picked} picked
 * @param {Picking} picking
 * @returns {Prompt}
 */
function instruction(showing, board, picked, { choices, ambiguousCell }) {
  const { words } = showing;
  const { piece, by, half, needsPartner } = picked;
  if (ambiguousCell) {
    return {
      headline: words.t("Which do you mean?"),
      detail: words.t("Say what should happen there, with a button under the board."),
    };
  }
  if (needsPartner) {
    return {
      headline: words.t("Pick the piece that shares the move"),
      detail: words.t("That piece will slide one space too."),
    };
  }
  if (half) {
    return {
      headline: words.t("Now slide the other piece"),
      detail: words.t("Pick a blue space. Both pieces then move together."),
    };
  }
  if (by || choices.every((choice) => choice.kind === "power")) {
    const bug = bugTerm(words, (by ?? choices[0].by ?? piece)[1]);
    return {
      headline: choiceLabel(words, board, piece, { ...choices[0], kind: "subject" }),
      detail: words.t("Pick a violet space. {bug:^the} stays in place.", { bug }),
    };
  }
  const other = choices.find(({ kind }) => kind === "subject" || kind === "share");
  // A Mosquito is explained by the bug whose power it copies.
  const letter = piece[1] !== "M" || !other ? piece[1] : other.way === "throw" ? "P" : "F";
  const copying =
    letter === piece[1] ? "" : words.t("It can copy {bug:the}.", { bug: bugTerm(words, letter) });
  const moves = choices.some(({ kind }) => kind === "own");
  return {
    headline: abilities(words, bugTerm(words, piece[1]), moves, other?.way),
    detail: `${copying} ${bugLesson(words, letter, ruleSetOf(showing))}`.trim(),
  };
}

/**
 * @param {Words} words
 * @param {Term} bug
 * @param {boolean} moves Whether it can move by itself.
 * @param {string | undefined} way What else it can do.
 */
function abilities(words, bug, moves, way) {
  switch (way) {
    case undefined:
      return words.t("{bug}: pick a gold space", { bug });
    case "throw":
      return moves ? words.t("{bug}: move, or throw", { bug }) : words.t("{bug}: throw", { bug });
    case "attraction":
      return moves
        ? words.t("{bug}: move, or attract", { bug })
        : words.t("{bug}: attract", { bug });
    case "share":
      return moves
        ? words.t("{bug}: move, or share its move", { bug })
        : words.t("{bug}: share its move", { bug });
    default:
      return words.t("{bug}: pick a marked space or piece", { bug });
  }
}

/**
 * What a click would do.
 *
 * @param {Words} words
 * @param {HiveBoard} board
 * @param {Piece} picked
 * @param {Choice} choice
 */
export function choiceLabel(words, board, picked, { kind, way, cell, by, piece, next, action }) {
  const bug = bugTerm(words, picked[1]);
  switch (kind) {
    case "own":
      if (way === "placement") return words.t("Place {bug:the} here", { bug });
      return topOf(board, cell)
        ? words.t("Climb on top with {bug:the}", { bug })
        : words.t("Move {bug:the} here", { bug });
    case "share":
      return action
        ? words.t("Slide the other piece here")
        : words.t("Slide here and share the move");
    case "partner":
      return words.t("Share with {piece}", { piece: numberedTerm(words, next?.piece ?? picked) });
  }
  const sent = next?.piece ?? piece ?? picked;
  const hasTwin = board.moves.some(
    (group) => group.by === by && group.piece !== sent && group.piece.startsWith(sent.slice(0, 2)),
  );
  const fields = { piece: (hasTwin ? numberedTerm : pieceTerm)(words, sent) };
  const here = kind === "power";
  if (way === "throw")
    return here ? words.t("Throw {piece} here", fields) : words.t("Throw {piece}", fields);
  if (way === "attraction")
    return here ? words.t("Attract {piece} here", fields) : words.t("Attract {piece}", fields);
  return here ? words.t("Move {piece} here", fields) : words.t("Move {piece}", fields);
}

/**
 * The rules in brief, and each bug that this game is played with. The Firefly comes first.
 *
 * @param {Showing} showing
 * @param {HiveBoard} board
 * @param {Picked | null} picked
 */
export function hiveGuide(showing, board, picked) {
  const { words } = showing;
  const ruleSet = ruleSetOf(showing);
  const pieces = [...board.hands.flat(), ...board.stacks.flatMap((stack) => stack.pieces)];
  const lessons = [...new Set(["F", ...Object.keys(BUG_COLOURS)])]
    .filter((letter) => pieces.some((piece) => piece[1] === letter))
    .map((letter) => {
      const name = words.noun(`hive.bug.${letter}`);
      const rules = letter === "F" && (words.key(`hive.rules.${ruleSet}.title`) || ruleSet);
      return lesson(
        face(/** @type {Piece} */ (`w${letter}`), 0),
        rules ? `${name} (${rules})` : name,
        bugLesson(words, letter, ruleSet),
        letter === picked?.piece[1],
      );
    });
  return [
    h(
      "p",
      {},
      words.t(
        "Each turn, place a piece or move one. A new piece may touch only your own colour, after the first turn. The hive must always stay in one piece, and nothing slides through too narrow a gap.",
      ),
    ),
    h("ul.lessons", {}, lessons),
  ];
}
