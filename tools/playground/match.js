// One match on one device. It does what a server would: it lets bots act, ends the match when a
// clock runs out, and stores it. It also knows whose turn it is to hold the device.

import { savedMatch } from "./storage.js";

/** @import { Update, View } from "../../src/fireflies/render/screen/protocol.js" */
/** @import { Call, Listener, Transport } from "../../src/fireflies/web/static/transport.js" */
/** @import { Library } from "./library.js" */
/** @import { SavedMatch } from "./types.js" */

const CHANGES = new Set(["play", "resign", "offer", "accept", "decline", "undo", "advance"]);

/** @implements {Transport} */
export class LocalMatch {
  /** @type {number | null} The seat that is shown; null if only bots play. */
  seat;
  /** The table as it is now. */
  view;
  /** The revision that each seat has been shown. */
  seen;
  /** Whether several people play who must not see each other's screens. */
  secretive;
  /** The title and the names, in no language but the players' own, as they are stored. */
  label;

  #library;
  #name;
  #people;
  /** @type {Listener | null} */
  #listener = null;
  #timeout = 0;
  #advancing = false;
  #closed = false;

  /**
   * Takes over a match that the library holds.
   *
   * @param {Library} library
   * @param {string} name
   * @param {number[]} [seen]
   */
  static async open(library, name, seen) {
    const view = await library.call("view", { match: name, seat: null });
    const { games } = await library.call("games", {});
    const secrets = games.find((game) => game.name === view.game)?.has_secrets ?? true;
    const match = new LocalMatch(library, name, view, secrets, seen);
    await match.#changed(view);
    return match;
  }

  /**
   * @param {Library} library
   * @param {SavedMatch} saved
   */
  static async resume(library, { text, secret, bots, seen }) {
    const { match } = await library.call("load", { text, secret, bots });
    return LocalMatch.open(library, match, seen);
  }

  /**
   * @param {Library} library
   * @param {string} name
   * @param {View} view
   * @param {boolean} secrets
   * @param {number[]} [seen]
   */
  constructor(library, name, view, secrets, seen) {
    this.#library = library;
    this.#name = name;
    this.#people = [...view.bots.keys()].filter((seat) => !view.bots[seat]);
    this.view = view;
    const { title, names, players = names.map(() => null) } = view;
    this.label = { title, names, players };
    this.secretive = secrets && this.#people.length > 1;
    // A game of Hive may begin with moves, which need no showing.
    this.seen = seen ?? view.bots.map(() => (secrets ? 0 : view.revision));
    this.seat = this.#people[0] ?? null;
    this.seat = this.wanted;
  }

  /**
   * Who should hold the device: a person who must answer an offer, or else act.
   *
   * @returns {number | null}
   */
  get wanted() {
    const { offers, actor } = this.view;
    const asked = this.#people.find((seat) =>
      offers.some((offer) => offer.seat !== seat && !offer.accepted.includes(seat)),
    );
    return asked ?? this.#people.find((seat) => seat === actor) ?? this.seat;
  }

  /** @type {Call} */
  call = async (method, params) => {
    const { language } = /** @type {{language?: string}} */ (params);
    const takesBack = method === "offer" && "kind" in params && params.kind === "undo";
    /** @type {any} */
    const result = await (takesBack && this.#lastMover !== null
      ? this.#ask("undo", { language }, this.#lastMover)
      : this.#ask(method, params));
    if (CHANGES.has(method)) await this.#changed(result.view);
    return result.frames ? { ...result, view: await this.#shown(result.view, language) } : result;
  };

  /** @param {"replay" | "review"} kind */
  pageUrl(kind) {
    return `#match&show=${kind}`;
  }

  /** @param {Listener} listener */
  listen(listener) {
    this.#listener = listener;
    return () => {
      if (this.#listener === listener) this.#listener = null;
    };
  }

  /**
   * The screen has shown all that happened, so a bot may go on.
   *
   * @param {View} view
   */
  rested({ seat, revision }) {
    for (const each of this.seen.keys()) {
      if (each === seat || !this.secretive) this.seen[each] = revision;
    }
    const saved = savedMatch.get();
    if (saved && !this.#closed) savedMatch.set({ ...saved, seen: this.seen });
    if (this.#botIsDue) this.#advance();
  }

  close() {
    this.#closed = true;
    this.#listener = null;
    clearTimeout(this.#timeout);
    this.#library.call("close", { match: this.#name });
  }

  get #botIsDue() {
    const { actor, bots } = this.view;
    return actor !== null && Boolean(bots[actor]);
  }

  /** Where two share an open game, "Take back" means the move just made, and needs no asking. */
  get #lastMover() {
    const shared = !this.secretive && this.#people.length === 2 && this.view.bots.length === 2;
    return shared && this.view.actor !== null ? 1 - this.view.actor : null;
  }

  /**
   * @param {Parameters<Library["call"]>[0]} method
   * @param {object} params
   * @returns {Promise<any>}
   */
  #ask(method, params, seat = this.seat) {
    if (method === "messages") return this.#library.call(method, params);
    const whose = method === "log" || method === "receipts" ? {} : { seat };
    return this.#library.call(method, { ...params, match: this.#name, ...whose });
  }

  /**
   * A view as the screen should have it: that of whoever holds the device by now.
   *
   * @param {View} view
   * @param {string} [language]
   * @returns {Promise<View>}
   */
  async #shown(view, language) {
    /** @type {View} */
    const own = view.seat === this.seat ? view : await this.#ask("view", { language });
    if (this.#lastMover === null) return own;
    /** @type {View} */
    const movers = await this.#ask("view", { language }, this.#lastMover);
    const may = [
      ...own.may_offer.filter((kind) => kind !== "undo"),
      ...movers.may_offer.filter((kind) => kind === "undo"),
    ];
    return { ...own, may_offer: may, takes_back: movers.takes_back ?? [] };
  }

  /**
   * Stores a change before it is shown, and sees to what follows from it.
   *
   * @param {View} view
   */
  async #changed(view) {
    if (this.#closed) return;
    this.view = view;
    if (!this.secretive) this.seat = this.wanted;
    const { text, secret } = await this.#ask("log", {});
    if (this.#closed) return;
    const { bots, result, clock } = this.view;
    savedMatch.set({ ...this.label, bots, over: Boolean(result), text, secret, seen: this.seen });
    clearTimeout(this.#timeout);
    if (!clock || clock.running === null) return;
    // A bot that is on the clock cannot wait for the screen.
    const seconds = this.#botIsDue ? 0 : clock.left[clock.running];
    this.#timeout = setTimeout(() => this.#advance(), 1000 * seconds + 50);
  }

  async #advance() {
    if (this.#advancing || this.#closed) return;
    this.#advancing = true;
    /** @type {Update} */
    let update;
    try {
      update = await this.call("advance", { language: this.#listener?.language });
    } catch (error) {
      if (this.#closed) return;
      throw error;
    } finally {
      this.#advancing = false;
    }
    this.#listener?.update(update);
    // The timer may have fired while the last action was still on its way.
    if (this.view.clock && this.#botIsDue) this.#advance();
  }
}
