// What the page and its worker say to each other, and what the browser keeps of a match.

import type { Methods } from "../../src/fireflies/render/screen/protocol.js";

export type Report = Methods["audit"]["result"]["reports"][number];

export interface Progress {
  stage: "download" | "python" | "library";
  /** How much has been downloaded, from 0 to 1. */
  share: number;
}

export interface Tasks {
  /** A request of the protocol, and its response. */
  handle(request: string): string;
  /** Takes these files in place of any earlier ones. */
  open(files: { name: string; data: Uint8Array }[]): void;
  /** The reports of their next few games; none after the last. */
  audit(nothing: null): Report[];
  /** The replay page of one that has been audited, if it can be read. */
  page(index: number): string | undefined;
}

export interface SavedMatch {
  title: string;
  names: string[];
  bots: (string | null)[];
  over: boolean;
  text: string;
  secret: string | null;
  /** The revision that each seat has been shown. */
  seen: number[];
}
