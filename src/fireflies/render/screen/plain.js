// Any other game: its own picture or text, or else its data, and a button for each action.

import { h } from "./dom.js";
import { actionButton, pawn } from "./parts.js";
import { endingLine, endingOffTheBoard, told, whoIsToPlay } from "./telling.js";

/** @import { Child } from "./dom.js" */
/** @import { Frame, PlainBoard } from "./protocol.js" */
/** @import { Painter, Painting, Showing, Voice } from "./types.js" */
/** @import { Words } from "./words.js" */

const LINES_PER_CHAPTER = 10;

/** @implements {Painter} */
export class PlainPainter {
  whyEnded = endingOffTheBoard;

  /**
   * @param {Showing} showing
   * @returns {Painting}
   */
  paint(showing) {
    const { words, table, view, moment, player } = showing;
    const actions =
      player && !moment ? view.actions.map((a) => actionButton("main", player, a, {}, a)) : [];
    return {
      progress: view.step ?? undefined,
      prompt: promptText(showing),
      board: h(
        "div.panel.foreign",
        {},
        actions.length > 0 && h("div.buttons", {}, actions),
        picture(words, /** @type {PlainBoard} */ (view.board)),
      ),
      seats: table.names.map((_, seat) => ({ emblem: pawn(seat), active: seat === view.actor })),
    };
  }

  /**
   * @param {Frame} frame
   * @param {Voice} voice
   */
  describe(frame, voice) {
    return told(frame, voice).join(" ");
  }

  /**
   * @param {Frame[]} frames
   * @param {Voice} voice
   */
  story(frames, voice) {
    const { words } = voice;
    const lines = frames.flatMap((frame) => {
      const ends = frame.events.some(({ type }) => type === "game_over");
      const ending = ends ? [endingLine(frame.view, voice, endingOffTheBoard)] : [];
      return [...told(frame, voice), ...ending].map((text) => ({ text, frame }));
    });
    return Array.from({ length: Math.ceil(lines.length / LINES_PER_CHAPTER) }, (_, part) => ({
      heading: words.t("Part {number}", { number: part + 1 }),
      lines: lines.slice(part * LINES_PER_CHAPTER, (part + 1) * LINES_PER_CHAPTER),
    }));
  }

  /** @param {Frame} frame */
  dwell(frame) {
    return frame.sentences.length ? 900 : 0;
  }
}

/** @param {Showing} showing */
function promptText({ words, table: { names }, view, frames, moment, player }) {
  const voice = { words, names };
  const happening = moment && told(moment, voice).join(" ");
  if (happening) return { headline: happening };
  if (view.result) return null;
  const detail = frames.flatMap((frame) => told(frame, voice)).at(-1);
  if (player && view.actions.length)
    return { headline: words.t("Your turn: pick an action"), detail };
  const headline =
    view.actor === null ? words.t("The game goes on") : whoIsToPlay(view.actor, voice);
  return { headline, detail };
}

/**
 * @param {Words} words
 * @param {PlainBoard} board
 */
function picture(words, { svg, text, data }) {
  // As an image, a game's own SVG can run no script.
  if (svg)
    return h("img", {
      src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
      alt: text ?? words.t("The board"),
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
