"""FORWARD"""

from fireflies.core.notebook import ShownInNotebooks

PAINTERS: dict[str, object] = {}


def svg_of(game: str, view: object) -> str:
    return ShownInNotebooks._draw(view)
