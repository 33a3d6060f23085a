"""Sets of cells as integers, one bit a cell. No other file knows how the bits lie.

The bit of a cell is `column + _STRIDE * row`, so a step in any direction is a shift, and a whole
set steps at once. The stride leaves room for the longest hive, 34 pieces in a line, and a margin
of three cells on each side. A layout moves the grid under a hive that drifts.

`a ^ (a & b)` stands for `a & ~b` where speed counts: Python is slow with negative integers.
"""

# Compiled by mypyc.

from typing import Final, TypeAlias

from fireflies.core.errors import InvalidValue

Cells: TypeAlias = int
"""A set of cells on one `Board`. Combine sets with `|`, `&` and `& ~`; the empty set is 0."""

Spot: TypeAlias = int
"""A set of exactly one cell. `spot & cells` says whether it is among them."""

_STRIDE: Final = 40
_SLANT: Final = 39  # the distance to the south-west
_ROWS: Final = 48
_SIZE: Final = _STRIDE * _ROWS
_MARGIN: Final = 3
_FIRST_ROW: Final = 5  # where a hive is put; few rows before it keep the integers short

SPOTS: Final = tuple([1 << index for index in range(_SIZE)])
EVERYWHERE: Final = (1 << _SIZE) - 1

# Clockwise from the north-west, as axial steps and as distances between bits.
DIRECTIONS: Final[tuple[tuple[int, int], ...]] = (
    (0, -1),
    (1, -1),
    (1, 0),
    (0, 1),
    (-1, 1),
    (-1, 0),
)
_OFFSETS: Final = tuple([q + _STRIDE * r for q, r in DIRECTIONS])


# Columns and rows


def spot_at(column: int, row: int) -> Spot:
    """The spot in a column and a row; 0 if that is off the grid."""
    return SPOTS[column + _STRIDE * row] if 0 <= column < _STRIDE and 0 < row < _ROWS - 1 else 0


def place_of(spot: Spot) -> tuple[int, int]:
    """The column and the row of a spot."""
    index = spot.bit_length() - 1
    if not 0 <= index < _SIZE or spot != SPOTS[index]:
        raise not_a_spot(spot)
    return index % _STRIDE, index // _STRIDE


def not_a_spot(cells: Cells) -> InvalidValue:
    """The error for a set that was given where one cell is needed."""
    count = cells.bit_count()
    what = f"{count} cells" if count > 1 else "a cell off the board" if count else "none"
    return InvalidValue(f"this needs one cell, not {what if cells >= 0 else 'an endless set'}")


def each(cells: Cells) -> list[Spot]:
    """The cells of a set, row by row."""
    spots = []
    while cells:
        spot = SPOTS[cells.bit_length() - 1]
        spots.append(spot)
        if cells == spot:
            break
        cells ^= spot
    spots.reverse()
    return spots


def nth(cells: Cells, index: int, count: int) -> Spot:
    """`each(cells)[index]` for a set of `count` cells, counted from the end that costs less."""
    if 3 * index < count - 3:
        for _ in range(index):
            cells &= cells - 1
        return SPOTS[(cells ^ cells - 1).bit_length() - 1]
    for _ in range(count - 1 - index):
        cells ^= SPOTS[cells.bit_length() - 1]
    return SPOTS[cells.bit_length() - 1]


# Keeping a hive on the grid

_SAFE_ROW: Final = SPOTS[_STRIDE - _MARGIN] - SPOTS[_MARGIN]
_SAFE: Final = sum([_SAFE_ROW << _STRIDE * row for row in range(_MARGIN, _ROWS)])
_UNSAFE: Final = EVERYWHERE ^ _SAFE
_ABROAD: Final = EVERYWHERE ^ (_SAFE & SPOTS[_STRIDE * 17] - 1)
_LOW_ROWS: Final = SPOTS[_STRIDE * 9] - 1


def has_drifted(hive: Cells, arrivals: Cells) -> bool:
    """Whether a hive's latest cells are near the edge, or it has left the first rows behind."""
    return bool(arrivals & _ABROAD) and (bool(arrivals & _UNSAFE) or not hive & _LOW_ROWS)


def corner_for(cells: list[tuple[int, int]]) -> tuple[int, int]:
    """Where the first column and row must lie, for a hive on some cells to be well placed."""
    columns = [cell[0] for cell in cells] or [0]
    top = min([cell[1] for cell in cells] or [0])
    return (min(columns) + max(columns) + 1 - _STRIDE) // 2, top - _FIRST_ROW


