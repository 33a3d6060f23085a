// Links to a position: one that opens this replay there, and one that starts a match from it.

import { copyButton } from "../screen/copying.js";
import { h } from "../screen/dom.js";
import { lineThrough } from "./steps.js";

/** @import { Words } from "../screen/words.js" */
/** @import { Moment, Replay, Step } from "./types.js" */

/**
 * What the dialog offers for the moment that is shown.
 *
 * @param {Words} words
 * @param {Replay} replay
 * @param {Moment} moment
 */
export async function sharing(words, replay, moment) {
  const home = homeOf(replay);
  const { position } = moment.step;
  const isOver = lineThrough(moment.step).some(({ view }) => view.result);
  const link = home ? await replayLink(home, replay, moment) : fileLink(moment);
  const about = home
    ? words.t("Whoever opens this link sees the game at this point, with its moves and names.")
    : words.t("This link leads to this file, so it works only on this device.");
  return [
    link
      ? [h("p", {}, about), copyable(words, "link", link, words.t("Copy the link"))]
      : h("p", {}, whyNoLink(words, replay, home, isOver)),
    playOn(words, replay, moment.step, { id: "play-on", class: "main" }),
    position &&
      !home && [
        h("p", {}, words.t("To play on from here, start a new game from this position:")),
        copyable(words, "position", position, words.t("Copy the position")),
      ],
    !position && h("p", {}, whyNoPlay(words, replay, moment.step)),
  ];
}

/**
 * Tells the page that this one is framed in, such as the playground.
 *
 * @param {{at: string} | {position: string}} news
 */
export function tellParent(news) {
  if (parent !== window) parent.postMessage({ type: "fireflies-replay", ...news }, "*");
}

/**
 * The lobby or playground. A relative address leads nowhere once the page has been saved.
 *
 * @param {Replay} replay
 */
function homeOf({ home }) {
  if (home === null || !URL.canParse(home, location.href)) return null;
  const { protocol, origin, pathname } = new URL(home, location.href);
  return protocol.startsWith("http") ? origin + pathname : null;
}

/**
 * Only a file links to itself. An address on a server may hold a seat's key.
 *
 * @param {Moment} moment
 */
const fileLink = ({ id }) =>
  location.protocol === "file:" && `${location.href.split("#")[0]}#${id}`;

/**
 * A link that holds the line through a moment. formats/links.py unpacks it.
 *
 * @param {string} home
 * @param {Replay} replay
 * @param {Moment} moment
 */
async function replayLink(home, { link, table }, { step, id }) {
  if (!link) return null;
  const line = lineThrough(step);
  const [sofar, all] = [actionsOf(line.slice(0, line.indexOf(step) + 1)), actionsOf(line)];
  const stands = sofar.every((action, ply) => action === all[ply]); // or else it was taken back
  const packed = await pack({
    game: link.game,
    options: table.options,
    players: link.players,
    actions: stands ? all : sofar,
    ending: stands ? (line.at(-1)?.view.result ?? null) : null,
  });
  const at = step.view.result && !step.ply ? "end" : id.replace(/^[^.]*/, `ply-${sofar.length}`);
  const fits = all.length <= link.most_actions && packed.length <= link.most_characters;
  return fits ? `${home}#replay=${packed}&at=${at}` : null;
}

/**
 * The actions that are in force after some steps.
 *
 * @param {Step[]} line
 */
function actionsOf(line) {
  /** @type {(string | null)[]} */
  const actions = [];
  for (const { ply, frames, in_force } of line) {
    if (ply && frames.length) actions.push(frames[0].action);
    else if (in_force !== undefined) actions.length = in_force;
  }
  return actions;
}

/** @param {object} game */
async function pack(game) {
  const stream = new Blob([JSON.stringify(game)]).stream();
  const compressed = new Response(stream.pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await compressed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * A link that starts a new game from a step's position, if one can.
 *
 * @param {Words} words
 * @param {Replay} replay
 * @param {Step} step
 * @param {{id?: string, class: string}} props
 */
export function playOn(words, replay, { position }, props) {
  const home = homeOf(replay);
  if (!position || !home) return null;
  /** @param {Event} event */
  const onclick = (event) => {
    if (parent === window || origin !== "null") return;
    event.preventDefault(); // a sandboxed frame may not leave its page
    tellParent({ position });
  };
  const href = `${home}#position=${encodeURIComponent(position)}`;
  return h("a", { ...props, href, target: "_top", onclick }, words.t("Play on from here"));
}

/**
 * @param {Words} words
 * @param {string} id
 * @param {string} value
 * @param {string} caption
 */
function copyable(words, id, value, caption) {
  /** @param {{target: HTMLInputElement}} event */
  const onfocus = ({ target }) => target.select();
  return h(
    "div.copyable",
    { key: value },
    h("input", { id, value, readonly: true, dir: "ltr", "aria-label": caption, onfocus }),
    copyButton(words, value, caption),
  );
}

/**
 * @param {Words} words
 * @param {Replay} replay
 * @param {string | null} home
 * @param {boolean} isOver
 */
function whyNoLink(words, { secrets, seat, link }, home, isOver) {
  if (secrets && !(seat === "all" && isOver))
    return words.t("A link would give secrets away. Only a finished game, shown in full, has one.");
  if (!home) return words.t("This page was made without the address of a site to link to.");
  return link
    ? words.t("This game is too long for a link.")
    : words.t("A link cannot hold this game’s own rules.");
}

/**
 * @param {Words} words
 * @param {Replay} replay
 * @param {Step} step
 */
function whyNoPlay(words, { secrets }, { view }) {
  if (secrets) return words.t("A game with secrets can be watched from here, but not played on.");
  return view.result
    ? words.t("The game is over here. To play on, go back a step.")
    : words.t("This game cannot be played on from a position.");
}
