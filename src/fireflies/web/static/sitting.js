// One seat's time at a table: what it has heard, how much of that it has been shown, and what it
// asks for. It draws nothing.

import { Words, capitalised } from "../../render/screen/words.js";
import { refusalIn } from "./connection.js";
import { fetchWords, speaking } from "./language.js";
import { remarkOn } from "./offers.js";
import { WitnessKeeper } from "./witness.js";

/** @import { Cell, Frame, GameAction, Methods, Piece, Refusal, Update, View } from "../../render/screen/protocol.js" */
/** @import { Call, Status, Transport } from "./transport.js" */

/**
 * @typedef {object} Audience
 * @property {() => void} changed
 * @property {(frame: Frame) => number} dwell For how many milliseconds to show a frame.
 * @property {(frame: Frame, milliseconds: number) => void} showing
 * @property {(view: View) => void} rested
 */

/** @typedef {"play" | "resign" | "offer" | "accept" | "decline"} Change */

const NO_SUCH_SEAT = 2;
const TOO_MANY = 4;
const RETRY = 2000;
const MOST_TRIES = 4;
/** What is meant for the position on the screen, and for no later one. */
const FOR_ONE_POSITION = new Set(["play", "accept", "decline"]);

export class Sitting {
  words = new Words();
  /** Whether those are the catalogue's yet. */
  hasWords = false;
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
  /** @type {string | null} The answer to the last tap. It goes with the next tap, or with news. */
  notice = null;
  /** @type {string | null} What became of an offer. It stays until the seat next acts. */
  remark = null;
  /** Whether a change is on its way to the table. */
  sending = false;
  /** @type {WitnessKeeper | null} A spectator has none. */
  keeper = null;

  transport;
  #audience;
  /** @type {Frame[]} */
  #queue = [];
  #timer = 0;
  #left = new AbortController();
  #stop = () => {};
  /** @type {Call} */
  #call = (method, params) => this.transport.call(method, params);

  /**
   * @param {Transport} transport
   * @param {Audience} audience
   */
  constructor(transport, audience) {
    this.transport = transport;
    this.#audience = audience;
  }

