"""A position in a game of Hive."""

from attrs import field, frozen

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.game import Result
from fireflies.hive.chart import HiveStep
from fireflies.hive.layout import Layout
from fireflies.hive.pieces import Cell, Piece, as_cell, as_piece
from fireflies.hive.trail import Trail


@frozen
class Stack:
    """An occupied cell and its pieces, from the ground up."""

    cell: Cell
    pieces: tuple[Piece, ...]


@frozen(repr=False, weakref_slot=False)
class HiveState:
    """A position, with as much of the past as H21 needs. Only a `Hive` makes these.

    Attributes:
        step: The step of the side to move.
        ply: How many turns the two sides have taken.
        result: How the game ended, or `None` while it goes on.
    """

    step: HiveStep
    ply: int
    result: Result | None
    _other_step: HiveStep
    _layout: Layout
    _trail: Trail | None = field(hash=False)

    @property
    def to_move(self) -> int:
        """The side whose turn it is, or would be: 0 for White, 1 for Black."""
        return self.ply % 2

    @property
    def turn(self) -> int:
        """The number of that side's turn, from 1."""
        return self.ply // 2 + 1

    @property
    def stacks(self) -> tuple[Stack, ...]:
        """The occupied cells, row by row."""
        return tuple(Stack(cell, pieces) for cell, pieces in self._layout.stacks())

    @property
    def hands(self) -> tuple[tuple[Piece, ...], tuple[Piece, ...]]:
        """The pieces that White and Black have yet to place."""
        white, black = self._layout.hands
        return white.pieces, black.pieces

    @property
    def resting(self) -> tuple[Piece, ...]:
        """The pieces that were placed or moved in the last turn (H10)."""
        return tuple(self.pieces_at(cell)[-1] for cell in self._layout.cells(self._layout.resting))

    @property
    def came_from(self) -> tuple[Cell, ...]:
        """The cells that those pieces left."""
        return self._layout.cells(self._layout.left)

    def cell_of(self, piece: Piece | str) -> Cell | None:
        """Where a piece is, covered or not; `None` if it is not on the board."""
        spot = self._layout.find(as_piece(piece))
        return self._layout.cell(spot) if spot else None

    def pieces_at(self, cell: Cell) -> tuple[Piece, ...]:
        """The pieces on a cell, from the ground up."""
        return self._layout.stack(self._layout.spot(as_cell(cell)))

    def __repr__(self) -> str:
        stacks = {cell: " ".join(pieces) for cell, pieces in self._layout.stacks()}
        return f"<HiveState {self.step}, ply {self.ply}, {stacks}>"


def not_a_state(value: object) -> InvalidValue:
    """The error for something that was passed as a state of Hive."""
    return InvalidValue(f"{quoted(value)} is no state of Hive")