def shifted(cells: Cells, columns: int, rows: int) -> Cells:
    """A set, moved by some columns and rows."""
    shift = columns + _STRIDE * rows
    return cells << shift if shift > 0 else cells >> -shift


def shifted_spots(spots: tuple[Spot, ...], columns: int, rows: int) -> tuple[Spot, ...]:
    """The same for many spots, without making new integers. 0 stays 0."""
    shift = columns + _STRIDE * rows - 1
    return tuple([SPOTS[spot.bit_length() + shift] if spot else 0 for spot in spots])


# Whole sets


def spread(cells: Cells) -> Cells:
    """The cells and all their neighbours. A hexagon is the sum of three line segments."""
    cells |= cells << 1
    cells |= cells << _SLANT
    return cells | cells >> _STRIDE


def beside(cells: Cells) -> Cells:
    """The neighbours of any of the cells, which may be among them."""
    if cells == _INNER[length := cells.bit_length()]:
        return _RINGS[length]
    pairs = cells | cells << 1
    return cells << 1 | cells >> 1 | pairs << _SLANT | pairs >> _STRIDE


def sides(cells: Cells) -> tuple[Cells, Cells, Cells, Cells, Cells, Cells]:
    """For each of `DIRECTIONS`, the cells that have one of the set on that side of them."""
    nw, ne, se, sw = cells << _STRIDE, cells << _SLANT, cells >> _STRIDE, cells >> _SLANT
    return nw, ne, cells >> 1, se, sw, cells << 1


def flank_a_step(cells: Cells) -> bool:
    """Whether any two of the cells are the flanks of one step."""
    return bool(cells & (cells >> _SLANT - 1 | cells >> _STRIDE + 1 | cells >> _STRIDE + _SLANT))


def flood(seeds: Cells, within: Cells) -> Cells:
    """All of `within` that is joined to the seeds."""
    while (grown := spread(seeds) & within) != seeds:
        seeds = grown
    return seeds


def is_connected(cells: Cells) -> bool:
    """Whether the cells are all in one piece."""
    return flood(cells & -cells, cells) == cells


def slide_region(seeds: Cells, empty: Cells) -> Cells:
    """All of `empty` that the seeds reach without squeezing between two cells that are not.

    A step has that room exactly when it is a side of a triangle of empty cells.
    """
    pairs = empty & empty >> _STRIDE
    if not pairs:
        return seeds
    right, left = pairs & empty >> 1, pairs & empty >> _SLANT  # triangles, by their first corner
    while True:
        upright = seeds | seeds >> _STRIDE
        on_right, on_left = right & (upright | seeds >> 1), left & (upright | seeds >> _SLANT)
        both = on_right | on_left
        grown = seeds | both | both << _STRIDE | on_right << 1 | on_left << _SLANT
        if grown == seeds:
            return seeds
        seeds = grown


# Around one spot. Its *ring* is its six neighbours, shifted down so that the first is bit 0.
# There are 64 rings, so what depends on one is a table.


def _ring_of(offsets: tuple[int, ...]) -> int:
    return sum([SPOTS[_STRIDE + offset] for offset in offsets])


_RING: Final = _ring_of(_OFFSETS)
_NEIGHBOUR_OFFSETS: Final[dict[int, tuple[int, ...]]] = {}
_SLIDE_OFFSETS: Final[dict[int, tuple[int, ...]]] = {}
_SLIDES: Final[dict[int, int]] = {}
_EXITS: Final[dict[int, int]] = {}
_ARCS: Final[dict[int, int]] = {}


def _fill_tables(full: list[bool]) -> None:
    neighbours = tuple([_OFFSETS[side] for side in range(6) if full[side]])
    flanks = {_OFFSETS[n]: int(full[n - 1]) + int(full[n - 5]) for n in range(6) if not full[n]}
    near = _ring_of(neighbours)
    _NEIGHBOUR_OFFSETS[near] = neighbours
    # H9: a slide is to an empty cell, and exactly one of its flanks is occupied.
    _SLIDE_OFFSETS[near] = tuple([offset for offset in flanks if flanks[offset] == 1])
    _SLIDES[near] = _ring_of(_SLIDE_OFFSETS[near])
    _EXITS[near] = _ring_of(tuple([offset for offset in flanks if near and flanks[offset] < 2]))
    _ARCS[near] = len([side for side in range(6) if full[side] and not full[side - 1]])