  /**
   * Loads the match, follows it, and joins it if it is gathering.
   *
   * @param {number} since What came after this revision is shown as if it were happening.
   * @param {string} language Or "" for the browser's.
   */
  async begin(since, language) {
    const call = this.#call;
    const update = await this.#insist(async () => {
      this.words = await fetchWords(call, language);
      [this.#call, this.hasWords] = [speaking(call, this.words), true];
      this.#changed();
      return this.#call("frames", { since: 0 });
    });
    if (!update) return;
    const { seat } = update.view;
    if (seat !== null) this.keeper = new WitnessKeeper(this.transport.witnessKey, seat);
    this.frames = update.frames.filter(({ n }) => n <= since);
    this.#take(update, update.frames.slice(this.frames.length));
    if (this.#hasLeft) return; // whoever heard of that view has taken the table away
    this.#stop = this.transport.listen({
      language: this.words.language,
      since: () => this.#revision,
      update: (pushed) => this.#hear(pushed),
      status: (status) => this.#setStatus(status),
    });
    document.addEventListener("visibilitychange", () => this.#join(), this.#left);
    this.#join();
  }

  leave() {
    this.#left.abort();
    clearTimeout(this.#timer);
    this.#stop();
  }

  /** Every frame so far, shown or not. */
  get heard() {
    return [...this.frames, ...this.#queue];
  }

  /** Why nothing can be sent just now, if that is so. */
  get whyBusy() {
    const { words } = this;
    if (this.status !== "live") return words.t("Nothing can be sent until the connection is back.");
    return this.sending ? words.t("Your last move is still on its way.") : null;
  }

  /** Goes straight to the present. */
  skip() {
    this.frames.push(...this.#queue.splice(0));
    this.#next();
  }

  /** @param {string | null} notice */
  say(notice) {
    this.notice = notice;
    this.#changed();
  }

  dropRemark() {
    this.remark = null;
    this.#changed();
  }

  /**
   * Changes the match, one change at a time. If that fails, the notice says why.
   *
   * @template {Change} Name
   * @param {Name} method
   * @param {Omit<Methods[Name]["params"], "match" | "seat">} params
   */
  async send(method, params) {
    if (this.whyBusy) return this.say(this.whyBusy);
    [this.sending, this.remark] = [true, null];
    this.say(null);
    const failure = await this.#deliver(method, params);
    this.sending = false;
    this.say(this.view?.result ? null : failure); // an ending is answer enough
  }

  /**
   * Makes a call. If it fails, the notice says why and the result is `null`.
   *
   * @template Result
   * @param {(call: Call) => Promise<Result>} question
   */
  async ask(question) {
    try {
      return await question(this.#call);
    } catch (error) {
      this.say(this.#explain(error));
      return null;
    }
  }

  /** @param {{piece: Piece, to: Cell}[]} moves */
  whyNot([first, second]) {
    /** @type {GameAction} */
    const action = second ? { type: "share", first, second } : { type: "move", ...first };
    return this.#why(this.#call("why_not", { action }));
  }

  /**
   * @param {Piece} piece
   * @param {Piece} [by]
   */
  whyIdle(piece, by) {
    return this.#why(this.#call("why_idle", by ? { piece, by } : { piece }));
  }

  /** @param {Promise<{refusal: Refusal | null}>} ruling */
  async #why(ruling) {
    try {
      const { refusal } = await ruling;
      if (!refusal) return null;
      const [message, { clause }] = [this.words.refusal(refusal), refusal];
      return this.words.t("{message} (rule {clause}).", { message, clause });
    } catch (error) {
      return this.#explain(error);
    }
  }

  /** @param {unknown} error */
  #explain(error) {
    const refusal = refusalIn(error);
    if (!refusal) return this.words.t("The table did not answer. Please try again.");
    return `${refusal.data ? this.words.refusal(refusal.data) : capitalised(refusal.message)}.`;
  }

  /**
   * Sees a change through a lost reply, or past an entry that crossed it. Gives why it was not
   * made, or else `null`.
   *
   * @template {Change} Name
   * @param {Name} method
   * @param {Omit<Methods[Name]["params"], "match" | "seat">} params
   */
  async #deliver(method, params) {
    const { words } = this;
    const bound = FOR_ONE_POSITION.has(method);
    const seen = this.#revision;
    for (let [expect, tries] = [seen, 0]; tries < MOST_TRIES; tries++) {
      try {
        const crossed = this.heard.some(
          ({ n, events }) => n > seen && events[0]?.type === "offered",
        );
        this.#hear(await this.#call(method, bound ? { ...params, expect } : params));
        if (crossed && method === "play" && !this.view?.result) {
          this.remark = words.t(
            "An offer came just as you moved. Your move stands, and so the offer has lapsed.",
          );
        }
        return null;
      } catch (error) {
        const refusal = refusalIn(error);
        if (refusal && refusal.data?.clause !== "revision") return this.#explain(error);
      }
      const outcome = await this.#insist(() => this.#call("outcome", { expect }));
      if (!outcome) return this.notice;
      this.#hear(outcome);
      if (outcome.stored) return null;
      if (bound && !outcome.same_position) {
        return method === "play"
          ? words.t("The game had moved on, so your move was not played.")
          : words.t("The game had moved on before your answer came.");
      }
      expect = outcome.revision;
    }
    return words.t("That did not reach the table. Please try again.");
  }

  /** Joins a table that waits for this seat, once someone can see it: then a clock may start. */
  async #join() {
    const { view, keeper } = this;
    if (!keeper || !view?.waiting?.some((seat) => seat === view.seat) || document.hidden) return;
    // The commitment has been noted by now, so the host cannot fit its dice to the nonce.
    const params = view.commitment ? { nonce: keeper.nonce() } : {};
    const update = await this.#insist(() =>
      this.#call("join", params).catch((error) => {
        if (refusalIn(error)?.data?.key !== "protocol.joined") throw error;
        keeper.dropNonce();
        return null;
      }),
    );
    if (update) this.#hear(update);
  }

  /**
   * Makes a call that does no harm if it is repeated, until the table answers. If that is with a
   * refusal, the notice has it and the result is `null`.
   *
   * @template Result
   * @param {() => Promise<Result>} question
   */
  async #insist(question) {
    while (!this.#hasLeft) {
      try {
        const answer = await question();
        this.#setStatus("live");
        return this.#hasLeft ? null : answer;
      } catch (error) {
        const refusal = refusalIn(error);
        if (refusal?.code === NO_SUCH_SEAT) {
          this.#setStatus("gone");
          return null;
        }
        if (refusal && refusal.code !== TOO_MANY && this.view) {
          this.say(this.#explain(error));
          return null;
        }
        this.#setStatus("lost");
        if (refusal) this.say(this.#explain(error));
        await new Promise((resume) => setTimeout(resume, RETRY));
      }
    }
    return null;
  }

  get #revision() {
    return this.view?.revision ?? 0;
  }

  get #hasLeft() {
    return this.#left.signal.aborted;
  }

  #changed() {
    if (!this.#hasLeft) this.#audience.changed();
  }

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.say(null); // what was said of the connection is no longer true
  }

  /** @param {Update} update */
  #hear(update) {
    if (this.#hasLeft || update.revision < this.#revision) return;
    // Joins have no revision, and a reply may be overtaken by what is pushed.
    if ((update.view.waiting?.length ?? 0) > (this.view?.waiting?.length ?? 0)) return;
    const fresh = update.frames.filter(({ n }) => n > this.#revision);
    const missed = update.revision > this.#revision && fresh[0]?.n !== this.#revision + 1;
    if (missed) this.#catchUp();
    else this.#take(update, fresh);
  }

  async #catchUp() {
    const update = await this.#insist(() => this.#call("frames", { since: this.#revision }));
    if (!update || update.revision < this.#revision) return;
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
    const before = this.view;
    const news = !before || fresh.length > 0 || view.waiting?.length !== before.waiting?.length;
    [this.view, this.heardAt] = [view, performance.now()];
    this.keeper?.note(view);
    if (news) this.notice = null;
    if (view.result || fresh.some(({ events }) => events[0]?.type === "offered"))
      this.remark = null;
    if (before && !view.result) this.remark = remarkOn(this.words, before, fresh) ?? this.remark;
    this.#queue.push(...fresh);
    if (news && !this.moment) this.#next();
    else this.#changed();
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
