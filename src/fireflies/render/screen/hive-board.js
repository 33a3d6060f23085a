// The board of Hive: stacks, marks and arrows, under a button for each cell that matters.

import { h } from "./dom.js";
import { cellOf, sameCell, topOf } from "./hive-choices.js";
import { ROW, neighbours, arrow, cellAt, centre, face, hexagon, trail } from "./hive-parts.js";
import { choiceLabel } from "./hive-teaching.js";
import { numberedTerm } from "./hive-words.js";
import { capitalised } from "./words.js";

/** @import { Choice, Picked } from "./hive-choices.js" */
/** @import { Cell, Frame, HiveBoard, Piece } from "./protocol.js" */
/** @import { DrawnMove } from "./types.js" */
/** @import { Fields, Words } from "./words.js" */

/**
 * @typedef {object} Marks What is drawn on a position.
 * @property {Picked | null} picked
 * @property {Choice[]} choices
 * @property {Set<Piece>} playable The pieces that have a move or a power to use.
 * @property {Frame["routes"]} routes The last move's.
 * @property {DrawnMove[]} refused
 * @property {DrawnMove[]} better
 * @property {string | null | undefined} verdict A review's mark for the last move.
 * @property {Piece[]} surrounded The Queens that are surrounded.
 * @property {Cell | null} ambiguousCell A clicked cell that could mean several moves.
 * @property {boolean} zoomedOut Whether all of the hive must fit, however small that makes it.
 * @property {((cell: Cell) => void) | null} click
 */

/** @type {Record<string, [number, number]>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Words} words
 * @param {HiveBoard} board
 * @param {Marks} marks
 */
export function hiveBoard(words, board, marks) {
  const { picked, choices, playable, routes, refused, better, verdict, zoomedOut, click } = marks;
  const occupied = board.stacks.map(({ cell }) => cell);
  const cells = distinct([...occupied, ...occupied.flatMap(neighbours), ...board.cells]);
  if (!cells.length) cells.push([0, 0]);
  const box = bounds([...cells, ...[...refused, ...better].map(({ to }) => to)]);
  /** @type {(DrawnMove & {kind: string})[]} */
  const pointed = [
    ...choices.flatMap(({ piece, cell }) => (piece ? [{ piece, to: cell, kind: "power" }] : [])),
    ...(picked?.by
      ? choices.map(({ cell }) => ({ piece: picked.piece, to: cell, kind: "power" }))
      : []),
    ...(picked?.half ? [{ ...picked.half, kind: "share" }] : []),
    ...refused.map((move) => ({ ...move, kind: "refused" })),
    ...better.map((move) => ({ ...move, kind: "better" })),
  ];
  const arrows = pointed.map(
    ({ piece, to, kind, from = cellOf(board, piece) }) =>
      from && !sameCell(from, to) && arrow(from, to, kind),
  );
  const judged = verdict && routes[0]?.cells.at(-1);
  const viewBox = `${box.left} ${box.top} ${box.width} ${box.height}`;
  const pieces = board.stacks
    .flatMap(({ cell, pieces: stack }) => stack.map((piece, level) => ({ piece, cell, level })))
    .sort((one, other) => one.piece.localeCompare(other.piece));

  /** @param {MouseEvent} event */
  function onBoardClick({ target, currentTarget, clientX, clientY }) {
    if (/** @type {Element} */ (target).closest("button")) return;
    const ground = /** @type {Element} */ (
      /** @type {Element} */ (currentTarget).firstElementChild
    );
    const { left, top, width } = ground.getBoundingClientRect();
    const scale = box.width / width;
    click?.(cellAt(box.left + (clientX - left) * scale, box.top + (clientY - top) * scale));
  }

  return h(
    "div.felt",
    {
      class: zoomedOut && "whole",
      vars: box,
      role: "group",
      "aria-label":
        click && !zoomedOut
          ? words.t("The hive. Arrow keys go from space to space.")
          : words.t("The hive"),
      tabindex: 0,
      onclick: onBoardClick,
      onkeydown: onArrowKey,
    },
    h(
      "div.ground",
      {},
      h(
        "svg.trails",
        { viewBox, "aria-hidden": true },
        routes.map((route) => trail(route.cells)),
      ),
      pieces.map(({ piece, cell, level }) =>
        h(
          "span.piece",
          {
            key: piece,
            "data-piece": piece,
            class: !picked && playable.has(piece) && "glows",
            vars: { ...centre(cell), level },
          },
          face(piece),
        ),
      ),
      cells
        .sort((one, other) => one[1] - other[1] || one[0] - other[0])
        .map((cell) => space(words, board, cell, marks)),
      refused.map(({ to }) =>
        h(
          "span.cross",
          { vars: centre(to) },
          hexagon("mark", h("path.sign", { d: "M-9-9L9 9M9-9L-9 9" })),
        ),
      ),
      better.map(({ piece, to }) => {
        const fields = { piece: numberedTerm(words, piece), where: locate(words, board, to) };
        const label = words.t("The better move is for {piece}: {where}", fields);
        return h(
          "span.better",
          { vars: centre(to), role: "img", "aria-label": label },
          hexagon("mark"),
          h("span.ghost", {}, face(piece, 0)),
        );
      }),
      judged && h("span.verdict", { vars: centre(judged) }, h("b", {}, verdict)),
      h("svg.arrows", { viewBox, "aria-hidden": true }, arrows),
    ),
  );
}

/**
 * One cell: its marks, and its label for screen readers.
 *
 * @param {Words} words
 * @param {HiveBoard} board
 * @param {Cell} cell
 * @param {Marks} marks
 */
