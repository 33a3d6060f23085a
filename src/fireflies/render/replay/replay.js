// The replay page: which moment is shown, and the buttons, keys and links that change it.

import { h, patch } from "../screen/dom.js";
import { Stage } from "../screen/stage.js";
import { Words, clockFace } from "../screen/words.js";
import { scoreGraph } from "./graph.js";
import { facts, title } from "./heading.js";
import { playOn, sharing, tellParent } from "./links.js";
import { betterThan, faultOf, movesOf } from "./marks.js";
import { caption, findingLinks, moveList } from "./moves.js";
import { lineThrough, momentsOf, stepsOf } from "./steps.js";
import { Teller } from "./telling.js";

/** @import { Moment, Replay, Step } from "./types.js" */

/** Milliseconds that playing stays for a comment or an offer, and between two moves. */
const [TO_READ, PAUSE] = [2500, 350];

/** Each button's drawing, as a path in a square of 24. */
const DRAWINGS = {
  first: "M4 5h3v14H4zM20 5v14L8 12z",
  back: "M16 3l2.5 2.5L12 12l6.5 6.5L16 21l-9-9z",
  play: "M7 4l14 8-14 8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  next: "M8 3L5.5 5.5 12 12l-6.5 6.5L8 21l9-9z",
  last: "M17 5h3v14h-3zM4 5v14l12-7z",
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Replay} */
const replay = JSON.parse(byId("game").textContent ?? "");
const words = new Words(replay.catalogue);
const steps = stepsOf(replay);
const mainLine = lineThrough(steps[0]);
const stage = new Stage(byId("picture"));
const teller = new Teller(stage, words, replay, steps[0]);
const dialog = /** @type {HTMLDialogElement} */ (byId("sharing"));
const aside = h(
  "section.panel.moves",
  {},
  h("h2", {}, teller.inNotation ? words.t("Moves") : words.t("Round by round")),
  moveList(teller, steps[0]),
  facts(words, replay),
);

let shown = firstOf(steps[0]);
/** @type {number | undefined} The timer of the next moment, while the game plays by itself. */
let playing;

/** @param {Step} step */
function firstOf(step) {
  return momentsOf(step, stage)[0];
}

/** @param {Step} step */
function lastOf(step) {
  return /** @type {Moment} */ (momentsOf(step, stage).at(-1));
}

/** @param {Moment} moment */
function show(moment) {
  const { step, frame, id } = (shown = moment);
  const line = lineThrough(step);
  const frames = line.slice(0, line.indexOf(step) + 1).flatMap((each) => each.frames);
  const better = betterThan(step);
  stage.draw({
    words,
    table: replay.table,
    view: frame?.view ?? step.view,
    frames: frame ? frames.slice(0, frames.lastIndexOf(frame) + 1) : frames,
    moment: frame,
    notice: teller.refusal(step),
    attempt: step.attempt,
    better: better && movesOf(better),
    mark: faultOf(step) && step.marks?.[0],
    clocks: step.clocks.map((left) => left !== undefined && h("span.clock", {}, clockFace(left))),
    controls: caption(teller, step, playOn(words, replay, step, { class: "plain" })),
    aside,
    story: false,
  });
  const graph = scoreGraph(words, mainLine, step, (chosen) => go(firstOf(chosen)));
  patch(byId("controls"), graph, controls(line));
  /** @type {HTMLInputElement} */ (byId("slider")).valueAsNumber = line.indexOf(step);
  markRow(line.slice(line.indexOf(step)));
  tellParent({ at: id });
}

/** Keeps the place in the address, for a reload. */
function keepPlace() {
  try {
    history.replaceState(null, "", `${location.href.split("#")[0]}#${shown.id}`);
  } catch {
    // A sandboxed frame has no address to keep, and a browser may limit how often it changes.
  }
}

/**
 * The current row is the list's one stop for the Tab key, and is scrolled to within the list.
 *
 * @param {Step[]} onwards The steps from the one that is shown, whose row may be a later one's.
 */
function markRow(onwards) {
  const story = byId("story");
  const old = story.querySelector("[aria-current]");
  old?.removeAttribute("aria-current");
  old?.querySelector("a")?.setAttribute("tabindex", "-1");
  const told = onwards.find((step) => teller.lines(step).length);
  const row = story.querySelector(`[data-step="${told?.id}"]`);
  const link = row?.querySelector("a");
  if (!row || !link) return;
  row.setAttribute("aria-current", "step");
  for (const chapter of story.querySelectorAll("details")) chapter.open = chapter.contains(row);
  link.tabIndex = 0;
  if (story.contains(document.activeElement)) link.focus({ preventScroll: true });
  const top = link.offsetTop - story.scrollTop;
  if (top < link.offsetHeight || top + 2 * link.offsetHeight > story.clientHeight) {
    story.scrollTop = link.offsetTop - story.clientHeight / 3;
  }
}

