// The form that comes before a scoresheet: what is in the box, and who plays. It also corrects
// those for the scoresheet that is kept.

import { h, patch } from "../../src/fireflies/render/screen/dom.js";
import { pawn } from "../../src/fireflies/render/screen/parts.js";
import { capitalised } from "../../src/fireflies/render/screen/words.js";
import { boxFields, readBox, rememberBox } from "../../src/fireflies/web/static/box.js";
import { mayReplace } from "./saved.js";
import { keep } from "./scoresheet.js";
import { savedScoresheet } from "./storage.js";

/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { Library } from "./library.js" */

const GAME = "flashlights-scoresheet";

/**
 * Draws the form, and goes to the scoresheet once that is made.
 *
 * @param {HTMLElement} root
 * @param {Library} library
 * @param {Words} words
 * @param {boolean} correcting
 */
export async function setUp(root, library, words, correcting) {
  const { language } = words;
  const last = savedScoresheet.get();
  const kept = correcting ? last : null;
  const { games } = await library.call("games", { language });
  const [game] = games.filter(({ name }) => name === GAME);
  // The first line of a log is its header.
  const box = kept ? JSON.parse(kept.text.split("\n")[0]).options : undefined;
  let count = last?.names.length ?? game.seats.length;
  let trouble = "";
  let sending = false;

  /** @param {number} seat */
  const nameless = (seat) => words.t("Player {number}", { number: seat + 1 });

  /** @param {FormData} form */
  async function create(form) {
    const options = readBox(form);
    const players = form.getAll("name").map((name, seat) => String(name).trim() || nameless(seat));
    const asked = { game: GAME, options, players, check_names: true, language };
    const { match } = await library.call("new", asked);
    try {
      if (kept) await library.run("copy_entries", { match, text: kept.text, language });
      else if (!(await mayReplace(words, savedScoresheet.get()))) return;
      rememberBox(options);
      await keep(library, match, await library.call("view", { match, seat: null }));
      location.replace("#scoresheet");
    } finally {
      library.call("close", { match });
    }
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    [sending, trouble] = [true, ""];
    await create(new FormData(event.target)).catch((error) => {
      trouble = capitalised(error.message);
      draw();
    });
    sending = false;
  }

  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    count = Number(target.value);
    draw();
  }

  /** @param {number} seat */
  const nameField = (seat) =>
    h(
      "label.player",
      { key: seat },
      pawn(seat),
      h("input", {
        name: "name",
        value: last?.names[seat],
        placeholder: nameless(seat),
        maxlength: 40,
        dir: "auto",
        autocomplete: "off",
        "aria-label": words.t("Name of {name}", { name: nameless(seat) }),
      }),
    );

  function draw() {
    const counts = game.seat_counts.map((each) => h("option", { selected: each === count }, each));
    patch(
      root,
      h(
        "form",
        { key: String(correcting), onsubmit },
        h(
          "section.panel",
          {},
          h("h2", {}, words.t("What is in your box?")),
          h(
            "p",
            {},
            words.t(
              "The rulebook gives only the totals, so count your tiles and tokens, and look at your die and your path. This browser remembers them.",
            ),
          ),
          boxFields(words, game, box),
        ),
        h(
          "section.panel",
          {},
          h("h2", {}, words.t("Who plays?")),
          !kept && h("label.count", {}, words.t("How many"), h("select", { onchange }, counts)),
          h("p", {}, words.t("Name whoever starts, and then go round to the left.")),
          Array.from({ length: count }, (_, seat) => nameField(seat)),
        ),
        trouble && h("p.trouble", { role: "alert" }, trouble),
        h(
          "button.main",
          {},
          kept ? words.t("Go on keeping score") : words.t("Start keeping score"),
        ),
        kept && h("a.plain", { href: "#scoresheet" }, words.t("Change nothing")),
      ),
    );
  }

  draw();
}
