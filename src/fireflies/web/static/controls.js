// What surrounds the game at a live table: clocks, offers, resignation, and what follows the end.

import { h } from "../../render/screen/dom.js";
import { clockFace, isolated, listed } from "../../render/screen/words.js";

/** @import { Child } from "../../render/screen/dom.js" */
/** @import { Offer, View } from "../../render/screen/protocol.js" */
/** @import { Sitting } from "./sitting.js" */

/** How long each frame is shown, as a share of its gentlest time. */
export const PACES = new Map([
  ["gentle", 1],
  ["brisk", 0.4],
  ["instant", 0],
]);

const OFFERS = {
  undo: {
    button: "Take back",
    own: "You asked to take back your last move.",
    other: "asks to take back their last move.",
  },
  draw: { button: "Offer a draw", own: "You offered a draw.", other: "offers a draw." },
};
const LOW_ON_TIME = 20;

/**
 * @param {View} view
 * @param {number} elapsed Seconds since the view came.
 */
export function clocks({ clock }, elapsed) {
  return clock?.left.map((left, seat) => {
    const running = seat === clock.running;
    const seconds = running ? left - elapsed : left;
    const kind = running && (seconds < LOW_ON_TIME ? "running low" : "running");
    return h("span.clock", { role: "timer", class: kind }, clockFace(seconds));
  });
}

/**
 * What is wrong with the connection, and the offers that stand.
 *
 * @param {Sitting} sitting
 */
export function banners(sitting) {
  const { status, view } = sitting;
  return h(
    "div.banners",
    { role: "alert" },
    status === "lost" && h("p.banner.lost", {}, "The connection is lost. Trying again…"),
    status === "gone" &&
      h("p.banner.lost", {}, "There is no such seat. Check the link, or ask for a new one."),
    view?.offers.map((offer) => offerBanner(sitting, view, offer)),
  );
}

/**
 * @param {Sitting} sitting
 * @param {View} view
 * @param {Offer} offer
 */
function offerBanner(sitting, view, { kind, seat, accepted }) {
  const names = view.names.map(isolated);
  const awaited = [...names.keys()].filter((each) => each !== seat && !accepted.includes(each));
  const words = seat === view.seat ? OFFERS[kind].own : `${names[seat]} ${OFFERS[kind].other}`;
  /** @param {"accept" | "decline"} method */
  const answer = (method) => () => sitting.send((call, expect) => call(method, { kind, expect }));
  if (view.seat === null || !awaited.includes(view.seat)) {
    return h(
      "p.banner",
      { key: kind },
      `${words} Waiting for ${listed(awaited.map((each) => names[each]))}.`,
    );
  }
  return h(
    "div.banner",
    { key: kind },
    h("p", {}, words),
    h(
      "div.buttons",
      {},
      h("button.main", { onclick: answer("accept") }, "Accept"),
      h("button.plain", { onclick: answer("decline") }, "Decline"),
    ),
  );
}

/**
 * The buttons of a match that is still being played.
 *
 * @param {Sitting} sitting
 * @param {View} view
 * @param {() => void} resign
 */
export function matchButtons(sitting, view, resign) {
  const offers = /** @type {const} */ (["undo", "draw"]).map((kind) => {
    const allowed = view.may_offer.includes(kind);
    const onclick = () => allowed && sitting.send((call) => call("offer", { kind }));
    return h("button.plain", { "aria-disabled": !allowed, onclick }, OFFERS[kind].button);
  });
  return [offers, h("button.plain", { onclick: resign }, "Resign")];
}

/**
 * The buttons of a match that has ended.
 *
 * @param {Sitting} sitting
 * @param {View} view
 * @param {() => void} rematch
 */
export function endButtons(sitting, view, rematch) {
  const { replayUrl } = sitting.transport;
  async function download() {
    const log = await sitting.ask((call) => call("log", {}));
    if (log) follow(log.text, "application/jsonl", { download: `${view.game}.jsonl` });
  }
  async function replay() {
    const page = await sitting.ask((call) => call("page", {}));
    if (page) follow(page.html, "text/html", { target: "_blank" });
  }
  const joins = view.seat === null ? "Watch the rematch" : "Join the rematch";
  return h(
    "div.buttons.ending",
    {},
    (view.seat !== null || view.rematch) &&
      h("button.main", { onclick: rematch }, view.rematch ? joins : "Rematch"),
    h("button.plain", { onclick: download }, "Download the record"),
    replayUrl
      ? h("a.plain", { href: replayUrl, target: "_blank", rel: "noreferrer" }, "Watch the replay")
      : h("button.plain", { onclick: replay }, "Watch the replay"),
  );
}

/**
 * What binds the server to this match, and a button that saves it as a seat's witness.
 *
 * @param {Sitting} sitting
 * @param {View} view
 */
export function fairPlay(sitting, { seat, game, revision, receipt }) {
  if (seat === null) return null;
  const download = `${game}-witness.json`;
  const onclick = () =>
    follow(JSON.stringify(sitting.witness(seat)), "application/json", { download });
  /** @type {(label: string, digits: string | null) => Child} */
  const line = (label, digits) => digits && h("p", {}, label, h("code", {}, digits));
  return h(
    "details.fair",
    { key: "fair" },
    h("summary", {}, "Check fair play"),
    line("The dice’s commitment", sitting.commitment),
    line(`The receipt after entry ${revision}`, receipt),
    h(
      "p",
      {},
      "Before you close or reload this page, save what it was told. After the game, this shows whether any of it was changed in the record:",
      h("code", {}, `fireflies audit ${game}.jsonl --witness ${download}`),
    ),
    h("button.plain", { onclick }, "Save my witness"),
  );
}

/**
 * Follows a link to some text.
 *
 * @param {string} text
 * @param {string} type
 * @param {Partial<HTMLAnchorElement>} how
 */
function follow(text, type, how) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href }, how).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} pace
 * @param {(pace: string) => void} choose
 */
export function paceChooser(pace, choose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => choose(target.value);
  const options = [...PACES.keys()].map((name) => h("option", { selected: name === pace }, name));
  return h("label.pace", {}, "Pace", h("select", { onchange }, options));
}

/**
 * What a resignation's dialog says. Its form closes it, with "resign" as the answer or not.
 *
 * @param {View} view
 */
export function resignation({ names, seat }) {
  const others = names.filter((_, each) => each !== seat).map(isolated);
  const outcome =
    others.length === 1
      ? `The game ends now, and ${others[0]} wins.`
      : `The game ends now for everyone, and ${listed(others)} all win.`;
  return h(
    "form",
    { method: "dialog" },
    h("h2", { id: "question" }, "Resign this game?"),
    h("p", { id: "outcome" }, outcome),
    h(
      "div.buttons",
      {},
      h("button.main", { value: "", autofocus: true }, "Keep playing"),
      h("button.plain", { value: "resign" }, "Yes, resign"),
    ),
  );
}
