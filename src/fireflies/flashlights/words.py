"""What players call the tiles, tokens and phases, and what they are told that each is for."""

from typing import Final

from fireflies.core.phrases import PARAM_KINDS, Phrase, keyed, plural, term
from fireflies.flashlights.options import MOSQUITO, Tile


def _tile_term(tile: Tile) -> Phrase:
    article = "an" if tile is Tile.OPOSSUM else "a"
    forms = f"{tile} | the: the {tile} | a: {article} {tile} | many: {tile}s"
    return term(f"flashlights.tile.{tile}", forms)


TILES: Final = {tile: _tile_term(tile) for tile in Tile}
PHASES: Final = {
    phase: term(f"flashlights.phase.{phase}", phase.title())
    for phase in ("hide", "catch", "shine", "sneak")
}

PARAM_KINDS["flashlights"] = {"tile": "flashlights.tile", "fireflies": "count", "tiles": "count"}

for _reason in "home alone", "most tiles", "contest":
    term(f"result.{_reason}", _reason)

GOAL: Final = keyed(
    "flashlights.goal",
    "Get home first. Each round all hide, and whoever is not found sneaks a step.",
)

_LESSONS = {
    "hide": "Lay your own tile face down among your woods tiles: trees and pests.",
    "catch": "Roll, and draw so many tokens. Keep up to three, and no mosquito.",
    "shine": "Aim tokens at others, and turn one of their tiles for each firefly.",
    "sneak": "Whoever is not frozen takes a step. The frozen draw more tiles.",
    "tree": "A tree hides nobody, and the search goes on.",
    "pest": "A pest (a bat, a raccoon or an opossum) ends the turn of whoever turns it.",
    "player": "A player whose own tile is turned is found, and frozen for the round.",
    "firefly": "Each firefly on a token turns one tile. A token that is not aimed is kept.",
    "mosquito": "A mosquito gives no light, and goes straight back into the field.",
}
LESSONS: Final = {
    name: keyed(f"flashlights.lesson.{name}", text) for name, text in _LESSONS.items()
}
"""What happens in each phase, and what each kind of tile and token does."""

_FIREFLIES = keyed("flashlights.token", "{count} firefly", "{count} fireflies")
_MOSQUITO = keyed("flashlights.mosquito", "a mosquito")


def token_words(token: int) -> Phrase:
    """A token as a player would say it."""
    return _MOSQUITO if token == MOSQUITO else _FIREFLIES.filled(count=token)


def counted_tiles(tile: Tile, count: int) -> Phrase:
    """So many woods tiles of one kind: "2 bats"."""
    return {
        Tile.TREE: plural("{count} tree", "{count} trees", count),
        Tile.BAT: plural("{count} bat", "{count} bats", count),
        Tile.RACCOON: plural("{count} raccoon", "{count} raccoons", count),
        Tile.OPOSSUM: plural("{count} opossum", "{count} opossums", count),
    }[tile]
