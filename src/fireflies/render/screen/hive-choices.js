// A move of Hive as a series of clicks. The scene lists every legal move; this only sorts them by
// what has been picked so far.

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
 * @property {string} way
 * @property {string} [action]
 * @property {Picked} [next]
 * @property {Piece} [piece] Who would arrive there, if not the picked piece.
 * @property {Piece} [by] Whose power it is.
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
      group.to.map((to, place) => ({
        cell: board.cells[to],
        kind: group.by === piece ? "own" : "power",
        way: group.way,
        by: group.by,
        action: actions[group.actions[place]],
      })),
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
        way,
        by,
        action: actions[group.actions[place]],
        piece,
      }));
      const cell = /** @type {Cell} */ (cellOf(board, piece));
      return [
        { cell, kind: "subject", way, by, next: { piece, by } },
        ...(way === "throw" ? [] : landings),
      ];
    });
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
    return { cell: own.to, kind: "share", way: "share", next };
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
      way: "share",
      next: { piece: other.piece, half },
    }));
  }
  return shares
    .filter(({ other }) => other.piece === piece)
    .map(({ action, other }) => ({
      cell: other.to,
      kind: "share",
      way: "share",
      action: actions[action],
    }));
}