for _pattern in range(64):
    _fill_tables([bool(_pattern >> side & 1) for side in range(6)])


# By its bit length, each spot that has a whole ring. So one look-up tells that a set is such a
# spot, and the length less `_BELOW` is how far its ring lies from bit 0.
_BELOW: Final = _STRIDE + 1
_INNER: Final = tuple(
    [SPOTS[n - 1] if _STRIDE < n <= _SIZE - _STRIDE else EVERYWHERE for n in range(_SIZE + 1)]
)
_RINGS: Final = tuple([_RING << max(length - _BELOW, 0) for length in range(_SIZE + 1)])


def ring(spot: Spot) -> Cells:
    """The six neighbours of a spot."""
    if _INNER[length := spot.bit_length()] != spot:
        raise not_a_spot(spot)
    return _RINGS[length]


def around(cells: Cells, spot: Spot) -> list[Spot]:
    """Those of some cells that touch a spot, clockwise from the north-west."""
    if _INNER[length := spot.bit_length()] != spot:
        raise not_a_spot(spot)
    spots = []
    for offset in _NEIGHBOUR_OFFSETS[cells >> length - _BELOW & _RING]:
        spots.append(SPOTS[length - 1 + offset])
    return spots


def arcs(cells: Cells, spot: Spot) -> int:
    """How many separate runs of the cells there are around a spot; 0 for a whole circle."""
    if _INNER[length := spot.bit_length()] != spot:
        raise not_a_spot(spot)
    return _ARCS[cells >> length - _BELOW & _RING]


def encircle(cells: Cells, spot: Spot) -> bool:
    """Whether all six neighbours of a spot are among the cells."""
    near = _RINGS[spot.bit_length()]
    return cells & near == near


def exits(hive: Cells, spot: Spot) -> Cells:
    """The empty neighbours of a spot that have an empty flank; none if it touches nothing."""
    if _INNER[length := spot.bit_length()] != spot:
        raise not_a_spot(spot)
    return _EXITS[hive >> length - _BELOW & _RING] << length - _BELOW


def slides(hive: Cells, spot: Spot) -> Cells:
    """The ends of the slides from a spot."""
    if _INNER[length := spot.bit_length()] != spot:
        raise not_a_spot(spot)
    return _SLIDES[hive >> length - _BELOW & _RING] << length - _BELOW


def walks(hive: Cells, start: Spot, count: int) -> Cells:
    """The ends of `count` slides that enter no cell twice. The hive is without the walker."""
    if _INNER[length := start.bit_length()] != start:
        raise not_a_spot(start)
    shift = length - _BELOW
    if count != 3:
        return _walks(hive, shift, count, start) if count > 0 else start
    ends = 0  # the Spider's, unrolled
    for first in _SLIDE_OFFSETS[hive >> shift & _RING]:
        for second in _SLIDE_OFFSETS[hive >> shift + first & _RING]:
            if gone := first + second:
                for third in _SLIDE_OFFSETS[hive >> shift + gone & _RING]:
                    if third + second and third + gone:
                        end = SPOTS[length - 1 + gone + third]
                        ends = ends | end if ends else end
    return ends


def _walks(hive: Cells, shift: int, length: int, seen: Cells) -> Cells:
    near = hive >> shift & _RING
    if length == 1:
        ends = _SLIDES[near] << shift
        return ends ^ (ends & seen)
    ends = 0
    for offset in _SLIDE_OFFSETS[near]:
        to = SPOTS[shift + _STRIDE + offset]
        if not to & seen:
            ends |= _walks(hive, shift + offset, length - 1, seen | to)
    return ends


def jumps(hive: Cells, start: Spot) -> Cells:
    """The first empty cell in each straight line over one or more of the hive's."""
    if _INNER[length := start.bit_length()] != start:
        raise not_a_spot(start)
    ends = 0
    for offset in _NEIGHBOUR_OFFSETS[hive >> length - _BELOW & _RING]:
        at = length - 1 + offset + offset
        while hive & SPOTS[at]:
            at += offset
        ends = ends | SPOTS[at] if ends else SPOTS[at]
    return ends


def line(start: Spot, end: Spot) -> list[Spot]:
    """The cells from one spot to another that lies straight from it, both included."""
    (q, r), (end_q, end_r) = place_of(start), place_of(end)
    length = max(abs(end_q - q), abs(end_r - r))
    dq, dr = (end_q - q) // length, (end_r - r) // length
    return [spot_at(q + dq * step, r + dr * step) for step in range(length + 1)]
