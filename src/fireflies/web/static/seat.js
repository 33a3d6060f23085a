// A seat's page: the element, whose link is the page's own address.

import { copyButton } from "../../render/screen/copying.js";
import { h, patch } from "../../render/screen/dom.js";
import { caller } from "./connection.js";
import { offerLanguages } from "./language.js";
import "./table.js";

/** @import { View } from "../../render/screen/protocol.js" */
/** @import { Words } from "../../render/screen/words.js" */
/** @import { FirefliesTable } from "./table.js" */

const table = /** @type {FirefliesTable} */ (document.querySelector("fireflies-table"));
const byId = (/** @type {string} */ id) => /** @type {Element} */ (document.getElementById(id));
/** @type {Words} */
let words;

table.addEventListener("fireflies-view", (event) => {
  const { actions, title } = /** @type {CustomEvent<View>} */ (event).detail;
  document.title = actions.length ? words.t("Your turn · {title}", { title }) : title;
});
table.addEventListener("fireflies-rematch", (event) => {
  event.preventDefault();
  location.assign(/** @type {CustomEvent} */ (event).detail.path);
});
offerLanguages(byId("language"), caller("../rpc"), (spoken) => {
  words = spoken;
  table.lang = words.language;
  table.src ||= location.pathname;
  patch(
    byId("ways"),
    copyButton(words, location.href, words.t("Copy my link")),
    h("a.plain", { href: "../" }, words.t("Lobby")),
  );
});
