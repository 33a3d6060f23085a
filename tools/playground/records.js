// The screen of dropped files: each game's audit, and the replay of one.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { capitalised, counted, isolated } from "../../src/fireflies/render/screen/words.js";

/** @import { Library } from "./library.js" */
/** @import { Report } from "./types.js" */

const MOST_MEGABYTES = 64;
const ROWS_AT_A_TIME = 50;

export class Records {
  #root;
  #library;
  /** @type {Report[]} A new list for each drop, so that an earlier one's answers are known. */
  #reports = [];
  #busy = false;
  #trouble = "";
  #rows = ROWS_AT_A_TIME;
  #onlyFaulty = false;
  /** @type {{report: Report, url: string} | null} */
  #replay = null;

  /**
   * @param {HTMLElement} root
   * @param {Library} library
   */
  constructor(root, library) {
    this.#root = root;
    this.#library = library;
  }

  /** Whether any file has been opened. */
  get opened() {
    return this.#root.hasChildNodes();
  }

  /** @param {File[]} files */
  async open(files) {
    const reports = (this.#reports = /** @type {Report[]} */ ([]));
    [this.#busy, this.#trouble, this.#rows, this.#onlyFaulty] = [true, "", ROWS_AT_A_TIME, false];
    this.#setReplay(null);
    try {
      const contents = await contentsOf(files);
      if (reports !== this.#reports) return;
      await this.#library.ask("open", contents);
      while (reports === this.#reports) {
        const more = await this.#library.ask("audit", null);
        if (reports !== this.#reports || !more.length) break;
        reports.push(...more);
        const first = reports.find(canReplay);
        if (first && !this.#replay) await this.#show(first);
        this.#draw();
      }
    } catch (error) {
      if (reports === this.#reports) this.#trouble = /** @type {Error} */ (error).message;
    }
    if (reports === this.#reports) this.#busy = false;
    this.#draw();
  }

  /** @param {Report} report */
  async #show(report) {
    const page = await this.#library.ask("page", this.#reports.indexOf(report));
    if (!page || !this.#reports.includes(report)) return;
    this.#setReplay({ report, url: URL.createObjectURL(new Blob([page], { type: "text/html" })) });
  }

  /** @param {{report: Report, url: string} | null} replay */
  #setReplay(replay) {
    if (this.#replay) URL.revokeObjectURL(this.#replay.url);
    this.#replay = replay;
    this.#draw();
  }

  #draw() {
    const all = this.#reports;
    const faulty = all.filter(({ verdict }) => verdict !== "ok");
    const listed = this.#onlyFaulty ? faulty : all;
    const filter = () => {
      this.#onlyFaulty = !this.#onlyFaulty;
      this.#draw();
    };
    const more = () => {
      this.#rows += ROWS_AT_A_TIME;
      this.#draw();
    };
    patch(
      this.#root,
      h(
        "section.panel.audit",
        { "aria-labelledby": "audit" },
        h("h2", { id: "audit", tabindex: -1 }, "Audit"),
        h("p.summary", { role: "status", "aria-busy": this.#busy }, summary(all, this.#busy)),
        this.#trouble && h("p.trouble", { role: "alert" }, this.#trouble),
        faulty.length > 0 &&
          faulty.length < all.length &&
          h(
            "button.plain",
            { key: "filter", onclick: filter },
            this.#onlyFaulty ? "Show every game" : "Show only those at fault",
          ),
        listed.length > 0 &&
          h(
            "ul.reports",
            { tabindex: 0, "aria-label": "Games" },
            listed.slice(0, this.#rows).map((report) => this.#row(report)),
            listed.length > this.#rows &&
              h("li.more", {}, h("button.plain", { onclick: more }, "Show more")),
          ),
      ),
      this.#replay && replayFrame(this.#replay.report, this.#replay.url),
    );
  }

  /** @param {Report} report */
  #row(report) {
    const onclick = async () => {
      await this.#show(report);
      this.#root.querySelector("iframe")?.scrollIntoView();
      this.#root.querySelector("iframe")?.focus();
    };
    const players = report.players.flatMap((name) => (name ? isolated(name) : [])).join(" v ");
    const facts = [players, report.date, report.status && counted(report.plies, "ply", "plies")];
    return h(
      "li",
      { "aria-current": report === this.#replay?.report },
      h(
        "div",
        {},
        h("span.verdict", { class: report.verdict }, report.verdict),
        " ",
        h("bdi", {}, place(report)),
        h("p", {}, h("small", {}, [...facts, report.ending].filter(Boolean).join(" · "))),
        report.findings.map((each) => h("p.trouble", {}, inWords(each))),
        report.notes.map((each) => h("p", {}, h("small", {}, `Note: ${inWords(each)}`))),
      ),
      canReplay(report) &&
        h("button.plain", { onclick, "aria-label": `Replay ${place(report)}` }, "Replay"),
    );
  }
}

/** @param {File[]} files */
function contentsOf(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`That is over ${MOST_MEGABYTES} MB. The command “fireflies audit” takes more.`);
  }
  return Promise.all(
    files.map(async (file) => {
      const bytes = await file.arrayBuffer().catch(() => {
        throw new Error(`${file.name} cannot be read. If it is a folder, zip it first.`);
      });
      return { name: file.name, data: new Uint8Array(bytes) };
    }),
  );
}

/** @param {Report} report */
const canReplay = ({ verdict, status }) => status !== null && verdict !== "unreadable";

/** @param {Report} report */
const place = ({ file, game }) => `${file}, game ${game}`;

/** @param {Report["findings"][number]} finding */
function inWords({ line, ply, message, clause }) {
  const where = [line && `line ${line}`, ply && `ply ${ply}`].filter(Boolean).join(", ");
  return `${where && `${capitalised(where)}: `}${message} (${clause})`;
}

/**
 * @param {Report[]} reports
 * @param {boolean} busy
 */
function summary(reports, busy) {
  const verdicts = reports.map(({ verdict }) => verdict);
  const counts = [...new Set(verdicts)].map(
    (verdict) => `${verdicts.filter((each) => each === verdict).length} ${verdict}`,
  );
  const told = reports.length ? `${counted(reports.length, "game")}: ${counts.join(", ")}` : "";
  return busy ? `Checking… ${told}` : told;
}

/**
 * @param {Report} report
 * @param {string} url
 */
function replayFrame(report, url) {
  return h(
    "section.replay",
    { key: url, "aria-label": "Replay" },
    h("iframe", { sandbox: "allow-scripts", src: url, title: `Replay of ${place(report)}` }),
    h(
      "div.buttons",
      {},
      h("a.plain", { href: url, target: "_blank" }, "Open in a new tab"),
      h("a.plain", { href: url, download: "replay.html" }, "Save as a page"),
    ),
  );
}
