// Judgements of moves: PGN's marks, and those that a review gives.

/** @import { Words } from "../screen/words.js" */
/** @import { Step } from "./types.js" */

/** The review's marks, each with the class of its dot in the graph. */
const FAULTS = new Map([
  ["?!", "inaccuracy"],
  ["?", "mistake"],
  ["??", "blunder"],
]);

/**
 * A mark's sign and its meaning, where it has them.
 *
 * @param {Words} words
 * @param {string} mark A sign, or PGN's number.
 * @returns {{sign: string, meaning?: string}}
 */
export function signOf(words, mark) {
  const [sign = mark, , meaning] =
    [
      ["!", "$1", words.t("a good move")],
      ["?", "$2", words.t("a mistake")],
      ["!!", "$3", words.t("a brilliant move")],
      ["??", "$4", words.t("a blunder")],
      ["!?", "$5", words.t("an interesting move")],
      ["?!", "$6", words.t("a dubious move")],
      ["=", "$10", words.t("the position is even")],
      ["∞", "$13", words.t("the position is unclear")],
      ["+=", "$14", words.t("White is slightly better")],
      ["=+", "$15", words.t("Black is slightly better")],
      ["±", "$16", words.t("White is better")],
      ["∓", "$17", words.t("Black is better")],
      ["+−", "$18", words.t("White is winning")],
      ["−+", "$19", words.t("Black is winning")],
    ].find((each) => each.slice(0, 2).includes(mark)) ?? [];
  return { sign, meaning };
}

/** @param {Step} step */
export const faultOf = ({ marks }) => FAULTS.get(marks?.[0] ?? "");

/**
 * The side line that a review prefers to a move. Its comment names it among the record's own.
 *
 * @param {Step} step
 */
export function betterThan(step) {
  if (step.score === undefined || !faultOf(step)) return undefined;
  const legal = step.previous?.branches.filter(({ frames }) => frames[0]?.action) ?? [];
  return legal.findLast(({ frames }) => step.comment?.includes(`${frames[0].action}`));
}

/**
 * A step's move as the board draws a better one.
 *
 * @param {Step} step
 */
export function movesOf({ frames: [{ routes }] }) {
  return routes
    .filter((route) => route === routes.find(({ piece }) => piece === route.piece))
    .map(({ piece, cells }) => ({
      piece,
      from: cells.length > 1 ? cells[0] : null,
      to: cells[cells.length - 1],
    }));
}
