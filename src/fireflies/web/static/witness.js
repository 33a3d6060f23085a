// What one seat was told that binds the host, kept in the browser so that a reload loses none of it.

import { recall, remember } from "./shadow.js";

/** @import { Frame, View, Witness } from "../../render/screen/protocol.js" */

/**
 * @typedef {object} Kept
 * @property {string | null} commitment The dice's, as it was first told.
 * @property {string | null} nonce What the seat added to the dice.
 * @property {Record<string, string>} receipts The first that was told for each revision.
 */

/** A long game's receipts take 50 kB, and a browser gives a site about 5 MB. */
const MOST_SEATS = 30;

export class WitnessKeeper {
  /** Whether the browser's storage holds all of it. */
  stored = true;
  /** @type {Kept} */
  #kept = { commitment: null, nonce: null, receipts: {} };
  #name;
  #seat;

  /**
   * @param {string | undefined} match Its name. Without one, nothing is stored.
   * @param {number} seat
   */
  constructor(match, seat) {
    this.#name = match ? `witness.${match}.${seat}` : null;
    this.#seat = seat;
    if (this.#name) makeRoomFor(this.#name);
  }

  get commitment() {
    return this.#kept.commitment;
  }

  /** @param {View} view */
  note({ commitment, receipt, revision }) {
    this.#update((kept) => {
      kept.commitment ??= commitment;
      if (receipt) kept.receipts[revision] ??= receipt;
    });
  }

  /** The seat's nonce. It is made once, and stored before it is sent, in case no reply comes. */
  nonce() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    this.#update((kept) => (kept.nonce ??= fresh));
    return this.#kept.nonce ?? fresh;
  }

  /** Another device has joined for this seat, so the log will rightly lack this one's nonce. */
  dropNonce() {
    this.#update((kept) => (kept.nonce = null));
  }

  /**
   * What an audit holds against the log.
   *
   * @param {Frame[]} frames
   * @returns {Witness}
   */
  witness(frames) {
    const feed = frames.map(({ n, action, events }) => ({ n, action, events }));
    return { seat: this.#seat, ...this.#kept, feed };
  }

  /**
   * What is stored was told first, perhaps to another window, and so is never replaced.
   *
   * @param {(kept: Kept) => unknown} change
   */
  #update(change) {
    const earlier = /** @type {Partial<Kept> | null} */ (this.#name && recall(this.#name));
    this.#kept = {
      commitment: earlier?.commitment ?? this.#kept.commitment,
      nonce: earlier?.nonce ?? this.#kept.nonce,
      receipts: { ...this.#kept.receipts, ...earlier?.receipts },
    };
    change(this.#kept);
    if (this.#name) this.stored = remember(this.#name, this.#kept);
  }
}

/**
 * Notes that a seat is in use, and forgets those that have been out of use for longest.
 *
 * @param {string} name
 */
function makeRoomFor(name) {
  const stored = recall("witnesses");
  const names = [...new Set([name, ...(Array.isArray(stored) ? stored : [])])];
  for (const old of names.splice(MOST_SEATS)) localStorage.removeItem(`fireflies.${old}`);
  remember("witnesses", names);
}
