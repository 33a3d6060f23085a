// An audit's reports in words. Their findings are English in every language.

import { h } from "../../src/fireflies/render/screen/dom.js";
import { capitalised } from "../../src/fireflies/render/screen/words.js";
import { namesOf } from "./saved.js";

/** @import { Words } from "../../src/fireflies/render/screen/words.js" */
/** @import { Row } from "./types.js" */

/**
 * @param {Words} words
 * @param {Row[]} rows
 * @param {boolean} busy
 */
export function summary(words, rows, busy) {
  const verdicts = rows.map(({ verdict }) => verdict);
  const counts = [...new Set(verdicts)].map(
    (kind) => `${verdicts.filter((each) => each === kind).length} ${verdictName(words, kind)}`,
  );
  const told =
    rows.length > 0 &&
    words.tn("{count} game: {verdicts}", "{count} games: {verdicts}", rows.length, {
      verdicts: counts.join(", "),
    });
  return [busy && words.t("Checking…"), told].filter(Boolean).join(" ");
}

/**
 * @param {Words} words
 * @param {Row} row
 * @param {number} index Its place among all the games that were dropped.
 * @param {boolean} current
 */
export function reportRow(words, row, index, current) {
  const { verdict, players, seats } = row;
  const place = words.t("{file}, game {number}", { file: row.file, number: row.game });
  const names = seats?.map((seat, at) => players[at] ?? seat);
  const shown = names ? namesOf(words, { names, players: [...players] }) : [];
  const facts = [
    players.some(Boolean) && words.list(shown),
    row.date,
    row.status && words.tn("{count} ply", "{count} plies", row.plies),
  ];
  return h(
    "li",
    { "aria-current": current },
    h(
      "div",
      {},
      h("span.verdict", { class: verdict }, verdictName(words, verdict)),
      " ",
      h("bdi", {}, place),
      seats && h("p.outcome", {}, outcome(words, row, shown)),
      h("p", {}, h("small", {}, facts.filter(Boolean).join(" · "))),
      row.witnesses.map((witness) => witnessLine(words, witness)),
      row.findings.map((each) => h("p.trouble", { lang: "en" }, inWords(each))),
      row.notes.map((each) => h("p", { lang: "en" }, h("small", {}, `Note: ${inWords(each)}`))),
    ),
    seats &&
      h(
        "a.plain",
        {
          href: `#records&game=${index + 1}`,
          "aria-label": words.t("Replay {game}", { game: place }),
        },
        words.t("Replay"),
      ),
  );
}

/**
 * @param {Words} words
 * @param {Row["verdict"]} verdict
 */
const verdictName = (words, verdict) =>
  ({
    ok: words.t("ok"),
    illegal: words.t("illegal"),
    tampered: words.t("tampered"),
    unsupported: words.t("unsupported"),
    unreadable: words.t("unreadable"),
  })[verdict];

/**
 * Who won, and how.
 *
 * @param {Words} words
 * @param {Row} row
 * @param {string[]} names
 */
function outcome(words, { verdict, winners, ending }, names) {
  if (!winners || !ending) return verdict === "ok" && words.t("The game has not ended.");
  const reason = words.term(`result.${ending}`, ending);
  const won = winners.map((seat) => names[seat]);
  if (won.length > 1) return words.key("result.win", { names: words.list(won), reason });
  if (won.length) return words.key("result.wins", { name: won[0], reason });
  return words.key(ending === "abandonment" ? "result.nobody" : "result.drawn", { reason });
}

/**
 * @param {Words} words
 * @param {Row["witnesses"][number]} witness
 */
function witnessLine(words, { file, agrees }) {
  if (agrees) return h("p.agrees", {}, words.t("It agrees with the receipts in {file}.", { file }));
  const line =
    agrees === null
      ? words.t("It could not be checked against the receipts in {file}.", { file })
      : words.t("It contradicts the receipts in {file}, unless they are of another game.", {
          file,
        });
  return h("p.trouble", {}, line);
}

/** @param {Row["findings"][number]} finding */
function inWords({ line, ply, message, clause }) {
  const where = [line && `line ${line}`, ply && `ply ${ply}`].filter(Boolean).join(", ");
  return `${where && `${capitalised(where)}: `}${message} (${clause})`;
}
