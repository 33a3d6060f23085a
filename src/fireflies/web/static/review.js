// The page that is shown while a review is made. It then gives way to the review, which the server
// keeps.

import { h, patch } from "../../render/screen/dom.js";
import { Words, capitalised } from "../../render/screen/words.js";
import { caller } from "./connection.js";
import { fetchWords } from "./language.js";

const asked = new URLSearchParams(location.search).get("lang") ?? "";
const words = await fetchWords(caller("rpc"), asked).catch(() => new Words());
const address = `replay?review=1&lang=${words.language}`;
const root = /** @type {Element} */ (document.getElementById("progress"));

async function make() {
  const headline = words.t("The review is being made…");
  patch(
    root,
    h("h2", { id: "making" }, headline),
    h("progress", { "aria-labelledby": "making" }),
    h("p", {}, words.t("A bot looks at every move of the game. That can take a minute.")),
  );
  document.title = headline;
  const response = await fetch(address).catch(() => null);
  if (response?.ok) return location.replace(address);
  const wait = response?.headers.get("retry-after");
  if (wait) return void setTimeout(make, 1000 * Math.max(1, Number(wait) || 0));
  const answer = await response?.json().catch(() => null);
  const cause = answer?.detail ?? words.t("The server cannot be reached. Try again.");
  document.title = words.t("The review could not be made");
  patch(
    root,
    h("h2", {}, document.title),
    h("p.trouble", {}, capitalised(cause)),
    h("button.main", { onclick: make }, words.t("Try again")),
  );
}

document.documentElement.lang = words.language;
make();
