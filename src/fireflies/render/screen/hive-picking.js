// What has been picked in one position of Hive, and what the next click does.

import { cellOf, choicesOf, pickable, sameCell, topOf } from "./hive-choices.js";
import { pieceTerm, sideOf } from "./hive-words.js";

/** @import { Choice, Picked } from "./hive-choices.js" */
/** @import { Cell, HiveBoard, Piece } from "./protocol.js" */
/** @import { Player, Ruling, Showing } from "./types.js" */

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
    return this.#mayAct ? pickable(this.#board) : new Set();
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
    if (!this.#mayAct) return top ? this.pick(top) : this.cancel();
    if (top && (!picked || (this.playable.has(top) && this.#isOwn(top)))) return this.pick(top);
    if (picked) return top ? this.#tryTarget(picked, top, cell) : this.#tryMove(picked, cell);
    const { words } = this.#showing();
    return this.#refuse(words.t("Pick a piece first, and then a space."), []);
  }

  /** @param {Piece} piece */
  pick(piece) {
    if (piece === this.picked?.piece) return this.cancel();
    this.reset({ piece });
    this.#changed(MARKED_SPACES);
    if (!this.#mayAct || !this.#isOwn(piece) || this.playable.has(piece)) return;
    const { words } = this.#showing();
    const fields = { piece: pieceTerm(words, piece) };
    this.#upon(this.#player.whyIdle(piece), (rule) =>
      this.#refuse(rule ?? words.t("{piece:^} has nowhere to go just now.", fields), []),
    );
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

  get #mayAct() {
    return this.due && !this.#player.busy;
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
   * A click on another piece may be meant for the picked one's power, which the rules can tell.
   *
   * @param {Picked} picked
   * @param {Piece} target
   * @param {Cell} cell
   */
  #tryTarget(picked, target, cell) {
    const { piece, by, half } = picked;
    const otherwise = () => (this.choices.length ? this.#tryMove(picked, cell) : this.pick(target));
    if (by || half || !this.#isOwn(piece) || !cellOf(this.#board, piece)) return otherwise();
    return this.#upon(this.#player.whyIdle(target, piece), (rule) =>
      rule ? this.#refuse(rule, [{ piece: target, to: cell }]) : otherwise(),
    );
  }

  /**
   * @param {Picked} picked
   * @param {Cell} cell One that is not marked.
   */
  #tryMove({ piece, half, needsPartner }, cell) {
    const { words } = this.#showing();
    const move = { piece, to: cell };
    const otherwise = words.t("That is another move. Pick a marked space to finish this one.");
    this.#upon(this.#player.whyNot(half && !needsPartner ? [half, move] : [move]), (rule) =>
      this.#refuse(rule ?? otherwise, [move]),
    );
  }

  /**
   * @param {Ruling} ruling
   * @param {(rule: string | null) => void} then Not called if another click comes first.
   */
  async #upon(ruling, then) {
    const click = ++this.#clicks;
    const rule = await ruling;
    if (click === this.#clicks) then(rule);
  }

  /**
   * @param {string} message
   * @param {{piece: Piece, to: Cell}[]} moves
   */
  #refuse(message, moves) {
    [this.ambiguousCell, this.refusal] = [null, { message, moves }];
    this.#changed();
  }
}
