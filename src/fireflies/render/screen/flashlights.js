// The screen of Flashlights & Fireflies.

import { h } from "./dom.js";
import { Closeups } from "./flashlights-closeups.js";
import { SCENERY, flashlight, path, slotsOf, tile, token } from "./flashlights-parts.js";
import { decisionSpotlight, eventSpotlight } from "./flashlights-spotlight.js";
import { flashlightsStory } from "./flashlights-story.js";
import { icon, lesson, pawn } from "./parts.js";
import { capitalised, counted } from "./words.js";

/** @import { FlashlightsBoard, Frame } from "./protocol.js" */
/** @import { Painter, Painting, Showing } from "./types.js" */

/** Each phase, with its drawing and its lesson. */
const PHASES = [
  [
    "hide",
    "tree",
    "Pick a secret place among your woods tiles. If you were found last round, you get more tiles.",
  ],
  [
    "catch",
    "firefly",
    "The die says how many tokens you draw. Fireflies go on your flashlight, which holds three tokens. Mosquitoes fly off.",
  ],
  [
    "shine",
    "flashlight",
    "Aim tokens at other players, or save them. Each firefly turns one tile. Find a player and they are frozen. Find a bat, raccoon or opossum and your turn is over.",
  ],
  [
    "sneak",
    "home",
    "Everyone who is not frozen takes one step towards home. Then a new round begins.",
  ],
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

  /** @type {string | null} The step at which the person at the screen is deciding. */
  #deciding = null;
  #decided = false;

  /**
   * @param {Showing} showing
   * @returns {Painting}
   */
  paint(showing) {
    const { view, moment } = showing;
    const board = boardOf(showing);
    const closeups = new Closeups(showing, board);
    const deciding = closeups.player && view.step;
    [this.#decided, this.#deciding] = [
      Boolean(this.#deciding) && deciding !== this.#deciding,
      deciding,
    ];
    const { content, ...words } =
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
      aim: "Stay hidden, and be the first to sneak home.",
      progress: phase === "contest" ? "Tie-break" : `Round ${board.round}`,
      phases: PHASES.map(([name]) => ({ name: capitalised(name), now: name === phase })),
      ...words,
      board: h("div.night", {}, SCENERY, h("div.spotlight", {}, content), path(board)),
      seats: board.players.map((player, seat) => ({
        emblem: pawn(seat),
        active: seat === active,
        tags: player.frozen && h("span.tag.frozen", {}, icon("frost"), "frozen"),
        body: [
          h(
            "div.small-row",
            {},
            slotsOf(player).map((slot) => tile(slot, seat)),
          ),
          h(
            "div.belongings",
            {},
            flashlight(player.flashlight.map(token)),
            h("small", {}, distance(board.options.track - player.position)),
          ),
        ],
      })),
      guide: h(
        "ul.lessons",
        {},
        PHASES.map(([name, drawing, text]) =>
          lesson(icon(drawing), `${capitalised(name)}.`, text, name === phase),
        ),
        lesson(
          icon("player"),
          "Winning.",
          `Home is ${counted(board.options.track, "step")} away. If several get there together, the one with most tiles face down wins. Still tied? They draw tokens, and most fireflies wins.`,
          phase === "contest",
        ),
      ),
    };
  }

  /**
   * A long list of targets may have scrolled the page past what is about to be shown.
   *
   * @param {HTMLElement} root
   */
  afterDraw(root) {
    if (this.#decided) root.querySelector(".prompt")?.scrollIntoView({ block: "nearest" });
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

/** @param {number} steps */
const distance = (steps) => (steps ? `${counted(steps, "step")} from home` : "Home!");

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
