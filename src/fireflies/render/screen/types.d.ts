// What the stage is given to draw, and what it asks of each game's painter.

import type { Child } from "./dom.js";
import type { Cell, Frame, Piece, Scene } from "./protocol.js";
import type { Words } from "./words.js";

/** The game and who plays it. The protocol's `View` has these keys. */
export interface Table {
  title: string;
  options: object;
  names: string[];
  bots: (string | null)[];
}

/** What a sentence about a table is made with. */
export interface Voice {
  words: Words;
  names: string[];
}

/** How a person at the screen acts. */
export interface Player {
  /** While true, the controls are shown but do nothing. */
  busy: boolean;
  /** Why it is busy, in a sentence. */
  whyBusy?: string;
  play(action: string): void;
  /** The rule against a move of Hive, or against the two halves of a shared one. */
  whyNot(moves: { piece: Piece; to: Cell }[]): Ruling;
  /** The rule against a piece's moving at all, or against its being moved `by` another's power. */
  whyIdle(piece: Piece, by?: Piece): Ruling;
  /** Called at each tap on the game, after which the `notice` is old. */
  dismiss?(): void;
}

/** A sentence, or `null` if no rule is in the way. */
export type Ruling = Promise<string | null>;

/** A move of Hive that is drawn and not made. It starts where its piece is, unless `from` says. */
export interface DrawnMove {
  piece: Piece;
  to: Cell;
  from?: Cell | null;
}

/** Everything that the stage draws at one time. */
export interface Showing {
  words: Words;
  table: Table;
  view: Scene;
  /** Every frame so far. */
  frames: Frame[];
  /** The frame that is being played back now; none while the game waits for a player. */
  moment?: Frame | null;
  player?: Player | null;
  /** A refusal, in words. */
  notice?: string | null;
  /** An illegal move of Hive. */
  attempt?: DrawnMove[];
  /** A better move of Hive than the one that was made. */
  better?: DrawnMove[];
  /** What a review thinks of the last move of Hive, such as "??". */
  mark?: string | null;
  /** More tags for each seat. */
  tags?: Child[];
  /** Each seat's clock. */
  clocks?: Child[];
  banner?: Child;
  /** Shown beside the prompt. */
  cue?: Child;
  controls?: Child;
  aside?: Child;
  /** `false` hides the story so far. */
  story?: boolean;
}

/** What has just happened, or what to do now. */
export interface Prompt {
  headline: string;
  detail?: string;
  /** Whether the detail answers a tap, and so is not to be covered by another answer. */
  isLesson?: boolean;
}

/** One game's part of the screen. */
export interface Painting {
  /** How the game is won, in a line. */
  aim?: string;
  /** How far the game has come, such as "Round 2". */
  progress?: string;
  phases?: { name: string; now: boolean }[];
  /** Without one, the stage tells the result. */
  prompt: Prompt | null;
  /** The rule against what was last tapped. */
  notice?: string | null;
  board: Child;
  seats: { emblem: Child; tags?: Child; body?: Child; active: boolean }[];
  guide?: Child;
}

/** A part of the story. */
export interface Chapter {
  heading: string;
  /** Each with the last frame that it tells of. */
  lines: { text: string; frame: Frame }[];
}

export interface Painter {
  paint(showing: Showing): Painting;
  story(frames: Frame[], voice: Voice): Chapter[];
  /** A frame in one line. */
  describe(frame: Frame, voice: Voice): string;
  whyEnded(view: Scene, voice: Voice): string;
  /** For how many milliseconds a frame is shown at the slowest pace. */
  dwell(frame: Frame): number;
  /** Called after each drawing and each resize, to measure and scroll. */
  afterDraw?(root: HTMLElement): void;
  animate?(root: HTMLElement, frame: Frame, milliseconds: number): void;
  /** Drops what has been picked. */
  cancel?(): void;
}
