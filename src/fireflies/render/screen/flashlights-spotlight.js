// The main panel of Flashlights & Fireflies, which shows what has just happened or what is to be
// decided. Every button is here, so that nobody has to hunt among six players' tiles.

import { h } from "./dom.js";
import { faceDownCount, frozenTag, tileTerm } from "./flashlights-parts.js";
import { seatsAtHome, whyFlashlightsEnded } from "./flashlights-story.js";
import { pawn } from "./parts.js";
import { sentenceOf, whoWon } from "./telling.js";

/** @import { Child } from "./dom.js" */
/** @import { Closeups } from "./flashlights-closeups.js" */
/** @import { Frame, GameEvent, Result } from "./protocol.js" */
/** @import { Words } from "./words.js" */

/** @typedef {{headline: string, detail?: string, content: Child}} Spotlight */

/** @type {(headline: string, detail: string, content: Child) => Spotlight} */
const spotlight = (headline, detail, content) => ({ headline, detail, content });

/** @param {Words} words */
const whyDiscard = (words) =>
  words.t("A flashlight holds only three tokens. The more fireflies on a token, the better.");

/** @param {Words} words */
const whatFirefliesDo = (words) => words.key("flashlights.lesson.firefly");

/**
 * What a frame shows as it happens, if anything.
 *
 * @param {Closeups} closeups
 * @param {Frame} frame
 */
export function eventSpotlight(closeups, frame) {
  const { words, names } = closeups;
  const [event] = frame.events;
  if (event?.type === "sneaked") return sneak(closeups, event.seats);
  if (!event || !("seat" in event)) return null;
  const { seat } = event;
  const said = sentenceOf(frame, closeups).replace(/\.$/, "");
  switch (event.type) {
    case "tile_drawn": {
      const detail =
        closeups.board.round > 1
          ? words.t("Whoever was found gets more places to hide.")
          : words.t("More tiles make more places to hide.");
      return spotlight(said, detail, closeups.row(seat));
    }
    case "hid":
    case "tile_laid":
      return spotlight(
        words.t("{name} hides", { name: names[seat] }),
        words.t("The other players cannot see where."),
        closeups.row(seat),
      );
    case "rolled": {
      const detail = words.tn(
        "That is {count} try at catching fireflies.",
        "That is {count} tries at catching fireflies.",
        event.face,
      );
      return spotlight(said, detail, closeups.catches(seat));
    }
    case "caught": {
      if (frame.source === "contest.draw") return contest(closeups, said);
      const detail = event.token
        ? whatFirefliesDo(words)
        : words.key("flashlights.lesson.mosquito");
      return spotlight(said, detail, closeups.catches(seat));
    }
    case "discarded":
      return spotlight(said, whyDiscard(words), closeups.held(seat));
    case "aimed":
      return spotlight(said, whatFirefliesDo(words), closeups.aims(seat));
    case "shone":
      return event.targets.length
        ? spotlight(said, whatFirefliesDo(words), closeups.aims(seat))
        : spotlight(said, words.t("The fireflies keep for a later round."), closeups.held(seat));
    case "skipped": {
      const detail =
        event.reason === "no token"
          ? words.t("A flashlight cannot shine without fireflies.")
          : words.t("Everyone else is frozen already.");
      return spotlight(said, detail, closeups.held(seat));
    }
    case "sought":
      return search(closeups, seat, event.target);
    case "revealed":
      return turned(closeups, frame, event);
    case "shown": {
      // A scoresheet records no slot, and lists like tiles together.
      const { row } = closeups.board.players[event.target];
      const slot = row.findLastIndex(({ tile }) => tile === event.tile);
      return turned(closeups, frame, { ...event, type: "revealed", slot });
    }
    default:
      return null;
  }
}

/**
 * What is shown between frames: the decision that is due, or the result.
 *
 * @param {Closeups} closeups
 * @returns {Spotlight}
 */
