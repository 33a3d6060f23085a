"""When two positions are the same (H21), and the key that says so in one number.

The same position has the same side to move, the same colour and kind of piece at every level of
every cell, and the same moves open from cell to cell. The pieces settle those moves, but for what
resting takes away.
"""

# Compiled by mypyc.

from typing import Final, TypeAlias

from fireflies.core.keys import key_of_text
from fireflies.hive.chart import HiveStep
from fireflies.hive.digest import PRIME, constant, term, weighed
from fireflies.hive.generator import Generator, reach_of_power
from fireflies.hive.grid import EVERYWHERE, Cells, each, spread
from fireflies.hive.layout import Layout, cell_of, find, marked, stacks_of, uncovered
from fireflies.hive.pieces import QUEENS, Cell, Piece
from fireflies.hive.rules import Rules

Leg: TypeAlias = tuple[Cell, Cell]  # from one cell to another; a shared move has two

_PLAY: Final = HiveStep.PLAY
_MOSQUITO: Final = Piece.wM._slot
_PILLBUG: Final = Piece.wP._slot
_TO_MOVE: Final[tuple[int, ...]] = (constant("white to move"), constant("black to move"))
_QUEEN_DUE: Final = constant("queen due")


def is_same(rules: Rules, one: Layout, other: Layout, seat: int) -> bool:
    """Whether two layouts, with the same side to move, are one position."""
    if _kinds(one) != _kinds(other):
        return False
    return sorted(lost_moves(rules, one, seat)) == sorted(lost_moves(rules, other, seat))


def _kinds(layout: Layout) -> list[tuple[Cell, list[str]]]:
    return [(cell, [piece[:2] for piece in pieces]) for cell, pieces in stacks_of(layout)]


def lost_moves(rules: Rules, layout: Layout, seat: int) -> list[list[Leg]]:
    """The moves, from cell to cell, that resting decides."""
    starts = _touched_by_rest(rules, layout, seat)
    if not starts or not find(layout, QUEENS[seat]):
        return []
    rested = Generator(rules, marked(layout, 0, 0), seat, _PLAY)
    rested.generate((), starts, EVERYWHERE, False)
    resting = Generator(rules, layout, seat, _PLAY)
    if starts != layout.resting:  # from where nothing moves
        resting.generate((), starts, EVERYWHERE, False)
    lost: list[list[Leg]] = []
    for piece in {**rested.targets, **resting.targets}:
        if cells := rested.targets.get(piece, 0) ^ resting.targets.get(piece, 0):
            start = cell_of(layout, uncovered(layout, piece))
            lost += [[(start, cell_of(layout, to))] for to in each(cells)]
    if rested.shared or resting.shared:
        for shared in set(rested.shared) ^ set(resting.shared):
            one, to, other, end = [cell_of(layout, spot) for spot in shared]
            lost.append([(one, to), (other, end)])
    return lost


def _touched_by_rest(rules: Rules, layout: Layout, seat: int) -> Cells:
    """The cells whose pieces may have other moves because something rests; mostly none."""
    resting = layout.resting
    if not resting:
        return 0
    spots = layout.black_spots if seat else layout.white_spots
    specials = 0
    for slot in rules.specials:
        specials |= spots[slot]
    if resting & specials or (specials and rules.foreign):
        return EVERYWHERE
    if resting & (layout.occupied ^ layout.white if seat else layout.white):
        return resting
    # The other side's piece is moved only by a Firefly's power or by a throw.
    if rules.sends and resting & reach_of_power(rules, layout):
        return resting
    throwers = spots[_MOSQUITO] | spots[_PILLBUG]
    return resting if throwers and resting & spread(throwers) else 0


def key(rules: Rules, layout: Layout, ply: int) -> int:
    """A position's key."""
    return _key(layout.digest, layout, ply, lost_moves(rules, layout, ply & 1))


def symmetric_key(rules: Rules, layout: Layout, ply: int) -> int:
    """The least of the keys of a position's twelve images, each with its first cell at (0, 0)."""
    stacks, lost = stacks_of(layout), lost_moves(rules, layout, ply & 1)
    terms = [sum([term(piece, n) for n, piece in enumerate(pieces)]) for _, pieces in stacks]
    cells = [cell for cell, _ in stacks] or [(0, 0)]
    cells += [cell for move in lost for leg in move for cell in leg]
    keys = []
    for number in range(12):
        cells = [(r, q) for q, r in cells] if number == 6 else [(-r, q + r) for q, r in cells]
        first_q, first_r = min(cells[: len(stacks) or 1])
        image = [(q - first_q, r - first_r) for q, r in cells]
        digest = weighed(terms, image)
        ends = iter(image[len(stacks) :])
        moves = [[(next(ends), next(ends)) for _ in move] for move in lost]
        keys.append(_key(digest, layout, ply, moves))
    return min(keys)


def _key(digest: int, layout: Layout, ply: int, lost: list[list[Leg]]) -> int:
    seat = ply & 1
    digest += _TO_MOVE[seat]
    if ply >= 6 and not find(layout, QUEENS[seat]):  # H5 takes placements away
        digest += _QUEEN_DUE
    if lost:
        digest += key_of_text(repr(sorted([sorted(move) for move in lost])))
    return digest % PRIME
