"""Takes the pictures that the README shows. It needs `chromium` on PATH.

python -m tools.screenshots [screen] [review]
"""

import io
import itertools
import sys
import tempfile
from pathlib import Path

from PIL import Image

from fireflies import Flashlights, Hive, Match
from fireflies.bots import make_bot, review
from fireflies.render import html
from tests.render.helpers import chromium
from tests.screen import positions
from tests.screen.support import Server, leading_to
from tests.support import ROOT

PHONE, GAP, SCALE = {"width": 390, "height": 740}, 16, 1.5
LAPTOP = {"width": 900, "height": 600}


def in_the_middle_of_a_search(match):
    view = match.view(None)
    if view.step != "shine.reveal" or len({player.position for player in view.players}) < 3:
        return False
    return view.left > 1 and any(slot.face_up for slot in view.players[view.target].row)


def screens(server, visit):
    game = Flashlights(3)
    seed, actions, match = leading_to(game, in_the_middle_of_a_search)
    hive = server.table(*positions.ATTRACTION)
    woods = server.table(game, actions, seed=seed, players=["Owl", "Fox", "Hare"])
    for link, picked in (hive[0], "[data-holds=wF1]"), (woods[match.actor], ".headline"):
        page = visit(link, viewport=PHONE, device_scale_factor=SCALE, reduced_motion="reduce")
        page.click(picked)
        page.mouse.move(0, 0)
        yield Image.open(io.BytesIO(page.screenshot()))


def screen_picture(folder, visit):
    with Server(folder).running() as server:
        left, right = screens(server, visit)
    both = Image.new("RGB", (2 * left.width + GAP, left.height), "#44626f")
    both.paste(left)
    both.paste(right, (left.width + GAP, 0))
    return both


def mistakes():
    """Each marked move in games between our bots, where the better move would get an arrow."""
    game = Hive(firefly="written")
    for seed in itertools.count(2):
        match, bot = Match(game, players=["Owl", "Fox"]), make_bot("search:nodes=60", game, seed)
        while not match.result and len(match.plies) < 50:
            match.play(bot.choose(match.view(match.actor)))
        tree = review(match, nodes=300)
        for row, ply in zip(tree.rows, match.plies, strict=True):
            tops = [stack.pieces[-1] for stack in ply.before.stacks]
            if row.mark in ("?", "??") and row.best.split()[0] in tops:
                yield tree, row.ply


def review_picture(folder, visit):
    tree, ply = next(mistakes())
    file = folder / "review.html"
    file.write_text(html(tree), encoding="ascii")
    page = visit(f"{file.as_uri()}#ply-{ply}", viewport=LAPTOP, device_scale_factor=SCALE)
    return Image.open(io.BytesIO(page.screenshot()))


PICTURES = {"screen": screen_picture, "review": review_picture}


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as visit:
        for name in sys.argv[1:] or PICTURES:
            PICTURES[name](Path(folder), visit).save(ROOT / f"docs/img/{name}.webp", quality=85)


if __name__ == "__main__":
    main()
