// A game's replay or review, in a frame that fills the window.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { capitalised } from "../../src/fireflies/render/screen/words.js";
import { HOME, address, changed } from "./address.js";
import { load, store } from "./storage.js";

/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { Library } from "./library.js" */
/** @import { Page, Source } from "./types.js" */

/**
 * @typedef {object} Viewing
 * @property {Words} words
 * @property {Source} source
 * @property {boolean} review
 * @property {string} back The address that it was opened from.
 * @property {{done: number, plies: number}} [progress]
 * @property {{url: string, at: string, reviews: boolean}} [page]
 * @property {string} [trouble]
 */

/** It names the hash of a page's script, so that a page of another release would not run. */
const POLICY = document.querySelector("meta[http-equiv]")?.getAttribute("content");

export class Viewer {
  #root;
  #library;
  /** @type {Viewing | null} */
  #viewing = null;

  /**
   * @param {HTMLElement} root
   * @param {Library} library
   */
  constructor(root, library) {
    this.#root = root;
    this.#library = library;
    addEventListener("message", ({ source, data }) => {
      if (!source || source !== this.#frame?.contentWindow) return;
      if (typeof data?.position === "string") {
        location.hash = `position=${encodeURIComponent(data.position)}`;
      } else if (typeof data?.at === "string") keepPlace(data.at);
    });
    // A tap on this page takes the keys away from the frame.
    addEventListener("keydown", ({ key, target }) => {
      const isIdle = !(target instanceof HTMLSelectElement);
      if (isIdle && (key === "ArrowLeft" || key === "ArrowRight")) this.#frame?.focus();
    });
  }

  /** @param {Viewing} viewing */
  async show(viewing) {
    this.close();
    this.#viewing = viewing;
    this.#draw(viewing);
    const { source, words, review } = viewing;
    try {
      const page = await (review
        ? this.#review(viewing)
        : this.#library.run("page", { source, language: words.language, home: HOME }));
      if (!page || viewing !== this.#viewing) return;
      const url = URL.createObjectURL(new Blob([page.html], { type: "text/html" }));
      viewing.page = { url, at: address().get("at") ?? "", reviews: page.reviews };
    } catch (error) {
      viewing.trouble = capitalised(/** @type {Error} */ (error).message);
    }
    this.#draw(viewing);
  }

  /** It also stops a review that is under way. */
  close() {
    if (this.#viewing?.page) URL.revokeObjectURL(this.#viewing.page.url);
    this.#viewing = null;
    this.#root.replaceChildren();
  }

  get #frame() {
    return this.#root.querySelector("iframe");
  }

  /**
   * The last review is stored, so that a reload need not wait for it again.
   *
   * @param {Viewing} viewing
   * @returns {Promise<Page | undefined>}
   */
  async #review(viewing) {
    const [{ source }, { language }] = [viewing, viewing.words];
    const key = JSON.stringify([source, language, HOME, POLICY]);
    const last = await load("review");
    if (last?.key === key) return last.page;
    if (viewing !== this.#viewing) return;
    const plies = await this.#library.run("begin_review", { source, language });
    for (let done = 0; viewing === this.#viewing;) {
      viewing.progress = { done, plies };
      this.#draw(viewing);
      const answer = await this.#library.run("continue_review", { language, home: HOME });
      if ("html" in answer) {
        await store("review", { key, page: answer });
        return answer;
      }
      done = answer.done;
    }
  }

  /** @param {Viewing} viewing */
  #draw(viewing) {
    if (viewing !== this.#viewing) return;
    const { words, review, back, page } = viewing;
    patch(
      this.#root,
      h(
        "div.buttons",
        {},
        h("a.plain.back", { href: back }, words.t("Close")),
        page?.reviews &&
          !review &&
          h("a.main", { href: changed({ show: "review", at: null }) }, words.t("Review")),
        page &&
          h("a.plain", { href: page.url, download: "replay.html" }, words.t("Save as a page")),
      ),
      page
        ? h("iframe", {
            sandbox: "allow-scripts",
            allow: "clipboard-write",
            src: `${page.url}#${page.at}`,
            title: review ? words.t("Review") : words.t("Replay"),
            onload: () => this.#frame?.focus(),
          })
        : waiting(viewing),
    );
  }
}

/** @param {Viewing} viewing */
function waiting({ words, progress, trouble }) {
  if (trouble)
    return h("div.panel", { key: "trouble" }, h("p.trouble", { role: "alert" }, trouble));
  const doing = progress
    ? words.t("Looking for better moves: {done} of {plies} checked…", progress)
    : words.t("Opening the game…");
  return h(
    "div.panel",
    {},
    h("p", { id: "doing" }, doing),
    h("progress", { max: progress?.plies, value: progress?.done, "aria-labelledby": "doing" }),
  );
}

/** @param {string} at */
function keepPlace(at) {
  try {
    history.replaceState(null, "", changed({ at }));
  } catch {
    // A browser may limit how often the address changes.
  }
}
