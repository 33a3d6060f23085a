"use strict";
const byId = (id) => document.getElementById(id);
const { steps, lines, marks } = JSON.parse(byId("game").textContent);
const last = steps.length - 1;
const story = byId("story");
let shown = 0;

function add(parent, name, text = "", kind = "") {
  const element = parent.appendChild(document.createElement(name));
  element.textContent = text;
  element.className = kind;
  return element;
}

const rows = steps.map((step, ply) => {
  const row = add(story, "li", "", step.chance ? "chance" : "");
  add(row, "small", ply);
  add(row, "span", step.says.join(" "));
  add(row, "code", step.action);
  row.onclick = () => show(ply);
  return row;
});

for (const mark of marks) {
  add(rows[mark.step], "div", mark.says, mark.kind);
  add(byId("marks"), "button", mark.says, mark.kind).onclick = () => show(mark.step);
  add(byId("ticks"), "option").value = mark.step;
}

function show(ply) {
  rows[shown].removeAttribute("aria-current");
  shown = Math.max(0, Math.min(last, ply));
  const row = rows[shown];
  row.setAttribute("aria-current", "step");
  byId("picture").innerHTML = steps[shown].frame.map((line) => lines[line]).join("");
  byId("now").textContent = steps[shown].says.join(" ");
  byId("count").textContent = `${shown} / ${last}`;
  byId("slider").value = shown;
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", shown === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", shown === last);
  story.scrollTop = row.offsetTop - (story.clientHeight - row.offsetHeight) / 2;
}

const keys = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -last, End: last };
document.onkeydown = (event) => {
  if (event.key in keys && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    show(shown + keys[event.key]);
  }
};
byId("first").onclick = () => show(0);
byId("back").onclick = () => show(shown - 1);
byId("next").onclick = () => show(shown + 1);
byId("last").onclick = () => show(last);
byId("slider").max = last;
byId("slider").oninput = (event) => show(Number(event.target.value));
show(0);
