"""What happens in a turn of Hive. Nothing in it is secret."""

from collections.abc import Sequence
from typing import TypeAlias

from attrs import frozen

from fireflies.core.events import Event, GameOver
from fireflies.hive.actions import Way
from fireflies.hive.cells import Cell
from fireflies.hive.pieces import Piece


@frozen
class Placed(Event):
    """A seat placed a piece from its hand."""

    seat: int
    piece: Piece
    to: Cell

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} places {_named(self.piece)}."


@frozen
class Moved(Event):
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

    def sentence(self, names: Sequence[str]) -> str:
        kind, by = (self.ways[0].kind, self.ways[0].by) if self.ways else ("move", self.piece)
        verb = {"throw": "throws", "attraction": "attracts"}.get(kind, "moves")
        onto = f" onto {self.onto}" if self.onto else ""
        how = {"move": "", "share": " in a shared move"}.get(kind, f" with {by}")
        return f"{names[self.seat]} {verb} {_named(self.piece)}{onto}{how}."


@frozen
class Passed(Event):
    """A seat had no move."""

    seat: int

    def sentence(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} has no move and passes."


HiveEvent: TypeAlias = Placed | Moved | Passed | GameOver
"""Any event of Hive."""


def _named(piece: Piece) -> str:
    return f"{piece.bug.noun} {piece}"
