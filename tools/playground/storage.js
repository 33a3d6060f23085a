// What the browser keeps for the playground: games in its local storage, and larger things in a
// database.

import { recall, remember } from "../../src/fireflies/web/static/shadow.js";

/** @import { SavedGame, SavedMatch } from "./types.js" */

/**
 * The one game of some kind that is kept. If the browser refuses it, it is kept while the page lasts.
 *
 * @template {SavedGame} Game
 */
export class Slot {
  /** @type {Game | null} The game, if the browser did not store it as it is now. */
  unsaved = null;
  /** Called whenever a game has been stored, or refused. */
  onset = () => {};

  #lists;

  /**
   * @param {string} name
   * @param {(keyof Game)[]} lists The keys that must hold lists, for a stored value to be a game.
   */
  constructor(name, lists) {
    this.name = name;
    this.#lists = lists;
  }

  get() {
    const game = this.unsaved ?? /** @type {Game | null} */ (recall(this.name));
    return this.#lists.every((key) => Array.isArray(game?.[key])) ? game : null;
  }

  /** @param {Game} game */
  set(game) {
    this.unsaved = remember(this.name, game) ? null : game;
    this.onset();
  }
}

/** @type {Slot<SavedMatch>} */
export const savedMatch = new Slot("match", ["names", "bots", "seen"]);
/** @type {Slot<SavedGame>} */
export const savedScoresheet = new Slot("scoresheet", ["names"]);

/**
 * What the database holds under a name, if anything.
 *
 * @param {string} name
 * @returns {Promise<any>}
 */
export const load = (name) => transact("readonly", (all) => all.get(name)).catch(() => undefined);

/**
 * Stores a value in the database, and says whether that worked. If not, the old one is gone too.
 *
 * @param {string} name
 * @param {unknown} value
 */
export async function store(name, value) {
  try {
    await transact("readwrite", (all) => all.delete(name));
    if (value) await transact("readwrite", (all) => all.put(value, name));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(all: IDBObjectStore) => IDBRequest} ask
 */
async function transact(mode, ask) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("fireflies");
    opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("kept", mode);
    const request = ask(transaction.objectStore("kept"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  }).finally(() => database.close());
}
