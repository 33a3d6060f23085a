"""Bitboards: sets of cells as integers, one bit a cell. No other file knows their layout.

The bit of a cell is `column + _STRIDE * row`, so a step in any direction is a shift, and a whole
set steps at once. The stride leaves room for the longest hive, 34 pieces in a line, and a margin
of three cells on each side. When a hive drifts towards an edge, its `Layout` moves the grid.

`a ^ (a & b)` stands for `a & ~b` where speed counts: Python is slow with negative integers.
"""

# Compiled by mypyc.

from typing import Final, TypeAlias

from fireflies.core.errors import InvalidValue
from fireflies.hive.cells import DIRECTIONS

Cells: TypeAlias = int
"""A set of cells on one `Board`. Combine sets with `|`, `&` and `& ~`; the empty set is 0."""

Spot: TypeAlias = int
"""A set of exactly one cell. `spot & cells` says whether it is among them."""

_STRIDE: Final = 40
_SOUTH_WEST: Final = 39  # the distance between bits for a step that way
_ROWS: Final = 48
_SIZE: Final = _STRIDE * _ROWS
_MARGIN: Final = 3
_FIRST_ROW: Final = 5  # where a hive is put; the fewer rows before it, the shorter the integers

SPOTS: Final = tuple([1 << index for index in range(_SIZE)])
EVERYWHERE: Final = (1 << _SIZE) - 1

# The distance between the bits of a cell and of its neighbour in each of DIRECTIONS
_OFFSETS: Final = tuple([q + _STRIDE * r for q, r in DIRECTIONS])


# Columns and rows


def spot_at(column: int, row: int) -> Spot:
    """The spot in a column and a row; 0 if that is off the grid."""
    return SPOTS[column + _STRIDE * row] if 0 <= column < _STRIDE and 0 < row < _ROWS - 1 else 0


def column_and_row(spot: Spot) -> tuple[int, int]:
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


def is_spot(cells: Cells) -> bool:
    """Whether a set is exactly one cell of the grid."""
    length = cells.bit_length()
    return 0 < length <= _SIZE and cells == SPOTS[length - 1]


# Each operation on a long integer makes a new one. To test many of its bits, read its bytes.

_BITS_OF_BYTE: Final = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


def _bytes_of(cells: Cells) -> bytes:
    return cells.to_bytes((cells.bit_length() + 7) >> 3, "little")


def nth(cells: Cells, index: int) -> Spot:
    """`each(cells)[index]`, without making the list."""
    data = _bytes_of(cells)
    for at in range(len(data)):
        if byte := data[at]:
            bits = _BITS_OF_BYTE[byte]
            if index < len(bits):
                return SPOTS[8 * at + bits[index]]
            index -= len(bits)
    raise IndexError("the set has too few cells")


def indexes_within(spots: tuple[Spot, ...], cells: Cells) -> list[int]:
    """The indexes of those of some different spots that are in a set."""
    if is_spot(cells):
        return [spots.index(cells)] if cells in spots else []
    data, length, found = _bytes_of(cells), cells.bit_length(), []
    for index, spot in enumerate(spots):
        bit = spot.bit_length() - 1
        if 0 <= bit < length and data[bit >> 3] >> (bit & 7) & 1:
            found.append(index)
    return found


# Keeping a hive on the grid

_SAFE_ROW: Final = SPOTS[_STRIDE - _MARGIN] - SPOTS[_MARGIN]
_SAFE: Final = sum([_SAFE_ROW << _STRIDE * row for row in range(_MARGIN, _ROWS)])
_UNSAFE: Final = EVERYWHERE ^ _SAFE
_OUTSKIRTS: Final = EVERYWHERE ^ (_SAFE & SPOTS[_STRIDE * 17] - 1)  # unsafe, or past row 16
_LOW_ROWS: Final = SPOTS[_STRIDE * 9] - 1


def has_drifted(hive: Cells, arrivals: Cells) -> bool:
    """Whether to move the grid: a piece has arrived near its edge, or the low rows are empty."""
    return bool(arrivals & _OUTSKIRTS) and (bool(arrivals & _UNSAFE) or not hive & _LOW_ROWS)


def corner_for(cells: list[tuple[int, int]]) -> tuple[int, int]:
    """The coordinates for column 0 and row 0 that put a hive in the middle of the low rows."""
    columns = [cell[0] for cell in cells] or [0]
    top = min([cell[1] for cell in cells] or [0])
    return (min(columns) + max(columns) + 1 - _STRIDE) // 2, top - _FIRST_ROW


def shifted(cells: Cells, columns: int, rows: int) -> Cells:
    """A set, moved by some columns and rows."""
    shift = columns + _STRIDE * rows
    return cells << shift if shift > 0 else cells >> -shift


