"""Cells, in the axial coordinates that all of Hive's public values use."""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import Final, NamedTuple, SupportsIndex, TypeAlias

from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, quoted

Cell: TypeAlias = tuple[int, int]
"""Axial coordinates `(q, r)`: east is `(1, 0)` and south-east `(0, 1)`."""

DIRECTIONS: Final[tuple[Cell, ...]] = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
"""The steps to a cell's six neighbours, clockwise from the north-west."""

COORDINATE_LIMIT: Final = 1_000_000_000
"""No coordinate that a caller gives is this far from 0."""


def distance(one: Cell, other: Cell) -> int:
    """How many steps apart two cells are."""
    dq, dr = one[0] - other[0], one[1] - other[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


class _FarCell(NamedTuple):
    q: int
    r: int


def unlimited(cell: Cell) -> Sequence[int]:
    """A cell that the engine worked out, in a form that `as_cell` takes even past the limit.

    A hive that was set up at the limit may walk on.
    """
    q, r = cell
    if -COORDINATE_LIMIT < q < COORDINATE_LIMIT and -COORDINATE_LIMIT < r < COORDINATE_LIMIT:
        return cell
    return _FarCell(q, r)


def as_cell(cell: Sequence[SupportsIndex]) -> Cell:
    """Check a caller's pair of whole numbers, numpy's too, and make a tuple of plain `int`s."""
    pair = _as_tuple(cell)
    if len(pair) == 2:
        q, r = _as_coordinate(pair[0]), _as_coordinate(pair[1])
        if q is not None and r is not None:
            return q, r
    if isinstance(cell, _FarCell):
        return cell.q, cell.r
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
    return number if number is not None and -COORDINATE_LIMIT < number < COORDINATE_LIMIT else None
