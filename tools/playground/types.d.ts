// What the page and its worker say to each other, and what the browser keeps.

import type { GameAction, Methods } from "../../src/fireflies/render/screen/protocol.js";

export interface Progress {
  stage: "download" | "python" | "library";
  /** How much has been downloaded, from 0 to 1. */
  share: number;
}

/** Why the worker did not start: a file that could not be fetched, or some other cause. */
export interface Failure {
  file?: string;
  cause?: string;
}

export interface DroppedFile {
  name: string;
  data: Uint8Array;
}

/** A game's audit. */
export type Row = Methods["audit"]["result"]["reports"][number] & {
  /** The game's own names for its seats; null if it cannot be replayed. */
  seats: string[] | null;
  /** Whether it fits each seat's receipts that came with it; null if that could not be told. */
  witnesses: { file: string; agrees: boolean | null }[];
};

/** A game to replay: a log, what a link holds, or one of the files that came at some time. */
export type Source = { text: string } | { packed: string } | { index: number; dropped: number };

export interface Page {
  html: string;
  /** Whether its game can be reviewed. */
  reviews: boolean;
}

/** What a scoresheet says now. */
export interface Directions {
  /** What its last entry was. */
  told: string[];
  /** What to do on the table. */
  chores: string[];
  question: string[];
  answers: GameAction[];
  /** As whom to play an answer. */
  seat: number | "chance" | null;
  /** Which tokens can be drawn. */
  field: string;
  /** What to do on the table if the last entry is taken back. */
  put_back: string | null;
}

/** The methods of `Host` in host.py. */
export interface Tasks {
  open(params: { language: string }): { lacks_record: boolean };
  audit(params: object): Row[];
  page(params: { source: Source; language: string; home: string }): Page;
  begin_review(params: { source: Source; language: string }): number;
  continue_review(params: { language: string; home: string }): Page | { done: number };
  direct(params: { match: string; language: string }): Directions;
  copy_entries(params: { match: string; text: string; language: string }): null;
}

export interface SavedGame {
  title: string;
  names: string[];
  /** Null where a name is only the seat's own. 1.1.0 did not store them. */
  players?: (string | null)[];
  over: boolean;
  /** The log. */
  text: string;
}

export interface SavedMatch extends SavedGame {
  bots: (string | null)[];
  secret: string | null;
  /** The revision that each seat has been shown. */
  seen: number[];
}
