"""How each bug moves (H11 to H18). What binds them all, H6 to H10, is in `generator`."""

# Compiled by mypyc.

from collections.abc import Callable
from typing import Final, TypeAlias

from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.pieces import Bug

Gait: TypeAlias = Callable[[Board, Spot], Cells]
"""A way of moving: the cells that it takes the piece on a spot to."""

# Looking up a member of an enum is slow.
_MOSQUITO: Final = Bug.MOSQUITO
_BEETLE: Final = Bug.BEETLE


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


def throws(board: Board, thrower: Spot) -> tuple[Cells, Cells]:
    """An unstacked neighbour: one step onto the Pillbug, one down to another empty cell (H17)."""
    # A step is barred or open both ways, and an unstacked piece is too low to bar another's.
    around = board.steps(0, thrower)
    neighbours = around & board.occupied
    stacks = board.stacked and neighbours & board.stacked
    return neighbours ^ stacks if stacks else neighbours, around ^ neighbours


def mosquito(board: Board, start: Spot) -> list[Bug]:
    """It acts as all that it touches but a Mosquito; on top of the hive, as a Beetle (H18)."""
    if start & board.stacked:
        return [_BEETLE]
    copied: list[Bug] = []
    for piece in board.touching(start):
        if (bug := piece.bug) is not _MOSQUITO and bug not in copied:
            copied.append(bug)
    return copied


GAITS: Final[dict[Bug, Gait]] = {
    Bug.QUEEN: queen,
    Bug.SPIDER: spider,
    Bug.ANT: ant,
    Bug.BEETLE: beetle,
    Bug.GRASSHOPPER: grasshopper,
    Bug.LADYBUG: ladybug,
    Bug.PILLBUG: pillbug,
}
