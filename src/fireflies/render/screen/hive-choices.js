// A move of Hive as a series of clicks. The scene lists every legal move; this only sorts them by
// what has been picked so far.

import { bugName, fullName, pieceName, verbOf } from "./hive-words.js";
import { capitalised } from "./words.js";

/** @import { Cell, HiveBoard, Piece } from "./protocol.js" */

/**
 * @typedef {object} Picked
 * @property {Piece} piece The piece that is to travel.
 * @property {Piece} [by] The piece whose power is to move it.
 * @property {{piece: Piece, to: Cell}} [half] The half of a shared move that is already chosen.
 * @property {boolean} [needsPartner] Whether the other piece has yet to be picked.
 */

/**
 * What a click on a cell can mean. It plays an `action`, or leads to the `next` pick.
 *
 * @typedef {object} Choice
 * @property {Cell} cell
 * @property {"own" | "power" | "subject" | "share" | "partner"} kind
 * @property {string} label
 * @property {string} [action]
 * @property {Picked} [next]
 * @property {Piece} [piece] Who would arrive there, if not the picked piece.
 * @property {string} [way]
 */

/**
 * @param {Cell} one
 * @param {Cell} other
 */
export const sameCell = (one, other) => one[0] === other[0] && one[1] === other[1];

/**
 * @param {HiveBoard} board
 * @param {Piece} piece
 */
export const cellOf = (board, piece) =>
  board.stacks.find(({ pieces }) => pieces.includes(piece))?.cell;

/**
 * @param {HiveBoard} board
 * @param {Cell} cell
 */
export const topOf = (board, cell) =>
  board.stacks.find((stack) => sameCell(stack.cell, cell))?.pieces.at(-1);

/**
 * The pieces that can move, be moved or use a power.
 *
 * @param {HiveBoard} board
 * @returns {Set<Piece>}
 */
export function pickable({ moves, shares }) {
  return new Set([
    ...moves.flatMap(({ piece, by }) => [piece, by]),
    ...shares.flatMap(({ first, second }) => [first.piece, second.piece]),
  ]);
}

/**
 * @param {HiveBoard} board
 * @param {readonly string[]} actions
 * @param {Picked} picked
 * @returns {Choice[]}
 */
export function choicesOf(board, actions, picked) {
  const choices = picked.half
    ? secondHalves(board, actions, picked)
    : [
        ...destinations(board, actions, picked),
        ...(picked.by
          ? []
          : [...powers(board, actions, picked.piece), ...firstHalves(board, picked.piece)]),
      ];
  // A move that can be made in several ways is still one move.
  const outcomes = choices.map(({ cell, action, next }) => JSON.stringify([cell, action ?? next]));
  return choices.filter((_, place) => outcomes.indexOf(outcomes[place]) === place);
}

/**
 * Where the picked piece can go: by itself first, and then by another's power.
 *
 * @param {HiveBoard} board
 * @param {readonly string[]} actions
 * @param {Picked} picked
 * @returns {Choice[]}
 */
function destinations(board, actions, { piece, by }) {
  return board.moves
    .filter((group) => group.piece === piece && (!by || group.by === by))
    .sort((one, other) => Number(other.by === piece) - Number(one.by === piece))
    .flatMap((group) =>
      group.to.map((to, place) => {
        const [cell, action] = [board.cells[to], actions[group.actions[place]]];
        if (group.by !== piece)
          return { cell, action, kind: "power", label: `${powerLabel(board, group)} here` };
        const climbs = topOf(board, cell);
        const label = climbs
          ? `Climb on top with the ${bugName(piece)}`
          : `${group.way === "placement" ? "Place" : "Move"} the ${bugName(piece)} here`;
        return { cell, action, kind: "own", label };
      }),
    );
}

/**
 * The pieces that a piece can move while it stays put, and where to. A throw has many destinations,
 * so those are shown only once the thrown piece is picked.
 *
 * @param {HiveBoard} board
 * @param {readonly string[]} actions
 * @param {Piece} by
 * @returns {Choice[]}
 */
function powers(board, actions, by) {
  return board.moves
    .filter((group) => group.by === by && group.piece !== by)
    .flatMap((group) => {
      const { piece, way } = group;
      /** @type {Choice[]} */
      const landings = group.to.map((to, place) => ({
        cell: board.cells[to],
        kind: "power",
        label: `${powerLabel(board, group)} here`,
        action: actions[group.actions[place]],
        piece,
      }));
      const cell = /** @type {Cell} */ (cellOf(board, piece));
      return [
        { cell, kind: "subject", label: powerLabel(board, group), next: { piece, by }, way },
        ...(way === "throw" ? [] : landings),
      ];
    });
}

/**
 * "Attract the black Beetle", with its number if two that are alike could be meant.
 *
 * @param {HiveBoard} board
 * @param {HiveBoard["moves"][number]} group
 */
function powerLabel({ moves }, { way, piece, by }) {
  const ambiguous = moves.some(
    (other) =>
      other.by === by && other.piece !== piece && pieceName(other.piece) === pieceName(piece),
  );
  return `${capitalised(verbOf(way))} the ${ambiguous ? fullName(piece) : pieceName(piece)}`;
}

/**
 * Each shared move that a piece takes part in, with that piece's half first.
 *
 * @param {HiveBoard} board
 * @param {Piece} piece
 */
function sharesOf(board, piece) {
  return board.shares.flatMap(({ action, first, second }) => {
    if (first.piece === piece) return [{ action, own: first, other: second }];
    return second.piece === piece ? [{ action, own: second, other: first }] : [];
  });
}

/**
 * @param {HiveBoard} board
 * @param {Piece} piece
 * @returns {Choice[]}
 */
function firstHalves(board, piece) {
  const shares = sharesOf(board, piece);
  return shares.map(({ own, other }) => {
    const needsPartner = shares.some(
      (share) => sameCell(share.own.to, own.to) && share.other.piece !== other.piece,
    );
    const next = needsPartner
      ? { piece, half: own, needsPartner }
      : { piece: other.piece, half: own };
    return { cell: own.to, kind: "share", label: "Slide here and share the move", next };
  });
}

/**
 * @param {HiveBoard} board
 * @param {readonly string[]} actions
 * @param {Picked} picked
 * @returns {Choice[]}
 */
function secondHalves(board, actions, { piece, half, needsPartner }) {
  if (!half) return [];
  const shares = sharesOf(board, half.piece).filter(({ own }) => sameCell(own.to, half.to));
  if (needsPartner) {
    return shares.map(({ other }) => ({
      cell: /** @type {Cell} */ (cellOf(board, other.piece)),
      kind: "partner",
      label: `Share with this ${bugName(other.piece)}`,
      next: { piece: other.piece, half },
    }));
  }
  return shares
    .filter(({ other }) => other.piece === piece)
    .map(({ action, other }) => ({
      cell: other.to,
      kind: "share",
      label: `Slide the other ${bugName(piece)} here`,
      action: actions[action],
    }));
}
