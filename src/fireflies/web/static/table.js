// <fireflies-table src="LINK">: one seat at a match, for any page to embed.

import { h, patch } from "../../render/screen/dom.js";
import { Stage } from "../../render/screen/stage.js";
import { Connection } from "./connection.js";
import {
  PACES,
  banners,
  clocks,
  endButtons,
  fairPlay,
  matchButtons,
  paceChooser,
  resignation,
} from "./controls.js";
import { ignoreDoubleTaps, recall, remember, styledBox } from "./shadow.js";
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
  static observedAttributes = ["src"];

  #box;
  #styled;
  #stage;
  #dialog = document.createElement("dialog");
  /** @type {Transport | null} */
  #transport = null;
  /** @type {Sitting | null} */
  #sitting = null;
  #ticker = 0;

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
    this.#transport = transport;
    if (!this.isConnected) return;
    const sitting = new Sitting(transport, {
      changed: () => this.#draw(),
      dwell: (frame) => this.#dwell(frame),
      showing: (frame, milliseconds) => {
        this.#draw();
        this.#stage.animate(frame, milliseconds);
      },
      rested: (view) => {
        this.#draw();
        this.#tell("fireflies-view", view);
      },
    });
    this.#sitting = sitting;
    this.#ticker = setInterval(
      () => sitting.view?.clock && !sitting.view.result && this.#draw(),
      TICK,
    );
    this.#draw();
    this.#styled.then(() => sitting.begin(since));
  }

  attributeChangedCallback() {
    if (this.src) this.sit(new Connection(this.src));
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
    const { view, frames, moment, notice, status } = sitting;
    if (!view) {
      const words = status === "live" ? "Taking your seat…" : status === "lost" && notice;
      return patch(this.#box, h("div.arriving", {}, banners(sitting), words && h("p", {}, words)));
    }
    const seated = view.seat !== null && !view.result;
    this.#stage.draw({
      table: view,
      view: moment?.view ?? view,
      frames,
      moment,
      notice,
      player: this.#player(sitting),
      clocks: clocks(view, (performance.now() - sitting.heardAt) / 1000),
      banner: banners(sitting),
      cue: moment
        ? h("button.plain.skip", { onclick: () => sitting.skip() }, "Skip")
        : view.result && endButtons(sitting, view, () => this.#rematch(sitting)),
      aside: h(
        "div.buttons.match",
        {},
        view.seat === null && h("span.tag", {}, "You are watching"),
        seated && matchButtons(sitting, view, () => this.#askToResign(sitting, view)),
        paceChooser(this.pace, (pace) => remember("pace", (this.pace = pace))),
        // A match that is played on this device alone has no server to doubt.
        sitting.transport instanceof Connection && fairPlay(sitting, view),
      ),
    });
  }

  /**
   * @param {Sitting} sitting
   * @returns {Player}
   */
  #player(sitting) {
    return {
      busy: sitting.sending || sitting.status !== "live",
      play: (action) => sitting.send((call, expect) => call("play", { action, expect })),
      whyNot: (moves) => sitting.whyNot(moves),
      whyIdle: (piece) => sitting.whyIdle(piece),
    };
  }

  /**
   * @param {Sitting} sitting
   * @param {View} view
   */
  #askToResign(sitting, view) {
    const dialog = this.#dialog;
    patch(dialog, resignation(view));
    dialog.returnValue = "";
    dialog.onclose = () => dialog.returnValue && sitting.send((call) => call("resign", {}));
    dialog.showModal();
  }

  /** @param {Sitting} sitting */
  async #rematch(sitting) {
    const next = await sitting.ask((call) => call("rematch", {}));
    if (next && sitting === this.#sitting && this.#tell("fireflies-rematch", next) && next.path) {
      this.src = new URL(next.path, new URL(this.src, document.baseURI)).href;
    }
  }

  /**
   * Fires an event, and says whether it was left uncancelled.
   *
   * @param {string} type
   * @param {unknown} detail
   */
  #tell(type, detail) {
    return this.dispatchEvent(
      new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }),
    );
  }
}

if (!customElements.get("fireflies-table"))
  customElements.define("fireflies-table", FirefliesTable);
