"""How each bug moves (H11 to H18). What binds them all, H6 to H10, is in `moves`."""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter

from fireflies.hive.board import Board
from fireflies.hive.grid import Cells, Spot
from fireflies.hive.pieces import Bug

Gait = Callable[[Board, Spot], Cells]
_MOSQUITO, _BEETLE = Bug.MOSQUITO, Bug.BEETLE  # looking up a member is slow
_BUG_OF = attrgetter("bug")


def queen(board: Board, start: Spot) -> Cells:
    """One slide (H11)."""
    return board.slides(start)


def spider(board: Board, start: Spot) -> Cells:
    """Exactly three slides, entering no cell twice (H12)."""
    return board.walks(start, 3)


def ant(board: Board, start: Spot) -> Cells:
    """Any number of slides, ending away from its start (H13)."""
    return board.roams(start)


def beetle(board: Board, start: Spot) -> Cells:
    """One step, up, across or down, or one slide (H14)."""
    if start & board.stacked:
        return board.steps(start)
    return board.steps(start) | board.slides(start)


def grasshopper(board: Board, start: Spot) -> Cells:
    """Straight over one or more occupied cells to the first empty one (H15)."""
    return board.jumps(start)


def ladybug(board: Board, start: Spot) -> Cells:
    """Two steps onto occupied cells, then one down to an empty cell other than its start (H16)."""
    on_top = board.climbs(start, board.climbs(start))
    ends = board.steps(start, on_top)
    return ends ^ (ends & board.occupied)


def pillbug(board: Board, start: Spot) -> Cells:
    """One slide (H17)."""
    return board.slides(start)


def throws(board: Board, thrower: Spot) -> Iterable[tuple[Cells, Cells]]:
    """An unstacked neighbour: one step onto the Pillbug, one down to another empty cell (H17)."""
    # A step is barred or open both ways, and an unstacked piece is too low to bar another's.
    around = board.steps(0, thrower)
    neighbours = around & board.occupied
    return ((neighbours ^ (neighbours & board.stacked), around ^ neighbours),)


def mosquito(board: Board, start: Spot) -> set[Bug]:
    """It acts as all that it touches but a Mosquito; on top of the hive, as a Beetle (H18)."""
    if start & board.stacked:
        return {_BEETLE}
    copied = set(map(_BUG_OF, board.touching(start)))
    copied.discard(_MOSQUITO)
    return copied


GAITS: Mapping[Bug, Gait] = {
    Bug.QUEEN: queen,
    Bug.SPIDER: spider,
    Bug.ANT: ant,
    Bug.BEETLE: beetle,
    Bug.GRASSHOPPER: grasshopper,
    Bug.LADYBUG: ladybug,
    Bug.PILLBUG: pillbug,
}

# What a player is told whose piece cannot get somewhere.
REMINDERS: Mapping[Bug, tuple[str, str]] = {
    Bug.QUEEN: ("H11", "a Queen slides exactly one cell"),
    Bug.SPIDER: ("H12", "a Spider slides exactly three cells, entering none twice"),
    Bug.ANT: ("H13", "an Ant slides to another empty cell on the edge of the hive"),
    Bug.BEETLE: ("H14", "a Beetle moves exactly one cell"),
    Bug.GRASSHOPPER: ("H15", "a Grasshopper jumps straight over pieces to the first empty cell"),
    Bug.LADYBUG: ("H16", "a Ladybug takes two steps on top of the hive, then one down"),
    Bug.PILLBUG: ("H17", "a Pillbug slides exactly one cell"),
}
