// What the replay says of each step, in the words that the stage has for a live game.

import { isolatedIn } from "../screen/words.js";
import { lineThrough, momentsOf } from "./steps.js";

/** @import { Stage } from "../screen/stage.js" */
/** @import { Words } from "../screen/words.js" */
/** @import { Replay, Step } from "./types.js" */

/** @typedef {{text: string, id: string}} Line A sentence, and the moment that shows it. */

export class Teller {
  words;
  /** Whether moves are numbered and spelt. Flashlights has too many, and is told as a story. */
  inNotation;

  #stage;
  #names;
  /** @type {Map<Step, Line[]>} */
  #story = new Map();
  /** @type {Map<Step | null, string>} Each chapter's heading, by its first step. */
  #headings = new Map();

  /**
   * @param {Stage} stage
   * @param {Words} words
   * @param {Replay} replay
   * @param {Step} start
   */
  constructor(stage, words, replay, start) {
    this.#stage = stage;
    this.words = words;
    this.#names = replay.table.names;
    this.inNotation = replay.start.board.type !== "flashlights";
    if (!this.inNotation) this.#readStory(start);
  }

  /** @param {Step} start */
  #readStory(start) {
    const steps = lineThrough(start);
    const stepOf = new Map(steps.flatMap((step) => step.frames.map((frame) => [frame, step])));
    /** @type {Step | null} */
    let first = start;
    for (const { heading, lines } of this.#stage.story([...stepOf.keys()], this.#speech)) {
      this.#headings.set(first, heading);
      for (const { text, frame } of lines) {
        const step = stepOf.get(frame) ?? start;
        const moments = momentsOf(step, this.#stage);
        const { id } = moments.find((each) => each.frame === frame) ?? moments[moments.length - 1];
        this.#story.set(step, [...(this.#story.get(step) ?? []), { text, id }]);
        first = step.next;
      }
    }
  }

  get #speech() {
    return { words: this.words, names: this.#names };
  }

  /** @param {Step} step */
  headingBefore(step) {
    return this.#headings.get(step);
  }

  /**
   * A step's lines in the list of moves. It has none if a later line of the story tells of it.
   *
   * @param {Step} step
   * @returns {Line[]}
   */
  lines(step) {
    const told = this.#story.get(step);
    if (told) return told;
    const remarks = [step.comment, step.comment_before, step.marks, ...step.findings];
    const isInStory = !this.inNotation && step.ply && !step.line && !step.refusal;
    return isInStory && !remarks.some(Boolean) ? [] : [{ text: this.says(step), id: step.id }];
  }

  /**
   * What happened in a step and, if that ended the game, who won and why.
   *
   * @param {Step} step
   */
  says({ previous, frames, view, refusal, undone }) {
    const { words } = this;
    if (!previous) return words.t("The game begins.");
    if (refusal) return words.t("This move is illegal.");
    const ending = !previous.view.result && this.#stage.ending(view, this.#speech);
    return [
      ...frames.map((frame) => this.#stage.describe(frame, this.#speech)),
      ending && `${ending.headline} ${ending.detail}`,
      undone && words.t("(Taken back.)"),
    ]
      .filter(Boolean)
      .join(" ");
  }

  /**
   * Why a step is illegal, if it is.
   *
   * @param {Step} step
   */
  refusal({ refusal }) {
    if (!refusal) return null;
    const reason = isolatedIn(this.words.refusal(refusal), this.#names);
    return this.words.t("Illegal: {reason} (rule {clause})", { reason, clause: refusal.clause });
  }
}
