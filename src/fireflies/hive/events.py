"""What happens in a turn of Hive. Nothing in it is secret."""

from collections.abc import Sequence
from typing import TypeAlias

from attrs import frozen

from fireflies.core.events import GameOver, WordedEvent
from fireflies.core.phrases import Phrase, phrase
from fireflies.hive.actions import Way
from fireflies.hive.cells import Cell
from fireflies.hive.pieces import SIDES, Piece
from fireflies.hive.words import BUGS

# For each kind of way: the sentence of a move to an empty cell, and of one onto a piece.
_MOVES = {
    "move": (
        phrase("{name} moves {bug} {piece}."),
        phrase("{name} moves {bug} {piece} onto {other}."),
    ),
    "share": (
        phrase("{name} moves {bug} {piece} in a shared move."),
        phrase("{name} moves {bug} {piece} onto {other} in a shared move."),
    ),
    "throw": (
        phrase("{name} throws {bug} {piece} with {by}."),
        phrase("{name} throws {bug} {piece} onto {other} with {by}."),
    ),
    "attraction": (
        phrase("{name} attracts {bug} {piece} with {by}."),
        phrase("{name} attracts {bug} {piece} onto {other} with {by}."),
    ),
}
_BY_POWER = (
    phrase("{name} moves {bug} {piece} with {by}."),
    phrase("{name} moves {bug} {piece} onto {other} with {by}."),
)


class _Event(WordedEvent):
    __slots__ = ()

    _seat_names = SIDES


@frozen
class Placed(_Event):
    """A seat placed a piece from its hand."""

    seat: int
    piece: Piece
    to: Cell

    def _phrase(self, names: Sequence[str]) -> Phrase:
        params = {"name": names[self.seat], "bug": BUGS[self.piece.bug], "piece": self.piece}
        return phrase("{name} places {bug} {piece}.", **params)


@frozen
class Moved(_Event):
    """A seat moved a piece, perhaps the other side's. A shared move is two of these.

    Attributes:
        seat: Whose turn it was.
        piece: The piece that travelled.
        start: The cell that it left.
        to: The cell that it reached.
        onto: The piece that it now covers, if any.
        ways: Every way in which the move could be made.
    """

    seat: int
    piece: Piece
    start: Cell
    to: Cell
    onto: Piece | None
    ways: tuple[Way, ...]

    def _phrase(self, names: Sequence[str]) -> Phrase:
        kind, by = (self.ways[0].kind, self.ways[0].by) if self.ways else ("move", self.piece)
        plain, climbing = _MOVES.get(kind, _BY_POWER)
        return (climbing if self.onto else plain).filled(
            name=names[self.seat],
            bug=BUGS[self.piece.bug],
            piece=self.piece,
            other=self.onto,
            by=by,
        )


@frozen
class Passed(_Event):
    """A seat had no move."""

    seat: int

    def _phrase(self, names: Sequence[str]) -> Phrase:
        return phrase("{name} has no move and passes.", name=names[self.seat])


HiveEvent: TypeAlias = Placed | Moved | Passed | GameOver
"""Any event of Hive."""
