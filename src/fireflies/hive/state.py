"""A position in a game of Hive."""

from collections.abc import Callable
from typing import Final, Self

from attrs import frozen

from fireflies.core.events import Result
from fireflies.hive.cells import Cell, as_cell
from fireflies.hive.chart import HiveStep
from fireflies.hive.engine import layout
from fireflies.hive.engine.grid import each
from fireflies.hive.engine.history import History, are_equal, history_of, layouts_of
from fireflies.hive.pieces import Piece, as_piece

REPETITION: Final = Result((), "repetition")
"""The result of a game that H21 has drawn."""


@frozen
class Stack:
    """An occupied cell and its pieces, from the ground up."""

    cell: Cell
    pieces: tuple[Piece, ...]


@frozen(repr=False, eq=False, weakref_slot=False, getstate_setstate=False)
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
    _other_step: HiveStep  # each side walks the chart on its own
    _history: History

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
        return tuple([Stack(*stack) for stack in layout.contents_of(self._history.layout)])

    @property
    def hands(self) -> tuple[tuple[Piece, ...], tuple[Piece, ...]]:
        """The pieces that White and Black have yet to place."""
        hands = self._history.layout.hands
        return hands.white.pieces, hands.black.pieces

    @property
    def resting(self) -> tuple[Piece, ...]:
        """The pieces that were placed or moved in the last turn (H10)."""
        now = self._history.layout
        return tuple([layout.top(now, spot) for spot in each(now.resting)])

    @property
    def came_from(self) -> tuple[Cell, ...]:
        """The cells that those pieces left."""
        now = self._history.layout
        return layout.cells_of(now, now.came_from)

    def cell_of(self, piece: Piece | str) -> Cell | None:
        """Where a piece is, covered or not; `None` if it is not on the board."""
        now = self._history.layout
        spot = layout.find(now, as_piece(piece))
        return layout.cell_of(now, spot) if spot else None

    def pieces_at(self, cell: Cell) -> tuple[Piece, ...]:
        """The pieces on a cell, from the ground up."""
        now = self._history.layout
        return layout.stack(now, layout.spot_of(now, as_cell(cell)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HiveState):
            return NotImplemented
        return (
            (self.step, self.ply, self.result) == (other.step, other.ply, other.result)
            and self._other_step == other._other_step
            and are_equal(self._history, other._history)
        )

    def __hash__(self) -> int:
        now = self._history.layout
        return hash((self.ply, now.hash, now.hands.in_play, layout.cells_of(now, now.resting)))

    def __reduce__(self) -> tuple[Callable[..., "HiveState"], tuple[object, ...]]:
        # As a flat list, since pickling a long linked one would overflow the stack.
        positions = [*map(layout.snapshot, layouts_of(self._history))]
        return _unpickle, (self.step, self.ply, self.result, self._other_step, positions)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        stacks = {stack.cell: " ".join(stack.pieces) for stack in self.stacks}
        return f"<HiveState {self.step}, ply {self.ply}, {stacks}>"


def _unpickle(
    step: HiveStep,
    ply: int,
    result: Result | None,
    other_step: HiveStep,
    positions: list[layout.Snapshot],
) -> HiveState:
    return HiveState(step, ply, result, other_step, history_of(positions))
