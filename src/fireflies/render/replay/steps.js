// A replay as a tree of steps, and the moments that each is shown in.

/** @import { Frame } from "../screen/protocol.js" */
/** @import { Stage } from "../screen/stage.js" */
/** @import { Moment, Replay, Step } from "./types.js" */

/**
 * Undoes `delta` of render/page.py.
 *
 * @param {any} old
 * @param {any} delta
 * @returns {any}
 */
export function changed(old, delta) {
  if (delta === null || typeof delta !== "object") return delta;
  if (!Array.isArray(delta)) {
    const changes = Object.entries(delta).map(([key, each]) => [key, changed(old[key], each)]);
    return { ...old, ...Object.fromEntries(changes) };
  }
  if (delta.length === 1) return delta[0];
  const known = [...old, ...delta[1]];
  return delta[0].map((/** @type {number} */ place) => known[place]);
}

/**
 * Every step, linked to its neighbours. The first is the start.
 *
 * @param {Replay} replay
 */
export function stepsOf(replay) {
  /** @type {Frame | null} */
  let latest = null;
  /** @type {Frame[]} */
  const all = replay.frames.map((delta) => (latest = changed(latest, delta)));
  /** @type {Step[]} */
  const steps = [];
  let [taken, lines] = [0, 0];
  for (const stored of replay.steps) {
    const frames = all.slice(taken, (taken += stored.frames ?? 0));
    const previous = steps[stored.after ?? steps.length - 1] ?? null;
    const line = stored.aside ? ++lines : (previous?.line ?? 0);
    const [first] = frames;
    const clocks = [...(first?.clocks ?? previous?.clocks ?? [])];
    if (!first?.clocks && typeof first?.actor === "number") {
      clocks[first.actor] = stored.clock ?? clocks[first.actor];
    }
    const ply = `${line ? `line-${line}-` : ""}ply-${stored.ply}`;
    /** @type {Step} */
    const step = {
      ...stored,
      id: stored.ply === undefined || stored.undone ? `entry-${first.n}` : ply,
      text: stored.text ?? first?.action ?? undefined,
      frames,
      view: tableAfter(frames) ?? previous?.view ?? replay.start,
      clocks,
      previous,
      next: null,
      branches: [],
      line,
      findings: [],
    };
    if (stored.aside) previous.branches.push(step);
    else if (previous) previous.next = step;
    steps.push(step);
  }
  for (const finding of replay.findings) steps[finding.step].findings.push(finding);
  return steps;
}

/**
 * Another package's view need not hold the result, but its events tell it.
 *
 * @param {Frame[]} frames
 */
function tableAfter(frames) {
  const last = frames.at(-1);
  const end = frames.flatMap(({ events }) => events).find((event) => event.type === "game_over");
  return last && { ...last.view, result: last.view.result ?? end?.result ?? null };
}

/**
 * The steps from the start, through this one, to the end of its line.
 *
 * @param {Step} step
 */
export function lineThrough(step) {
  const line = [step];
  for (let each = step.previous; each; each = each.previous) line.push(each);
  line.reverse();
  for (let each = step.next; each; each = each.next) line.push(each);
  return line;
}

/**
 * What there is to see of a step. A turned tile may be followed by the Sneak, and that by the end.
 *
 * @param {Step} step
 * @param {Stage} stage
 * @returns {Moment[]}
 */
export function momentsOf(step, stage) {
  const { frames, view, ply } = step;
  /** @type {(Frame | null)[]} */
  let shown = frames.filter((frame) => stage.dwell(frame));
  if (view.result) shown = shown.length > 1 ? [...shown, null] : [null];
  if (!shown.length) shown = [(ply && frames.find(({ events }) => events.length)) || null];
  return shown.map((frame, part) => ({
    step,
    part,
    frame,
    id: part ? `${step.id}.${part}` : step.id,
  }));
}
