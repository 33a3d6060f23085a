// The screen of Flashlights & Fireflies.

import { h } from "./dom.js";
import { Closeups } from "./flashlights-closeups.js";
import { SCENERY, flashlight, frozenTag, path, slotsOf, tile, token } from "./flashlights-parts.js";
import { decisionSpotlight, eventSpotlight } from "./flashlights-spotlight.js";
import { describeEvent, flashlightsStory, whyFlashlightsEnded } from "./flashlights-story.js";
import { icon, lesson, pawn } from "./parts.js";

/** @import { FlashlightsBoard, Frame } from "./protocol.js" */
/** @import { Painter, Painting, Showing, Voice } from "./types.js" */
/** @import { Words } from "./words.js" */

/** Each phase, with its drawing. */
const PHASES = [
  ["hide", "tree"],
  ["catch", "firefly"],
  ["shine", "flashlight"],
  ["sneak", "home"],
];

/** How long a frame is shown, by its first event. */
const MILLISECONDS_BY_EVENT = new Map([
  ["tile_drawn", 450],
  ["hid", 700],
  ["rolled", 1300],
  ["caught", 1200],
  ["discarded", 1100],
  ["aimed", 1100],
  ["shone", 900],
  ["skipped", 1500],
  ["sought", 1200],
  ["revealed", 1400],
  ["shown", 1400],
  ["sneaked", 2800],
]);

/** @implements {Painter} */
export class FlashlightsPainter {
  story = flashlightsStory;
  whyEnded = whyFlashlightsEnded;

  /** @type {string | null} The step at which the person at the screen is deciding. */
  #deciding = null;
  #decided = false;

  /**
   * @param {Showing} showing
   * @returns {Painting}
   */
  paint(showing) {
    const { words, view, moment } = showing;
    const board = boardOf(showing);
    const closeups = new Closeups(showing, board);
    const deciding = closeups.player && view.step;
    [this.#decided, this.#deciding] = [
      Boolean(this.#deciding) && deciding !== this.#deciding,
      deciding,
    ];
    const { content, ...prompt } =
      (moment && eventSpotlight(closeups, moment)) ?? decisionSpotlight(closeups);
    const step =
      moment?.events.length && moment.source ? moment.source : view.result ? "over" : view.step;
    const phase = step?.split(".")[0];
    const [event] = moment?.events ?? [];
    const active =
      phase === "sneak" || phase === "over"
        ? null
        : event && "seat" in event
          ? event.seat
          : board.turn;
    return {
      aim: words.key("flashlights.goal"),
      progress:
        phase === "contest"
          ? words.t("Tie-break")
          : words.t("Round {round}", { round: board.round }),
      phases: PHASES.map(([name]) => ({
        name: words.noun(`flashlights.phase.${name}`),
        now: name === phase,
      })),
      prompt,
      board: h("div.night", {}, SCENERY, h("div.spotlight", {}, content), path(board)),
      seats: board.players.map((player, seat) => ({
        emblem: pawn(seat),
        active: seat === active,
        tags: player.frozen && frozenTag(words),
        body: [
          h(
            "div.small-row",
            {},
            slotsOf(player).map((slot) => tile(words, slot, seat)),
          ),
          h(
            "div.belongings",
            {},
            flashlight(
              words,
              player.flashlight.map((value) => token(words, value)),
            ),
            h("small", {}, distance(words, board.options.track - player.position)),
          ),
        ],
      })),
      guide: h(
        "ul.lessons",
        {},
        PHASES.map(([name, drawing]) =>
          lesson(
            icon(drawing),
            words.noun(`flashlights.phase.${name}`),
            words.key(`flashlights.lesson.${name}`),
            name === phase,
          ),
        ),
        lesson(
          icon("player"),
          words.t("Winning"),
          words.tn(
            "Home is {count} step away. If several get there together, the one with most tiles face down wins. Still tied? They draw tokens, and most fireflies wins.",
            "Home is {count} steps away. If several get there together, the one with most tiles face down wins. Still tied? They draw tokens, and most fireflies wins.",
            board.options.track,
          ),
          phase === "contest",
        ),
      ),
    };
  }

  /**
   * @param {Frame} frame
   * @param {Voice} voice
   */
  describe(frame, voice) {
    return frame.events
      .flatMap(({ type }, index) =>
        type === "game_over" ? [] : describeEvent(frame, voice, index),
      )
      .join(" ");
  }

  /**
   * A long list of targets may have scrolled the page past what is about to be shown.
   *
   * @param {HTMLElement} root
   */
  afterDraw(root) {
    if (this.#decided) root.querySelector(".progress")?.scrollIntoView({ block: "nearest" });
    this.#decided = false;
  }

  /** @param {Frame} frame */
  dwell({ events: [event], actor, view }) {
    const own = actor === view.seat;
    if (!event || (own && ["aimed", "discarded", "sought"].includes(event.type))) return 0;
    if (event.type === "tile_laid") return event.tile && event.seat === view.seat ? 160 : 0;
    if (event.type === "tile_drawn" && !event.tile) return 200;
    if ((event.type === "revealed" || event.type === "shown") && event.tile !== "tree") return 2400;
    return MILLISECONDS_BY_EVENT.get(event.type) ?? 0;
  }
}

/**
 * @param {Words} words
 * @param {number} steps
 */
const distance = (words, steps) =>
  steps ? words.tn("{count} step from home", "{count} steps from home", steps) : words.t("Home!");

/**
 * The board to draw. The Sneak's frame already has the next round's board, so the one before it is
 * drawn, with the pawns moved.
 *
 * @param {Showing} showing
 */
function boardOf({ view, frames, moment }) {
  const board = /** @type {FlashlightsBoard} */ (view.board);
  const before = moment?.source === "sneak" && frames.at(-2)?.view.board;
  if (!before || before.type !== "flashlights") return board;
  const players = before.players.map((player, seat) => ({
    ...player,
    position: board.players[seat].position,
  }));
  return { ...before, players };
}
