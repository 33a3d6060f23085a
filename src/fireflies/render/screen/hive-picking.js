// What has been picked in one position of Hive, and what the next click does.

import { choicesOf, pickable, sameCell, topOf } from "./hive-choices.js";
import { sideOf } from "./hive-words.js";

/** @import { Choice, Picked } from "./hive-choices.js" */
/** @import { Cell, HiveBoard, Piece } from "./protocol.js" */
/** @import { Player, Showing } from "./types.js" */

const MARKED_SPACES = ".space:is(.own, .power, .subject, .share, .partner)";

export class Picking {
  /** @type {Picked | null} */
  picked = null;
  /** @type {Cell | null} A cell whose click could mean several things. */
  ambiguousCell = null;
  /** @type {{message: string, moves: {piece: Piece, to: Cell}[]} | null} */
  refusal = null;

  #showing;
  #changed;
  /** Counts clicks, so that a late answer to an earlier one is dropped. */
  #clicks = 0;

  /**
   * @param {() => Showing} showing What is on the screen.
   * @param {(next?: string) => void} changed Redraws, given a selector for where to look next.
   */
  constructor(showing, changed) {
    this.#showing = showing;
    this.#changed = changed;
  }

  /** Whether the person at the screen is to move. */
  get due() {
    const { player, moment, view } = this.#showing();
    return Boolean(player) && !moment && view.actions.length > 0;
  }

  /** @returns {Set<Piece>} The pieces that have a move or a power to use. */
  get playable() {
    return this.due && !this.#player.busy ? pickable(this.#board) : new Set();
  }

  get choices() {
    return this.due && this.picked
      ? choicesOf(this.#board, this.#showing().view.actions, this.picked)
      : [];
  }

  /** @param {Cell} cell */
  click(cell) {
    const { picked, choices } = this;
    const here = choices.filter((choice) => sameCell(choice.cell, cell));
    const top = topOf(this.#board, cell);
    // A second click on a piece deselects it, so an attraction onto its cell needs confirming.
    const again = picked && top === picked.piece;
    if (here.length > 1 || (here.length && again)) return this.#askWhich(cell);
    if (here.length) return this.choose(here[0]);
    if (again) return this.cancel();
    if (top && (!choices.length || (this.playable.has(top) && this.#isOwn(top))))
      return this.pick(top);
    if (!picked || !choices.length) return this.cancel();
    const move = { piece: picked.piece, to: cell };
    const moves = picked.half && !picked.needsPartner ? [picked.half, move] : [move];
    return this.#showRefusal(
      this.#player.whyNot(moves),
      [move],
      "That is another move. Pick a marked space to finish this one.",
    );
  }

  /** @param {Piece} piece */
  pick(piece) {
    if (piece === this.picked?.piece) return this.cancel();
    this.reset({ piece });
    this.#changed(MARKED_SPACES);
    if (this.due && !this.#player.busy && this.#isOwn(piece) && !this.playable.has(piece)) {
      this.#showRefusal(this.#player.whyIdle(piece), [], "It has nowhere to go just now.");
    }
  }

  /** @param {Choice} choice */
  choose({ action, next }) {
    if (this.#player.busy) return;
    this.reset(next);
    if (action) this.#player.play(action);
    else this.#changed(MARKED_SPACES);
  }

  cancel() {
    const first = this.picked?.half?.piece ?? this.picked?.by ?? this.picked?.piece;
    this.reset();
    this.#changed(first && `[data-holds=${first}]`);
  }

  /** @param {Picked | null} picked */
  reset(picked = null) {
    this.picked = picked;
    this.ambiguousCell = this.refusal = null;
    this.#clicks++;
  }

  get #board() {
    return /** @type {HiveBoard} */ (this.#showing().view.board);
  }

  get #player() {
    return /** @type {Player} */ (this.#showing().player);
  }

  /** @param {Piece} piece */
  #isOwn(piece) {
    return sideOf(piece) === this.#board.to_move;
  }

  /** @param {Cell} cell */
  #askWhich(cell) {
    this.reset(this.picked);
    this.ambiguousCell = cell;
    this.#changed(".option");
  }

  /**
   * @param {Promise<string | null>} answer
   * @param {{piece: Piece, to: Cell}[]} moves
   * @param {string} otherwise What to say if no rule is in the way.
   */
  async #showRefusal(answer, moves, otherwise) {
    const click = ++this.#clicks;
    const message = (await answer) ?? otherwise;
    if (click !== this.#clicks) return;
    [this.ambiguousCell, this.refusal] = [null, { message, moves }];
    this.#changed();
  }
}
