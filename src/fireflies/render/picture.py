"""A view of either game as SVG."""

from collections.abc import Sequence

from fireflies.core.errors import InvalidValue, quoted
from fireflies.flashlights import FlashlightsView
from fireflies.hive import HiveView
from fireflies.hive.pieces import SIDES
from fireflies.render import flashlights_picture, hive_picture


def svg(
    view: HiveView | FlashlightsView,
    *,
    names: Sequence[str | None] | None = None,
    selected: str | None = None,
    moves: bool = True,
    hands: bool = True,
) -> str:
    """A view as one SVG element, to save as a file or to put in a page.

    If the view has legal actions, the picture can be played by clicking. An element with
    `data-action` holds the text of an action to play. One with `data-select` holds the
    `selected` to draw the same view with next.

    Args:
        view: What to draw. The picture holds nothing that the view does not.
        names: A name, or `None`, for each seat.
        selected: In Hive, the piece whose targets to mark, or the value of a `data-select`.
            Without one, all targets are marked.
        moves: Whether to mark the legal actions and make them clickable.
        hands: In Hive, whether to draw the hands and the caption, or the board alone.
    """
    if isinstance(view, HiveView):
        return hive_picture.draw(view, _names(names, SIDES), selected, moves, hands)
    if isinstance(view, FlashlightsView):
        seats = [f"Seat {seat}" for seat in range(len(view.players))]
        return flashlights_picture.draw(view, _names(names, seats), moves)
    raise InvalidValue(f"{quoted(view)} is no view: game.view(state, seat) makes one")


def _names(names: Sequence[str | None] | None, seats: Sequence[str]) -> Sequence[str]:
    if names is None:
        return seats
    if (
        isinstance(names, str)
        or not isinstance(names, Sequence)
        or len(names) != len(seats)
        or not all(isinstance(name, str | None) for name in names)
    ):
        raise InvalidValue(f"this view needs {len(seats)} names, not {quoted(names)}")
    return [name or seat for name, seat in zip(names, seats, strict=True)]
