// <fireflies-table src="LINK">: one seat at a match, for any page to embed.

import { h, patch } from "../../render/screen/dom.js";
import { Stage } from "../../render/screen/stage.js";
import { clocks, deadline } from "./clocks.js";
import { Connection, seatUrl } from "./connection.js";
import { PACES, banners, paceChooser, rematchButton, resignation } from "./controls.js";
import { gathering, presence } from "./gathering.js";
import { offerButtons } from "./offers.js";
import { fairPlay, recordButtons } from "./records.js";
import { ignoreDoubleTaps, recall, remember, styledBox, tell } from "./shadow.js";
import { Sitting } from "./sitting.js";

/** @import { Frame, View } from "../../render/screen/protocol.js" */
/** @import { Player } from "../../render/screen/types.js" */
/** @import { Transport } from "./transport.js" */

const SHEETS = ["stage", "layout", "panels", "flashlights", "flashlights-parts", "hive"].map(
  (name) => `../../render/screen/${name}.css`,
);
/** The slowest that frames are shown while the seat's own clock runs. */
const ON_THE_CLOCK = 0.25;
const TICK = 500;

export class FirefliesTable extends HTMLElement {
  static observedAttributes = ["src", "lang"];

  #box;
  #styled;
  #stage;
  #dialog = document.createElement("dialog");
  /** @type {Transport | null} */
  #transport = null;
  /** @type {Sitting | null} */
  #sitting = null;
  #ticker = 0;
  /** What came after this revision has yet to be shown. */
  #since = Infinity;

