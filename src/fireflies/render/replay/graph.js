// The graph of a reviewed game's score, which is also a slider that leads to each ply.

import { h } from "../screen/dom.js";
import { faultOf, signOf } from "./marks.js";

/** @import { Words } from "../screen/words.js" */
/** @import { Step } from "./types.js" */

/**
 * The graph, or nothing if the game has no scores. The page's own keys move along it.
 *
 * @param {Words} words
 * @param {Step[]} mainLine
 * @param {Step} shown
 * @param {(step: Step) => void} choose
 */
export function scoreGraph(words, mainLine, shown, choose) {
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
  const score = standing(words, now);
  const fault = faultOf(now) && signOf(words, now.marks?.[0] ?? "").meaning;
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
      "aria-label": words.t("Graph of the score"),
      "aria-valuemin": 0,
      "aria-valuemax": points[last].ply,
      "aria-valuenow": String(now.ply),
      "aria-valuetext": [words.t("Move {number}", { number: now.ply ?? 0 }), score, fault]
        .filter(Boolean)
        .join(", "),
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
      jump("‹?", words.t("Previous marked move"), earlier),
      graph,
      jump("?›", words.t("Next marked move"), later),
    ),
    h("p", { id: "standing" }, shown.line ? words.t("In the game: {score}", { score }) : score),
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

/**
 * @param {Words} words
 * @param {Step} step
 */
function standing(words, { score, view }) {
  if (score === undefined) return words.t("The game begins.");
  if (view.result) return words.t("The game is over");
  if (score === 1) return words.t("White has a forced win");
  if (score === 0) return words.t("Black has a forced win");
  const white = Math.round(100 * score);
  return words.t("White {white}%, Black {black}%", { white, black: 100 - white });
}
