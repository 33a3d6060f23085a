// Who is at the table: those that it waits for before it starts, and those that are connected.

import { h } from "../../render/screen/dom.js";
import { timeControl } from "./clocks.js";

/** @import { View } from "../../render/screen/protocol.js" */
/** @import { Sitting } from "./sitting.js" */

/**
 * Whether another person has the table open, where the host knows that and can still tell it.
 *
 * @param {Sitting} sitting
 * @param {View} view
 * @param {number} seat
 */
export function presence({ words, status }, { connected, bots, seat: own }, seat) {
  if (!connected || status !== "live" || bots[seat] || seat === own) return null;
  return connected.includes(seat)
    ? h("span.tag.presence.here", {}, words.t("connected"))
    : h("span.tag.presence", {}, words.t("not connected"));
}

/**
 * A table that has not started.
 *
 * @param {Sitting} sitting
 * @param {View} view
 */
export function gathering(sitting, view) {
  const { words, keeper, notice } = sitting;
  const { waiting = [], names, clock } = view;
  const awaited = words.list(waiting.map((seat) => names[seat]));
  const commitment = keeper?.commitment ?? view.commitment;
  return h(
    "div.panel.gathering",
    {},
    h("h2", {}, view.title),
    h(
      "div",
      { role: "status" },
      h("p.headline", {}, words.t("Waiting for {names}.", { names: awaited })),
      notice && h("p.notice", {}, notice),
    ),
    h("p", {}, words.t("The game starts as soon as everyone has opened their link.")),
    h(
      "ul",
      { "aria-label": words.t("Players") },
      names.map((name, seat) =>
        h(
          "li.known",
          { key: seat },
          h("bdi.name", {}, name),
          seat === view.seat && h("span.tag.you", {}, words.t("you")),
          view.bots[seat] && h("span.tag", {}, words.t("bot")),
          waiting.includes(seat)
            ? h("span.tag", {}, words.t("awaited"))
            : [h("span.tag.ready", {}, words.t("ready")), presence(sitting, view, seat)],
        ),
      ),
    ),
    clock &&
      h(
        "p",
        {},
        words.t("The clock: {control}. It starts with the game, even if you have left this page.", {
          control: timeControl(words, clock),
        }),
      ),
    commitment &&
      h(
        "p.fair",
        {},
        words.t(
          "The dice are sealed by this code. Each player’s browser now adds a random number to them, so the server cannot pick the rolls.",
        ),
        h("code", {}, commitment),
      ),
  );
}
