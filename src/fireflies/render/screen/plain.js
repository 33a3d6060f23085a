// Any other game: its own picture or text, or else its data, and a button for each action.

import { h } from "./dom.js";
import { actionButton, pawn } from "./parts.js";
import { endingOffTheBoard, resultHeadline } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Frame, PlainBoard } from "./protocol.js" */
/** @import { Painter, Painting, Showing } from "./types.js" */

const LINES_PER_CHAPTER = 10;

/** @implements {Painter} */
export class PlainPainter {
  /**
   * @param {Showing} showing
   * @returns {Painting}
   */
  paint(showing) {
    const { table, view, moment, player } = showing;
    const actions =
      player && !moment ? view.actions.map((a) => actionButton("main", player, a, {}, a)) : [];
    return {
      progress: view.step ?? undefined,
      ...promptText(showing),
      board: h(
        "div.panel.foreign",
        {},
        actions.length > 0 && h("div.buttons", {}, actions),
        picture(/** @type {PlainBoard} */ (view.board)),
      ),
      seats: table.names.map((_, seat) => ({ emblem: pawn(seat), active: seat === view.actor })),
    };
  }

  /** @param {Frame[]} frames */
  story(frames) {
    const lines = frames.flatMap(sentences);
    return Array.from({ length: Math.ceil(lines.length / LINES_PER_CHAPTER) }, (_, part) => ({
      heading: `Part ${part + 1}`,
      lines: lines.slice(part * LINES_PER_CHAPTER, (part + 1) * LINES_PER_CHAPTER),
    }));
  }

  /** @param {Frame} frame */
  dwell(frame) {
    return frame.sentences.length ? 900 : 0;
  }
}

/** @param {Frame} frame */
const sentences = (frame) => frame.sentences;

/** @param {Showing} showing */
function promptText({ table: { names }, view, frames, moment, player }) {
  if (moment) return { headline: moment.sentences.join(" ") };
  if (view.result) {
    return {
      headline: resultHeadline(view.result, names),
      detail: endingOffTheBoard(view.result, names),
    };
  }
  const detail = frames.flatMap(sentences).at(-1);
  if (player && view.actions.length) return { headline: "Your turn: pick an action", detail };
  return { headline: view.actor === null ? "Playing" : `${names[view.actor]} is to play`, detail };
}

/** @param {PlainBoard} board */
function picture({ svg, text, data }) {
  // As an image, a game's own SVG can run no script.
  if (svg)
    return h("img", {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      alt: text ?? "The board",
    });
  return text ? h("pre", {}, text) : dataList(data);
}

/**
 * @param {unknown} data
 * @returns {Child}
 */
function dataList(data) {
  if (data === null || typeof data !== "object") return String(data ?? "–");
  if (Array.isArray(data) && data.every((item) => item === null || typeof item !== "object")) {
    return data.map(dataList).join(", ") || "–";
  }
  return h(
    "dl",
    {},
    Object.entries(data).map(([name, value]) => [
      h("dt", {}, name.replaceAll("_", " ")),
      h("dd", {}, dataList(value)),
    ]),
  );
}
