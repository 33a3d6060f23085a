// The stage lays out what a game's painter makes of a scene: the prompt, the board, the seats, the
// story and the guide. It serves a live table and a replay alike.

import { focusedIn, h, prefersReducedMotion, patch } from "./dom.js";
import { FlashlightsPainter } from "./flashlights.js";
import { HivePainter } from "./hive.js";
import { PlainPainter } from "./plain.js";
import { isAnnouncement, isolated } from "./words.js";

/** @import { Frame, Scene } from "./protocol.js" */
/** @import { Chapter, Painter, Painting, Showing } from "./types.js" */

/** @type {Record<Scene["board"]["type"], new (redraw: () => void) => Painter>} */
const PAINTERS = { flashlights: FlashlightsPainter, hive: HivePainter, plain: PlainPainter };

const NEWS_MILLISECONDS = 1800;

export class Stage {
  #root;
  /** @type {Showing | null} */
  #showing = null;
  /** @type {Map<string, Painter>} */
  #painters = new Map();
  /** @type {string | null} */
  #urgentText = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.classList.add("stage");
    new ResizeObserver(() => requestAnimationFrame(() => this.#afterDraw())).observe(root);
    root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#showing) this.#painter(this.#showing.view).cancel?.();
    });
  }

  /** @param {Showing} showing */
  draw(showing) {
    this.#showing = showing;
    const { table, view } = showing;
    const names = table.names.map(isolated);
    const painter = this.#painter(view);
    const painting = painter.paint({ ...showing, table: { ...table, names } });
    if (showing.moment && isAnnouncement(showing.moment))
      Object.assign(painting, { headline: showing.moment.sentences.join(" "), detail: "" });
    const notice = showing.notice ?? painting.notice;
    const focused = focusedIn(this.#root);
    patch(
      this.#root,
      h(
        `div.layout.${view.board.type}`,
        {},
        titleBar(showing, painting),
        h(
          "div.call",
          {},
          showing.banner,
          prompt(showing, painting, notice && (painter.reword?.(notice) ?? notice)),
        ),
        h("div.play", {}, painting.board, showing.controls),
        seats(showing, painting),
        h(
          "div.side",
          {},
          showing.aside,
          showing.story !== false && story(painter.story(showing.frames, names)),
          painting.guide &&
            h(
              "details.panel.guide",
              { open: true },
              h("summary", {}, "How to play"),
              painting.guide,
            ),
        ),
      ),
    );
    // If the focused control was removed, the focus moves to the prompt,
    // one Tab before the next control.
    if (focused && !focusedIn(this.#root)) {
      /** @type {HTMLElement} */ (this.#root.querySelector(".words")).focus({
        preventScroll: true,
      });
    }
    this.#afterDraw();
    if (showing.player) this.#scrollToUrgent();
  }

  /** Scrolls to a new banner, refusal or result, which on a phone may be out of sight. */
  #scrollToUrgent() {
    const urgent = [...this.#root.querySelectorAll(".banner, .notice, .over .headline")];
    const [before, words] = [this.#urgentText, urgent.map((each) => each.textContent).join()];
    this.#urgentText = words;
    const { top, bottom } = this.#root.getBoundingClientRect();
    if (before !== null && words !== before && top < 0 && bottom > 0)
      urgent[0]?.scrollIntoView({ block: "nearest" });
  }

  #afterDraw() {
    if (this.#showing) this.#painter(this.#showing.view).afterDraw?.(this.#root);
  }

  /**
   * For how many milliseconds a frame should be shown; 0 if there is nothing to see.
   *
   * @param {Frame} frame
   */
  dwell(frame) {
    return isAnnouncement(frame) ? NEWS_MILLISECONDS : this.#painter(frame.view).dwell(frame);
  }

  /**
   * Animates the frame that has just been drawn.
   *
   * @param {Frame} frame
   */
  animate(frame, milliseconds = this.dwell(frame)) {
    if (!prefersReducedMotion())
      this.#painter(frame.view).animate?.(this.#root, frame, milliseconds);
  }

  /** @param {Scene} view */
  #painter({ board: { type } }) {
    const redraw = () => this.#showing && this.draw(this.#showing);
    const painter = this.#painters.get(type) ?? new PAINTERS[type](redraw);
    this.#painters.set(type, painter);
    return painter;
  }
}

/**
 * @param {Showing} showing
 * @param {Painting} painting
 */
function titleBar({ table, view, clocks }, { aim, progress, phases = [] }) {
  return h(
    "div.bar",
    {},
    h("div.title", {}, h("h2", {}, table.title), aim && h("p", {}, aim)),
    h(
      "div.progress",
      {},
      progress && h("b", {}, progress),
      phases.length > 0 &&
        h(
          "ol.phases",
          { "aria-label": "Phases" },
          phases.map(({ name, now }) => h("li", { "aria-current": now ? "step" : null }, name)),
        ),
      // On a phone the seats are below the board, and out of sight.
      view.seat !== null &&
        clocks &&
        h("span.own-clock", { "aria-hidden": true }, clocks[view.seat]),
    ),
  );
}

/**
 * @param {Showing} showing
 * @param {Painting} painting
 * @param {string | null | undefined} notice
 */
function prompt({ view, moment, player, cue }, { headline, detail }, notice) {
  const due = player && !moment && view.actions.length > 0;
  return h(
    "div.prompt",
    { class: view.result && !moment ? "over" : due ? "due" : null },
    h(
      "div.words",
      { role: "status", tabindex: -1 },
      h("p.headline", {}, headline),
      notice ? h("p.notice", {}, notice) : h("p.detail", {}, detail),
    ),
    cue,
  );
}

/**
 * @param {Showing} showing
 * @param {Painting} painting
 */
function seats({ table, view, moment, clocks }, painting) {
  const cards = painting.seats.map(({ emblem, tags, body, active }, seat) =>
    h(
      "li.seat",
      {
        key: seat,
        "data-seat": seat,
        class: active && "active",
      },
      h(
        "div.who",
        {},
        emblem,
        h(
          "div.known",
          {},
          h("bdi.name", {}, table.names[seat]),
          seat === view.seat && h("span.tag.you", {}, "you"),
          table.bots[seat] && h("span.tag.bot", {}, "bot"),
          !moment && view.result?.winners.includes(seat) && h("span.tag.winner", {}, "winner"),
          tags,
        ),
        clocks?.[seat],
      ),
      body,
    ),
  );
  // One's own seat comes first, and the others follow round the table.
  const own = view.seat ?? 0;
  return h("ul.seats", { "aria-label": "Players" }, cards.slice(own), cards.slice(0, own));
}

/**
 * The latest chapter is open, and the others are a click away.
 *
 * @param {Chapter[]} chapters
 */
function story(chapters) {
  const told = chapters.filter(({ lines }) => lines.length);
  const [latest, ...earlier] = told
    .map(({ heading, lines }) =>
      h(
        "div.chapter",
        { key: heading },
        h("h3", {}, heading),
        h(
          "ol",
          {},
          lines.map((line) => h("li", {}, line)),
        ),
      ),
    )
    .reverse();
  return (
    latest &&
    h(
      "details.panel.story",
      { open: true },
      h("summary", {}, "The story so far"),
      latest,
      earlier.length > 0 && h("details.earlier", {}, h("summary", {}, "Earlier"), earlier),
    )
  );
}