/** @param {Step[]} line */
function controls(line) {
  const [atStart, atEnd] = [!neighbour(-1), !neighbour(1)];
  const count = [shown.step, line[line.length - 1]].map((it) => it.ply ?? it.in_force).join(" / ");
  /** @type {(drawing: keyof DRAWINGS, label: string, props: object) => ReturnType<typeof h>} */
  const button = (drawing, label, props) =>
    h(
      drawing === "next" && !atEnd ? "button.main" : "button.plain",
      { id: drawing, key: drawing, title: label, "aria-label": label, ...props },
      h(
        "svg.icon",
        { viewBox: "0 0 24 24", "aria-hidden": true },
        h("path", { d: DRAWINGS[drawing] }),
      ),
    );
  /** @type {(key: string, idle: boolean) => object} */
  const as = (key, idle) => ({
    "aria-keyshortcuts": key,
    "aria-disabled": idle,
    onclick: KEYS[key],
  });
  const autoplay = { id: "play", key: "play", onclick: playOrPause };
  return [
    button("first", words.t("First"), as("Home", atStart)),
    button("back", words.t("Back"), as("ArrowLeft", atStart)),
    playing
      ? button("pause", words.t("Pause"), autoplay)
      : button("play", words.t("Autoplay"), autoplay),
    button("next", words.t("Next"), as("ArrowRight", atEnd)),
    button("last", words.t("Last"), as("End", atEnd)),
    h("input", {
      id: "slider",
      type: "range",
      max: line.length - 1,
      "aria-label": words.t("Place in the game"),
      "aria-valuetext": count,
      oninput: ({ target }) => go(firstOf(line[target.valueAsNumber])),
    }),
    h("span", { id: "count" }, count),
  ];
}

/**
 * The moment after the one that is shown, or before it. Chance with nothing to see is passed over.
 *
 * @param {1 | -1} way
 */
function neighbour(way) {
  const within = momentsOf(shown.step, stage)[shown.part + way];
  if (within) return within;
  /** @param {Step} step */
  const onwards = (step) => (way > 0 ? step.next : step.previous);
  /** @param {Step} step */
  const isDull = (step) =>
    step.next && !teller.lines(step).length && !step.frames.some((frame) => stage.dwell(frame));
  let step = onwards(shown.step);
  while (step && isDull(step)) step = onwards(step);
  return step && (way > 0 ? firstOf(step) : lastOf(step));
}

/** Shows the next moment, in motion. Gives for how long it deserves to stay; null at the end. */
function forward() {
  const next = neighbour(1);
  if (!next) return null;
  show(next);
  const { step, part, frame } = next;
  const moving = frame ?? (part ? null : step.frames[0]);
  if (moving) stage.animate(moving);
  if (step.comment || step.ply === undefined) return TO_READ;
  return moving && stage.dwell(moving) ? stage.dwell(moving) + PAUSE : 0;
}

/** @param {number} count */
function skip(count) {
  const line = lineThrough(shown.step);
  const place = Math.max(0, line.indexOf(shown.step) + count);
  go(place < line.length ? firstOf(line[place]) : lastOf(line[line.length - 1]));
}

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: () => go(neighbour(-1) ?? shown),
  ArrowRight: () => {
    stop();
    if (forward() === null) show(shown);
    keepPlace();
  },
  PageUp: () => skip(-10),
  PageDown: () => skip(10),
  Home: () => skip(-Infinity),
  End: () => skip(Infinity),
};

function stop() {
  playing = void clearTimeout(playing);
}

/**
 * Shows what the reader asks for, which stops the playing.
 *
 * @param {Moment} moment
 */
function go(moment) {
  stop();
  show(moment);
  keepPlace();
}

function playOrPause() {
  if (playing) return go(shown);
  const onwards = () => {
    const stay = forward();
    if (stay === null) return go(shown);
    keepPlace();
    playing = setTimeout(onwards, stay);
  };
  playing = setTimeout(onwards, PAUSE);
  show(neighbour(1) ? shown : firstOf(steps[0]));
}

/** @param {string} hash Such as "#ply-12", "#12", "#ply-12.1" for its second moment, or "#end". */
function momentAt(hash) {
  if (hash === "#end") return lastOf(mainLine[mainLine.length - 1]);
  const [name, part] = hash.slice(1).split(".");
  const id = name.replace(/^(ply=?)?(?=\d+$)/, "ply-");
  const step = steps.find((each) => each.id === id);
  return step && (momentsOf(step, stage)[Number(part)] ?? firstOf(step));
}

async function share() {
  go(shown);
  patch(
    dialog,
    h("h2", { id: "share-title" }, words.t("Share this position")),
    await sharing(words, replay, shown),
    h("button.plain", { key: "close", onclick: () => dialog.close() }, words.t("Close")),
  );
  dialog.showModal();
}

document.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(KEYS, event.key) || dialog.open) return;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  const wanted = link && momentAt(link.hash);
  if (!wanted || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(wanted);
  byId("main").scrollTo(0, 0);
});
addEventListener("hashchange", () => go(momentAt(location.hash) ?? shown));

const ending = stage.ending(mainLine[mainLine.length - 1].view, {
  words,
  names: replay.table.names,
});
document.title = title(words, replay);
byId("controls").ariaLabel = words.t("Step through the game");
patch(
  byId("header"),
  h("div", {}, h("h1", {}, document.title), ending && h("p", { id: "outcome" }, ending.headline)),
  h("button.plain", { id: "share", onclick: share }, words.t("Share")),
  h("div", { id: "marks" }, findingLinks(replay.findings, steps)),
);
show(momentAt(location.hash) ?? shown);
byId("main").focus({ preventScroll: true }); // so that the keys work at once, in a frame too
