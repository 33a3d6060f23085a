// <fireflies-new-game>: the form that sets up a match of any installed game.

import { h, patch } from "../../render/screen/dom.js";
import { lessonOf } from "../../render/screen/hive-words.js";
import { icon } from "../../render/screen/parts.js";
import { capitalised } from "../../render/screen/words.js";
import { refusalIn } from "./connection.js";
import { styledBox } from "./shadow.js";

/** @import { Child } from "../../render/screen/dom.js" */
/** @import { Methods } from "../../render/screen/protocol.js" */
/** @import { Call } from "./transport.js" */

/** @typedef {Methods["games"]["result"]["games"][number]} Game */

/**
 * What the form knows of a game beyond what `games` tells.
 *
 * @typedef {object} Setup
 * @property {string} drawing
 * @property {string} [blurb]
 * @property {(game: Game, form: FormData, position: string) => Child} [fields]
 * @property {(form: FormData) => {game?: string, options?: Record<string, unknown>}} [read]
 */

const EXPANSIONS = { M: "Mosquito", L: "Ladybug", P: "Pillbug" };
const CLOCKS = [
  ["", "No clock"],
  ["300+3", "5 minutes each, and 3 s a move"],
  ["600+5", "10 minutes each, and 5 s a move"],
  ["1800+10", "30 minutes each, and 10 s a move"],
];
const BOTS = new Map([
  ["easy", "Bot: easy"],
  ["search", "Bot: medium"],
  ["strong", "Bot: strong"],
  ["odds", "Bot: careful"],
  ["best", "Bot: our best"],
  ["random", "Bot: random"],
]);

/** @type {Map<string, Setup>} */
const SETUPS = new Map([
  [
    "flashlights",
    {
      drawing: "flashlight",
      blurb: "Hide-and-seek in the woods at night. Stay unfound, and sneak home first.",
    },
  ],
  [
    "hive",
    {
      drawing: "queen",
      blurb: "A duel of bugs, with no board and no luck. Surround the other Queen.",
      fields: hiveFields,
      read: readHive,
    },
  ],
]);

export class FirefliesNewGame extends HTMLElement {
  #box = styledBox(this, ["../../render/screen/stage.css", "new-game.css"]).box;
  /** @type {Call | null} */
  #call = null;
  /** @type {readonly Game[]} */
  #games = [];
  #trouble = "";
  #sending = false;

  /** How the form reaches the protocol. It asks for `games`, and then for `new`. */
  get call() {
    return this.#call;
  }

