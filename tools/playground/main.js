// The playground: its three screens, and the loading of the library.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { isolated } from "../../src/fireflies/render/screen/words.js";
import "../../src/fireflies/web/static/new-game.js";
import { positionInAddress } from "../../src/fireflies/web/static/shadow.js";
import { Library } from "./library.js";
import { LocalMatch, savedMatch } from "./match.js";
import { Playing } from "./playing.js";
import { Records } from "./records.js";

/** @import { FirefliesNewGame } from "../../src/fireflies/web/static/new-game.js" */
/** @import { Progress } from "./types.js" */

/** What each stage of loading is called, and how much of the whole is done before and after it. */
const STAGES = {
  download: { words: "Downloading the rules", from: 0, to: 60 },
  python: { words: "Starting Python", from: 65, to: 65 },
  library: { words: "Setting out the games", from: 85, to: 85 },
};

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

const form = /** @type {FirefliesNewGame} */ (document.querySelector("fireflies-new-game"));
const picker = /** @type {HTMLInputElement} */ (byId("files"));
const library = new Library(showProgress, showFailure);
const playing = new Playing(byId("match"));
const records = new Records(byId("records"), library);

/** @type {(() => Promise<LocalMatch>) | null} Opens a match that has just been made. */
let fresh = null;
/** Counts the changes of screen, so that a match which opens too late is dropped. */
let visits = 0;
let trouble = "";

/** @param {Progress} progress */
function showProgress({ stage, share }) {
  const { words, from, to } = STAGES[stage];
  const value = Math.round(from + (to - from) * Math.min(1, share));
  patch(
    byId("loading"),
    h(
      "div.panel",
      {},
      h("p", { id: "stage", role: "status" }, `${words}…`),
      h("progress", { max: 100, value, "aria-labelledby": "stage" }),
    ),
  );
}

/** @param {string} cause */
function showFailure(cause) {
  patch(
    byId("loading"),
    h(
      "div.panel",
      { key: "failure" },
      h("p.trouble", { role: "alert" }, `The playground could not start: ${cause}.`),
      h("button.main", { onclick: () => location.reload() }, "Try again"),
    ),
  );
}

function drawSaved() {
  const saved = savedMatch();
  patch(
    byId("resume"),
    saved &&
      h(
        "section.panel",
        { "aria-labelledby": "saved" },
        h("h2", { id: "saved" }, saved.over ? "Your last game" : "Your game is waiting"),
        h("p", {}, `${saved.title}: ${saved.names.map(isolated).join(" v ")}`),
        trouble && h("p.trouble", { role: "alert" }, trouble),
        h("a.main", { href: "#match" }, saved.over ? "Look at it" : "Play on"),
        h("small", {}, "A new game takes its place."),
      ),
  );
}

/** Shows the screen that the address names. */
async function route() {
  const [visit, saved, opening] = [++visits, savedMatch(), fresh];
  const open = opening ?? (saved && (() => LocalMatch.resume(library, saved)));
  const screen =
    location.hash === "#match" && open
      ? "match"
      : location.hash === "#records" && records.opened
        ? "records"
        : "home";
  if (screen === "home" && ["#match", "#records"].includes(location.hash)) leave();
  fresh = null;
  playing.show(null);
  drawSaved();
  document.body.dataset.screen = screen;
  scrollTo(0, 0);
  if (screen === "records") byId("audit").focus();
  if (screen !== "match" || !open) return;
  try {
    const match = await open();
    trouble = "";
    if (visit === visits) playing.show(match);
    else match.close();
  } catch (error) {
    trouble = `It cannot be opened: ${/** @type {Error} */ (error).message}`;
    leave();
    route();
  }
}

/** Takes a screen that cannot be shown out of the address. */
function leave() {
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} hash */
function go(hash) {
  if (location.hash !== hash) history.pushState(null, "", hash);
  route();
}

/** @param {string} name */
function play(name) {
  fresh = () => LocalMatch.open(library, name);
  go("#match");
}

/** @param {FileList | null | undefined} files */
function audit(files) {
  if (!files?.length) return;
  records.open([...files]);
  go("#records");
}

form.setAttribute("position", positionInAddress());
form.addEventListener("fireflies-created", (event) => {
  play(/** @type {CustomEvent} */ (event).detail.created.match);
});
document.addEventListener("fireflies-rematch", (event) => {
  event.preventDefault();
  play(/** @type {CustomEvent} */ (event).detail.match);
});

byId("choose").onclick = () => picker.click();
picker.onchange = () => {
  audit(picker.files);
  picker.value = "";
};
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") audit(event.dataTransfer.files);
  });
}

addEventListener("hashchange", route);
// Another tab has taken the match over, and two must not write it.
addEventListener("storage", ({ key }) => {
  if (key !== "fireflies.match" || location.hash === "#records") return;
  if (location.hash === "#match") leave();
  if (document.body.dataset.screen === "match") route();
  else drawSaved();
});

byId("loading").replaceChildren();
showProgress({ stage: "download", share: 0 });
route();
await library.call("games", {});
byId("loading").hidden = true;
form.call = library.call.bind(library);
form.hidden = false;
