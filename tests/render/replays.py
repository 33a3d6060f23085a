"""What the tests of the replay page share."""

import json
import re

from fireflies import Flashlights, Match
from fireflies.formats import read
from tests.render.helpers import SCRIPT

ANNOTATED = f"""[GameType "Base"]
[White "Ada"]
[Black "Ben"]

{{A short lesson.}}
1. ws1 {{[%clk 0:04:58]}}
2. bS1 wS1- !? {{Solid. {SCRIPT}}}
  (2. bG1 wS1/ {{Sharper.}} 3. wQ -wS1 (3. wA1 -wS1 $14) 4. bQ bG1-)
  (2. bA1 wS1- 3. wQ bA1- 4. bQ wQ-)
3. wQ -wS1
4. bQ bS1-
5. wS1 bQ-
6. pass
"""


def record_of(folder, text):
    path = folder / "game.txt"
    path.write_text(text, encoding="utf-8")
    [record] = read(path)
    return record


def hidden_in(woods, slot, meta=None):
    """A match in which seat 1 has hidden among some tiles."""
    match = Match(Flashlights(), dice="outside", meta=meta)
    for tiles, own in (["tree"] * 3, 0), (woods, slot):
        for action in [*(f"draw {t}" for t in tiles), f"hide {own}", *(f"lay {t}" for t in tiles)]:
            match.play(action, meta=meta)
    return match


def page_data(page):
    """What a page holds, with its frames made whole."""
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    frames = [None]
    for delta in data["frames"]:
        frames.append(changed(frames[-1], delta))
    return {**data, "frames": frames[1:]}


def changed(old, delta):
    match delta:
        case dict():
            return old | {key: changed(old[key], each) for key, each in delta.items()}
        case [places, fresh]:
            return [[*old, *fresh][place] for place in places]
        case [value]:
            return value
    return delta


def pieces_on(page):
    """The top piece of each cell of the board that a browser shows."""
    return page.evaluate("""() => {
        const root = document.querySelector("fireflies-table")?.shadowRoot ?? document;
        const drawn = [...root.querySelectorAll(".piece")];
        const on = (space) => drawn.find((piece) => piece.style.cssText === space.style.cssText);
        const spaces = [...root.querySelectorAll(".space:not(.empty)")];
        return Object.fromEntries(spaces.map((it) => [it.dataset.cell, on(it).dataset.piece]));
    }""")


def pieces_of(state):
    """The same, of a state."""
    return {"{},{}".format(*stack.cell): stack.pieces[-1] for stack in state.stacks}


def shared_link(page):
    """The link that a replay offers for what it shows. Its dialog is left open."""
    page.click("#share")
    page.wait_for_selector("#sharing[open]")
    return page.input_value("#link")
