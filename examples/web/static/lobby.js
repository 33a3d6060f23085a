import { $, ask, complain } from "./common.js";

const form = $("#new");
const fields = form.elements;
const copy = (template) => $(template).content.firstElementChild.cloneNode(true);

/** Show the chosen game's options, and a line for each of its players. */
function arrange() {
  const hive = fields.game.value === "hive";
  const count = hive ? 2 : Number($("[name=players]").value);
  $("#hive").hidden = !hive;
  $("#flashlights").hidden = hive;
  const lines = form.getElementsByClassName("player");
  while (lines.length > count) lines[count].remove();
  while (lines.length < count) $("#players").append(copy("#player"));
  form.querySelectorAll("[name=name]").forEach((name, seat) => {
    name.placeholder = hive ? ["White", "Black"][seat] : `Seat ${seat}`;
  });
}

async function create() {
  const data = new FormData(form);
  const game = data.get("game");
  const bots = data.getAll("bot");
  const players = data.getAll("name").map((name, seat) => ({ name, bot: bots[seat] || null }));
  const options = {
    hive: { firefly: data.get("firefly") || null, expansions: data.getAll("expansion").join("") },
    flashlights: { players: players.length },
  }[game];
  const links = await ask("/tables", { game, options, players });
  $("#links").replaceChildren(
    ...links.map(({ name, path }) => {
      const line = copy("#link");
      const [who, address, open] = line.children;
      who.textContent = name;
      address.value = open.href = location.origin + path;
      address.onfocus = () => address.select();
      return line;
    }),
  );
  $("#links").scrollIntoView({ block: "nearest" });
  complain(null);
}

form.onchange = arrange;
form.onsubmit = (event) => {
  event.preventDefault();
  create().catch(complain);
};
arrange();
for (const name of await ask("/rule-sets")) {
  fields.firefly.add(new Option(name, name, false, name === "diagram"));
}
