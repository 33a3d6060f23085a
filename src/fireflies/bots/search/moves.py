"""One side's moves in a position: how a search reads them, takes them and orders them."""

# Compiled by mypyc.

from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Final, TypeAlias

from fireflies.hive.actions import HiveAction, Move, Share
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.engine.layout import find, spot_of
from fireflies.hive.engine.movelist import MoveList
from fireflies.hive.generator import Generator, shared_move_of
from fireflies.hive.pieces import QUEENS, Piece

MoveId: TypeAlias = tuple[Piece, int, int]
"""What tells a move in any position of a search: its piece, and numbers for its start and end."""

_KILLERS: Final = 2  # how many moves that were best at a ply are tried first there
_PROMISING: Final = 3  # how many of the moves that gained most come before the untried ones
_MAX_GAIN: Final = 2000
_FIRST: Final = itemgetter(0)


class Side:
    """One side of a position, and the moves that it has if it is to move.

    Attributes:
        board: The position, with this side to move.
        targets: The cells that each piece may go to. A power puts the other side's among them.
    """

    __slots__ = ("_layout", "_legal", "_others", "board", "targets")

    def __init__(self, generator: Generator) -> None:
        self._layout = generator.layout
        self._legal = generator.legal_moves()
        self._others: list[HiveAction] | None = None  # seldom needed, so made when asked for
        self.board: Board = generator.board
        self.targets: dict[Piece, Cells] = generator.targets

    def replace_moves(self, actions: Iterable[HiveAction]) -> None:
        """Give the side these actions, which house rules list, in place of Hive's own."""
        layout, others = self._layout, []
        self.targets = {}
        for action in actions:
            if isinstance(action, Move):
                cells = self.targets.get(action.piece, 0)
                self.targets[action.piece] = cells | spot_of(layout, action.to)
            else:
                others.append(action)
        shared = [shared_move_of(layout, other) for other in others if isinstance(other, Share)]
        self._legal = MoveList(None, layout, self.targets, shared)
        self._others = list(others)

    def find(self, piece: Piece) -> Spot:
        """Where a piece is, covered or not; 0 if it is in hand."""
        return find(self._layout, piece)

    def move(self, piece: Piece, to: Spot) -> Move:
        """The move of a piece to one of its targets."""
        return self._legal.move(piece, to)

    def others(self) -> list[HiveAction]:
        """The shared moves, or the pass."""
        if self._others is None:
            self._others = self._legal.others()
        return self._others

    def most_shared_into(self, cells: Cells) -> int:
        """The most of some cells that one shared move fills."""
        most = 0
        for _, to, _, other_to in self._legal.shared:
            most = max(most, ((to | other_to) & cells).bit_count())
        return most


def around_queen(board: Board, seat: int) -> Cells:
    """The six cells around a side's Queen; none before it is placed."""
    return board.neighbours(board.find(QUEENS[seat]))


class MovePicker:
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


class MoveOrdering:
    """Remembers which moves cut a search off, and what each move last gained.

    Neighbouring positions differ in a piece or two, so a move gains much the same in all of them.
    """

    __slots__ = ("_gains", "_killers")

    def __init__(self) -> None:
        self._killers: dict[int, list[HiveAction]] = {}  # by ply
        self._gains: dict[MoveId, int] = {}

    def moves(
        self, side: Side, ply: int, best: HiveAction | None
    ) -> Iterator[tuple[HiveAction, MoveId | None, int | None]]:
        """Every move once, with its id if it is a single move.

        Those that must be tried come first. The rest follow by the gain that is expected of them,
        which is given with them.
        """
        board, moves = side.board, MovePicker(side)
        for action in [best, *self._killers.get(ply, ())]:
            for move in moves.take(action):
                yield move, _id_of(side, move), None

        ring, own_ring = around_queen(board, 1 - board.seat), around_queen(board, board.seat)
        tried: list[tuple[int, MoveId, Spot]] = []
        untried: list[tuple[int, MoveId, Spot]] = []
        for piece, cells in moves.left.items():
            start = side.find(piece)
            origin, priority = start.bit_length(), int(not start or start & own_ring != 0)
            for to in board.each(cells):
                move_id = piece, origin, to.bit_length()
                gain = self._gains.get(move_id)
                if gain is None:
                    attacks = to & ring and not start & ring
                    untried.append((priority + 2 if attacks else priority, move_id, to))
                else:
                    tried.append((gain, move_id, to))
        tried.sort(key=_FIRST, reverse=True)
        untried.sort(key=_FIRST, reverse=True)
        for _, move_id, to in tried[:_PROMISING] + untried:
            yield side.move(move_id[0], to), move_id, None
        for other in side.others():
            yield other, None, None
        for expected, move_id, to in tried[_PROMISING:]:
            yield side.move(move_id[0], to), move_id, expected

    def gained(self, move_id: MoveId, gain: int) -> None:
        """Note how a move changed the evaluation."""
        self._gains[move_id] = max(-_MAX_GAIN, min(gain, _MAX_GAIN))

    def was_best(self, ply: int, action: HiveAction) -> None:
        """Note a move to try early in the other positions at its ply."""
        others = [killer for killer in self._killers.get(ply, ()) if killer != action]
        self._killers[ply] = [action, *others][:_KILLERS]


def _id_of(side: Side, move: Move) -> MoveId:
    return move.piece, side.find(move.piece).bit_length(), side.board.spot(move.to).bit_length()