function space(
  words,
  board,
  cell,
  { picked, choices, playable, routes, surrounded, ambiguousCell, zoomedOut, click },
) {
  const stack = board.stacks.find((each) => sameCell(each.cell, cell))?.pieces ?? [];
  const top = stack.at(-1);
  const here = choices.filter((choice) => sameCell(choice.cell, cell));
  const chosen =
    top !== undefined && [picked?.piece, picked?.by, picked?.half?.piece].includes(top);
  const pickable = !picked && top !== undefined && playable.has(top);
  const arriving =
    here.find((choice) => choice.piece)?.piece ??
    (picked?.half && sameCell(picked.half.to, cell) ? picked.half.piece : null);
  const kinds = [
    ...new Set(here.map(({ kind }) => kind)),
    chosen && "picked",
    pickable && "ready",
    ambiguousCell && sameCell(ambiguousCell, cell) && "asked",
    !picked && routes.some((route) => route.piece === top) && "latest",
    !top && "empty",
    stack.some((piece) => surrounded.includes(piece)) && "beaten",
  ].filter(Boolean);
  const [topmost, ...covered] = stack.map((piece) => numberedTerm(words, piece)).reverse();
  const what = [
    topmost ? (topmost.bare ?? topmost[""]) : words.t("empty"),
    ...covered.map((piece) => words.t("on top of {piece:bare}", { piece })),
    locate(words, board, cell),
    top && board.pinned.includes(top) && words.t("holds the hive together"),
    top && board.resting.includes(top) && words.t("just played"),
    pickable && words.t("can be played"),
    chosen && words.t("picked"),
  ];
  const label = [
    ...(picked ? here.map((choice) => choiceLabel(words, board, picked.piece, choice)) : []),
    capitalised(what.filter(Boolean).join(", ")),
  ].join(". ");
  const props = {
    key: String(cell),
    "data-cell": String(cell),
    class: kinds.join(" "),
    vars: { ...centre(cell), level: Math.max(0, stack.length - 1) },
  };
  const drawn = [
    hexagon("mark", h("circle.dot", { r: 7 })),
    arriving && h("span.ghost", {}, face(arriving, 0)),
    stack.length > 1 &&
      h(
        "span.beneath",
        {},
        stack.slice(0, -1).map((piece) => face(piece, 0)),
      ),
  ];
  if (!click || zoomedOut)
    return h(
      "span.space",
      { ...props, ...(top ? { role: "img", "aria-label": label } : {}) },
      drawn,
    );
  const tabindex = here.length || pickable || chosen ? 0 : -1;
  const action = here.length === 1 ? here[0].action : null;
  return h(
    "button.space",
    {
      ...props,
      tabindex,
      "aria-label": label,
      "data-holds": top,
      "data-action": action,
      onclick: () => click(cell),
    },
    drawn,
  );
}

/**
 * Where a cell is, by its neighbours: "right of white Queen".
 *
 * @param {Words} words
 * @param {HiveBoard} board
 * @param {Cell} cell
 */
function locate(words, board, [q, r]) {
  /** @type {[Cell, (fields: Fields) => string][]} */
  const around = [
    [[q - 1, r], (fields) => words.t("right of {piece:bare}", fields)],
    [[q + 1, r], (fields) => words.t("left of {piece:bare}", fields)],
    [[q, r - 1], (fields) => words.t("below and right of {piece:bare}", fields)],
    [[q + 1, r - 1], (fields) => words.t("below and left of {piece:bare}", fields)],
    [[q - 1, r + 1], (fields) => words.t("above and right of {piece:bare}", fields)],
    [[q, r + 1], (fields) => words.t("above and left of {piece:bare}", fields)],
  ];
  return around
    .flatMap(([neighbour, say]) => {
      const top = topOf(board, neighbour);
      return top ? say({ piece: numberedTerm(words, top) }) : [];
    })
    .join(", ");
}

/** @param {Cell[]} cells */
const distinct = (cells) => [...new Map(cells.map((cell) => [String(cell), cell])).values()];

/** @param {Cell[]} cells */
function bounds(cells) {
  const [xs, ys] = [cells.map((cell) => centre(cell).x), cells.map((cell) => centre(cell).y)];
  const [left, top] = [Math.min(...xs) - 0.55, Math.min(...ys) - 0.65];
  return { left, top, width: Math.max(...xs) + 0.55 - left, height: Math.max(...ys) + 0.65 - top };
}

/**
 * Moves the focus to the nearest cell in an arrow key's direction.
 *
 * @param {KeyboardEvent} event
 */
function onArrowKey(event) {
  const step = ARROW_KEYS[event.key];
  const felt = /** @type {HTMLElement} */ (event.currentTarget);
  const spaces = [...felt.querySelectorAll("button")];
  if (!step || !spaces.length) return;
  event.preventDefault();
  /** @param {HTMLElement} button */
  const place = (button) =>
    centre(/** @type {Cell} */ (String(button.dataset.cell).split(",").map(Number)));
  if (event.target === felt)
    return (spaces.find((each) => !each.matches(".empty")) ?? spaces[0]).focus();
  const from = place(/** @type {HTMLElement} */ (event.target));
  const ahead = spaces
    .map((button) => ({ button, x: place(button).x - from.x, y: place(button).y - from.y }))
    .filter(({ x, y }) => (step[0] ? x * step[0] > 0 && Math.abs(y) < ROW / 2 : y * step[1] > 0))
    // Up leans left and down leans right, so that one undoes the other.
    .sort((a, b) => Math.hypot(a.x - step[1] / 100, a.y) - Math.hypot(b.x - step[1] / 100, b.y));
  ahead[0]?.button.focus();
}
