// Close-ups of a table of Flashlights & Fireflies, with a button wherever an action is on offer.

import { h } from "./dom.js";
import { die, faceDown, fireflies, flashlight, slotsOf, tile, token } from "./flashlights-parts.js";
import { actionButton, icon, pawn } from "./parts.js";
import { counted } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { FlashlightsBoard } from "./protocol.js" */
/** @import { Showing } from "./types.js" */

export class Closeups {
  /**
   * @param {Showing} showing
   * @param {FlashlightsBoard} board
   */
  constructor({ table, view, frames, moment, player }, board) {
    this.board = board;
    this.names = table.names;
    this.view = view;
    this.frames = frames;
    /** The person at the screen, if it is their turn. */
    this.player = (!moment && view.actions.length > 0 && player) || null;
  }

  /**
   * @param {number} seat
   * @param {number} [justTurned] The slot that has just been turned.
   */
  row(seat, justTurned) {
    const player = this.board.players[seat];
    const tiles = slotsOf(player).map((slot, place) => {
      const face = tile(slot, seat, place === justTurned);
      const turns = this.#button(
        { type: "reveal", slot: place },
        "pick",
        `Turn tile ${place + 1}`,
        face,
      );
      return turns ?? h("span.place", { key: place }, face);
    });
    return [
      this.#caption(seat),
      h("div.row", { key: seat, class: player.frozen && "frozen" }, tiles),
    ];
  }

  /** @param {number} count How many tiles are yet to be turned. */
  looks(count) {
    return h(
      "div.looks",
      {},
      Array.from({ length: count }, () => icon("firefly")),
    );
  }

  /** @param {number} seat */
  hidingPlaces(seat) {
    const woods = slotsOf(this.board.players[seat]).map((slot) => tile(slot, seat));
    const face = h("span.tile.vacant", {}, icon("player"), h("small", {}, "hide"));
    const places = this.board.legal_actions.map((action, place) =>
      this.#button(action, "pick", `Hide in place ${place + 1}`, face),
    );
    return [
      h("div.row", {}, places),
      h("div.woods", {}, h("span", {}, "Your woods:"), h("div.small-row", {}, woods)),
    ];
  }

  /** @param {number} seat */
  held(seat) {
    const tokens = this.board.players[seat].flashlight.map(
      (value) =>
        this.#button(
          { type: "discard", token: value },
          "pick.round",
          `Let ${fireflies(value)} go`,
          token(value),
        ) ?? token(value),
    );
    return [this.#caption(seat), flashlight(tokens)];
  }

  /**
   * The last roll, and what has been drawn for it.
   *
   * @param {number} seat
   */
  catches(seat) {
    const start = this.frames.findLastIndex((frame) => frame.events[0]?.type === "rolled");
    const [roll, ...after] = this.frames.slice(start).flatMap((frame) => frame.events);
    if (roll?.type !== "rolled") return this.held(seat);
    const caught = after.flatMap((event) => (event.type === "caught" ? token(event.token) : []));
    const tries = Array.from({ length: roll.face }, (_, place) => h("span.try", {}, caught[place]));
    return [this.#caption(seat), h("div.catches", { key: `roll ${seat}` }, die(roll.face), tries)];
  }

  /**
   * A line for each player that a seat aims at, or may.
   *
   * @param {number} seat
   */
  aims(seat) {
    const { players, beams, waiting } = this.board;
    const aiming = this.view.step === "shine.aim";
    const lines = players.map((player, at) => {
      const name = this.names[at];
      const buttons = [
        ...[...new Set(players[seat].flashlight)].map((value) =>
          this.#button(
            { type: "aim", token: value, at },
            "aim",
            `Aim ${fireflies(value)} at ${name}`,
            "Aim ",
            token(value),
          ),
        ),
        this.#button({ type: "seek", seat: at }, "main", `Look for ${name}`, "Look"),
      ];
      // While aiming, a line stays after its last button has gone, so that nothing jumps.
      const open = this.player && aiming && at !== seat && !player.frozen;
      if (!open && !waiting.includes(at)) return null;
      const aimed = beams.filter((beam) => beam.by === seat && beam.at === at);
      return h(
        "li.target",
        { key: at, class: aimed.length > 0 && "lit" },
        this.#caption(at, h("small", {}, `${counted(faceDown(player), "tile")} face down`)),
        h(
          "div.aimed",
          {},
          aimed.map((beam) => token(beam.token)),
          buttons,
        ),
      );
    });
    if (!lines.some(Boolean)) return this.held(seat);
    return [aiming && flashlight(players[seat].flashlight.map(token)), h("ul.targets", {}, lines)];
  }

  shine() {
    const [kind, words] = this.board.waiting.length
      ? ["main", "Shine!"]
      : ["plain", "Save my fireflies for later"];
    return this.#button({ type: "shine" }, kind, null, words);
  }

  /**
   * A line for each of some seats.
   *
   * @param {readonly number[]} seats
   * @param {(seat: number) => Child} content
   */
  lines(seats, content) {
    const lines = seats.map((seat) =>
      h("li.target", { key: seat }, this.#caption(seat), h("div.aimed", {}, content(seat))),
    );
    return h("ul.targets", {}, lines);
  }

  /**
   * The tokens that a seat has drawn to break a tie.
   *
   * @param {number} seat
   */
  draws(seat) {
    return this.frames
      .filter((frame) => frame.source === "contest.draw")
      .flatMap((frame) => frame.events)
      .flatMap((event) =>
        event.type === "caught" && event.seat === seat ? token(event.token) : [],
      );
  }

  /**
   * A button for an action, if it is on offer.
   *
   * @param {FlashlightsBoard["legal_actions"][number]} wanted
   * @param {string} kind
   * @param {string | null} label
   * @param {...Child} children
   */
  #button(wanted, kind, label, ...children) {
    const place = this.board.legal_actions.findIndex((action) =>
      Object.entries(wanted).every(([key, value]) => Reflect.get(action, key) === value),
    );
    if (!this.player || place < 0) return null;
    return actionButton(
      kind,
      this.player,
      this.view.actions[place],
      { "aria-label": label },
      children,
    );
  }

  /**
   * @param {number} seat
   * @param {...Child} more
   */
  #caption(seat, ...more) {
    return h("p.caption", {}, pawn(seat), h("span", {}, this.names[seat], more));
  }
}
