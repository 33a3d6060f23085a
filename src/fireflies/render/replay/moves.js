// The list of moves, and the caption of the one that is shown.

import { h } from "../screen/dom.js";
import { clockFace } from "../screen/words.js";
import { betterThan, signOf } from "./marks.js";

/** @import { Child } from "../screen/dom.js" */
/** @import { Teller } from "./telling.js" */
/** @import { Finding, Step } from "./types.js" */

/** Side lines that lie deeper are not indented further. */
const MOST_INDENTS = 4;

/**
 * The game as links, in its chapters. A side line is under the move that it is played instead of.
 *
 * @param {Teller} teller
 * @param {Step} start
 */
export function moveList(teller, start) {
  /** @type {{heading?: string, rows: Child[]}[]} */
  const chapters = [];
  const waiting = [{ step: start, depth: 0 }];
  for (let item; (item = waiting.pop());) {
    const { step, depth } = item;
    const heading = teller.headingBefore(step);
    if (heading || !chapters.length) chapters.push({ heading, rows: [] });
    if (teller.lines(step).length) chapters.at(-1)?.rows.push(row(teller, step, depth));
    const instead = step.aside ? [] : (step.previous?.branches ?? []);
    const branches = step.next ? instead : [...instead, ...step.branches];
    if (step.next) waiting.push({ step: step.next, depth });
    waiting.push(...branches.map((each) => ({ step: each, depth: depth + 1 })).reverse());
  }
  const lists = chapters.map(({ heading, rows }) =>
    heading ? h("details", {}, h("summary", {}, heading), h("ol", {}, rows)) : h("ol", {}, rows),
  );
  return h("div", { id: "story" }, lists);
}

/**
 * What the record says of one step.
 *
 * @param {Teller} teller
 * @param {Step} step
 * @param {Child} playOn
 */
export function caption(teller, step, playOn) {
  const { words } = teller;
  const meanings = step.marks?.flatMap((mark) => signOf(words, mark).meaning ?? []).join(", ");
  const branches = step.aside ? [] : (step.previous?.branches ?? []);
  const better = betterThan(step);
  let first = step;
  while (first.line && !first.aside && first.previous) first = first.previous;
  const left = step.line ? (first.previous?.next ?? first.previous) : null;
  /** @type {(to: Step, label: string) => Child} */
  const link = (to, label) =>
    h("a.plain", { href: `#${to.id}`, class: to === better && "better" }, label);
  return h(
    "div",
    { id: "now", "aria-live": "polite" },
    comment(step.comment_before),
    (teller.inNotation || step.marks || !step.ply) &&
      h(
        "p",
        {},
        step.line > 0 && [h("span.tag", {}, words.t("Side line")), " "],
        h("span.says", {}, teller.says(step)),
        " ",
        spelling(teller, step),
        meanings && ` (${meanings})`,
      ),
    comment(step.comment),
    // The prompt has an illegal move's reason already.
    step.findings.filter(({ kind }) => !step.refusal || kind === "note").map(remark),
    (left || playOn || branches.length > 0) &&
      h(
        "div.buttons",
        {},
        branches.map((each) =>
          each === better
            ? link(each, words.t("Show the better move"))
            : link(each, words.t("Instead: {move}", { move: each.text ?? "" })),
        ),
        left && link(left, words.t("Leave this side line")),
        playOn,
      ),
  );
}

/**
 * The audit's findings and notes, each a link to its step.
 *
 * @param {Finding[]} findings
 * @param {Step[]} steps
 */
export function findingLinks(findings, steps) {
  return findings.map(({ kind, step, says }) =>
    h(`a.${kind}`, { href: `#${steps[step].id}`, lang: "en" }, says),
  );
}

/**
 * @param {Teller} teller
 * @param {Step} step
 * @param {number} depth
 */
function row(teller, step, depth) {
  const { words } = teller;
  const kinds = [
    depth && "variation",
    step.aside && "opens",
    step.undone && "undone",
    step.refusal && "illegal",
  ];
  const actor = step.frames[0]?.actor;
  const clock = typeof actor === "number" ? (step.frames[0].clocks?.[actor] ?? step.clock) : null;
  return h(
    "li",
    {
      class: kinds.filter(Boolean).join(" "),
      "data-step": step.id,
      vars: { depth: Math.min(depth, MOST_INDENTS) },
    },
    comment(step.comment_before),
    teller
      .lines(step)
      .map(({ text, id }, place) =>
        h(
          "a",
          { href: `#${id}`, tabindex: -1 },
          teller.inNotation && h("small.ply", {}, step.ply || null),
          h("span", {}, h("span.says", {}, text), " ", !place && spelling(teller, step)),
          !place && typeof clock === "number" && h("small", {}, clockFace(clock)),
        ),
      ),
    comment(step.comment),
    step.findings.map(remark),
    step.unplayed &&
      h("p.comment", {}, words.t("Not played: {moves}", { moves: step.unplayed.join("; ") })),
  );
}

/**
 * @param {Teller} teller
 * @param {Step} step
 */
function spelling({ words, inNotation }, { text, refusal, marks = [] }) {
  return [
    (inNotation || refusal) && text && h("code", {}, text),
    marks
      .map((mark) => signOf(words, mark))
      .map(({ sign, meaning }) => [" ", h("b.judgement", { title: meaning }, sign)]),
  ];
}

/** @param {string | undefined} text */
const comment = (text) => text && h("p.comment", { dir: "auto" }, text);

/** @param {Finding} finding */
const remark = (finding) => h(`p.${finding.kind}`, { lang: "en" }, finding.says);
