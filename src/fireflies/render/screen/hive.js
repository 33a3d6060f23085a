// The screen of Hive.

import { h } from "./dom.js";
import { hiveBoard } from "./hive-board.js";
import { sameCell } from "./hive-choices.js";
import { measureLayout, animateLayout, scrollIntoSight, animateRoute } from "./hive-motion.js";
import { face, hexagon } from "./hive-parts.js";
import { Picking } from "./hive-picking.js";
import { choiceLabel, hiveGuide, hivePrompt } from "./hive-teaching.js";
import { QUEENS, SIDES, describeMove, hiveStory, pieceTerm, whyHiveEnded } from "./hive-words.js";
import { actionButton } from "./parts.js";

/** @import { Layout } from "./hive-motion.js" */
/** @import { Cell, Frame, HiveBoard, Piece, Scene } from "./protocol.js" */
/** @import { Painter, Painting, Player, Showing } from "./types.js" */
/** @import { Words } from "./words.js" */

/** @implements {Painter} */
export class HivePainter {
  story = hiveStory;
  describe = describeMove;
  whyEnded = whyHiveEnded;

  #redraw;
  /** @type {Showing | null} */
  #showing = null;
  /** The position that the picks belong to. */
  #position = "";
  #picking = new Picking(
    () => /** @type {Showing} */ (this.#showing),
    (next) => {
      if (next) [this.#scrollTarget, this.#zoomedOut] = [{ selector: next, urgent: true }, false];
      this.#redraw();
    },
  );
  #zoomedOut = false;
  /** @type {{selector: string, urgent?: boolean} | null} What to bring into sight once drawn. */
  #scrollTarget = null;
  /** @type {(Layout | null)[]} Where the board lay before the last drawing, and after it. */
  #layouts = [null, null];

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /**
   * @param {Showing} showing
   * @returns {Painting}
   */
  paint(showing) {
    const language = this.#showing?.words.language;
    const { words, table, view, player } = (this.#showing = showing);
    const board = /** @type {HiveBoard} */ (view.board);
    const picking = this.#picking;
    const position = JSON.stringify([board.stacks, board.to_move, view.seat, view.result]);
    if (position !== this.#position) {
      this.#position = position;
      this.#scrollTarget = { selector: ".latest, .cross" };
      picking.reset();
    } else if (language !== words.language) picking.reset(picking.picked);
    const { picked, choices, playable, ambiguousCell, refusal } = picking;
    const felt = hiveBoard(words, board, {
      picked,
      choices,
      playable,
      ambiguousCell,
      routes: latestRoutes(showing.frames),
      refused: showing.attempt ?? refusal?.moves ?? [],
      better: showing.better ?? [],
      verdict: showing.mark,
      surrounded: surroundedQueens(view),
      zoomedOut: this.#zoomedOut || !player,
      click: player ? (cell) => (this.#zoomedOut ? this.#zoom(cell) : picking.click(cell)) : null,
    });
    // The step is that of the side to move, and would go to and fro while only one Queen is down.
    const isOpening = board.hands.flat().some((piece) => QUEENS.includes(piece));
    return {
      aim: words.key("hive.goal"),
      progress: view.result ? words.t("Game over") : words.t("Turn {turn}", { turn: board.turn }),
      phases: [
        { name: words.t("Opening"), now: !view.result && isOpening },
        { name: words.t("Main game"), now: !view.result && !isOpening },
      ],
      prompt: hivePrompt(showing, board, picking),
      notice: refusal?.message,
      board: [felt, player && this.#buttons(showing, player)],
      seats: SIDES.map((side, seat) => ({
        emblem: h("span.emblem", {}, hexagon(`face.${side.toLowerCase()}`)),
        active: seat === view.actor,
        tags:
          table.names[seat] !== words.noun(`seat.${side}`) &&
          h("span.tag", {}, words.noun(`seat.${side}`)),
        body: hand(
          words,
          board.hands[seat],
          player && seat === view.seat && !view.result ? picking : null,
        ),
      })),
      guide: hiveGuide(showing, board, picked),
    };
  }

  /** @param {Frame} frame */
  dwell({ routes, events, hop }) {
    if (events[0]?.type === "passed") return 1500;
    return routes.length && !hop ? Math.min(1800, 300 + 190 * routes[0].cells.length) : 0;
  }

  /**
   * @param {HTMLElement} root
   * @param {Frame} frame
   * @param {number} milliseconds
   */
  animate(root, frame, milliseconds) {
    const board = /** @type {HiveBoard} */ (frame.view.board);
    const [before, after] = this.#layouts;
    if (before && after) animateLayout(root, before, after, 0.5 * milliseconds);
    for (const route of latestRoutes([frame])) animateRoute(root, board, route, 0.9 * milliseconds);
  }

  /** @param {HTMLElement} root */
  afterDraw(root) {
    const felt = root.querySelector(".felt");
    if (!felt) return;
    const overflows = felt.scrollWidth > felt.clientWidth + 1 || felt.clientHeight > innerHeight;
    root.querySelector(".zoom")?.toggleAttribute("hidden", !overflows && !this.#zoomedOut);
    if (this.#scrollTarget) {
      const found = /** @type {HTMLElement[]} */ ([
        ...root.querySelectorAll(this.#scrollTarget.selector),
      ]);
      if (this.#scrollTarget.urgent && root.querySelector(":focus-visible")) found[0]?.focus();
      scrollIntoSight(root, felt, found, Boolean(this.#scrollTarget.urgent));
      this.#scrollTarget = null;
    }
    this.#layouts = [this.#layouts[1], measureLayout(felt)];
  }

  cancel() {
    this.#picking.cancel();
  }

  /**
   * Under the board: a pass, the picked piece's powers or a click's meanings, and the zoom.
   *
   * @param {Showing} showing
   * @param {Player} player
   */
  #buttons({ words, view }, player) {
    const board = /** @type {HiveBoard} */ (view.board);
    const { due, picked, choices, ambiguousCell } = this.#picking;
    const options = choices.filter(({ cell, kind }) =>
      ambiguousCell ? sameCell(cell, ambiguousCell) : kind === "subject",
    );
    return h(
      "div.buttons.options",
      {},
      due &&
        view.actions.includes("pass") &&
        actionButton("main", player, "pass", {}, words.t("Pass")),
      options.map((choice) => {
        const onclick = () => this.#picking.choose(choice);
        return h(
          `button.option.${choice.kind}`,
          { "data-action": choice.action, onclick },
          picked && choiceLabel(words, board, picked.piece, choice),
        );
      }),
      h(
        "button.plain.zoom",
        { onclick: () => this.#zoom() },
        this.#zoomedOut ? words.t("Zoom in to play") : words.t("See the whole hive"),
      ),
    );
  }

  /** @param {Cell} [cell] */
  #zoom(cell) {
    this.#zoomedOut = !this.#zoomedOut;
    this.#scrollTarget = { selector: cell ? `[data-cell="${cell}"]` : ".latest, .picked" };
    this.#redraw();
  }
}

/**
 * A side's pieces that are yet to be placed, in a pile for each kind.
 *
 * @param {Words} words
 * @param {readonly Piece[]} pieces
 * @param {Picking | null} picking If they can be picked.
 */
function hand(words, pieces, picking) {
  const playable = picking?.playable;
  const piles = pieces.map((piece) => {
    const like = pieces.filter((other) => other[1] === piece[1]);
    if (piece !== like[0]) return null;
    const drawn = [
      face(piece, 0),
      h("small", {}, words.noun(`hive.bug.${piece[1]}`)),
      " ",
      like.length > 1 && h("b.count", {}, like.length),
    ];
    const props = {
      key: piece[1],
      "aria-label": words.t("{piece:^bare}, {number} in hand", {
        piece: pieceTerm(words, piece),
        number: like.length,
      }),
    };
    if (!picking) return h("span.pile", { ...props, role: "img" }, drawn);
    const state = {
      class: playable?.has(piece) ? "ready" : playable?.size ? "idle" : null,
      "aria-pressed": piece === picking.picked?.piece,
    };
    return h(
      "button.pile",
      { ...props, ...state, "data-holds": piece, onclick: () => picking.pick(piece) },
      drawn,
    );
  });
  return h(
    "div.hand",
    {},
    pieces.length ? piles : h("small", {}, words.t("Every piece is on the table.")),
  );
}

/**
 * The routes of the last move, unless it was taken back. Of a piece's several ways, the first.
 *
 * @param {Frame[]} frames
 */
function latestRoutes(frames) {
  const last = frames.findLast(({ action, events }) => action || events[0]?.type === "undone");
  const routes = last?.routes ?? [];
  return routes.filter((route) => route === routes.find(({ piece }) => piece === route.piece));
}

/** @param {Scene} view */
function surroundedQueens({ result }) {
  if (!result?.reason.endsWith("surrounded")) return [];
  return QUEENS.filter((_, seat) => !result.winners.includes(seat));
}
