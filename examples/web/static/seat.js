// One seat's screen. It knows neither game: the picture says what a click means.
import { $, ask, complain } from "./common.js";

const here = location.pathname;
let heard = 0; // the last entry of the feed that we have
let board = null; // what is on the screen
let asked = 0; // how many boards were asked for, so that a late answer is dropped
let byKeyboard = false; // if so, the focus must follow the play

async function draw(selected = "") {
  const mine = ++asked;
  const answer = await ask(`${here}/board?${new URLSearchParams({ selected })}`);
  if (mine !== asked) return;
  board = answer;
  $("#board").innerHTML = board.svg; // the library escapes the names in it
  $("#board").dataset.revision = board.revision;
  if (byKeyboard) ($("[data-action]") ?? $("[tabindex]"))?.focus({ preventScroll: true });
  $("#name").textContent = board.name === null ? "You are watching." : `You are ${board.name}.`;
  $("#turn").hidden = !board.your_turn;
  $("#resign").hidden = board.over || board.name === null;
  document.title = board.your_turn ? "Your turn - Fireflies" : "Fireflies";
}

/** Fetch the feed from where we left off. After a reload or an outage, that is all it takes. */
async function catchUp() {
  for (const item of await ask(`${here}/poll`, { since: heard })) {
    if (item.n <= heard) continue;
    heard = item.n;
    const line = document.createElement("li");
    line.textContent = item.sentences.join(" ");
    line.className = item.by_chance ? "chance" : "";
    $("#story").prepend(line);
  }
  if (!board || board.revision < heard) await draw();
}

async function click(element) {
  const { action, select } = element.closest("[data-action], [data-select]")?.dataset ?? {};
  complain(null);
  if (select !== undefined) await draw(select);
  if (action !== undefined) {
    await ask(`${here}/play`, { action, expect: board.revision });
    await draw();
  }
}

$("#board").onpointerdown = () => (byKeyboard = false);
$("#board").onclick = (event) => click(event.target).catch(complain);
$("#board").onkeydown = (event) => {
  byKeyboard = true;
  if (event.key === "Escape") draw().catch(complain);
  if (event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  click(event.target).catch(complain);
};
$("#resign").onclick = () => {
  if (confirm("Give up this game?")) ask(`${here}/resign`, {}).catch(complain);
};
$("#replay").href = `${here}/replay`;

let failing = false;
while (!(board?.over && heard >= board.revision)) {
  try {
    await catchUp();
    if (failing) complain(null);
    failing = false;
  } catch (error) {
    complain(error);
    failing = true;
  }
  await new Promise((resume) => setTimeout(resume, failing ? 2000 : 500));
}
