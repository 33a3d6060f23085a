"""Draw the pictures of the docs. Run it after a change to the art: python tools/pictures.py"""

from pathlib import Path

from fireflies import Flashlights, Hive, Match
from fireflies.flashlights import FlashlightsStep
from fireflies.hive import Setup
from fireflies.hive.firefly import RULE_SETS
from fireflies.render import svg
from fireflies.render.hive.comparison import EXAMPLE, as_svg, compare, example_svg

FOLDER = Path(__file__).parent.parent / "docs" / "img"

MIDDLE_GAME = Setup(
    {
        (0, -1): "wG1",
        (1, -1): "bS1",
        (3, -1): "bA1",
        (-2, 0): "wA1",
        (-1, 0): "wQ",
        (0, 0): "wL",
        (1, 0): "bP",
        (2, 0): "bQ wB1",
        (3, 0): "bF1",
        (-1, 1): "wP",
        (1, 1): "wS1 bB1",
        (2, 1): "bG1",
        (-1, 2): "wF1",
        (2, 2): "bM",
    },
    turn=14,
    resting=("bA1",),
    came_from=((2, -2),),
)


def hive() -> str:
    """White has picked a Firefly, which may slide or attract."""
    game = Hive("MLP", setup=MIDDLE_GAME)
    return svg(game.view(game.start(), 0), names=("Ada", "Ben"), selected="wF1")


def flashlights() -> str:
    """The first moment after round one at which a player hunts on, with another frozen."""
    match = Match(Flashlights(3), seed=5, players=("Ada", "Ben", "Cleo"))
    while isinstance(seat := match.actor, int):
        view = match.view(seat)
        frozen = any(player.frozen for player in view.players)
        if view.step is FlashlightsStep.SHINE_REVEAL and view.round > 1 and frozen:
            return svg(view, names=match.names)
        match.play(view.legal_actions[match.revision % len(view.legal_actions)])
    raise SystemExit("the game has no such moment: choose another seed")


def comparison() -> str:
    """The rule sets' example as `fireflies compare --svg` draws it."""
    game = Hive(setup=EXAMPLE)
    return as_svg(game.start(), compare(game, game.start(), RULE_SETS))


def pictures() -> dict[str, str]:
    """Each picture, by the name of its file."""
    drawn = {"hive.svg": hive(), "flashlights.svg": flashlights(), "compare.svg": comparison()}
    return drawn | {f"firefly-{name}.svg": example_svg(name) for name in RULE_SETS}


if __name__ == "__main__":
    for name, picture in pictures().items():
        (FOLDER / name).write_text(picture + "\n", encoding="utf-8", newline="\n")
