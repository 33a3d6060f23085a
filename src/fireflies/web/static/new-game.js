// <fireflies-new-game>: the form that sets up a match of any installed game.

import { h, patch } from "../../render/screen/dom.js";
import { icon } from "../../render/screen/parts.js";
import { Words, capitalised } from "../../render/screen/words.js";
import { boxFields, readBox, rememberBox } from "./box.js";
import { DAY, MINUTE, timeControl } from "./clocks.js";
import { refusalIn } from "./connection.js";
import { choice, field } from "./fields.js";
import { hiveFields, readHive, ruleSetsCompared } from "./hive-setup.js";
import { fetchWords, speaking } from "./language.js";
import { styledBox, tell } from "./shadow.js";

/** @import { Child } from "../../render/screen/dom.js" */
/** @import { Game } from "./box.js" */
/** @import { Comparison } from "./hive-setup.js" */
/** @import { Call } from "./transport.js" */

/**
 * The form as it is being filled in.
 *
 * @typedef {object} Filling
 * @property {Words} words
 * @property {Game} game
 * @property {FormData} form
 * @property {string} position The line that it starts with.
 * @property {Comparison | null} comparison
 * @property {() => void} compare Asks for that.
 * @property {boolean} comparing Whether it is on its way.
 */

/**
 * What the form knows of a game beyond what `games` tells.
 *
 * @typedef {object} Setup
 * @property {string} drawing
 * @property {(words: Words) => string} blurb
 * @property {(filling: Filling) => Child} [fields]
 * @property {(filling: Filling) => Child} fold What few need, across the foot of the form.
 * @property {(form: FormData) => {game?: string, options?: Record<string, unknown>}} read
 * @property {(form: FormData) => void} [remember]
 */

/** @typedef {{seconds: number, increment?: number, per_move?: boolean}} Clock */

/** @type {Record<string, Clock>} */
const CLOCKS = {
  "300+3": { seconds: 5 * MINUTE, increment: 3 },
  "600+5": { seconds: 10 * MINUTE, increment: 5 },
  "1800+10": { seconds: 30 * MINUTE, increment: 10 },
};
/** @type {Record<string, Clock>} For people who are apart. */
const SLOW_CLOCKS = {
  "1d": { seconds: DAY, per_move: true },
  "3d": { seconds: 3 * DAY, per_move: true },
  "7d": { seconds: 7 * DAY, per_move: true },
};

/** @type {Map<string, Setup>} */
const SETUPS = new Map([
  [
    "flashlights",
    {
      drawing: "flashlight",
      blurb: (words) =>
        words.t("Hide-and-seek in the woods at night. Stay unfound, and sneak home first."),
      fold: ({ words, game }) =>
        h(
          "details.panel.fold",
          { key: "box" },
          h("summary", {}, words.t("The box’s mix, and the track")),
          h(
            "p.hint",
            {},
            words.t(
              "The usual mix is a guess. If you own the game, enter what is in your box: this browser remembers it.",
            ),
          ),
          boxFields(words, game),
        ),
      read: (form) => ({ options: readBox(form) }),
      remember: (form) => rememberBox(readBox(form)),
    },
  ],
  [
    "hive",
    /** @type {Setup} */ ({
      drawing: "queen",
      blurb: (words) =>
        words.t("A duel of bugs, with no board and no luck. Surround the other Queen."),
      fields: hiveFields,
      fold: ruleSetsCompared,
      read: readHive,
    }),
  ],
]);

export class FirefliesNewGame extends HTMLElement {
  static observedAttributes = ["lang", "position", "submit"];