def shifted_spots(spots: tuple[Spot, ...], columns: int, rows: int) -> tuple[Spot, ...]:
    """Each spot, moved by some columns and rows. 0 stays 0."""
    shift = columns + _STRIDE * rows - 1
    return tuple([SPOTS[spot.bit_length() + shift] if spot else 0 for spot in spots])


# Whole sets


def spread(cells: Cells) -> Cells:
    """The cells and all their neighbours. A hexagon is the sum of three line segments."""
    cells |= cells << 1
    cells |= cells << _SOUTH_WEST
    return cells | cells >> _STRIDE


def beside(cells: Cells) -> Cells:
    """The neighbours of any of the cells, which may be among them."""
    if cells == _INNER[length := cells.bit_length()]:
        return _RINGS[length]
    pairs = cells | cells << 1
    return cells << 1 | cells >> 1 | pairs << _SOUTH_WEST | pairs >> _STRIDE


def touching(cells: Cells, others: Cells) -> Cells:
    """Those of some cells that touch any of the others. The two sets must not overlap."""
    if cells == _INNER[length := cells.bit_length()]:
        return cells if _RINGS[length] & others else 0
    return cells & spread(others)


def sides(cells: Cells) -> tuple[Cells, Cells, Cells, Cells, Cells, Cells]:
    """For each of `DIRECTIONS`, the cells that have one of the set on that side of them."""
    nw, ne, se, sw = cells << _STRIDE, cells << _SOUTH_WEST, cells >> _STRIDE, cells >> _SOUTH_WEST
    return nw, ne, cells >> 1, se, sw, cells << 1


def flank_a_step(cells: Cells) -> bool:
    """Whether any two of the cells are the flanks of one step."""
    return bool(
        cells & (cells >> _SOUTH_WEST - 1 | cells >> _STRIDE + 1 | cells >> _STRIDE + _SOUTH_WEST)
    )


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
    right, left = (
        pairs & empty >> 1,
        pairs & empty >> _SOUTH_WEST,
    )  # triangles, by their first corner
    while True:
        upright = seeds | seeds >> _STRIDE
        on_right, on_left = right & (upright | seeds >> 1), left & (upright | seeds >> _SOUTH_WEST)
        both = on_right | on_left
        grown = seeds | both | both << _STRIDE | on_right << 1 | on_left << _SOUTH_WEST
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


# `_INNER[cells.bit_length()] == cells` exactly when `cells` is one spot with all six neighbours
# on the grid. That bit length less `_RING_SHIFT` is the shift that brings its ring to bit 0.
_RING_SHIFT: Final = _STRIDE + 1
_INNER: Final = tuple(
    [SPOTS[n - 1] if _STRIDE < n <= _SIZE - _STRIDE else EVERYWHERE for n in range(_SIZE + 1)]
)
_RINGS: Final = tuple([_RING << max(length - _RING_SHIFT, 0) for length in range(_SIZE + 1)])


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
    for offset in _NEIGHBOUR_OFFSETS[cells >> length - _RING_SHIFT & _RING]:
        spots.append(SPOTS[length - 1 + offset])
    return spots


def arcs(cells: Cells, spot: Spot) -> int:
    """How many separate runs of the cells there are around a spot; 0 for a whole circle."""
    if _INNER[length := spot.bit_length()] != spot:
        raise not_a_spot(spot)
    return _ARCS[cells >> length - _RING_SHIFT & _RING]


def encircle(cells: Cells, spot: Spot) -> bool:
    """Whether all six neighbours of a spot are among the cells."""
    near = _RINGS[spot.bit_length()]
    return cells & near == near


def touches_small_hole(hive: Cells, spot: Spot) -> bool:
    """Whether a spot is next to an empty cell whose six neighbours are all occupied."""
    length = spot.bit_length()
    for offset in _NEIGHBOUR_OFFSETS[hive >> length - _RING_SHIFT & _RING ^ _RING]:
        if hive >> length + offset - _RING_SHIFT & _RING == _RING:
            return True
    return False


def exits(hive: Cells, spot: Spot) -> Cells:
    """The empty neighbours of a spot that have an empty flank; none if it touches nothing."""
    if _INNER[length := spot.bit_length()] != spot:
        raise not_a_spot(spot)
    return _EXITS[hive >> length - _RING_SHIFT & _RING] << length - _RING_SHIFT


def slides(hive: Cells, spot: Spot) -> Cells:
    """The ends of the slides from a spot."""
    if _INNER[length := spot.bit_length()] != spot:
        raise not_a_spot(spot)
    return _SLIDES[hive >> length - _RING_SHIFT & _RING] << length - _RING_SHIFT