  constructor() {
    super();
    ({ box: this.#box, styled: this.#styled } = styledBox(this, [...SHEETS, "table.css"]));
    this.#stage = new Stage(this.#box);
    this.#dialog.className = "stage";
    this.#dialog.setAttribute("aria-labelledby", "question");
    this.#dialog.setAttribute("aria-describedby", "outcome");
    this.#box.after(this.#dialog);
    ignoreDoubleTaps(this);
  }

  /** The seat's link. */
  get src() {
    return this.getAttribute("src") ?? "";
  }

  set src(link) {
    this.setAttribute("src", link);
  }

  /** "gentle", "brisk" or "instant". Without the attribute, it is what was last chosen here. */
  get pace() {
    const pace = String(this.getAttribute("pace") ?? recall("pace"));
    return PACES.has(pace) ? pace : "gentle";
  }

  set pace(pace) {
    this.setAttribute("pace", pace);
  }

  /**
   * Takes the seat that a transport reaches, and forgets the one before.
   *
   * @param {Transport} transport
   * @param {{since?: number}} [options] What came after that revision is shown as it happened.
   */
  sit(transport, { since = Infinity } = {}) {
    this.#leave();
    [this.#transport, this.#since] = [transport, since];
    if (!this.isConnected) return;
    const sitting = new Sitting(transport, {
      changed: () => this.#draw(),
      dwell: (frame) => this.#dwell(frame),
      showing: (frame, milliseconds) => {
        this.#draw();
        this.#stage.animate(frame, milliseconds);
      },
      rested: (view) => {
        this.#since = Infinity;
        this.#draw();
        tell(this, "fireflies-view", view);
      },
    });
    this.#sitting = sitting;
    this.#ticker = setInterval(
      () => sitting.view?.clock && !sitting.view.result && this.#draw(),
      TICK,
    );
    this.#draw();
    this.#styled.then(() => sitting.begin(since, this.lang));
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} now
   */
  attributeChangedCallback(name, before, now) {
    if (name === "src" && now) this.sit(new Connection(now));
    // Frames hold sentences, so another language needs all of them anew.
    if (name === "lang" && now !== before && this.#transport)
      this.sit(this.#transport, { since: this.#since });
  }

  connectedCallback() {
    if (this.#transport && !this.#sitting) this.sit(this.#transport);
  }

  disconnectedCallback() {
    this.#leave();
  }

  #leave() {
    this.#sitting?.leave();
    this.#sitting = null;
    this.#dialog.close("");
    clearInterval(this.#ticker);
  }

  /** @param {Frame} frame */
  #dwell(frame) {
    const view = this.#sitting?.view;
    const hurried = view?.clock && view.seat !== null && view.clock.running === view.seat;
    return (
      this.#stage.dwell(frame) * Math.min(PACES.get(this.pace) ?? 1, hurried ? ON_THE_CLOCK : 1)
    );
  }

  #draw() {
    const sitting = this.#sitting;
    if (!sitting) return;
    const { words, view, frames, moment, notice } = sitting;
    this.#box.lang = this.#dialog.lang = words.language;
    if (!view) {
      // Nothing is said until it can be said in the right language.
      const taking = sitting.hasWords && sitting.status === "live" && words.t("Taking your seat…");
      return patch(
        this.#box,
        h("div.arriving", {}, banners(sitting), h("p", {}, notice ?? taking)),
      );
    }
    if (view.waiting?.length)
      return patch(this.#box, h("div.waiting", {}, banners(sitting), gathering(sitting, view)));
    if (view.result) this.#dialog.close("");
    const elapsed = (performance.now() - sitting.heardAt) / 1000;
    this.#stage.draw({
      words,
      table: view,
      view: moment?.view ?? view,
      frames,
      moment,
      notice,
      player: this.#player(sitting),
      clocks: clocks(words, view, elapsed),
      tags: view.names.map((_, seat) => presence(sitting, view, seat)),
      banner: banners(sitting),
      cue: moment
        ? h(
            "button.plain.skip",
            { onclick: () => sitting.skip(), "aria-label": words.t("Skip") },
            h("span", {}, words.t("Skip")),
          )
        : view.result &&
          h(
            "div.buttons.ending",
            {},
            rematchButton(words, view, () => this.#rematch(sitting)),
            recordButtons(sitting, view),
          ),
      aside: this.#aside(sitting, view, deadline(words, view, elapsed)),
    });
  }

  /**
   * @param {Sitting} sitting
   * @param {View} view
   * @param {string | null} due
   */
  #aside(sitting, view, due) {
    const { words } = sitting;
    const onclick = () => this.#askToResign(sitting, view);
    return h(
      "div.buttons.match",
      {},
      due && h("p.deadline", {}, due),
      view.seat === null
        ? h("span.tag", {}, words.t("You are watching"))
        : !view.result && [
            offerButtons(sitting, view),
            h("button.plain", { onclick }, words.t("Resign")),
          ],
      paceChooser(words, this.pace, (pace) => remember("pace", (this.pace = pace))),
      fairPlay(sitting, view),
    );
  }

  /**
   * @param {Sitting} sitting
   * @returns {Player}
   */
  #player(sitting) {
    return {
      busy: sitting.whyBusy !== null,
      whyBusy: sitting.whyBusy ?? undefined,
      play: (action) => sitting.send("play", { action }),
      whyNot: (moves) => sitting.whyNot(moves),
      whyIdle: (piece, by) => sitting.whyIdle(piece, by),
      dismiss: () => (sitting.notice = null),
    };
  }

  /**
   * @param {Sitting} sitting
   * @param {View} view
   */
  #askToResign(sitting, view) {
    const dialog = this.#dialog;
    patch(dialog, resignation(sitting.words, view));
    dialog.returnValue = "";
    dialog.onclose = () => dialog.returnValue && sitting.send("resign", {});
    dialog.showModal();
  }

  /** @param {Sitting} sitting */
  async #rematch(sitting) {
    const next = await sitting.ask((call) => call("rematch", {}));
    if (!next || sitting !== this.#sitting) return;
    const url = next.path && this.src && seatUrl(next.path, this.src.replace(/\/$/, ""));
    const path = url ? new URL(url).pathname : next.path;
    if (tell(this, "fireflies-rematch", { ...next, path }) && url) this.src = url;
  }
}

if (!customElements.get("fireflies-table"))
  customElements.define("fireflies-table", FirefliesTable);
