"""The pieces, and which of them a game is played with (H1, F1)."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final, TypeAlias

from fireflies.core.errors import InvalidValue, quoted

WHITE: Final = 0
BLACK: Final = 1
SIDES: tuple[str, ...] = ("White", "Black")


class Bug(StrEnum):
    """A kind of piece. Its value is its letter."""

    QUEEN = "Q"
    SPIDER = "S"
    BEETLE = "B"
    GRASSHOPPER = "G"
    ANT = "A"
    MOSQUITO = "M"
    LADYBUG = "L"
    PILLBUG = "P"
    FIREFLY = "F"

    @property
    def noun(self) -> str:
        """The bug as a player calls it: `"Grasshopper"`."""
        return self.name.title()


_ONE_SIDE = "Q S1 S2 B1 B2 G1 G2 G3 A1 A2 A3 M L P F1 F2 F3".split()  # noqa: SIM905


class Piece(StrEnum):
    """One piece. It equals its name, so `"wA1"` serves wherever `Piece.wA1` does.

    Attributes:
        seat: 0 for White, 1 for Black.
        bug: Its kind.
        number: Its place among like pieces, from 1.
    """

    wQ, wS1, wS2, wB1, wB2 = "wQ", "wS1", "wS2", "wB1", "wB2"
    wG1, wG2, wG3, wA1, wA2, wA3 = "wG1", "wG2", "wG3", "wA1", "wA2", "wA3"
    wM, wL, wP, wF1, wF2, wF3 = "wM", "wL", "wP", "wF1", "wF2", "wF3"
    bQ, bS1, bS2, bB1, bB2 = "bQ", "bS1", "bS2", "bB1", "bB2"
    bG1, bG2, bG3, bA1, bA2, bA3 = "bG1", "bG2", "bG3", "bA1", "bA2", "bA3"
    bM, bL, bP, bF1, bF2, bF3 = "bM", "bL", "bP", "bF1", "bF2", "bF3"

    def __init__(self, name: str) -> None:
        self.seat = "wb".index(name[0])
        self.bug = Bug(name[1])
        self.number = int(name[2:] or 1)
        self._slot = _ONE_SIDE.index(name[1:])  # its index in its side's row of PIECES

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("seat", "bug", "number", "_slot") and hasattr(self, name):
            raise AttributeError(f"a piece's {name} cannot be changed")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"Piece.{self}"


PIECES: Final = tuple(
    tuple(piece for piece in Piece if piece.seat == seat) for seat in (WHITE, BLACK)
)
"""Each side's pieces, in the same order. A piece's index there is its *slot*."""

QUEENS: Final = (Piece.wQ, Piece.bQ)

PieceMask: TypeAlias = int
"""A set of pieces without regard to colour: one bit for each slot."""


def mask_of(pieces: Iterable[Piece]) -> PieceMask:
    """The mask that holds some pieces."""
    return sum({1 << piece._slot for piece in pieces})


def in_mask(piece: Piece, mask: PieceMask) -> bool:
    """Whether a mask holds a piece."""
    return bool(mask >> piece._slot & 1)


def pieces_in(mask: PieceMask, seat: int) -> tuple[Piece, ...]:
    """One side's pieces of a mask."""
    return tuple(piece for piece in PIECES[seat] if in_mask(piece, mask))


def pieces_in_play(expansions: str, fireflies: int) -> frozenset[Piece]:
    """Both sides' pieces: the base game's, the chosen expansions (H1) and Fireflies (F1)."""
    return frozenset(
        piece
        for piece in Piece
        if piece.bug in "QSBGA" + expansions
        or (piece.bug is Bug.FIREFLY and piece.number <= fireflies)
    )


def as_piece(name: Piece | str) -> Piece:
    """The piece of that name."""
    try:
        return name if type(name) is Piece else Piece(name)
    except ValueError:
        raise InvalidValue(f"{quoted(name)} is no piece: names are like wQ and bA1") from None
