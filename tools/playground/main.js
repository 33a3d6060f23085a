// The playground: which of its screens the address shows, and in which language.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { Words } from "../../src/fireflies/render/screen/words.js";
import { offerLanguages } from "../../src/fireflies/web/static/language.js";
import "../../src/fireflies/web/static/new-game.js";
import { positionInAddress } from "../../src/fireflies/web/static/shadow.js";
import { address } from "./address.js";
import { dropPanel, resumePanel, scoresheetPanel } from "./home.js";
import { Library } from "./library.js";
import { failurePanel, loadingPanel, storedMessages } from "./loading.js";
import { LocalMatch } from "./match.js";
import { Playing } from "./playing.js";
import { Records } from "./records.js";
import { mayReplace, unsavedWarning } from "./saved.js";
import { Scoresheet } from "./scoresheet.js";
import { setUp } from "./setting-up.js";
import { savedMatch, savedScoresheet } from "./storage.js";
import { Viewer } from "./viewer.js";

/** @import { FirefliesNewGame } from "../../src/fireflies/web/static/new-game.js" */
/** @import { Failure, Progress, Source } from "./types.js" */

/** Where a replay has room beside its audit, as in playground.css. */
const WIDE = matchMedia("(width >= 76em)");

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

let words = new Words();
/** Whether the reader's language is known. Nothing is drawn until then. */
let spoken = false;
/** @type {{progress: Progress, failure?: Failure}} */
const loading = { progress: { stage: "download", share: 0 } };
/** @type {string | null} The library's name for a match that has just been made. */
let fresh = null;
/** Counts the changes of screen, so that a match which opens too late is dropped. */
let visits = 0;
/** Why a game that is kept could not be opened. */
const troubles = { match: "", scoresheet: "" };

const form = /** @type {FirefliesNewGame} */ (document.querySelector("fireflies-new-game"));
const picker = /** @type {HTMLInputElement} */ (byId("files"));
const choose = () => picker.click();
const library = new Library(
  (told) => drawLoading({ progress: told }),
  (told) => drawLoading({ failure: told }),
);
const playing = new Playing(byId("match"), words);
const scoresheet = new Scoresheet(byId("scoresheet"), library);
const records = new Records(byId("records"), library, words, choose);
const viewer = new Viewer(byId("viewer"), library);

/** @param {Partial<typeof loading>} [news] */
function drawLoading(news) {
  const { progress, failure } = Object.assign(loading, news);
  if (!spoken) return;
  patch(byId("loading"), failure ? failurePanel(words, failure) : loadingPanel(words, progress));
}

/** The masthead and the start page. */
function drawPage() {
  const saved = savedMatch.get();
  const about = words.t(
    "Play a game, or check the record of one. All of it happens on this device.",
  );
  patch(byId("about"), h("p", {}, about), h("a.plain", { href: "#" }, words.t("Start page")));
  patch(byId("resume"), saved && resumePanel(words, saved, troubles.match));
  patch(
    byId("offers"),
    scoresheetPanel(words, savedScoresheet.get(), troubles.scoresheet),
    dropPanel(words, choose, Boolean(records.audit)),
  );
  drawUnsaved();
}

function drawUnsaved() {
  const { screen } = document.body.dataset;
  const game =
    (screen !== "scoresheet" && savedMatch.unsaved) ||
    (screen !== "match" && savedScoresheet.unsaved);
  patch(byId("unsaved"), game && unsavedWarning(words, game));
}

