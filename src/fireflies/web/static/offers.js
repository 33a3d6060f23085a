// Draws and take-backs: the buttons that offer them, those that stand, and what became of them.

import { h } from "../../render/screen/dom.js";
import { isOffTheBoard } from "../../render/screen/words.js";

/** @import { Frame, Offer, View } from "../../render/screen/protocol.js" */
/** @import { Words } from "../../render/screen/words.js" */
/** @import { Sitting } from "./sitting.js" */

/**
 * A button for each kind of offer. One that is disabled still asks, so that the refusal says why.
 *
 * @param {Sitting} sitting
 * @param {View} view
 */
export function offerButtons(sitting, view) {
  const { words } = sitting;
  const captions = { undo: words.t("Take back"), draw: words.t("Offer a draw") };
  return /** @type {const} */ (["undo", "draw"]).map((kind) => {
    const allowed = view.may_offer.includes(kind);
    const onclick = () => sitting.send("offer", { kind });
    return h("button.plain", { "aria-disabled": !allowed, onclick }, captions[kind]);
  });
}

/**
 * @param {Sitting} sitting
 * @param {View} view
 * @param {Offer} offer
 */
export function offerBanner(sitting, view, offer) {
  const { words } = sitting;
  const { kind, seat, accepted } = offer;
  const awaited = [...view.names.keys()].filter((each) => ![seat, ...accepted].includes(each));
  const said = [offerInWords(words, view, offer), kind === "undo" && repliesToo(words, view, seat)]
    .filter(Boolean)
    .join(" ");
  if (view.seat === null || !awaited.includes(view.seat)) {
    const names = words.list(awaited.map((each) => view.names[each]));
    return h("p.banner", { key: kind }, said, " ", words.t("Waiting for {names}.", { names }));
  }
  /** @param {"accept" | "decline"} method */
  const answer = (method) => () => sitting.send(method, { kind });
  return h(
    "div.banner",
    { key: kind },
    h("p", {}, said),
    h(
      "div.buttons",
      {},
      h("button.main", { onclick: answer("accept") }, words.t("Accept")),
      h("button.plain", { onclick: answer("decline") }, words.t("Decline")),
    ),
  );
}

/**
 * @param {Words} words
 * @param {View} view
 * @param {Offer} offer
 */
function offerInWords(words, view, { kind, seat }) {
  const name = view.names[seat];
  if (seat === view.seat) {
    return kind === "draw"
      ? words.t("You offered a draw.")
      : words.t("You asked to take back your last move.");
  }
  return kind === "draw"
    ? words.t("{name} offers a draw.", { name })
    : words.t("{name} asks to take back their last move.", { name });
}

/**
 * Who else loses a move if a seat takes its last one back.
 *
 * @param {View} view
 * @param {number} asker
 */
const repliers = (view, asker) => [...new Set(view.takes_back)].filter((seat) => seat !== asker);

/**
 * @param {Words} words
 * @param {View} view
 * @param {number} asker
 */
function repliesToo(words, view, asker) {
  const seats = repliers(view, asker);
  if (!seats.length) return null;
  if (seats.length === 1 && seats[0] === view.seat) return words.t("Your reply would go too.");
  const names = words.list(seats.map((seat) => view.names[seat]));
  return words.tn(
    "The reply of {names} would go too.",
    "The replies of {names} would go too.",
    seats.length,
    { names },
  );
}

/**
 * What new frames did that they do not tell: an offer lapsed, or a reply went with a take-back.
 *
 * @param {Words} words
 * @param {View} before
 * @param {Frame[]} frames
 */
export function remarkOn(words, before, frames) {
  let { offers } = before;
  let remark = null;
  for (const frame of frames) {
    const gone = offers.filter(({ kind }) => !frame.offers.some((each) => each.kind === kind));
    ({ offers } = frame);
    if (frame.events[0]?.type === "undone") remark = afterTakeBack(words, before, frame, gone);
    else if (!isOffTheBoard(frame) && typeof frame.actor === "number") {
      // Whoever plays on instead of answering knows why the offer went.
      const lapsed = gone.find(({ seat }) => frame.actor !== before.seat || seat === before.seat);
      if (lapsed) remark = whyLapsed(words, before, lapsed, frame.actor);
    }
  }
  return remark;
}

/**
 * @param {Words} words
 * @param {View} view
 * @param {Offer} offer
 * @param {number} mover
 */
function whyLapsed(words, { names, seat }, { kind }, mover) {
  const name = names[mover];
  if (kind === "draw")
    return words.t("The offer of a draw has lapsed, because {name} played on.", { name });
  return mover === seat
    ? words.t("Your request to take back has lapsed, because you played on.")
    : words.t("The request to take back has lapsed, because {name} played on.", { name });
}

/**
 * @param {Words} words
 * @param {View} before
 * @param {Frame} frame
 * @param {Offer[]} gone
 */
function afterTakeBack(words, before, { actor }, gone) {
  const seats = typeof actor === "number" && actor === before.seat ? repliers(before, actor) : [];
  const names = words.list(seats.map((seat) => before.names[seat]));
  const said = [
    seats.length > 0 &&
      words.tn(
        "Your move is taken back, and with it the reply of {names}.",
        "Your move is taken back, and with it the replies of {names}.",
        seats.length,
        { names },
      ),
    gone.some(({ kind }) => kind === "draw") &&
      words.t("The offer of a draw has lapsed with the take-back."),
  ];
  return said.filter(Boolean).join(" ") || null;
}
