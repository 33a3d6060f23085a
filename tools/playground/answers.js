// The scoresheet's big buttons: one for each answer that the library offers.

import { h } from "../../src/fireflies/render/screen/dom.js";
import { die, tile, token } from "../../src/fireflies/render/screen/flashlights-parts.js";
import { pawn } from "../../src/fireflies/render/screen/parts.js";

/** @import { Child } from "../../src/fireflies/render/screen/dom.js" */
/** @import { FlashlightsBoard, GameAction } from "../../src/fireflies/render/screen/protocol.js" */
/** @import { Words } from "../../src/fireflies/render/screen/words.js" */

/** @typedef {{words: Words, names: string[], board: FlashlightsBoard, busy: boolean}} Table */

/**
 * @param {Table} table
 * @param {GameAction[]} answers
 * @param {(action: GameAction) => void} play
 */
export function answerButtons(table, answers, play) {
  /** @param {GameAction} action */
  const button = (action) => {
    const { picture, caption, label } = faceOf(table, action);
    const key = Object.values(action).join(" ");
    const props = {
      key,
      "data-answer": key,
      "aria-label": label,
      "aria-disabled": table.busy,
      onclick: () => play(action),
    };
    const kind = action.type === "shine" && table.board.waiting.length ? "main" : "plain";
    return h(`button.answer.${kind}`, props, picture, caption && h("span.says", {}, caption));
  };
  const aims = answers.filter((action) => action.type === "aim");
  const { words, names, board } = table;
  const aiming = answers.some(({ type }) => type === "shine");
  const targets = [...names.keys()].filter(
    (seat) => aiming && (board.waiting.includes(seat) || aims.some(({ at }) => at === seat)),
  );
  const beams = board.beams.filter(({ by }) => by === board.turn);
  // A token that has been aimed leaves a gap, so that no other button moves under the finger.
  const values = [...new Set([...aims, ...beams].map((each) => each.token))].sort();
  /** @type {(seat: number, value: number) => Child} */
  const aim = (seat, value) => {
    const action = aims.find((each) => each.at === seat && each.token === value);
    return action ? button(action) : h("span.gap");
  };
  /** @param {number} seat */
  const line = (seat) =>
    h(
      "div.target",
      { key: seat },
      h(
        "div.caption",
        {},
        pawn(seat),
        h("bdi", {}, names[seat]),
        beams.filter(({ at }) => at === seat).map((beam) => token(words, beam.token)),
      ),
      h(
        "div.aimed",
        {},
        values.map((value) => aim(seat, value)),
      ),
    );
  const others = answers.filter(({ type }) => type !== "aim");
  return h("div.answers", {}, targets.map(line), others.map(button));
}

/**
 * What a button shows.
 *
 * @param {Table} table
 * @param {GameAction} action
 * @returns {{picture?: Child, caption?: string, label: string}}
 */
function faceOf({ words, names, board }, action) {
  /** @type {(picture: Child, caption: string) => ReturnType<typeof faceOf>} */
  const captioned = (picture, caption) => ({ picture, caption, label: caption });
  /** @param {number} count */
  const tokenName = (count) =>
    count ? words.key("flashlights.token", { count }) : words.key("flashlights.mosquito");
  switch (action.type) {
    case "roll":
      return captioned(die(words, action.face), String(action.face));
    case "catch":
    case "discard":
      return captioned(token(words, action.token), tokenName(action.token));
    case "aim": {
      const label = words.tn(
        "Aim {count} firefly at {name}",
        "Aim {count} fireflies at {name}",
        action.token,
        { name: names[action.at] },
      );
      return { picture: token(words, action.token), label };
    }
    case "seek":
      return captioned(pawn(action.seat), names[action.seat]);
    case "show": {
      const owner = board.target ?? 0;
      return captioned(
        tile(words, { tile: action.tile, face_up: true }, owner),
        action.tile === "player"
          ? words.t("{name}’s own tile", { name: names[owner] })
          : words.noun(`flashlights.tile.${action.tile}`),
      );
    }
    default:
      return captioned(
        null,
        board.waiting.length ? words.t("Start looking") : words.t("Keep the tokens for later"),
      );
  }
}