def walks(hive: Cells, start: Spot, count: int) -> Cells:
    """The ends of `count` slides that enter no cell twice. The hive is without the walker."""
    if _INNER[length := start.bit_length()] != start:
        raise not_a_spot(start)
    shift = length - _RING_SHIFT
    if count != 3:
        return _walks(hive, shift, count, start) if count > 0 else start
    ends = 0  # the Spider's three slides, unrolled for speed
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
    for offset in _NEIGHBOUR_OFFSETS[hive >> length - _RING_SHIFT & _RING]:
        at = length - 1 + offset + offset
        while hive & SPOTS[at]:
            at += offset
        ends = ends | SPOTS[at] if ends else SPOTS[at]
    return ends


def line(start: Spot, end: Spot) -> list[Spot]:
    """The cells from one spot to another that lies straight from it, both included."""
    (q, r), (end_q, end_r) = column_and_row(start), column_and_row(end)
    length = max(abs(end_q - q), abs(end_r - r))
    dq, dr = (end_q - q) // length, (end_r - r) // length
    return [spot_at(q + dq * step, r + dr * step) for step in range(length + 1)]


# The outline of a hive, which tells without a search who is pinned and where an Ant can go.
#
# A *hole* is an empty region that the hive surrounds. A *gate* is a gap between two pieces that is
# too narrow to slide through (H9). A *pocket* is an empty region that no slide enters from outside:
# every hole is one, and every gate closes off one more.


def pins_and_pockets(hive: Cells, candidates: Cells) -> tuple[Cells, Cells]:
    """Those of `candidates` that hold a connected hive together, and the cells of its pockets.

    A *joint* is a cell whose neighbours form two or more arcs. Only a joint can be pinned, and it
    is pinned for certain unless it touches a hole.
    """
    nw, ne, e, se, sw, w = sides(hive)  # the cells with a piece on that side of them
    nw_ne, e_se, sw_w = nw | ne, e | se, sw | w
    joints = first = second = third = 0
    if candidates:
        # Cells around which an arc ends in the first, second and last third of the circle.
        first, second, third = nw_ne ^ (ne & e), e_se ^ (se & sw), sw_w ^ (w & nw)
        joints = candidates & (first & second | third & (first | second))

    # Cells with a piece on both sides of the step to the north-west, north-east and east.
    flanked_nw, flanked_ne, flanked_e = w & ne, nw & e, ne & se
    # Euler's formula, counted row by row: a hive has one more peak than saddles, less its holes.
    saddles = flanked_nw ^ (flanked_nw & nw)
    holes = filled = (hive & saddles).bit_count()
    if holes:
        holes += 1 - (hive ^ (hive & (nw_ne | w))).bit_count()
    gates = (
        saddles.bit_count()
        - filled
        + (flanked_ne ^ (flanked_ne & (hive | ne))).bit_count()
        + (flanked_e ^ (flanked_e & (hive | e))).bit_count()
    )
    if not holes and not gates:
        return joints, 0

    # Most pockets are single cells, which have no two empty neighbours side by side.
    pockets = nw_ne & e_se & sw_w & (ne | e) & (se | sw) & (w | nw)
    pockets ^= pockets & hive
    if pockets.bit_count() != holes + gates:
        pockets = _pockets(hive)
    if not holes or not joints:
        return joints, pockets
    inside = _holes(hive, pockets) if gates else pockets
    if inside.bit_count() == 1:  # the usual hole, which frees each joint of two arcs around it
        freed = joints & ring(inside)
        return joints ^ freed | freed & first & second & third, pockets
    return _pinned(hive, joints, inside), pockets


def _pinned(hive: Cells, joints: Cells, holes: Cells) -> Cells:
    """The pinned joints. A joint is free if every gap around it opens on a different region."""
    for joint in each(joints & spread(holes)):
        gaps, inward = arcs(hive, joint), arcs(holes, joint)
        if gaps - inward < 2 and (inward == 1 or is_connected(hive ^ joint)):
            joints ^= joint
    return joints


def _pockets(hive: Cells) -> Cells:
    """The empty cells that no slide from far outside the hive reaches."""
    near = spread(hive)
    wide = spread(near)
    shore = wide ^ near  # the cells two steps from the hive
    if _has_holes(near):  # then some of those cells are inside a large hole
        shore = flood(shore & -shore, shore)
    empty = wide ^ hive
    return empty ^ slide_region(spread(shore) & empty, empty)


def _holes(hive: Cells, pockets: Cells) -> Cells:
    """Those pockets that have no opening at all, not even a gate."""
    outside = spread(pockets) & spread(hive)  # what is farther off is the middle of a large hole
    outside ^= outside & (hive | pockets)
    return pockets ^ flood(spread(outside) & pockets, pockets)


def _has_holes(cells: Cells) -> bool:
    """Whether a connected set surrounds an empty cell, by Euler's formula."""
    nw, ne, _, _, _, w = sides(cells)
    saddles = cells & w & ne
    peaks = cells ^ (cells & (nw | ne | w))
    return (saddles ^ (saddles & nw)).bit_count() >= peaks.bit_count()
