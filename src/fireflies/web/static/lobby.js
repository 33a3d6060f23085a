// The lobby: a new table, and the links of the tables that this browser has made.

import { copyButton } from "../../render/screen/copying.js";
import { h, patch } from "../../render/screen/dom.js";
import { dateAndTime } from "./clocks.js";
import { caller, seatUrl } from "./connection.js";
import { offerLanguages } from "./language.js";
import "./new-game.js";
import { positionInAddress, recall, remember } from "./shadow.js";

/** @import { Link } from "../../render/screen/protocol.js" */
/** @import { Words } from "../../render/screen/words.js" */
/** @import { FirefliesNewGame } from "./new-game.js" */
/** @typedef {{id: string, title: string, made: number, links: Link[]}} Table */

const MOST_TABLES = 20;
const HERE_ONLY = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"].includes(location.hostname);

const form = /** @type {FirefliesNewGame} */ (document.querySelector("fireflies-new-game"));
const byId = (/** @type {string} */ id) => /** @type {Element} */ (document.getElementById(id));
const call = caller("rpc");
/** @type {Words} */
let words;
/** @type {Table[]} */
let tables = [];
/** Whether the browser's storage holds those tables. */
let stored = true;

function load() {
  if (!words) return;
  const kept = recall("tables");
  if (stored && Array.isArray(kept)) tables = kept;
  draw();
}

/** @param {Table[]} kept */
function keep(kept) {
  tables = kept.slice(0, MOST_TABLES);
  stored = remember("tables", tables);
  draw();
}

function draw() {
  patch(byId("tables"), tables.map(tablePanel));
}

/** @param {Table} table */
function tablePanel({ id, title, made, links }) {
  const forget = () =>
    confirm(words.t("Forget this table’s links? The game goes on for whoever has them.")) &&
    keep(tables.filter((table) => table.id !== id));
  return h(
    "div.panel",
    { key: id, tabindex: -1 },
    h("h2", {}, title, " ", h("small", {}, dateAndTime(words, made))),
    !stored &&
      id === tables[0].id &&
      h(
        "p.trouble",
        { role: "alert" },
        words.t(
          "This browser’s storage is full or switched off. Copy these links now: they will be gone when you leave this page.",
        ),
      ),
    h("p", {}, words.t("Send each player their own link. Whoever has a link plays that seat.")),
    HERE_ONLY &&
      h(
        "small",
        {},
        words.t(
          "These links work only on this computer. For phones, serve with --host 0.0.0.0, and open this page by the computer’s address.",
        ),
      ),
    h("ul.links", {}, links.map(linkLine)),
    h("button.plain", { onclick: forget }, words.t("Forget this table")),
  );
}

/** @param {Link} link */
function linkLine(link) {
  const { href } = new URL(link.path, location.href);
  const name = link.seat === null ? words.t("Spectators") : link.name;
  return h(
    "li",
    {},
    h("bdi", {}, name),
    h("input", {
      readonly: true,
      value: href,
      "aria-label": words.t("Link of {name}", { name }),
      onfocus: (event) => event.target.select(),
    }),
    copyButton(words, href, words.t("Copy"), words.t("Copy the link of {name}", { name })),
    link.seat === null
      ? h("a.plain", { href }, words.t("Watch"))
      : h("a.main", { href, "aria-label": words.t("Play as {name}", { name }) }, words.t("Play")),
  );
}

/** Follows a link that a replay has made: to a moment of its game, or to a position to play on. */
function followAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const game = fragment.get("replay");
  if (game) {
    const query = new URLSearchParams({ game, lang: document.documentElement.lang });
    location.replace(`replay?${query}#${fragment.get("at") ?? ""}`);
  } else form.setAttribute("position", positionInAddress());
}

form.addEventListener("fireflies-created", (event) => {
  const { created, title } = /** @type {CustomEvent} */ (event).detail;
  const links = created.links.map((/** @type {Link} */ link) => ({
    ...link,
    path: new URL(seatUrl(link.path, "seats/")).pathname,
  }));
  keep([{ id: links[0].path, title, made: Date.now(), links }, ...tables]);
  const panel = /** @type {HTMLElement} */ (byId("tables").firstElementChild);
  panel.focus({ preventScroll: true });
  panel.scrollIntoView({ block: "nearest" });
});
addEventListener("storage", load);
addEventListener("pageshow", load);
addEventListener("hashchange", () => {
  followAddress();
  form.scrollIntoView();
});
offerLanguages(byId("language"), call, (spoken) => {
  words = spoken;
  patch(byId("tagline"), words.t("Set up a table, and learn the game as you play."));
  followAddress();
  form.lang = words.language;
  form.call ??= call;
  load();
});