  set call(call) {
    this.#call = call;
    this.#attempt(async () => {
      const games = (await call?.("games", {}))?.games ?? [];
      // The table's screen has no way to enter what happened at a real one.
      this.#games = games.filter((game) => !game.real_table);
    });
  }

  /** @param {() => Promise<void>} task */
  async #attempt(task) {
    [this.#sending, this.#trouble] = [true, ""];
    try {
      await task();
    } catch (error) {
      this.#trouble = capitalised(
        refusalIn(error)?.message ?? "The server cannot be reached. Try again.",
      );
    }
    this.#sending = false;
    this.#draw();
  }

  /** What the form holds, and the game and number of players that it asks for. */
  #read() {
    const form = new FormData(this.#box.querySelector("form") ?? undefined);
    const wanted = form.get("game") ?? (this.getAttribute("position") && "hive");
    const game = this.#games.find(({ name }) => name === wanted) ?? this.#games[0];
    const asked = Number(form.get("count"));
    const count = game?.seat_counts.includes(asked) ? asked : game?.seats.length;
    return { form, game, count };
  }

  #draw() {
    const { form, game, count } = this.#read();
    const trouble = h("p.trouble", { role: "alert" }, this.#trouble);
    if (!game) {
      return patch(
        this.#box,
        trouble,
        h("button.main", { onclick: () => (this.call = this.#call) }, "Try again"),
      );
    }
    const counts = game.seat_counts.map((each) => [String(each), String(each)]);
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      if (!this.#sending) this.#attempt(() => this.#create());
    };
    patch(
      this.#box,
      h(
        "form",
        { onsubmit, oninput: () => this.#draw() },
        h(
          "fieldset.games",
          {},
          h("legend", {}, "Game"),
          this.#games.map((each) => gameCard(each, each === game)),
        ),
        h(
          "fieldset.players",
          {},
          h("legend", {}, "Players"),
          counts.length > 1 && field("How many", choice("count", counts, String(count))),
          Array.from({ length: count }, (_, seat) => playerLine(game, seat)),
        ),
        h(
          "fieldset.rules",
          {},
          h("legend", {}, "Rules"),
          SETUPS.get(game.name)?.fields?.(game, form, this.getAttribute("position") ?? ""),
          field("Clock", choice("clock", CLOCKS, "")),
          Boolean(form.get("clock")) &&
            h("p.hint", {}, "It starts at once, and whoever runs out loses."),
        ),
        trouble,
        h("button.main", {}, this.getAttribute("submit") ?? "Create the table"),
      ),
    );
  }

  async #create() {
    const { form, game, count } = this.#read();
    const [seconds, increment] = String(form.get("clock")).split("+").map(Number);
    const request = {
      game: game.name,
      options: game.seat_counts.length > 1 ? { players: count } : {},
      players: form.getAll("name").map((name, seat) => String(name).trim() || seatName(game, seat)),
      bots: form.getAll("bot").map((bot) => String(bot) || null),
      ...(seconds ? { clock: { seconds, increment } } : {}),
      ...SETUPS.get(game.name)?.read?.(form),
    };
    const detail = { request, created: await this.#call?.("new", request), title: game.title };
    this.dispatchEvent(
      new CustomEvent("fireflies-created", { detail, bubbles: true, composed: true }),
    );
  }
}

/**
 * A game's own name for a seat, unless that is only its number from nought.
 *
 * @param {Game} game
 * @param {number} seat
 */
function seatName({ seats }, seat) {
  return !seats[seat] || seats[seat] === `Seat ${seat}` ? `Player ${seat + 1}` : seats[seat];
}

/**
 * @param {string} label
 * @param {Child} control
 */
const field = (label, control) => h("label.field", { key: label }, h("span", {}, label), control);

/**
 * @param {string} name
 * @param {string[][]} options Each value, with its words.
 * @param {string} first
 */
function choice(name, options, first, props = {}) {
  const drawn = options.map(([value, words]) =>
    h("option", { key: value, value, selected: value === first }, words),
  );
  return h("select", { name, ...props }, drawn);
}

/**
 * @param {Game} game
 * @param {boolean} checked
 */
function gameCard({ name, title, seat_counts: counts }, checked) {
  const { drawing = "player", blurb = "" } = SETUPS.get(name) ?? {};
  const players = counts.length > 1 ? `${counts[0]} to ${counts.at(-1)}` : counts[0];
  return h(
    "label.game",
    { key: name },
    h("input", { type: "radio", name: "game", value: name, checked }),
    icon(drawing),
    h("span", {}, h("b", {}, title), h("small", {}, blurb), h("small", {}, `${players} players`)),
  );
}

/**
 * @param {Game} game
 * @param {number} seat
 */
function playerLine(game, seat) {
  const name = seatName(game, seat);
  const bots = [...new Set([...BOTS.keys(), ...game.bots])].filter((bot) =>
    game.bots.includes(bot),
  );
  const kinds = [["", "Person"], ...bots.map((bot) => [bot, BOTS.get(bot) ?? `Bot: ${bot}`])];
  return h(
    "div.player",
    {},
    h("input", {
      name: "name",
      maxlength: 40,
      placeholder: name,
      dir: "auto",
      autocomplete: "off",
      "aria-label": `Name of ${name}`,
    }),
    choice("bot", kinds, "", { "aria-label": `Who plays ${name}` }),
  );
}

/** @type {NonNullable<Setup["fields"]>} */
function hiveFields(game, form, position) {
  const usual = ("firefly" in game.options && game.options.firefly) || "";
  const ruleSet = String(form.get("firefly") ?? usual);
  const ruleSets = [
    ...[...new Set([usual, ...(game.choices.firefly ?? [])])].map((name) => [
      name,
      `${capitalised(name)} rules`,
    ]),
    ["", "No Firefly"],
  ];
  const line = String(form.get("position") ?? position).trim();
  return [
    h(
      "div.pieces",
      { hidden: Boolean(line) },
      field("Firefly", choice("firefly", ruleSets, usual)),
      h("p.hint", {}, ruleSet ? lessonOf("F", ruleSet) : "Hive as it comes in the box."),
      h(
        "div.buttons",
        {},
        Object.entries(EXPANSIONS).map(([value, name]) =>
          h(
            "label.tick",
            {},
            h("input", { type: "checkbox", name: "expansion", value }),
            icon(name.toLowerCase()),
            name,
          ),
        ),
      ),
    ),
    field(
      "Start from a position (optional)",
      h("input", {
        name: "position",
        value: position,
        autocomplete: "off",
        spellcheck: "false",
        placeholder: "A position line or a game string",
      }),
    ),
    line && h("p.hint", {}, "The position says which pieces and rules are in play."),
  ];
}

/** @type {NonNullable<Setup["read"]>} */
function readHive(form) {
  const position = String(form.get("position")).trim();
  if (position) return { game: position };
  return {
    options: {
      firefly: form.get("firefly") || null,
      expansions: form.getAll("expansion").join(""),
    },
  };
}

if (!customElements.get("fireflies-new-game"))
  customElements.define("fireflies-new-game", FirefliesNewGame);
