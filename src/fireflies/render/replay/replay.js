// The replay page: which moment is shown, and the buttons, keys and links that change it.

import { h, patch } from "../screen/dom.js";
import { Stage } from "../screen/stage.js";
import { clockFace } from "../screen/words.js";
import { scoreGraph } from "./graph.js";
import { caption, findingLinks, moveList } from "./moves.js";
import { lineThrough, momentsOf, stepsOf } from "./steps.js";

/** @import { Frame } from "../screen/protocol.js" */
/** @import { Replay, Step } from "./types.js" */

/** Milliseconds that playing stays for a comment or an offer, and between two moves. */
const [TO_READ, PAUSE] = [2500, 350];

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Replay} */
const replay = JSON.parse(byId("game").textContent ?? "");
const steps = stepsOf(replay);
const mainLine = lineThrough(steps[0]);
const stage = new Stage(byId("picture"));
const list = moveList(steps[0]);
const dwell = (/** @type {Frame} */ frame) => stage.dwell(frame);

let step = steps[0];
/** Which of the step's moments is shown. */
let part = 0;
/** @type {number | undefined} The timer of the next moment, while the game plays by itself. */
let playing;

/**
 * @param {Step} wanted
 * @param {number} [place] A moment of it; -1 is its last.
 */
function show(wanted, place = 0) {
  const moments = momentsOf(wanted, dwell);
  [step, part] = [wanted, place < 0 ? moments.length - 1 : place];
  const { frame } = moments[part];
  const line = lineThrough(step);
  const frames = line.slice(0, line.indexOf(step) + 1).flatMap((each) => each.frames);
  stage.draw({
    table: replay.table,
    view: frame?.view ?? step.view,
    frames: frame ? frames.slice(0, frames.lastIndexOf(frame) + 1) : frames,
    moment: frame,
    notice: step.refusal && `Illegal: ${step.refusal.message} (${step.refusal.clause})`,
    attempt: step.attempt,
    clocks: step.clocks.map((left) => left !== undefined && h("span.clock", {}, clockFace(left))),
    controls: caption(step),
    aside: list,
    story: false,
  });
  const graph = scoreGraph(mainLine, step, (chosen) => go(() => show(chosen)));
  patch(byId("controls"), graph, controls(line, moments.length));
  /** @type {HTMLInputElement} */ (byId("slider")).valueAsNumber = line.indexOf(step);
  markRow();
  return frame;
}

/** The current row is the list's one stop for the Tab key, and is scrolled to within the list. */
function markRow() {
  const story = byId("story");
  const old = story.querySelector("[aria-current]");
  const link = /** @type {HTMLElement} */ (story.querySelector(`a[href="#${step.id}"]`));
  old?.removeAttribute("aria-current");
  old?.querySelector("a")?.setAttribute("tabindex", "-1");
  link.parentElement?.setAttribute("aria-current", "step");
  link.tabIndex = 0;
  if (story.contains(document.activeElement)) link.focus({ preventScroll: true });
  const top = link.offsetTop - story.scrollTop;
  if (top < 0 || top + 2 * link.offsetHeight > story.clientHeight) {
    story.scrollTop = link.offsetTop - story.clientHeight / 3;
  }
}

/**
 * @param {Step[]} line
 * @param {number} parts
 */
function controls(line, parts) {
  const [atStart, atEnd] = [!step.previous, !step.next && part === parts - 1];
  /** @type {(steps: Step[]) => number} */
  const plies = (some) => some.findLast(({ ply }) => ply !== undefined)?.ply ?? 0;
  const count = `${plies(line.slice(0, line.indexOf(step) + 1))} / ${plies(line)}`;
  /** @type {(id: string, label: string, key: string, idle: boolean) => ReturnType<typeof h>} */
  const button = (id, label, key, idle) =>
    h(
      `button.${id === "next" && !idle ? "main" : "plain"}`,
      { id, key: id, "aria-keyshortcuts": key, "aria-disabled": idle, onclick: () => obey(key) },
      label,
    );
  return [
    button("first", "First", "Home", atStart),
    button("back", "Back", "ArrowLeft", atStart),
    h("button.plain", { id: "play", onclick: playOrPause }, playing ? "Pause" : "Play"),
    button("next", "Next", "ArrowRight", atEnd),
    button("last", "Last", "End", atEnd),
    h("input", {
      id: "slider",
      type: "range",
      max: line.length - 1,
      "aria-label": "Ply",
      "aria-valuetext": count,
      oninput: ({ target }) => go(() => show(line[target.valueAsNumber])),
    }),
    h("span", { id: "count" }, count),
  ];
}

/** Shows the next moment, in motion. Gives for how long it deserves to stay; null at the end. */
function forward() {
  const more = part + 1 < momentsOf(step, dwell).length;
  if (!more && !step.next) return null;
  const frame = more || !step.next ? show(step, part + 1) : show(step.next);
  const moving = frame ?? (more ? null : step.frames[0]);
  if (moving) stage.animate(moving);
  if (step.comment || step.ply === undefined) return TO_READ;
  return moving && dwell(moving) ? dwell(moving) + PAUSE : 0;
}

function back() {
  if (part) show(step, part - 1);
  else if (step.previous) show(step.previous, -1);
}

/** @param {number} count */
function skip(count) {
  const line = lineThrough(step);
  const place = Math.max(0, line.indexOf(step) + count);
  show(line[Math.min(place, line.length - 1)], place < line.length ? 0 : -1);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowLeft: back,
  ArrowRight: forward,
  PageUp: () => skip(-10),
  PageDown: () => skip(10),
  Home: () => skip(-Infinity),
  End: () => skip(Infinity),
};

/** @param {string} key */
const obey = (key) => go(KEYS[key]);

/**
 * Does what the reader asks, which stops the playing.
 *
 * @param {() => unknown} move
 */
function go(move) {
  const stopped = playing;
  playing = void clearTimeout(playing);
  if (stopped) show(step, part);
  move();
  try {
    history.replaceState(null, "", `${location.href.split("#")[0]}#${step.id}`);
  } catch {
    // A sandboxed frame has no address to keep, and a browser may limit how often it changes.
  }
}

function playOrPause() {
  if (playing) return go(() => null);
  const onwards = () => {
    const stay = forward();
    if (stay === null) go(() => null);
    else playing = setTimeout(onwards, stay);
  };
  playing = setTimeout(onwards, PAUSE);
  show(step.next ? step : steps[0], step.next ? part : 0);
}

/** @param {string} hash Such as "#ply-12", or just "#12". */
function stepAt(hash) {
  const id = hash.slice(1).replace(/^(ply=?)?(?=\d+$)/, "ply-");
  return steps.find((each) => each.id === id);
}

document.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(KEYS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  obey(event.key);
});
document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  const wanted = link && stepAt(link.hash);
  if (!wanted || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(() => show(wanted));
  document.querySelector(".prompt")?.scrollIntoView({ block: "nearest" });
});
addEventListener("hashchange", () => go(() => show(stepAt(location.hash) ?? step)));

patch(byId("marks"), findingLinks(replay.findings, steps));
document.body.style.setProperty("--marks", `${byId("marks").offsetHeight}px`);
show(stepAt(location.hash) ?? steps[0]);
