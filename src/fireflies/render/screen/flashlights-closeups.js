// Close-ups of a table of Flashlights & Fireflies, with a button wherever an action is on offer.

import { h } from "./dom.js";
import { die, faceDownCount, flashlight, slotsOf, tile, token } from "./flashlights-parts.js";
import { actionButton, icon, pawn } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @import { FlashlightsBoard } from "./protocol.js" */
/** @import { Showing } from "./types.js" */

export class Closeups {
  /**
   * @param {Showing} showing
   * @param {FlashlightsBoard} board
   */
  constructor({ words, table, view, frames, moment, player }, board) {
    this.words = words;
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
    const { words } = this;
    const player = this.board.players[seat];
    const tiles = slotsOf(player).map((slot, place) => {
      const face = tile(words, slot, seat, place === justTurned);
      const turns = this.#button(
        { type: "reveal", slot: place },
        "pick",
        words.t("Turn tile {place}", { place: place + 1 }),
        face,
      );
      const why = slot.face_up && words.t("That tile is face up already.");
      return turns ?? h("span.place", { key: place, "data-why": why }, face);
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
    const { words } = this;
    const woods = slotsOf(this.board.players[seat]).map((slot) => tile(words, slot, seat));
    const face = h("span.tile.vacant", {}, icon("player"), h("small", {}, words.t("hide")));
    const places = this.board.legal_actions.map((action, place) =>
      this.#button(action, "pick", words.t("Hide in place {place}", { place: place + 1 }), face),
    );
    return [
      h("div.row", {}, places),
      h("div.woods", {}, h("span", {}, words.t("Your woods:")), h("div.small-row", {}, woods)),
    ];
  }

  /** @param {number} seat */
  held(seat) {
    const { words } = this;
    const tokens = this.board.players[seat].flashlight.map(
      (value) =>
        this.#button(
          { type: "discard", token: value },
          "pick.round",
          words.tn("Let {count} firefly go", "Let {count} fireflies go", value),
          token(words, value),
        ) ?? token(words, value),
    );
    return [this.#caption(seat), flashlight(words, tokens)];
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
    const caught = after.flatMap((event) =>
      event.type === "caught" ? token(this.words, event.token) : [],
    );
    const tries = Array.from({ length: roll.face }, (_, place) => h("span.try", {}, caught[place]));
    return [
      this.#caption(seat),
      h("div.catches", { key: `roll ${seat}` }, die(this.words, roll.face), tries),
    ];
  }

  /**
   * A line for each player that a seat aims at, or may.
   *
   * @param {number} seat
   */
  aims(seat) {
    const { words } = this;
    const { players, beams, waiting } = this.board;
    const aiming = this.view.step === "shine.aim";
    const choosing = aiming && this.player;
    const lines = players.map((player, at) => {
      if (choosing ? at === seat || player.frozen : !waiting.includes(at)) return null;
      const aimed = beams.filter((beam) => beam.by === seat && beam.at === at);
      const label = words.t("Look for {name}", { name: this.names[at] });
      const seeks = this.#button({ type: "seek", seat: at }, "main", label, words.t("Look"));
      return h(
        "li.target",
        { key: at, class: aimed.length > 0 && "lit" },
        this.#caption(at, faceDownCount(words, player)),
        h(
          "div.aimed",
          {},
          choosing
            ? this.#sights(seat, at)
            : [aimed.map((beam) => token(words, beam.token)), seeks],
        ),
      );
    });
    if (!lines.some(Boolean)) return this.held(seat);
    const held = players[seat].flashlight.map((value) => token(words, value));
    return [aiming && flashlight(words, held), h("ul.targets", {}, lines)];
  }

  /**
   * A place for each kind of token that a seat began its turn with. It stays when the last such
   * token is aimed, so that nothing moves under a finger.
   *
   * @param {number} seat
   * @param {number} at
   */
  #sights(seat, at) {
    const { words } = this;
    const beams = this.board.beams.filter(({ by }) => by === seat);
    const values = [...this.board.players[seat].flashlight, ...beams.map((beam) => beam.token)];
    return [...new Set(values.sort((one, other) => one - other))].map((value) => {
      const number = beams.filter((beam) => beam.at === at && beam.token === value).length;
      const label = words.tn(
        "Aim {count} firefly at {name}",
        "Aim {count} fireflies at {name}",
        value,
        {
          name: this.names[at],
        },
      );
      const why = words.t("That token is aimed already. Aim another, or shine.");
      const tally = words.tn(
        "{count} such token is aimed here",
        "{count} such tokens are aimed here",
        number,
      );
      const drawn = [h("small", {}, words.t("Aim")), " ", token(words, value)];
      const used = { class: "used", role: "group", "aria-label": tally, "data-tally": number };
      return h(
        "span.sight",
        { key: value, ...(number ? used : {}) },
        this.#button({ type: "aim", token: value, at }, "aim", label, drawn) ??
          h("span.aim.spent", { "data-why": why, "aria-hidden": !number }, drawn),
      );
    });
  }

  shine() {
    const { words } = this;
    const [kind, caption] = this.board.waiting.length
      ? ["shine.main", words.t("Shine!")]
      : ["shine.plain", words.t("Save my fireflies for later")];
    return this.#button({ type: "shine" }, kind, null, caption);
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
        event.type === "caught" && event.seat === seat ? token(this.words, event.token) : [],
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
    return h("p.caption", {}, pawn(seat), h("span", {}, h("bdi", {}, this.names[seat]), more));
  }
}
