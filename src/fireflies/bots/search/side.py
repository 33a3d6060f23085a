"""One side's moves in a position, as a search reads them and takes them."""

# Compiled by mypyc.

from collections.abc import Iterator

from fireflies.hive.actions import HiveAction, Move
from fireflies.hive.board import Board
from fireflies.hive.generator import Generator
from fireflies.hive.grid import Cells, Spot
from fireflies.hive.layout import find
from fireflies.hive.movelist import MoveList
from fireflies.hive.pieces import QUEENS, Piece


class Side:
    """One side of a position, and the moves that it has if it is to move.

    Attributes:
        board: The position, with this side to move.
        targets: The cells that each piece may go to. A power puts the other side's among them.
    """

    __slots__ = ("_found", "_layout", "_legal", "board", "targets")

    def __init__(self, found: Generator) -> None:
        self._legal = MoveList(found)
        self._found, self._layout = found, found.layout
        self.board: Board = found.board
        self.targets: dict[Piece, Cells] = found.targets

    def find(self, piece: Piece) -> Spot:
        """Where a piece is, covered or not; 0 if it is in hand."""
        return find(self._layout, piece)

    def move(self, piece: Piece, to: Spot) -> Move:
        """The move of a piece to one of its targets."""
        return self._legal.move(piece, to)

    def others(self) -> list[HiveAction]:
        """The shared moves, or the pass."""
        count = len(self._legal)
        others = len(self._found.shared) if any(self.targets.values()) else count
        return [self._legal[index] for index in range(count - others, count)]

    def most_shared_into(self, cells: Cells) -> int:
        """The most of some cells that one shared move fills."""
        most = 0
        for _, to, _, other_to in self._found.shared:
            most = max(most, ((to | other_to) & cells).bit_count())
        return most


def around_queen(board: Board, seat: int) -> Cells:
    """The six cells around a side's Queen; none before it is placed."""
    return board.neighbours(board.find(QUEENS[seat]))


class Moves:
    """A side's moves, to be taken a few at a time.

    Each is handed out once. Most are never asked for, and so never made.

    Attributes:
        left: The cells that are still to be handed out for each piece.
    """

    __slots__ = ("_side", "left")

    def __init__(self, side: Side) -> None:
        self._side = side
        self.left = dict(side.targets)

    def take(self, action: HiveAction | None) -> Iterator[Move]:
        """An action from another position, if it is a single move that is open here too."""
        if isinstance(action, Move):
            to = self._side.board.spot(action.to)
            if self.left.get(action.piece, 0) & to:
                self.left[action.piece] ^= to
                yield action

    def moving(self, starts: Cells = -1, ends: Cells = -1) -> Iterator[Move]:
        """The moves of pieces on the board from some cells to others. -1 is every cell."""
        for piece, cells in self.left.items():
            if cells & ends and self._side.find(piece) & starts:
                yield from self._hand_out(piece, cells & ends)

    def placing(self, ends: Cells = -1) -> Iterator[Move]:
        """The placements on some cells."""
        for piece, cells in self.left.items():
            if cells & ends and not self._side.find(piece):
                yield from self._hand_out(piece, cells & ends)

    def _hand_out(self, piece: Piece, cells: Cells) -> Iterator[Move]:
        self.left[piece] ^= cells
        for to in self._side.board.each(cells):
            yield self._side.move(piece, to)