/** Shows the screen that the address names, or else the start page. */
async function route() {
  if (!spoken) return;
  const [visit, here, opening] = [++visits, address(), fresh];
  const [match, sheet] = [savedMatch.get(), savedScoresheet.get()];
  fresh = null;
  playing.show(null);
  scoresheet.close();
  viewer.close();
  if (here.has("records")) await records.restore();
  if (visit !== visits) return;

  /** @type {(source: Source, back: string) => void} */
  const replay = (source, back) =>
    void viewer.show({ words, source, back, review: here.get("show") === "review" });
  const packed = here.get("replay");
  if (packed) {
    enter("replay");
    replay({ packed }, "#");
  } else if (here.has("match") && here.has("show") && match?.over) {
    enter("replay");
    replay({ text: match.text }, "#match");
  } else if (here.has("match") && (opening || match)) {
    enter("match");
    await attempt("match", async () => {
      const local = await (match && !opening
        ? LocalMatch.resume(library, match)
        : LocalMatch.open(library, String(opening)));
      if (visit === visits) playing.show(local);
      else local.close();
    });
  } else if (here.has("scoresheet") && here.has("show") && sheet) {
    enter("replay");
    replay({ text: sheet.text }, "#scoresheet");
  } else if (here.has("scoresheet") && sheet) {
    enter("scoresheet");
    await attempt("scoresheet", () => scoresheet.open(words, sheet));
  } else if (here.has("box") || here.has("scoresheet")) {
    enter("box");
    await attempt("scoresheet", () => setUp(byId("box"), library, words, here.has("correct")));
  } else if (here.has("records") && records.audit) {
    const { opening: opened, dropped } = records.audit;
    const index = here.has("game") ? Number(here.get("game")) - 1 : null;
    enter("records");
    records.show(words, index);
    if (index === null) return byId("audit").focus();
    await opened;
    if (visit === visits) replay({ index, dropped }, "#records");
  } else {
    if (here.has("match") || here.has("records")) leave();
    enter("home");
    offerPosition();
  }
}

/** @param {string} screen */
function enter(screen) {
  if (document.body.dataset.screen !== screen) byId("box").replaceChildren();
  document.body.dataset.screen = screen;
  drawPage();
  scrollTo(0, 0);
}

/**
 * Opens a game that is kept. If that fails, the start page says why.
 *
 * @param {keyof typeof troubles} kind
 * @param {() => Promise<void>} open
 */
async function attempt(kind, open) {
  try {
    await open();
    troubles[kind] = "";
  } catch (error) {
    const cause = /** @type {Error} */ (error).message;
    troubles[kind] = words.t("It cannot be opened: {cause}", { cause });
    leave();
    route();
  }
}

/** Fills the form with the position that a link holds. */
function offerPosition() {
  const position = positionInAddress();
  form.setAttribute("position", position);
  if (position) form.scrollIntoView({ block: "end" });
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

/** @param {string} match One that has just been made. Nothing is stored until it is shown. */
async function play(match) {
  if (!(await mayReplace(words, savedMatch.get()))) return library.call("close", { match });
  fresh = match;
  go("#match");
}

/** @param {FileList | null | undefined} files */
function audit(files) {
  if (!files?.length) return;
  records.open([...files]);
  go("#records");
}

savedMatch.onset = savedScoresheet.onset = drawUnsaved;
records.onfirst = (/** @type {number} */ index) => {
  if (WIDE.matches && location.hash === "#records") location.replace(`#records&game=${index + 1}`);
};

form.addEventListener("fireflies-created", (event) => {
  play(/** @type {CustomEvent} */ (event).detail.created.match);
});
document.addEventListener("fireflies-rematch", (event) => {
  event.preventDefault();
  play(/** @type {CustomEvent} */ (event).detail.match);
});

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
// Another tab has written a game, and two must not go on with it from different places.
addEventListener("storage", ({ key }) => {
  const { screen } = document.body.dataset;
  if (screen === "match" && key === "fireflies.match") {
    leave();
    route();
  } else if (screen === "scoresheet" && key === "fireflies.scoresheet") route();
  else if (spoken) drawPage();
});

offerLanguages(byId("language"), storedMessages, (given) => {
  const first = !spoken;
  [words, spoken] = [given, true];
  if (first) byId("loading").replaceChildren();
  form.lang = words.language;
  form.setAttribute("submit", words.t("Play"));
  drawLoading();
  playing.speak(words);
  if (first || document.body.dataset.screen !== "match") route();
  else drawPage();
});

await library.call("games", {});
byId("loading").hidden = true;
form.call = library.call.bind(library);
form.hidden = false;
if (document.body.dataset.screen === "home") offerPosition();
