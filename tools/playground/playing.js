// The screen of a match: the table, or the cover behind which the device is passed on.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { isolated } from "../../src/fireflies/render/screen/words.js";
import { ignoreDoubleTaps } from "../../src/fireflies/web/static/shadow.js";
import { FirefliesTable } from "../../src/fireflies/web/static/table.js";

/** @import { LocalMatch } from "./match.js" */

export class Playing {
  #root;
  /** @type {LocalMatch | null} */
  #match = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    // Half of a double tap on the table must not lift the cover that the other half brought.
    ignoreDoubleTaps(root);
    root.addEventListener("fireflies-view", (event) => {
      const match = this.#match;
      match?.rested(/** @type {CustomEvent} */ (event).detail);
      if (match?.secretive && match.wanted !== match.seat) this.#cover(match);
    });
  }

  /**
   * Shows a match in place of any other, which is closed.
   *
   * @param {LocalMatch | null} match
   */
  show(match) {
    this.#match?.close();
    this.#match = match;
    this.#root.replaceChildren();
    if (match?.secretive && !match.view.result) this.#cover(match);
    else if (match) this.#sit(match);
  }

  /**
   * The table is taken out of the page, and not just hidden.
   *
   * @param {LocalMatch} match
   */
  #cover(match) {
    const seat = match.wanted ?? 0;
    const name = isolated(match.view.names[seat]);
    const onclick = () => {
      match.seat = seat;
      this.#sit(match).focus({ preventScroll: true });
    };
    this.#root.replaceChildren();
    patch(
      this.#root,
      h(
        "section.panel.cover",
        { "aria-labelledby": "pass" },
        h("h2", { id: "pass", tabindex: -1 }, `Pass the device to ${name}`),
        h("p", {}, "Everyone else: no peeking!"),
        match.view.clock && h("p", {}, "The clock is running."),
        h("button.main", { onclick }, `I am ${name}`),
      ),
    );
    scrollTo(0, 0);
    this.#root.querySelector("h2")?.focus();
  }

  /** @param {LocalMatch} match */
  #sit(match) {
    const table = Object.assign(new FirefliesTable(), { tabIndex: -1 });
    this.#root.replaceChildren(table);
    table.sit(match, { since: match.seen[match.seat ?? 0] });
    return table;
  }
}
