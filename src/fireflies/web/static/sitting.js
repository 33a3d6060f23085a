// One seat's time at a table: what it has heard, how much of that it has been shown, and what it
// asks for. It draws nothing.

import { refusalIn } from "./connection.js";

/** @import { Cell, Frame, GameAction, Piece, Refusal, Update, View, Witness } from "../../render/screen/protocol.js" */
/** @import { Call, Status, Transport } from "./transport.js" */

/**
 * @typedef {object} Audience
 * @property {() => void} changed
 * @property {(frame: Frame) => number} dwell For how many milliseconds to show a frame.
 * @property {(frame: Frame, milliseconds: number) => void} showing
 * @property {(view: View) => void} rested
 */

const NO_SUCH_SEAT = 2;
const RETRY = 2000;
const NOT_SENT = "That did not reach the table. Please try again.";

export class Sitting {
  /** @type {View | null} The table as it is now, which may be ahead of what is shown. */
  view = null;
  /** When that view came, by `performance.now()`. */
  heardAt = 0;
  /** @type {Frame[]} Those that have been shown. */
  frames = [];
  /** @type {Frame | null} The one being shown, until all have been. */
  moment = null;
  /** @type {Status} */
  status = "live";
  /** @type {string | null} */
  notice = null;
  /** Whether a change is on its way to the table. */
  sending = false;
  /** @type {string | null} The dice's commitment, as it was first told. */
  commitment = null;
  /** @type {Record<string, string>} The first receipt that was told for each revision. */
  receipts = {};

  transport;
  #audience;
  /** @type {Frame[]} */
  #queue = [];
  #timer = 0;
  #left = false;
  #stop = () => {};

  /**
   * @param {Transport} transport
   * @param {Audience} audience
   */
  constructor(transport, audience) {
    this.transport = transport;
    this.#audience = audience;
  }

  /**
   * Loads the match, and follows it.
   *
   * @param {number} since What came after this revision is shown as if it were happening.
   */
  async begin(since) {
    /** @type {Update} */
    let update;
    try {
      update = await this.transport.call("frames", { since: 0 });
    } catch (error) {
      if (this.#left) return;
      const refusal = refusalIn(error);
      this.status = refusal?.code === NO_SUCH_SEAT ? "gone" : "lost";
      this.notice = refusal?.message ?? null;
      if (this.status === "lost") this.#timer = setTimeout(() => this.begin(since), RETRY);
      return this.#audience.changed();
    }
    if (this.#left) return;
    [this.status, this.notice] = ["live", null];
    this.frames = update.frames.filter(({ n }) => n <= since);
    this.#take(update, update.frames.slice(this.frames.length));
    this.#stop = this.transport.listen({
      since: () => this.#revision,
      update: (pushed) => this.#hear(pushed),
      status: (status) => {
        if (status === this.status) return;
        this.status = status;
        this.#audience.changed();
      },
    });
  }

  leave() {
    this.#left = true;
    clearTimeout(this.#timer);
    this.#stop();
  }

  /**
   * What this seat has been told, for an audit to hold against the log.
   *
   * @param {number} seat
   * @returns {Witness}
   */
  witness(seat) {
    const heard = [...this.frames, ...this.#queue];
    const feed = heard.map(({ n, action, events }) => ({ n, action, events }));
    return { seat, commitment: this.commitment, receipts: this.receipts, feed };
  }

  /** Goes straight to the present. */
  skip() {
    this.frames.push(...this.#queue.splice(0));
    this.#next();
  }

  /**
   * Changes the match, one change at a time.
   *
   * @param {(call: Call, expect: number) => Promise<Update>} change
   */
  async send(change) {
    if (this.sending) return;
    [this.sending, this.notice] = [true, null];
    this.#audience.changed();
    const update = await this.ask((call) => change(call, this.#revision));
    this.sending = false;
    if (update) this.#hear(update);
    if (!this.#left) this.#audience.changed();
  }

  /**
   * Makes a call. If it fails, the notice says why and the result is `null`.
   *
   * @template Result
   * @param {(call: Call) => Promise<Result>} question
   */
  async ask(question) {
    try {
      return await question((method, params) => this.transport.call(method, params));
    } catch (error) {
      const refusal = refusalIn(error);
      // The match had moved on, as after a second tap or in a second window. It is no fault.
      if (refusal?.data?.clause === "revision") this.#catchUp();
      else this.notice = refusal?.message ?? NOT_SENT;
      if (!this.#left) this.#audience.changed();
      return null;
    }
  }

  /** @param {{piece: Piece, to: Cell}[]} moves */
  whyNot([first, second]) {
    /** @type {GameAction} */
    const action = second ? { type: "share", first, second } : { type: "move", ...first };
    return this.#why((call) => call("why_not", { action }));
  }

  /** @param {Piece} piece */
  whyIdle(piece) {
    return this.#why((call) => call("why_idle", { piece }));
  }

  /** @param {(call: Call) => Promise<{refusal: Refusal | null}>} question */
  async #why(question) {
    const refusal = (await this.ask(question))?.refusal;
    return refusal ? `${refusal.message} (rule ${refusal.clause}).` : null;
  }

  get #revision() {
    return this.view?.revision ?? 0;
  }

  /** @param {Update} update */
  #hear(update) {
    if (this.#left || update.revision < this.#revision) return;
    const fresh = update.frames.filter(({ n }) => n > this.#revision);
    const missed = update.revision > this.#revision && fresh[0]?.n !== this.#revision + 1;
    if (missed) this.#catchUp();
    else this.#take(update, fresh);
  }

  async #catchUp() {
    const update = await this.ask((call) => call("frames", { since: this.#revision }));
    if (!update || this.#left || update.revision < this.#revision) return;
    this.#take(
      update,
      update.frames.filter(({ n }) => n > this.#revision),
    );
  }

  /**
   * @param {Update} update
   * @param {Frame[]} fresh
   */
  #take({ view }, fresh) {
    const news = fresh.length > 0 || !this.view;
    [this.view, this.heardAt] = [view, performance.now()];
    this.commitment ??= view.commitment;
    if (view.receipt) this.receipts[view.revision] ??= view.receipt;
    if (news) this.notice = null;
    this.#queue.push(...fresh);
    if (news && !this.moment) this.#next();
    else this.#audience.changed();
  }

  /** Shows the next frame that is worth it, or else comes to rest. */
  #next() {
    clearTimeout(this.#timer);
    for (let frame; (frame = this.#queue.shift());) {
      this.frames.push(frame);
      const milliseconds = this.#audience.dwell(frame);
      if (milliseconds) {
        this.moment = frame;
        this.#timer = setTimeout(() => this.#next(), milliseconds);
        return this.#audience.showing(frame, milliseconds);
      }
    }
    this.moment = null;
    if (this.view) this.#audience.rested(this.view);
  }
}
