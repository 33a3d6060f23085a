"""The digest of a hive: one number for which kinds of piece are at which levels of which cells.

It is the sum, modulo a prime, of a term for each piece: `kind * level**n * east**q * south**r`.
So a move changes it by two terms. Keys are made from it, and keys are stored: no number here may
ever change.
"""

# Compiled by mypyc.

from typing import Final

from fireflies.hive.grid import SPOTS, Spot, place_of
from fireflies.hive.pieces import PIECES, Cell, Piece

PRIME: Final = 2**64 - 59


def constant(name: str) -> int:
    """A fixed number with no pattern, one for each name."""
    return pow(int.from_bytes(b"fireflies " + name.encode()), 65537, PRIME)


_EAST: Final = constant("east")
_SOUTH: Final = constant("south")
_LEVELS: Final = tuple([pow(constant("level"), level, PRIME) for level in range(34)])
_KINDS: Final = {piece: constant(piece[:2]) for side in PIECES for piece in side}

_NEAR: Final = 64  # the powers up to this far from the origin are looked up
_EASTS: Final = tuple([pow(_EAST, n, PRIME) for n in range(-_NEAR, _NEAR)])
_SOUTHS: Final = tuple([pow(_SOUTH, n, PRIME) for n in range(-_NEAR, _NEAR)])


def weight_of(cell: Cell) -> int:
    """A cell's share of a term."""
    q, r = cell
    if -_NEAR <= q < _NEAR and -_NEAR <= r < _NEAR:
        return _EASTS[q + _NEAR] * _SOUTHS[r + _NEAR] % PRIME
    return pow(_EAST, q, PRIME) * pow(_SOUTH, r, PRIME) % PRIME


# By a spot's bit length, as if the grid's corner were the origin. A hand weighs nothing.
_WEIGHTS: Final = tuple([0] + [weight_of(place_of(spot)) for spot in SPOTS])


def term(piece: Piece, level: int) -> int:
    """A piece's term, but for its cell. The ground is level 0."""
    return _KINDS[piece] * _LEVELS[level]


def weighed(terms: list[int], cells: list[Cell]) -> int:
    """The digest, not yet reduced, of some terms on cells near the origin."""
    total = 0
    for number, each in enumerate(terms):
        q, r = cells[number]
        total += each * _EASTS[q + _NEAR] * _SOUTHS[r + _NEAR]
    return total


def after_move(digest: int, corner: int, piece: Piece, start: Spot, to: Spot) -> int:
    """A digest once a piece has gone along the ground, on a grid whose corner has some weight."""
    change = _WEIGHTS[to.bit_length()] - _WEIGHTS[start.bit_length()]
    return (digest + change * corner * _KINDS[piece]) % PRIME


def on_grid(piece: Piece, spot: Spot, level: int) -> int:
    """A piece's term, but for the weight of the grid's corner."""
    return term(piece, level) * _WEIGHTS[spot.bit_length()]
