// The stage lays out what a game's painter makes of a scene: the prompt, the board, the seats, the
// story and the guide. It serves a live table and a replay alike.

import { focusedIn, h, prefersReducedMotion, patch } from "./dom.js";
import { FlashlightsPainter } from "./flashlights.js";
import { HivePainter } from "./hive.js";
import { PlainPainter } from "./plain.js";
import { told, whoWon } from "./telling.js";
import { isAnnouncement } from "./words.js";

/** @import { Frame, Scene } from "./protocol.js" */
/** @import { Chapter, Painter, Painting, Prompt, Showing, Voice } from "./types.js" */
/** @import { Words } from "./words.js" */

/** @type {Record<Scene["board"]["type"], new (redraw: () => void) => Painter>} */
const PAINTERS = { flashlights: FlashlightsPainter, hive: HivePainter, plain: PlainPainter };

const NEWS_MILLISECONDS = 1800;
/** The parts of the stage that are the game, where every tap gets an answer. */
const GAME = ".felt, .night, .foreign, .seat, .option, [data-action]";

export class Stage {
  #root;
  /** @type {Showing | null} */
  #showing = null;
  /** @type {Map<string, Painter>} */
  #painters = new Map();
  /** @type {string | null} */
  #urgentText = null;
  /** @type {{text: string, situation: string} | null} Why the last tap did nothing. */
  #answer = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    root.classList.add("stage");
    new ResizeObserver(() => requestAnimationFrame(() => this.#afterDraw())).observe(root);
    root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && this.#showing) this.#painter(this.#showing.view).cancel?.();
    });
    // A tap is judged before the game hears it, and answered after.
    root.addEventListener("click", ({ target }) => this.#judge(target), { capture: true });
    root.addEventListener("click", ({ target }) => this.#isOnGame(target) && this.#redraw());
  }

  /** @param {Showing} showing */
  draw(showing) {
    this.#showing = showing;
    const { words, table, view, moment } = showing;
    const voice = { words, names: table.names };
    const painter = this.#painter(view);
    const painting = painter.paint(showing);
    const said =
      moment && isAnnouncement(moment)
        ? { headline: told(moment, voice).join(" ") }
        : (painting.prompt ?? this.ending(view, voice) ?? { headline: "" });
    if (this.#answer?.situation !== situationOf(showing)) this.#answer = null;
    this.#root.lang = words.language;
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
          prompt(showing, said, this.#answer?.text, painting.notice),
        ),
        h("div.play", {}, painting.board, showing.controls),
        seats(showing, painting),
        h(
          "div.side",
          {},
          showing.aside,
          showing.story !== false && story(words, painter.story(showing.frames, voice)),
          painting.guide &&
            h(
              "details.panel.guide",
              { open: true },
              h("summary", {}, words.t("How to play")),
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

  /**
   * A frame in one line for players, less the result; "" if there is nothing to tell.
   *
   * @param {Frame} frame
   * @param {Voice} voice
   */
  describe(frame, voice) {
    return this.#painter(frame.view).describe(frame, voice);
  }

  /**
   * @param {Frame[]} frames
   * @param {Voice} voice
   */
  story(frames, voice) {
    return frames.length ? this.#painter(frames[0].view).story(frames, voice) : [];
  }

  /**
   * Who won, and why.
   *
   * @param {Scene} view
   * @param {Voice} voice
   */
  ending(view, voice) {
    if (!view.result) return null;
    return {
      headline: whoWon(view.result, voice),
      detail: this.#painter(view).whyEnded(view, voice),
    };
  }

  #redraw() {
    if (this.#showing) this.draw(this.#showing);
  }

  /** @param {EventTarget | null} target */
  #isOnGame(target) {
    return Boolean(this.#showing?.player && /** @type {Element} */ (target).closest(GAME));
  }

  /**
   * Drops the old notice, and notes why a tap will do nothing. The hive answers for itself.
   *
   * @param {EventTarget | null} target
   */
  #judge(target) {
    if (!this.#showing || !this.#isOnGame(target)) return;
    const showing = (this.#showing = { ...this.#showing, notice: null });
    const { words, player } = showing;
    player?.dismiss?.();
    const thing = /** @type {Element} */ (target).closest("button, .felt, [data-why]");
    const text =
      whyWaiting(showing) ??
      (thing
        ? thing.getAttribute("data-why")
        : words.t("Nothing can be done there. Pick something that is lit up."));
    this.#answer = text ? { text, situation: situationOf(showing) } : null;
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
    const painter = this.#painters.get(type) ?? new PAINTERS[type](() => this.#redraw());
    this.#painters.set(type, painter);
    return painter;
  }
}

/**
 * Why the person at the screen cannot act, if they cannot.
 *
 * @param {Showing} showing
 */
function whyWaiting({ words, table, view, moment, player }) {
  if (view.result && !moment) return words.t("The game is over.");
  if (view.seat === null) return words.t("You are watching, so you cannot play.");
  if (player?.busy) return player.whyBusy ?? words.t("Your last move is still on its way.");
  if (moment) return words.t("Wait until this has been shown, or skip it.");
  if (view.actions.length) return null;
  return view.actor === null
    ? words.t("It is not your turn.")
    : words.t("It is not your turn. Wait for {name}.", { name: table.names[view.actor] });
}

/**
 * An answer to a tap holds for as long as this stays the same.
 *
 * @param {Showing} showing
 */
const situationOf = (showing) =>
  whyWaiting(showing) ?? `${showing.words.language} ${showing.frames.length}`;

/**
 * @param {Showing} showing
 * @param {Painting} painting
 */
function titleBar({ words, table, view, clocks }, { aim, progress, phases = [] }) {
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
          { "aria-label": words.t("Phases") },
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
 * @param {Prompt} said
 * @param {string | undefined} answer The stage's answer to the last tap.
 * @param {string | null | undefined} rule The painter's.
 */
function prompt(
  { view, moment, player, cue, notice },
  { headline, detail, isLesson },
  answer,
  rule,
) {
  const due = player && !moment && view.actions.length > 0;
  // An answer lies over the detail, so that the board stays where it is. Other notices add a line.
  const covering = (!isLesson && answer) || rule;
  const added = notice || (isLesson && answer);
  return h(
    "div.prompt",
    { class: view.result && !moment ? "over" : due ? "due" : null },
    h(
      "div.words",
      { role: "status", tabindex: -1 },
      h("p.headline", {}, headline),
      added && h("p.notice", {}, added),
      h(
        "div.small-print",
        {},
        h("p.detail", { class: covering && "covered" }, detail),
        covering && h("p.notice", {}, covering),
      ),
    ),
    cue,
  );
}

/**
 * @param {Showing} showing
 * @param {Painting} painting
 */
function seats({ words, table, view, moment, clocks, tags: more }, painting) {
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
          seat === view.seat && h("span.tag.you", {}, words.t("you")),
          table.bots[seat] && h("span.tag.bot", {}, words.t("bot")),
          !moment &&
            view.result?.winners.includes(seat) &&
            h("span.tag.winner", {}, words.t("winner")),
          tags,
          more?.[seat],
        ),
        clocks?.[seat],
      ),
      body,
    ),
  );
  // One's own seat comes first, and the others follow round the table.
  const own = view.seat ?? 0;
  return h("ul.seats", { "aria-label": words.t("Players") }, cards.slice(own), cards.slice(0, own));
}

/**
 * The latest chapter is open, and the others are a click away.
 *
 * @param {Words} words
 * @param {Chapter[]} chapters
 */
function story(words, chapters) {
  const [latest, ...earlier] = chapters
    .filter(({ lines }) => lines.length)
    .map(({ heading, lines }) =>
      h(
        "div.chapter",
        { key: heading },
        h("h3", {}, heading),
        h(
          "ol",
          {},
          lines.map(({ text }) => h("li", {}, text)),
        ),
      ),
    )
    .reverse();
  return (
    latest &&
    h(
      "details.panel.story",
      { open: true },
      h("summary", {}, words.t("The story so far")),
      latest,
      earlier.length > 0 && h("details.earlier", {}, h("summary", {}, words.t("Earlier")), earlier),
    )
  );
}
