"""When two positions are the same (H21), and the key that says so in one number.

The same position has the same side to move, the same colour and kind of piece at every level of
every cell, and the same moves open from cell to cell. The pieces settle those moves, but for what
resting takes away.
"""

# Compiled by mypyc.

from typing import Final, TypeAlias

from fireflies.core.game import key_of_text
from fireflies.hive.cells import Cell
from fireflies.hive.chart import HiveStep
from fireflies.hive.engine.grid import EVERYWHERE, Cells, each, spread
from fireflies.hive.engine.hashing import PRIME, constant, piece_factor, weighted_sum
from fireflies.hive.engine.layout import (
    Layout,
    cell_of,
    contents_of,
    find,
    find_uncovered,
    spots_of,
    with_last_move,
)
from fireflies.hive.generator import Generator, sendable
from fireflies.hive.options import Rules
from fireflies.hive.pieces import QUEENS, Piece

CellMove: TypeAlias = list[tuple[Cell, Cell]]
"""A move without its pieces' names: a start and an end, or two of them for a shared move."""

_PLAY: Final = HiveStep.PLAY
_MOSQUITO_SLOT: Final = Piece.wM._slot
_PILLBUG_SLOT: Final = Piece.wP._slot
_TO_MOVE: Final[tuple[int, ...]] = (constant("white to move"), constant("black to move"))
_QUEEN_DUE: Final = constant("queen due")


def is_same_position(rules: Rules, one: Layout, other: Layout, seat: int) -> bool:
    """Whether two layouts, with the same side to move, are one position."""
    if _kinds(one) != _kinds(other):
        return False
    first, second = [sorted(_changed_by_resting(rules, layout, seat)) for layout in (one, other)]
    return first == second


def _kinds(layout: Layout) -> list[tuple[Cell, list[str]]]:
    """The colour and the bug of each piece on each cell."""
    return [(cell, [piece[:2] for piece in pieces]) for cell, pieces in contents_of(layout)]


def _changed_by_resting(rules: Rules, layout: Layout, seat: int) -> list[CellMove]:
    """The moves that are open either as things stand or with nothing resting, but not both."""
    starts = _starts_affected(rules, layout, seat)
    if not starts or not find(layout, QUEENS[seat]):
        return []
    fresh = Generator(rules, with_last_move(layout, 0, 0), seat, _PLAY)
    fresh.generate((), starts, EVERYWHERE)
    resting = Generator(rules, layout, seat, _PLAY)
    if starts != layout.resting:  # a resting piece has no moves to find
        resting.generate((), starts, EVERYWHERE)
    changed: list[CellMove] = []
    for piece in {**fresh.targets, **resting.targets}:
        if cells := fresh.targets.get(piece, 0) ^ resting.targets.get(piece, 0):
            start = cell_of(layout, find_uncovered(layout, piece))
            changed += [[(start, cell_of(layout, to))] for to in each(cells)]
    if fresh.shared or resting.shared:
        for shared in set(fresh.shared) ^ set(resting.shared):
            one, to, other, end = [cell_of(layout, spot) for spot in shared]
            changed.append([(one, to), (other, end)])
    return changed


def _starts_affected(rules: Rules, layout: Layout, seat: int) -> Cells:
    """The cells whose pieces may have other moves because something rests; mostly none."""
    resting = layout.resting
    if not resting:
        return 0
    spots = spots_of(layout, seat)
    specials = 0
    for slot in rules.special_slots:
        specials |= spots[slot]
    if resting & specials or (specials and rules.abilities.depends_on_resting):
        return EVERYWHERE
    if resting & (layout.occupied ^ layout.white if seat else layout.white):
        return resting
    # The other side's piece is moved only by a Firefly's power or by a throw.
    if resting & sendable(rules, layout):
        return resting
    throwers = spots[_MOSQUITO_SLOT] | spots[_PILLBUG_SLOT]
    return resting if throwers and resting & spread(throwers) else 0


def key(rules: Rules, layout: Layout, ply: int) -> int:
    """A position's key."""
    return _key(layout.hash, layout, ply, _changed_by_resting(rules, layout, ply & 1))


def symmetric_key(rules: Rules, layout: Layout, ply: int) -> int:
    """The least of the keys of a position's twelve images, each with its first cell at (0, 0)."""
    stacks, changed = contents_of(layout), _changed_by_resting(rules, layout, ply & 1)
    factors = [
        sum([piece_factor(piece, n) for n, piece in enumerate(pieces)]) for _, pieces in stacks
    ]
    cells = [cell for cell, _ in stacks] or [(0, 0)]
    cells += [cell for move in changed for leg in move for cell in leg]
    keys = []
    for number in range(12):  # each image is the last turned by 60 degrees, or once mirrored
        cells = [(r, q) for q, r in cells] if number == 6 else [(-r, q + r) for q, r in cells]
        first_q, first_r = min(cells[: len(stacks) or 1])
        image = [(q - first_q, r - first_r) for q, r in cells]
        hash = weighted_sum(factors, image)
        ends = iter(image[len(stacks) :])
        moves = [[(next(ends), next(ends)) for _ in move] for move in changed]
        keys.append(_key(hash, layout, ply, moves))
    return min(keys)


def _key(hash: int, layout: Layout, ply: int, changed: list[CellMove]) -> int:
    seat = ply & 1
    hash += _TO_MOVE[seat]
    if ply >= 6 and not find(layout, QUEENS[seat]):  # H5 takes placements away
        hash += _QUEEN_DUE
    if changed:
        hash += key_of_text(repr(sorted([sorted(move) for move in changed])))
    return hash % PRIME
