"""Sets of cells as integers, one bit a cell.

The bit of a cell is `column + STRIDE * row`, so a step in any direction is a shift, and a whole
set steps at once. The stride leaves room for the longest hive, 34 pieces in a line, and a margin
of three cells on each side. `Layout` moves the grid under a hive that drifts.

`a ^ (a & b)` stands for `a & ~b` where speed counts: Python is slow with negative integers.
"""

from typing import TypeAlias

Cells: TypeAlias = int
"""A set of cells on one `Board`. Combine sets with `|`, `&` and `& ~`; the empty set is 0."""

Spot: TypeAlias = int
"""A set of exactly one cell. `spot & cells` says whether it is among them."""

STRIDE, ROWS, MARGIN = 40, 48, 3
SPOTS = tuple(1 << index for index in range(STRIDE * ROWS))

# Clockwise from the north-west, as axial steps and as distances between bits.
DIRECTIONS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
OFFSETS = tuple(q + STRIDE * r for q, r in DIRECTIONS)

# A cell's *ring* is its six neighbours, shifted down so that the first is bit 0:
# `cells >> (index - STRIDE) & RING`. There are 64 rings, so what depends on one is a table.
RING = sum(SPOTS[STRIDE + offset] for offset in OFFSETS)
NEIGHBOUR_OFFSETS: dict[int, tuple[int, ...]] = {}
SLIDE_OFFSETS: dict[int, tuple[int, ...]] = {}
SLIDE_RING: dict[int, int] = {}
EXIT_RING: dict[int, int] = {}  # the empty neighbours that have an empty flank
ARCS: dict[int, int] = {}  # how many unbroken runs the ring's cells form


def _ring(offsets: tuple[int, ...]) -> int:
    return sum(SPOTS[STRIDE + offset] for offset in offsets)


def _fill_ring_tables() -> None:
    for pattern in range(64):
        full = [bool(pattern >> side & 1) for side in range(6)]
        neighbours = tuple(OFFSETS[side] for side in range(6) if full[side])
        # H9: a slide is to an empty cell, and exactly one of its flanks is occupied.
        slides = tuple(
            OFFSETS[side]
            for side in range(6)
            if not full[side] and full[side - 1] != full[side - 5]
        )
        exits = tuple(
            OFFSETS[side]
            for side in range(6)
            if neighbours and not full[side] and not (full[side - 1] and full[side - 5])
        )
        ring = _ring(neighbours)
        EXIT_RING[ring] = _ring(exits)
        NEIGHBOUR_OFFSETS[ring] = neighbours
        SLIDE_OFFSETS[ring] = slides
        SLIDE_RING[ring] = _ring(slides)
        ARCS[ring] = sum(full[side] and not full[side - 1] for side in range(6))


_fill_ring_tables()


def each(cells: Cells) -> list[Spot]:
    """The cells of a set, row by row."""
    spots = []
    while cells:
        spot = SPOTS[cells.bit_length() - 1]
        spots.append(spot)
        cells ^= spot
    spots.reverse()
    return spots


def nth(cells: Cells, index: int, count: int) -> Spot:
    """`each(cells)[index]` for a set of `count` cells, counted from its nearer end."""
    if 2 * index < count - 1:
        for _ in range(index):
            cells &= cells - 1
        return cells ^ (cells & cells - 1)
    for _ in range(count - 1 - index):
        cells ^= SPOTS[cells.bit_length() - 1]
    return SPOTS[cells.bit_length() - 1]


def spread(cells: Cells) -> Cells:
    """The cells and all their neighbours. A hexagon is the sum of three line segments."""
    cells |= cells << 1
    cells |= cells << 39
    return cells | cells >> 40


def flood(seeds: Cells, within: Cells) -> Cells:
    """All of `within` that is joined to the seeds."""
    while (grown := spread(seeds) & within) != seeds:
        seeds = grown
    return seeds


def is_connected(cells: Cells) -> bool:
    """Whether the cells are all in one piece."""
    return flood(cells & -cells, cells) == cells
