// The story of Flashlights & Fireflies: a chapter a round, and a line for each catch and search.

import { tileTerm, tokenWords } from "./flashlights-parts.js";
import { endingLine, endingOffTheBoard, namesOf, sentenceOf } from "./telling.js";

/** @import { FlashlightsBoard, Frame, Scene, Tile } from "./protocol.js" */
/** @import { Chapter, Voice } from "./types.js" */

/**
 * @param {Frame[]} frames
 * @param {Voice} voice
 * @returns {Chapter[]}
 */
export function flashlightsStory(frames, voice) {
  const { words, names } = voice;
  /** @type {Chapter[]} */
  const chapters = [];
  /** @type {Chapter["lines"]} */
  let lines = [];
  /** @param {number} round */
  const startRound = (round) =>
    chapters.push({ heading: words.t("Round {round}", { round }), lines: (lines = []) });
  startRound(1);
  // A catch or a search is one line, which grows as its events come.
  /** @type {{line?: Chapter["lines"][number], face: number, tokens: number[], tiles: number}} */
  let growing = { face: 0, tokens: [], tiles: 0 };
  /** @type {Chapter["lines"][number] | undefined} It leads to the row with all its tiles laid. */
  let hiding;

  for (const frame of frames) {
    /** @param {string} text */
    const add = (text) => lines[lines.push({ text, frame }) - 1];
    /** @param {string} text */
    const grow = (text) => Object.assign((growing.line ??= add(text)), { text, frame });
    const begin = (face = 0) => (growing = { face, tokens: [], tiles: 0 });
    if (frame.source === "hide.draw" && frame.trigger === "drawn" && growing.tiles) {
      const { turn } = /** @type {FlashlightsBoard} */ (frame.view.board);
      add(
        words.tn(
          "{name} was found last round, and so draws {count} more tile.",
          "{name} was found last round, and so draws {count} more tiles.",
          growing.tiles,
          { name: names[turn] },
        ),
      );
      begin();
    }
    for (const [place, event] of frame.events.entries()) {
      const plainly = () => describeEvent(frame, voice, place);
      const name = "seat" in event ? names[event.seat] : "";
      switch (event.type) {
        case "tile_drawn":
          if (chapters.length > 1) growing.tiles++;
          break;
        case "rolled":
        case "sought":
          begin(event.type === "rolled" ? event.face : 0);
          grow(plainly());
          break;
        case "caught":
          if (frame.source === "contest.draw") add(plainly());
          else {
            growing.tokens.push(event.token);
            grow(describeCatch(voice, name, growing));
          }
          break;
        case "revealed":
        case "shown":
          grow(describeSearch(voice, event, ++growing.tiles));
          break;
        case "shone":
          if (event.targets.length !== 1) add(plainly());
          break;
        case "round_began":
          startRound(event.round);
          begin();
          break;
        case "hid":
          hiding = add(plainly());
          break;
        case "tile_laid":
          if (hiding) hiding.frame = frame;
          break;
        case "game_over":
          add(endingLine(frame.view, voice, whyFlashlightsEnded));
          break;
        case "dice_revealed":
        case "aimed":
        case "froze":
        case "scared":
          break;
        default:
          add(plainly());
      }
    }
  }
  return chapters;
}

/**
 * An event in the library's sentence, unless that counts slots from 0 as the notation does.
 *
 * @param {Frame} frame
 * @param {Voice} voice
 * @param {number} index
 */
export function describeEvent(frame, voice, index) {
  const { words, names } = voice;
  const event = frame.events[index];
  if (!("slot" in event) || event.slot === null) return sentenceOf(frame, voice, index);
  const fields = { name: names[event.seat], place: event.slot + 1 };
  if (event.type === "hid")
    return words.t("{name} hides in place {place} of {places}.", {
      ...fields,
      places: event.slots,
    });
  const tile = tileTerm(words, event.tile ?? "tree");
  if (event.type === "tile_laid")
    return words.t("{name} lays {tile:a} in place {place}.", { ...fields, tile });
  const search = { ...fields, target: names[event.target] };
  return event.tile === "player"
    ? words.t("{name} turns tile {place} of {target}: found!", search)
    : words.t("{name} turns tile {place} of {target}: {tile:a}.", { ...search, tile });
}

/**
 * @param {Scene} view
 * @param {Voice} voice
 */
export function whyFlashlightsEnded(view, voice) {
  const { words, names } = voice;
  const name = names[view.result?.winners[0] ?? 0];
  const home = namesOf(seatsAtHome(/** @type {FlashlightsBoard} */ (view.board)), voice);
  switch (view.result?.reason) {
    case "home alone":
      return words.t("{name} got home first, and alone.", { name });
    case "most tiles":
      return words.t("{names} got home together. {name} had the most tiles still face down.", {
        names: home,
        name,
      });
    case "contest":
      return words.t(
        "{names} got home together. Counting face-down tiles left a tie, so they drew tokens, and {name} drew the most fireflies.",
        { names: home, name },
      );
    default:
      return endingOffTheBoard(view, voice);
  }
}

/** @param {FlashlightsBoard} board */
export const seatsAtHome = ({ players, options }) =>
  [...players.keys()].filter((seat) => players[seat].position === options.track);

/**
 * @param {Voice} voice
 * @param {string} name
 * @param {{face: number, tokens: number[]}} roll
 */
function describeCatch({ words }, name, { face, tokens }) {
  const light = tokens.reduce((sum, token) => sum + token, 0);
  const mosquitoes = tokens.filter((token) => !token).length;
  const caught = words.list([
    ...(light ? [tokenWords(words, light)] : []),
    ...(mosquitoes ? [words.tn("{count} mosquito", "{count} mosquitoes", mosquitoes)] : []),
  ]);
  return words.t("{name} rolls {face} and catches {caught}.", { name, face, caught });
}

/**
 * @param {Voice} voice
 * @param {{seat: number, target: number, tile: Tile}} last The tile that was turned last.
 * @param {number} turned
 */
function describeSearch({ words, names }, { seat, target, tile }, turned) {
  const fields = { name: names[seat], target: names[target] };
  if (tile === "player") return words.t("{name} looks for {target}: found and frozen!", fields);
  if (tile !== "tree") {
    const pest = tileTerm(words, tile);
    return words.t("{name} looks for {target}, but is scared off by {pest:a}!", {
      ...fields,
      pest,
    });
  }
  return words.tn(
    "{name} looks for {target}, and finds only {count} tree.",
    "{name} looks for {target}, and finds only {count} trees.",
    turned,
    fields,
  );
}
