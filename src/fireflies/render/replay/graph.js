// The graph of a reviewed game's score, which is also a slider that leads to each ply.

import { h } from "../screen/dom.js";

/** @import { Step } from "./types.js" */

/** The review's marks, each with the class of its dot. */
const FAULTS = new Map([
  ["?!", "inaccuracy"],
  ["?", "mistake"],
  ["??", "blunder"],
]);

/**
 * The graph, or nothing if the game has no scores. The page's own keys move along it.
 *
 * @param {Step[]} mainLine
 * @param {Step} shown
 * @param {(step: Step) => void} choose
 */
export function scoreGraph(mainLine, shown, choose) {
  const scored = mainLine.filter(({ score, undone }) => score !== undefined && !undone);
  if (!scored.length) return null;
  const points = [mainLine[0], ...scored.filter((step) => step !== mainLine[0])];
  const last = points.length - 1;
  /** @type {(step: Step) => {x: number, y: number}} Percentages of the width and the height. */
  const place = (step) => ({
    x: (100 * points.indexOf(step)) / Math.max(last, 1),
    y: 100 * (1 - (step.score ?? 0.5)),
  });
  const outline = points.map(place).map(({ x, y }) => `${x},${y}`);
  const now = pointOf(shown, points);
  const words =
    now.score === undefined ? "The start" : standing(now.score, Boolean(now.view.result));
  const faults = scored.filter(faultOf);

  /** @param {PointerEvent} event */
  const point = (event) => {
    const graph = /** @type {HTMLElement} */ (event.currentTarget);
    if (event.type === "pointerdown") graph.setPointerCapture(event.pointerId);
    if (!graph.hasPointerCapture(event.pointerId)) return;
    const { left, width } = graph.getBoundingClientRect();
    const index = Math.round((last * (event.clientX - left)) / width);
    const wanted = points[Math.min(Math.max(index, 0), last)];
    if (wanted !== shown) choose(wanted);
  };
  /** @type {(sign: string, label: string, wanted: Step | undefined) => ReturnType<typeof h>} */
  const jump = (sign, label, wanted) =>
    h(
      "button.plain",
      {
        title: label,
        "aria-label": label,
        "aria-disabled": !wanted,
        onclick: () => wanted && choose(wanted),
      },
      sign,
    );
  const at = points.indexOf(now);
  const earlier = faults.findLast((step) => points.indexOf(step) < at);
  const later = faults.find((step) => points.indexOf(step) > at);
  const graph = h(
    "div.graph",
    {
      id: "graph",
      role: "slider",
      tabindex: 0,
      "aria-label": "Graph of the score",
      "aria-valuemin": 0,
      "aria-valuemax": points[last].ply,
      "aria-valuenow": String(now.ply),
      "aria-valuetext": [`Ply ${now.ply}`, words, faultOf(now)].filter(Boolean).join(", "),
      onpointerdown: point,
      onpointermove: point,
    },
    h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
      h("polygon", { points: `0,100 ${outline.join(" ")} 100,100` }),
      h("line", { x1: 0, x2: 100, y1: 50, y2: 50 }),
    ),
    h("i.cursor", { vars: place(now) }),
    faults.map((step) => h(`i.dot.${faultOf(step)}`, { vars: place(step) }, step.marks?.[0])),
  );
  return [
    h(
      "div.score",
      {},
      jump("‹?", "Previous marked move", earlier),
      graph,
      jump("?›", "Next marked move", later),
    ),
    h("p", { id: "standing" }, shown.line ? `In the game: ${words}` : words),
  ];
}

/**
 * The point that stands for a step: in a side line, the move that it is played instead of.
 *
 * @param {Step} shown
 * @param {Step[]} points
 */
function pointOf(shown, points) {
  let step = shown;
  while (step.previous && !points.includes(step)) {
    const instead = step.aside ? step.previous.next : null;
    step = instead && points.includes(instead) ? instead : step.previous;
  }
  return step;
}

/** @param {Step} step */
const faultOf = ({ marks }) => FAULTS.get(marks?.[0] ?? "");

/**
 * @param {number} score
 * @param {boolean} isOver
 */
function standing(score, isOver) {
  if (isOver) return "The game is over";
  if (score === 0 || score === 1) return `${score ? "White" : "Black"} has a forced win`;
  const percent = Math.round(100 * score);
  return `White ${percent}%, Black ${100 - percent}%`;
}