  #box = styledBox(this, [
    "../../render/screen/stage.css",
    "../../render/screen/panels.css",
    "new-game.css",
    "box.css",
  ]).box;
  /** @type {Call | null} */
  #call = null;
  #words = new Words();
  /** @type {readonly Game[]} */
  #games = [];
  /** @type {Comparison | null} */
  #comparison = null;
  #comparing = false;
  #trouble = "";
  #sending = false;
  /** Counts the loads, so that one which is overtaken is dropped. */
  #loads = 0;

  /** How the form reaches the protocol. It asks for `messages` and `games`, and then for `new`. */
  get call() {
    return this.#call;
  }

  set call(call) {
    this.#call = call;
    this.#load();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} now
   */
  attributeChangedCallback(name, before, now) {
    if (now === before) return;
    if (name === "lang") return this.#load();
    if (name === "position" && now) this.#box.replaceChildren(); // or what was typed would win
    if (this.#games.length) this.#draw();
  }

  /** @type {Call} */
  #ask = (method, params) =>
    speaking(/** @type {Call} */ (this.#call), this.#words)(method, params);

  #load() {
    const [call, load] = [this.#call, ++this.#loads];
    if (!call) return;
    this.#attempt(async () => {
      const words = await fetchWords(call, this.lang);
      const { games } = await speaking(call, words)("games", {});
      if (load !== this.#loads) return;
      const compared = this.#comparison;
      [this.#words, this.#comparison] = [words, null];
      // The table's screen has no way to enter what happened at a real one.
      this.#games = games.filter((game) => !game.real_table);
      if (compared) this.#compare();
    });
  }

  #compare() {
    if (this.#comparison) return;
    this.#comparing = true;
    this.#attempt(async () => {
      const words = this.#words;
      const comparison = await this.#ask("rule_sets", {}).finally(() => (this.#comparing = false));
      if (words === this.#words) this.#comparison = comparison;
    });
    this.#draw();
  }

  /** @param {() => Promise<void>} task */
  async #attempt(task) {
    this.#trouble = "";
    try {
      await task();
    } catch (error) {
      this.#trouble = capitalised(
        refusalIn(error)?.message ?? this.#words.t("The server cannot be reached. Try again."),
      );
    }
    if (this.#games.length || this.#trouble) this.#draw();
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
    const words = this.#words;
    const trouble = h("p.trouble", { role: "alert" }, this.#trouble);
    this.#box.lang = words.language;
    if (!game) {
      const onclick = () => this.#load();
      return patch(this.#box, trouble, h("button.main", { onclick }, words.t("Try again")));
    }
    const setup = SETUPS.get(game.name);
    const position = this.getAttribute("position") ?? "";
    const [comparison, compare] = [this.#comparison, () => this.#compare()];
    const filling = {
      words,
      game,
      form,
      position,
      comparison,
      compare,
      comparing: this.#comparing,
    };
    const counts = game.seat_counts.map((each) => [String(each), String(each)]);
    /** @param {SubmitEvent} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      if (this.#sending) return;
      this.#sending = true;
      await this.#attempt(() => this.#create());
      this.#sending = false;
    };
    patch(
      this.#box,
      h(
        "form",
        { onsubmit, oninput: () => this.#draw() },
        h(
          "fieldset.games",
          {},
          h("legend", {}, words.t("Game")),
          this.#games.map((each) => gameCard(words, each, each === game)),
        ),
        h(
          "fieldset.players",
          {},
          h("legend", {}, words.t("Players")),
          counts.length > 1 && field(words.t("How many"), choice("count", counts, String(count))),
          Array.from({ length: count }, (_, seat) => playerLine(words, game, seat)),
        ),
        h(
          "fieldset.rules",
          {},
          h("legend", {}, words.t("Rules")),
          setup?.fields?.(filling),
          clockField(filling, this.hasAttribute("gather")),
        ),
        setup?.fold(filling),
        trouble,
        h("button.main", {}, this.getAttribute("submit") ?? words.t("Create the table")),
      ),
    );
  }

  async #create() {
    const { form, game, count } = this.#read();
    const setup = SETUPS.get(game.name);
    const own = setup?.read(form);
    const clock = { ...CLOCKS, ...SLOW_CLOCKS }[String(form.get("clock"))];
    // A seat's own name, such as White, is left to the seat: it must not follow a player round.
    const players = form
      .getAll("name")
      .map((name, seat) => String(name).trim() || standInName(this.#words, game, seat));
    const request = {
      game: own?.game ?? game.name,
      options: { ...(game.seat_counts.length > 1 && { players: count }), ...own?.options },
      players,
      bots: form.getAll("bot").map((bot) => String(bot) || null),
      check_names: true,
      ...(clock && { clock: { ...clock, refunds: true } }),
      ...(this.hasAttribute("gather") && { gather: true }),
    };
    const created = await this.#ask("new", request);
    setup?.remember?.(form);
    tell(this, "fireflies-created", { request, created, title: game.title });
  }
}

/**
 * "Player 1", where the game has no name for a seat but its number from nought.
 *
 * @param {Words} words
 * @param {Game} game
 * @param {number} seat
 */
function standInName(words, { seats }, seat) {
  const unnamed =
    !seats[seat] || [`Seat ${seat}`, words.noun(`seat.Seat ${seat}`)].includes(seats[seat]);
  return unnamed ? words.t("Player {number}", { number: seat + 1 }) : null;
}

/**
 * @param {Words} words
 * @param {Game} game
 * @param {boolean} checked
 */
function gameCard(words, { name, title, seat_counts: counts }, checked) {
  const setup = SETUPS.get(name);
  const players =
    counts.length > 1
      ? words.t("{least} to {most} players", { least: counts[0], most: Math.max(...counts) })
      : words.tn("{count} player", "{count} players", counts[0]);
  return h(
    "label.game",
    { key: name },
    h("input", { type: "radio", name: "game", value: name, checked }),
    icon(setup?.drawing ?? "player"),
    h("span", {}, h("b", {}, title), h("small", {}, setup?.blurb(words)), h("small", {}, players)),
  );
}

/**
 * @param {Words} words
 * @param {Game} game
 * @param {number} seat
 */
function playerLine(words, game, seat) {
  const name = standInName(words, game, seat) ?? game.seats[seat];
  const known = new Map([
    ["easy", words.t("Bot: easy")],
    ["search", words.t("Bot: medium")],
    ["strong", words.t("Bot: strong")],
    ["odds", words.t("Bot: careful")],
    ["best", words.t("Bot: our best")],
    ["random", words.t("Bot: random")],
  ]);
  const bots = [...new Set([...known.keys(), ...game.bots])]
    .filter((bot) => game.bots.includes(bot))
    .map((bot) => [bot, known.get(bot) ?? words.t("Bot: {name}", { name: bot })]);
  return h(
    "div.player",
    {},
    h("input", {
      name: "name",
      maxlength: 40,
      placeholder: name,
      dir: "auto",
      autocomplete: "off",
      "aria-label": words.t("Name of {name}", { name }),
    }),
    choice("bot", [["", words.t("Person")], ...bots], "", {
      "aria-label": words.t("Who plays {name}", { name }),
    }),
  );
}

/**
 * @param {Filling} filling
 * @param {boolean} gathers
 */
function clockField({ words, form }, gathers) {
  const clocks = Object.entries({ ...CLOCKS, ...(gathers && SLOW_CLOCKS) });
  const options = clocks.map(([value, clock]) => [value, timeControl(words, clock)]);
  const hint = gathers
    ? words.t(
        "It starts once everyone has opened their link. Whoever runs out loses, and a take-back gives the time back.",
      )
    : words.t("It starts at once. Whoever runs out loses, and a take-back gives the time back.");
  return [
    field(words.t("Clock"), choice("clock", [["", words.t("No clock")], ...options], "")),
    Boolean(form.get("clock")) && h("p.hint", {}, hint),
  ];
}

if (!customElements.get("fireflies-new-game"))
  customElements.define("fireflies-new-game", FirefliesNewGame);
