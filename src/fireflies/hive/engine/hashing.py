"""The hash of a hive: one number for which kinds of piece are at which levels of which cells.

It is a polynomial hash: the sum, modulo a prime, of `kind * level**n * east**q * south**r` over
the pieces on the board, so a move changes it by two terms. `east**q * south**r` is the *weight* of
the cell `(q, r)`. Keys are made from the hash, and users store keys: no constant may ever change.
"""

# Compiled by mypyc.

from typing import Final

from fireflies.hive.cells import Cell
from fireflies.hive.engine.grid import SPOTS, Spot, column_and_row
from fireflies.hive.pieces import Piece

PRIME: Final = 2**64 - 59


def constant(name: str) -> int:
    """A fixed pseudo-random number, one for each name."""
    return pow(int.from_bytes(b"fireflies " + name.encode()), 65537, PRIME)


_EAST: Final = constant("east")
_SOUTH: Final = constant("south")
_LEVELS: Final = tuple([pow(constant("level"), level, PRIME) for level in range(len(Piece))])
_KINDS: Final = {piece: constant(piece[:2]) for piece in list(Piece)}

_NEAR: Final = 64  # the powers up to this far from the origin are looked up
_EASTS: Final = tuple([pow(_EAST, n, PRIME) for n in range(-_NEAR, _NEAR)])
_SOUTHS: Final = tuple([pow(_SOUTH, n, PRIME) for n in range(-_NEAR, _NEAR)])


def weight_of(cell: Cell) -> int:
    """The factor that a cell gives to the term of each piece on it."""
    q, r = cell
    if -_NEAR <= q < _NEAR and -_NEAR <= r < _NEAR:
        return _EASTS[q + _NEAR] * _SOUTHS[r + _NEAR] % PRIME
    return pow(_EAST, q, PRIME) * pow(_SOUTH, r, PRIME) % PRIME


# The weight of each spot by its bit length, as if the grid's corner were the origin.
# Unplaced pieces, whose spot is 0, add zero to the hash.
_WEIGHTS: Final = tuple([0] + [weight_of(column_and_row(spot)) for spot in SPOTS])


def piece_factor(piece: Piece, level: int) -> int:
    """A piece's term without the weight of its cell. The ground is level 0."""
    return _KINDS[piece] * _LEVELS[level]


def weighted_sum(factors: list[int], cells: list[Cell]) -> int:
    """The hash, not yet reduced, of some pieces' factors on cells near the origin."""
    total = 0
    for index, factor in enumerate(factors):
        q, r = cells[index]
        total += factor * _EASTS[q + _NEAR] * _SOUTHS[r + _NEAR]
    return total


def ground_change(piece: Piece, start: Spot, to: Spot) -> int:
    """What a move at ground level adds to the hash, before the weight of the grid's corner."""
    return (_WEIGHTS[to.bit_length()] - _WEIGHTS[start.bit_length()]) * _KINDS[piece]


def term(piece: Piece, spot: Spot, level: int) -> int:
    """A piece's term, before the weight of the grid's corner."""
    return piece_factor(piece, level) * _WEIGHTS[spot.bit_length()]
