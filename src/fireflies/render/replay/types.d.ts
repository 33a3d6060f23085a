// What render/page.py puts into a replay page, and what the page makes of it.

import type { Catalogue, Cell, Frame, Piece, Refusal, Scene } from "../screen/protocol.js";
import type { Table } from "../screen/types.js";

export interface Replay {
  catalogue: Catalogue;
  table: Table;
  /** Whether the game has any, and whose eyes it is seen with. */
  secrets: boolean;
  seat: number | "all" | null;
  /** The game's type, event, date and audit, as far as they are known. */
  facts: string[];
  /** The address of the lobby or playground that opens links, which may be relative. */
  home: string | null;
  /** What a link holds beside the moves, and its limits; null if there may be none. */
  link: { game: string; players: (string | null)[]; most_actions: number; most_characters: number } | null;
  start: Scene;
  /** The frames of all steps, in order, each as its difference from the one before. */
  frames: unknown[];
  steps: StoredStep[];
  findings: Finding[];
}

export interface Finding {
  kind: "finding" | "note";
  step: number;
  says: string;
}

export interface StoredStep {
  /** How many frames it has. The start and an illegal move have none. */
  frames?: number;
  /** An offer, an undo or an ending has none. */
  ply?: number;
  /** In a side line, the step that it follows. Any other follows the one before it. */
  after?: number;
  /** It begins a side line. */
  aside?: boolean;
  /** It was taken back. */
  undone?: boolean;
  /** For one that has no ply, how many are in force after it. */
  in_force?: number;
  /** The text from which a new match can start here. */
  position?: string;
  /** The move as the record spells it, unless its frames have the same. */
  text?: string;
  comment?: string;
  comment_before?: string;
  marks?: string[];
  /** The mover's seconds left, where the record tells them and the frames do not. */
  clock?: number;
  /** The result that White can expect after it, from 0 to 1, if it has been reviewed. */
  score?: number;
  /** Why it is illegal. */
  refusal?: Refusal;
  attempt?: { piece: Piece; to: Cell }[];
  /** The moves that the record has after an illegal one. */
  unplayed?: string[];
}

export interface Step extends Omit<StoredStep, "frames"> {
  /** What a link to it has after the "#". */
  id: string;
  frames: Frame[];
  /** The table after it. */
  view: Scene;
  clocks: (number | undefined)[];
  previous: Step | null;
  next: Step | null;
  /** The first steps of the side lines that go on from it. */
  branches: Step[];
  /** The number of its side line; 0 in the main line. */
  line: number;
  findings: Finding[];
}

/** One thing to see of a step: a frame as it happens or, without one, the table at rest. */
export interface Moment {
  step: Step;
  /** Its place among the step's moments. */
  part: number;
  frame: Frame | null;
  /** What a link to it has after the "#". */
  id: string;
}
