"""Cells, in the axial coordinates that all of Hive's public values use."""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import Final, SupportsIndex, TypeAlias

from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, quoted

Cell: TypeAlias = tuple[int, int]
"""Axial coordinates `(q, r)`: east is `(1, 0)` and south-east `(0, 1)`."""

DIRECTIONS: Final[tuple[Cell, ...]] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""The steps to a cell's six neighbours, clockwise from the north-west."""

COORDINATE_LIMIT: Final = 1_000_000_000
"""No coordinate is this far from 0."""


def distance(one: Cell, other: Cell) -> int:
    """How many steps apart two cells are."""
    dq, dr = one[0] - other[0], one[1] - other[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def as_cell(cell: Sequence[SupportsIndex]) -> Cell:
    """Check a caller's pair of whole numbers, numpy's too, and make a tuple of plain `int`s."""
    pair = _as_tuple(cell)
    if len(pair) == 2:
        q, r = _as_coordinate(pair[0]), _as_coordinate(pair[1])
        if q is not None and r is not None:
            return q, r
    raise InvalidValue(f"{quoted(cell)} is no cell: a cell is two whole numbers, (q, r)")


def _as_tuple(cell: object) -> tuple[object, ...]:
    if isinstance(cell, tuple):
        return cell
    if getattr(cell, "shape", None) == (2,) and hasattr(cell, "tolist"):  # a numpy array
        return tuple(cell.tolist())
    if isinstance(cell, Sequence) and not isinstance(cell, bytes | bytearray) and len(cell) == 2:
        return tuple(cell)
    return ()


def _as_coordinate(value: object) -> int | None:
    number = value if type(value) is int else to_int(value)
    return number if number is not None and abs(number) < COORDINATE_LIMIT else None
