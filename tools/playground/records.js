// The screen of dropped files: each game's audit. The files are stored, so that a reload keeps it.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { capitalised } from "../../src/fireflies/render/screen/words.js";
import { reportRow, summary } from "./reports.js";
import { load, store } from "./storage.js";

/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { Library } from "./library.js" */
/** @import { DroppedFile, Row } from "./types.js" */

const MOST_MEGABYTES = 64;
const ROWS_AT_A_TIME = 50;

/** One drop of files, and what has been found in them so far. */
class Audit {
  /** @type {Row[]} */
  rows = [];
  busy = true;
  trouble = "";
  stored = true;
  /** @type {DroppedFile[]} Receipts that came with no record, and wait for the next drop. */
  waiting = [];
  listed = ROWS_AT_A_TIME;
  onlyFaulty = false;
  /** @type {Promise<unknown> | null} Settles once the library has the files. */
  opening = null;
  /** When they came, which tells one drop from another. */
  dropped = Date.now();
}

export class Records {
  /** @type {Audit | null} */
  audit = null;
  /** @type {(index: number) => void} Called with the first game that can be replayed. */
  onfirst = () => {};

  #root;
  #library;
  #choose;
  /** @type {Words} */
  #words;
  /** @type {number | null} */
  #current = null;

  /**
   * @param {HTMLElement} root
   * @param {Library} library
   * @param {Words} words
   * @param {() => void} choose Lets the person choose files.
   */
  constructor(root, library, words, choose) {
    this.#root = root;
    this.#library = library;
    this.#words = words;
    this.#choose = choose;
  }

  /**
   * @param {Words} words
   * @param {number | null} current The game whose replay is open.
   */
  show(words, current) {
    [this.#words, this.#current] = [words, current];
    this.#draw();
  }

  /** @param {File[]} chosen */
  open(chosen) {
    const waiting = this.audit?.waiting ?? [];
    this.#begin(new Audit(), async (audit) => {
      const files = [...waiting, ...(await contentsOf(this.#words, chosen))];
      if (audit === this.audit) {
        audit.stored = await store("files", { files, dropped: audit.dropped });
      }
      return files;
    });
  }

  /** Opens the files that were stored, unless others are open. */
  async restore() {
    const kept = !this.audit && (await load("files"));
    if (!kept || this.audit) return;
    this.#begin(Object.assign(new Audit(), { dropped: kept.dropped }), async () => kept.files);
  }

  async #forget() {
    this.audit = null;
    await Promise.all([store("files", null), store("review", null)]);
    location.hash = "";
  }

  /**
   * @param {Audit} audit
   * @param {(audit: Audit) => Promise<DroppedFile[]>} read
   */
  async #begin(audit, read) {
    this.audit = audit;
    this.#draw();
    const opening = read(audit).then(async (files) => {
      if (audit !== this.audit) return;
      const opened = await this.#library.open(files, this.#words.language);
      if (opened.lacks_record) audit.waiting = files;
    });
    audit.opening = opening.catch(() => {});
    try {
      await opening;
      while (audit === this.audit) {
        const more = await this.#library.run("audit", {});
        if (audit !== this.audit || !more.length) break;
        const had = audit.rows.some(({ seats }) => seats);
        audit.rows.push(...more);
        const first = audit.rows.findIndex(({ seats }) => seats);
        if (!had && first >= 0) this.onfirst(first);
        this.#draw();
      }
    } catch (error) {
      audit.trouble = capitalised(/** @type {Error} */ (error).message);
    }
    audit.busy = false;
    this.#draw();
  }

  #draw() {
    const [audit, words] = [this.audit, this.#words];
    if (!audit) return this.#root.replaceChildren();
    const { rows, busy } = audit;
    const faulty = [...rows.keys()].filter((index) => rows[index].verdict !== "ok");
    const listed = audit.onlyFaulty ? faulty : [...rows.keys()];
    /** @param {Partial<Audit>} changes */
    const setting = (changes) => () => {
      Object.assign(audit, changes);
      this.#draw();
    };
    const more = setting({ listed: audit.listed + ROWS_AT_A_TIME });
    patch(
      this.#root,
      h(
        "section.panel.audit",
        { "aria-labelledby": "audit" },
        h("h2", { id: "audit", tabindex: -1 }, words.t("Audit")),
        h("p.summary", { role: "status", "aria-busy": busy }, summary(words, rows, busy)),
        audit.trouble && h("p.trouble", { role: "alert" }, audit.trouble),
        audit.waiting.length > 0 &&
          h("p", {}, words.t("These are receipts. Now drop or choose the record of their game.")),
        !audit.stored &&
          h("p", {}, words.t("This browser could not store the files, so a reload closes them.")),
        faulty.length > 0 &&
          faulty.length < rows.length &&
          h(
            "button.plain",
            { key: "filter", onclick: setting({ onlyFaulty: !audit.onlyFaulty }) },
            audit.onlyFaulty ? words.t("Show every game") : words.t("Show only those at fault"),
          ),
        listed.length > 0 &&
          h(
            "ul.reports",
            { "aria-label": words.t("Games") },
            listed
              .slice(0, audit.listed)
              .map((index) => reportRow(words, rows[index], index, index === this.#current)),
            listed.length > audit.listed &&
              h("li.more", {}, h("button.plain", { onclick: more }, words.t("Show more"))),
          ),
        h(
          "div.buttons",
          {},
          h("button.plain", { onclick: this.#choose }, words.t("Choose files")),
          h("button.plain", { onclick: () => this.#forget() }, words.t("Forget these files")),
        ),
      ),
    );
  }
}

/**
 * @param {Words} words
 * @param {File[]} files
 */
function contentsOf(words, files) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(
      words.t("That is over {megabytes} MB. The command “fireflies audit” takes more.", {
        megabytes: MOST_MEGABYTES,
      }),
    );
  }
  return Promise.all(
    files.map(async (file) => {
      const bytes = await file.arrayBuffer().catch(() => {
        throw new Error(
          words.t("{file} cannot be read. If it is a folder, zip it first.", { file: file.name }),
        );
      });
      return { name: file.name, data: new Uint8Array(bytes) };
    }),
  );
}
