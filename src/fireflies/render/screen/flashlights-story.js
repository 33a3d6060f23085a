// The story of Flashlights & Fireflies: a chapter a round, and a line for each catch and search.

import { fireflies, tileWords, tokenWords } from "./flashlights-parts.js";
import { counted, isOffTheBoard, listed, listNames, resultHeadline } from "./words.js";

/** @import { Frame } from "./protocol.js" */
/** @import { Chapter } from "./types.js" */

/**
 * @param {Frame[]} frames
 * @param {string[]} names
 * @returns {Chapter[]}
 */
export function flashlightsStory(frames, names) {
  /** @type {string[]} */
  let lines = [];
  const chapters = [{ heading: "Round 1", lines }];
  /** @param {string} heading */
  const startChapter = (heading) => chapters.push({ heading, lines: (lines = []) });
  // A catch or a search is one line, which grows as its events come.
  let current = {
    lines,
    place: 0,
    start: "",
    /** @type {number[]} */ tokens: [],
    /** @type {string[]} */ tiles: [],
  };
  /** @param {string} start */
  const startLine = (start) =>
    (current = { lines, place: lines.push(`${start}.`) - 1, start, tokens: [], tiles: [] });
  /** @param {string} rest */
  const extendLine = (rest) => (current.lines[current.place] = current.start + rest);

  for (const frame of frames) {
    if (isOffTheBoard(frame)) {
      lines.push(...frame.sentences);
      continue;
    }
    for (const event of frame.events) {
      switch (event.type) {
        case "rolled":
          startLine(`${names[event.seat]} rolls ${event.face}`);
          break;
        case "caught":
          if (frame.source === "contest.draw") {
            lines.push(`${names[event.seat]} draws ${tokenWords(event.token)}.`);
          } else {
            current.tokens.push(event.token);
            extendLine(` and catches ${describeCatch(current.tokens)}.`);
          }
          break;
        case "shone":
          if (!event.targets.length) lines.push(`${names[event.seat]} saves their fireflies.`);
          break;
        case "sought":
          startLine(`${names[event.seat]} looks for ${names[event.target]}`);
          break;
        case "revealed":
        case "shown":
          current.tiles.push(
            event.tile === "player"
              ? "found and frozen!"
              : event.tile === "tree"
                ? "tree"
                : `scared off by ${tileWords(event.tile)}!`,
          );
          extendLine(`: ${current.tiles.join(", ")}${event.tile === "tree" ? "." : ""}`);
          break;
        case "sneaked":
          lines.push(`${sneakers(event.seats, names)} a step towards home.`);
          break;
        case "round_began":
          startChapter(`Round ${event.round}`);
          break;
        case "contest_began":
          lines.push(`${listNames(event.seats, names)} are tied, and draw a token each.`);
          break;
        case "game_over":
          lines.push(resultHeadline(event.result, names));
      }
    }
  }
  return chapters;
}

/** @param {number[]} tokens */
function describeCatch(tokens) {
  const light = tokens.reduce((sum, token) => sum + token, 0);
  const mosquitoes = tokens.filter((token) => !token).length;
  return listed([
    ...(light ? [fireflies(light)] : []),
    ...(mosquitoes ? [counted(mosquitoes, "mosquito", "mosquitoes")] : []),
  ]);
}

/**
 * @param {readonly number[]} seats
 * @param {string[]} names
 */
function sneakers(seats, names) {
  if (seats.length === names.length) return "Everyone sneaks";
  return `${listNames(seats, names) || "Nobody"} ${seats.length > 1 ? "sneak" : "sneaks"}`;
}
