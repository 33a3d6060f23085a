// The main panel of Flashlights & Fireflies, which shows what has just happened or what is to be
// decided. Every button is here, so that nobody has to hunt among six players' tiles.

import { h } from "./dom.js";
import { faceDown, fireflies, tileWords, tokenWords } from "./flashlights-parts.js";
import { icon, pawn } from "./parts.js";
import { counted, endingOffTheBoard, listNames, resultHeadline } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Closeups } from "./flashlights-closeups.js" */
/** @import { Frame, GameEvent, Result } from "./protocol.js" */

/** @typedef {{headline: string, detail?: string, content: Child}} Spotlight */

/** @type {(headline: string, detail: string, content: Child) => Spotlight} */
const spotlight = (headline, detail, content) => ({ headline, detail, content });

const FULL_FLASHLIGHT = "A flashlight holds only three tokens.";
const WHAT_FIREFLIES_DO = "Each firefly can light up one tile.";

/**
 * What a frame shows as it happens, if anything.
 *
 * @param {Closeups} closeups
 * @param {Frame} frame
 */
export function eventSpotlight(closeups, { events: [event], source }) {
  if (event?.type === "sneaked") return sneak(closeups, event.seats);
  if (!event || !("seat" in event)) return null;
  const { seat } = event;
  const name = closeups.names[seat];
  switch (event.type) {
    case "tile_drawn": {
      const drawn = event.tile ? tileWords(event.tile) : "a woods tile";
      return spotlight(
        `${name} draws ${drawn}`,
        "More tiles make more places to hide.",
        closeups.row(seat),
      );
    }
    case "hid":
    case "tile_laid":
      return spotlight(`${name} hides`, "Nobody else can see where.", closeups.row(seat));
    case "rolled": {
      const detail = `That is ${counted(event.face, "try", "tries")} at catching fireflies.`;
      return spotlight(`${name} rolls ${event.face}`, detail, closeups.catches(seat));
    }
    case "caught": {
      const token = tokenWords(event.token);
      if (source === "contest.draw") return contest(closeups, `${name} draws ${token}`);
      const detail = event.token ? WHAT_FIREFLIES_DO : "No luck! It gives no light, and flies off.";
      return spotlight(`${name} catches ${token}`, detail, closeups.catches(seat));
    }
    case "discarded":
      return spotlight(
        `${name} lets ${fireflies(event.token)} go`,
        FULL_FLASHLIGHT,
        closeups.held(seat),
      );
    case "aimed":
      return spotlight(
        `${name} aims ${fireflies(event.token)} at ${closeups.names[event.at]}`,
        WHAT_FIREFLIES_DO,
        closeups.aims(seat),
      );
    case "shone":
      if (event.targets.length)
        return spotlight(`${name} shines!`, WHAT_FIREFLIES_DO, closeups.aims(seat));
      return spotlight(
        `${name} saves their fireflies`,
        "They keep for a later round.",
        closeups.held(seat),
      );
    case "skipped": {
      const detail =
        event.reason === "no token"
          ? "Their flashlight has no fireflies."
          : "Everyone else is frozen already.";
      return spotlight(`${name} cannot shine`, detail, closeups.held(seat));
    }
    case "sought":
      return search(closeups, seat, event.target);
    case "revealed":
      return turned(closeups, event);
    case "shown": {
      // A scoresheet records no slot, and lists like tiles together.
      const { row } = closeups.board.players[event.target];
      const slot = row.findLastIndex(({ tile }) => tile === event.tile);
      return turned(closeups, { ...event, type: "revealed", slot });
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
  const { turn, target } = closeups.board;
  const { step, result } = closeups.view;
  const name = closeups.names[turn];
  /** @type {(own: string, other: string) => string} */
  const whose = (own, other) => (closeups.player ? `Your turn: ${own}` : `${name} ${other}`);
  if (result) return ending(closeups, result);
  switch (step) {
    case "catch.roll":
    case "catch.draw":
      return spotlight(`${name} is catching fireflies`, WHAT_FIREFLIES_DO, closeups.held(turn));
    case "catch.discard":
      return spotlight(
        whose("let a token go", "must let a token go"),
        `${FULL_FLASHLIGHT} The more fireflies on a token, the better.`,
        closeups.held(turn),
      );
    case "shine.aim":
      return spotlight(
        whose("aim your fireflies", "is aiming"),
        "Each firefly aimed at a player turns one of their tiles. Whoever is found is frozen.",
        [closeups.aims(turn), closeups.shine()],
      );
    case "shine.pick":
      return spotlight(
        whose("pick whom to look for", "picks whom to look for"),
        "A bat, raccoon or opossum ends the whole turn, so the order matters.",
        closeups.aims(turn),
      );
    case "shine.reveal":
      return search(closeups, turn, /** @type {number} */ (target));
    case "sneak":
      return spotlight("Time to sneak", "", null);
    case "contest.draw":
      return contest(closeups, "It’s a tie!");
    default:
      return spotlight(
        whose("pick a hiding place", "is hiding"),
        "Woods tiles fill the other places. Whoever stays unfound sneaks a step towards home.",
        closeups.player ? closeups.hidingPlaces(turn) : closeups.row(turn),
      );
  }
}

/**
 * @param {Closeups} closeups
 * @param {number} seat
 * @param {number} target
 */
function search(closeups, seat, target) {
  return spotlight(
    closeups.player
      ? "Your turn: turn a tile"
      : `${closeups.names[seat]} looks for ${closeups.names[target]}`,
    `${counted(closeups.board.left, "look")} left. Whoever is found is frozen, but a bat, raccoon or opossum ends the turn.`,
    [closeups.row(target), closeups.looks(closeups.board.left)],
  );
}

/**
 * @param {Closeups} closeups
 * @param {Extract<GameEvent, {type: "revealed"}>} event
 */
function turned(closeups, { seat, target, slot, tile }) {
  const [seeker, hider] = [closeups.names[seat], closeups.names[target]];
  const { left } = closeups.board;
  const row = [closeups.row(target, slot), closeups.looks(tile === "tree" ? left : 0)];
  if (tile === "player")
    return spotlight(
      `${seeker} finds ${hider}!`,
      `${hider} is frozen, and cannot sneak this round.`,
      row,
    );
  if (tile !== "tree") {
    return spotlight(
      `Eek, ${tileWords(tile)}!`,
      `${seeker} is scared off, and loses every firefly aimed this turn.`,
      row,
    );
  }
  const detail = left
    ? `has ${counted(left, "look")} left.`
    : `has no looks left, and ${hider} stays hidden.`;
  return spotlight("Only a tree", `${seeker} ${detail}`, row);
}

/**
 * @param {Closeups} closeups
 * @param {readonly number[]} movers
 */
function sneak(closeups, movers) {
  const everyone = movers.length === closeups.names.length;
  return spotlight(
    movers.length ? "Sneak!" : "Everyone is frozen!",
    `${everyone ? "Nobody was found, so everyone" : movers.length ? "Whoever was not found" : "So nobody"} takes a step towards home.`,
    closeups.lines([...closeups.names.keys()], (seat) =>
      movers.includes(seat)
        ? h("span.tag.winner", {}, "sneaks")
        : h("span.tag.frozen", {}, icon("frost"), "frozen"),
    ),
  );
}

/**
 * @param {Closeups} closeups
 * @param {string} headline
 */
function contest(closeups, headline) {
  const tied = [...closeups.names.keys()].filter(
    (seat) => closeups.board.contenders.includes(seat) || closeups.draws(seat).length,
  );
  return spotlight(
    headline,
    "They got home together, with as many tiles face down. Each draws a token, and most fireflies wins.",
    closeups.lines(tied, (seat) => closeups.draws(seat)),
  );
}

/**
 * @param {Closeups} closeups
 * @param {Result} result
 */
function ending(closeups, result) {
  const {
    names,
    board: { players, options },
  } = closeups;
  const home = [...players.keys()].filter((seat) => players[seat].position === options.track);
  const [winner] = result.winners;
  const together = `${listNames(home, names)} got home together.`;
  const reasons = new Map([
    ["home alone", `${names[winner]} got home first, and alone.`],
    ["most tiles", `${together} ${names[winner]} had the most tiles still face down.`],
    [
      "contest",
      `${together} Counting face-down tiles left a tie, so they drew tokens, and ${names[winner]} drew the most fireflies.`,
    ],
  ]);
  return spotlight(
    resultHeadline(result, names),
    reasons.get(result.reason) ?? endingOffTheBoard(result, names),
    [
      h("div.podium", {}, result.winners.map(pawn)),
      home.length > 1 &&
        closeups.lines(home, (seat) => [
          h("small", {}, `${counted(faceDown(players[seat]), "tile")} face down`),
          closeups.draws(seat),
        ]),
    ],
  );
}