export function decisionSpotlight(closeups) {
  const { words, player } = closeups;
  const { turn, target } = closeups.board;
  const { step, result } = closeups.view;
  const who = { name: closeups.names[turn] };
  if (result) return ending(closeups, result);
  switch (step) {
    case "catch.roll":
    case "catch.draw":
      return spotlight(
        words.t("{name} is catching fireflies", who),
        whatFirefliesDo(words),
        closeups.held(turn),
      );
    case "catch.discard":
      return spotlight(
        player ? words.t("Your turn: let a token go") : words.t("{name} must let a token go", who),
        whyDiscard(words),
        closeups.held(turn),
      );
    case "shine.aim":
      return spotlight(
        player ? words.t("Your turn: aim your fireflies") : words.t("{name} is aiming", who),
        words.t(
          "Each firefly aimed at a player turns one of their tiles. Whoever is found is frozen.",
        ),
        [closeups.aims(turn), closeups.shine()],
      );
    case "shine.pick":
      return spotlight(
        player
          ? words.t("Your turn: pick whom to look for")
          : words.t("{name} picks whom to look for", who),
        words.t("A bat, raccoon or opossum ends the whole turn, so the order matters."),
        closeups.aims(turn),
      );
    case "shine.reveal":
      return search(closeups, turn, /** @type {number} */ (target));
    case "sneak":
      return spotlight(words.t("Time to sneak"), "", null);
    case "contest.draw":
      return contest(closeups, words.t("It’s a tie!"));
    default:
      return spotlight(
        player ? words.t("Your turn: pick a hiding place") : words.t("{name} is hiding", who),
        words.t(
          "Woods tiles fill the other places. Whoever stays unfound sneaks a step towards home.",
        ),
        player ? closeups.hidingPlaces(turn) : closeups.row(turn),
      );
  }
}

/**
 * @param {Closeups} closeups
 * @param {number} seat
 * @param {number} target
 */
function search(closeups, seat, target) {
  const { words, names, player, board } = closeups;
  return spotlight(
    player
      ? words.t("Your turn: turn a tile")
      : words.t("{name} looks for {target}", { name: names[seat], target: names[target] }),
    words.tn(
      "{count} look left. Whoever is found is frozen, but a bat, raccoon or opossum ends the turn.",
      "{count} looks left. Whoever is found is frozen, but a bat, raccoon or opossum ends the turn.",
      board.left,
    ),
    [closeups.row(target), closeups.looks(board.left)],
  );
}

/**
 * @param {Closeups} closeups
 * @param {Frame} frame
 * @param {Extract<GameEvent, {type: "revealed"}>} event
 */
function turned(closeups, frame, { seat, target, slot, tile }) {
  const { words, names } = closeups;
  const { left } = closeups.board;
  const [seeker, hider] = [{ name: names[seat] }, { target: names[target] }];
  const row = [closeups.row(target, slot), closeups.looks(tile === "tree" ? left : 0)];
  if (tile === "player") {
    return spotlight(
      words.t("{name} finds {target}!", { ...seeker, ...hider }),
      words.t("{target} is frozen, and cannot sneak this round.", hider),
      row,
    );
  }
  if (tile !== "tree") {
    return spotlight(
      words.t("Eek, {pest:a}!", { pest: tileTerm(words, tile) }),
      sentenceOf(
        frame,
        closeups,
        frame.events.findIndex(({ type }) => type === "scared"),
      ) || words.key("flashlights.lesson.pest"),
      row,
    );
  }
  const detail = left
    ? words.tn("{name} has {count} look left.", "{name} has {count} looks left.", left, seeker)
    : words.t("That was the last look for {target}, who stays hidden.", hider);
  return spotlight(words.t("Only a tree"), detail, row);
}

/**
 * @param {Closeups} closeups
 * @param {readonly number[]} movers
 */
function sneak(closeups, movers) {
  const { words, names } = closeups;
  const lines = closeups.lines([...names.keys()], (seat) =>
    movers.includes(seat) ? h("span.tag.winner", {}, words.t("sneaks")) : frozenTag(words),
  );
  if (!movers.length) {
    const detail = words.t("So nobody takes a step towards home.");
    return spotlight(words.t("Everyone is frozen!"), detail, lines);
  }
  const detail =
    movers.length === names.length
      ? words.t("Nobody was found, so everyone takes a step towards home.")
      : words.t("Whoever was not found takes a step towards home.");
  return spotlight(words.t("Sneak!"), detail, lines);
}

/**
 * @param {Closeups} closeups
 * @param {string} headline
 */
function contest(closeups, headline) {
  const { words, names, board } = closeups;
  const tied = [...names.keys()].filter(
    (seat) => board.contenders.includes(seat) || closeups.draws(seat).length,
  );
  return spotlight(
    headline,
    words.t(
      "They got home together, with as many tiles face down. Each draws a token, and most fireflies wins.",
    ),
    closeups.lines(tied, (seat) => closeups.draws(seat)),
  );
}

/**
 * @param {Closeups} closeups
 * @param {Result} result
 */
function ending(closeups, result) {
  const { words, view, board } = closeups;
  const home = seatsAtHome(board);
  return spotlight(whoWon(result, closeups), whyFlashlightsEnded(view, closeups), [
    h("div.podium", {}, result.winners.map(pawn)),
    home.length > 1 &&
      closeups.lines(home, (seat) => [
        faceDownCount(words, board.players[seat]),
        closeups.draws(seat),
      ]),
  ]);
}
