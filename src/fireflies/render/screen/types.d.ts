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

/** How a person at the screen acts. */
export interface Player {
  /** While true, the controls are shown but do nothing. */
  busy: boolean;
  play(action: string): void;
  /** The rule against a move of Hive, or against the two halves of a shared one. */
  whyNot(moves: { piece: Piece; to: Cell }[]): Promise<string | null>;
  /** The rule against a piece's moving at all. */
  whyIdle(piece: Piece): Promise<string | null>;
}

/** Everything that the stage draws at one time. */
export interface Showing {
  words?: Words;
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
  attempt?: { piece: Piece; to: Cell }[];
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

/** One game's part of the screen. */
export interface Painting {
  /** How the game is won, in a line. */
  aim?: string;
  /** How far the game has come, such as "Round 2". */
  progress?: string;
  phases?: { name: string; now: boolean }[];
  headline: string;
  detail?: string;
  notice?: string | null;
  board: Child;
  seats: { emblem: Child; tags?: Child; body?: Child; active: boolean }[];
  guide?: Child;
}

/** A part of the story. */
export interface Chapter {
  heading: string;
  lines: string[];
}

export interface Painter {
  paint(showing: Showing): Painting;
  story(frames: Frame[], names: string[]): Chapter[];
  /** For how many milliseconds a frame is shown at the slowest pace. */
  dwell(frame: Frame): number;
  /** Called after each drawing and each resize, to measure and scroll. */
  afterDraw?(root: HTMLElement): void;
  animate?(root: HTMLElement, frame: Frame, milliseconds: number): void;
  /** Drops what has been picked. */
  cancel?(): void;
  /** Turns a refusal's notation into words. */
  reword?(message: string): string;
}
