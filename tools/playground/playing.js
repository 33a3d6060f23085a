// The screen of a match: the table, or the cover behind which the device is passed on.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { ignoreDoubleTaps } from "../../src/fireflies/web/static/shadow.js";
import { FirefliesTable } from "../../src/fireflies/web/static/table.js";
import { namesOf } from "./saved.js";

/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { LocalMatch } from "./match.js" */

export class Playing {
  #root;
  #words;
  /** @type {LocalMatch | null} */
  #match = null;

  /**
   * @param {HTMLElement} root
   * @param {Words} words
   */
  constructor(root, words) {
    this.#root = root;
    this.#words = words;
    // Half of a double tap on the table must not lift the cover that the other half brought.
    ignoreDoubleTaps(root);
    root.addEventListener("fireflies-view", (event) => {
      const match = this.#match;
      match?.rested(/** @type {CustomEvent} */ (event).detail);
      if (match?.secretive && match.wanted !== match.seat) this.#cover(match);
    });
  }

  /** @param {Words} words */
  speak(words) {
    this.#words = words;
    const table = this.#root.querySelector("fireflies-table");
    if (table) table.setAttribute("lang", words.language);
    else if (this.#match) this.#cover(this.#match);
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
    const words = this.#words;
    const name = namesOf(words, match.label)[seat];
    const onclick = () => {
      stop();
      match.seat = seat;
      this.#sit(match).focus({ preventScroll: true });
    };
    // Behind the cover, a clock may run out or a bot may act.
    const stop = match.listen({
      language: words.language,
      since: () => match.view.revision,
      status: () => {},
      update: () => {
        if (match.view.result) this.#sit(match, Infinity);
        else if (match.wanted !== seat) this.#cover(match);
      },
    });
    this.#root.replaceChildren();
    patch(
      this.#root,
      h(
        "section.panel.cover",
        { "aria-labelledby": "pass" },
        h("h2", { id: "pass", tabindex: -1 }, words.t("Pass the device to {name}", { name })),
        h("p", {}, words.t("Everyone else: no peeking!")),
        match.view.clock && h("p", {}, words.t("The clock is running.")),
        h("button.main", { onclick }, words.t("I am {name}", { name })),
      ),
    );
    scrollTo(0, 0);
    this.#root.querySelector("h2")?.focus();
  }

  /**
   * @param {LocalMatch} match
   * @param {number} since What came after this revision is shown as it happened.
   */
  #sit(match, since = match.seen[match.seat ?? 0]) {
    const table = Object.assign(new FirefliesTable(), { tabIndex: -1, lang: this.#words.language });
    this.#root.replaceChildren(table);
    table.sit(match, { since });
    return table;
  }
}
