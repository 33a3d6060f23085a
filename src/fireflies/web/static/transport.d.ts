// How the table's element reaches a match. `connection.js` does it over HTTP; a page that holds the
// match itself can do it in any other way.

import type { Methods, Update } from "../../render/screen/protocol.js";

/** "gone" means that there is no such seat, so that trying again is of no use. */
export type Status = "live" | "lost" | "gone";

/** A page about a match that has ended. */
export type PageKind = "replay" | "review";

export interface Listener {
  /** The language that updates are wanted in. */
  language: string;
  /** The revision that the listener has reached. */
  since(): number;
  update(update: Update): void;
  status(status: Status): void;
}

/**
 * Calls a method of the protocol. It rejects with something that has the `code`, `message` and
 * `data` of the protocol's error; any other rejection means that the connection is lost.
 */
export type Call = <Name extends keyof Methods>(
  method: Name,
  params: Omit<Methods[Name]["params"], "match" | "seat">,
) => Promise<Methods[Name]["result"]>;

/** One seat at one match. */
export interface Transport {
  /** It adds the match and the seat, where the method takes them. */
  call: Call;
  /** Tells of what others do, until the function that it returns is called. */
  listen(listener: Listener): () => void;
  /** Where a page is. Without it, no review is offered. */
  pageUrl?(kind: PageKind, language: string): string;
  /** Where the replay is, failing `pageUrl`. Without either, it is made by the method `page`. */
  replayUrl?: string;
  /** A name that no other match has. With it, the browser keeps the seat's receipts. */
  witnessKey?: string;
}
