"""One side's moves in a position: how a search reads them, takes them and orders them."""

# Compiled by mypyc.

from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Final, TypeAlias

from fireflies.hive.actions import HiveAction, Move, Share
from fireflies.hive.board import Board, reuse_pins
from fireflies.hive.cells import Cell, unlimited
from fireflies.hive.chart import HiveStep
from fireflies.hive.engine.grid import EVERYWHERE, SPOTS, Cells, Spot, each, ring, spread
from fireflies.hive.engine.layout import (
    Layout,
    cell_of,
    find,
    hand_of,
    spot_of,
    with_last_move,
)
from fireflies.hive.engine.movelist import MoveList, SharedMove
from fireflies.hive.generator import Generator, shared_move_of
from fireflies.hive.options import Rules
from fireflies.hive.pieces import QUEENS, Piece

MoveId: TypeAlias = tuple[Piece, int, int]
"""What tells a move in any position of a search: its piece, and numbers for its start and end."""

_KILLERS: Final = 2  # how many moves that were best at a ply are tried first there
_PROMISING: Final = 3  # how many of the moves that gained most come before the untried ones
_MAX_GAIN: Final = 2000
_FIRST: Final = itemgetter(0)
_FAR: Final = 5  # greater distances are not told apart
_QUEENS: Final = QUEENS
_DISTANCES: Final[dict[int, bytes]] = {}


@lru_cache(maxsize=4096)  # a search makes the same few many times
def _move(piece: Piece, to: Cell) -> Move:
    return Move(piece, unlimited(to))


class Side:
    """One side of a position, and the moves that it has if it is to move.

    Args:
        twin: The other side of the same pieces, if it has been made, to save finding the pins.

    Attributes:
        board: The position, with this side to move.
        targets: The cells that each piece may go to. A power puts the other side's among them.
        shared: Its shared moves.
        queen: Where its Queen is, covered or not; 0 if she is in hand.
        other_queen: The same for the other side's.
    """

    __slots__ = (
        "_others",
        "board",
        "layout",
        "other_queen",
        "queen",
        "rules",
        "shared",
        "targets",
    )

    def __init__(
        self, rules: Rules, layout: Layout, seat: int, step: HiveStep, twin: "Side | None" = None
    ) -> None:
        generator = Generator(rules, layout, seat, step)
        if twin is not None:
            reuse_pins(generator.board, twin.board)
        generator.generate(hand_of(layout, seat).ready, EVERYWHERE, EVERYWHERE)
        self.rules, self.layout = rules, layout
        self.board: Board = generator.board
        self.targets: dict[Piece, Cells] = generator.targets
        self.shared: list[SharedMove] = sorted(generator.shared) if generator.shared else []
        self.queen: Spot = find(layout, _QUEENS[seat])
        self.other_queen: Spot = find(layout, _QUEENS[1 - seat])
        self._others: list[HiveAction] | None = None  # seldom needed, so made when asked for

    def opponent(self, step: HiveStep) -> "Side":
        """The other side, at its step, as if it were to move and nothing rested."""
        return Side(self.rules, with_last_move(self.layout, 0, 0), 1 - self.board.seat, step, self)

    def replace_moves(self, actions: Iterable[HiveAction]) -> None:
        """Give the side these actions, which house rules list, in place of Hive's own."""
        layout, others = self.layout, []
        self.targets = {}
        for action in actions:
            if isinstance(action, Move):
                cells = self.targets.get(action.piece, 0)
                self.targets[action.piece] = cells | spot_of(layout, action.to)
            else:
                others.append(action)
        self.shared = [shared_move_of(layout, act) for act in others if isinstance(act, Share)]
        self._others = list(others)

    def find(self, piece: Piece) -> Spot:
        """Where a piece is, covered or not; 0 if it is in hand."""
        return find(self.layout, piece)

    def move(self, piece: Piece, to: Spot) -> Move:
        """The move of a piece to one of its targets."""
        return _move(piece, cell_of(self.layout, to))

    def others(self) -> list[HiveAction]:
        """The shared moves, or the pass."""
        if self._others is None:
            if not self.shared and any(self.targets.values()):
                return []
            self._others = MoveList(None, self.layout, self.targets, self.shared).others()
        return self._others

    def most_shared_into(self, cells: Cells) -> int:
        """The most of some cells that one shared move fills."""
        most = 0
        for _, to, _, other_to in self.shared:
            most = max(most, (1 if to & cells else 0) + (1 if other_to & cells else 0))
        return most


def distances_from(spot: Spot) -> bytes:
    """How far each spot is from one, by its bit length. The spot 0, a hand, is far from all."""
    found = _DISTANCES.get(spot.bit_length())
    if found is None:
        distances, within = [_FAR] * (len(SPOTS) + 1), spot
        for distance in range(_FAR):
            for near in each(within & EVERYWHERE):
                distances[near.bit_length()] = min(distance, distances[near.bit_length()])
            within = spread(within)
        found = _DISTANCES[spot.bit_length()] = bytes(distances)
    return found


def gaps_around(board: Board, queen: Spot) -> Cells:
    """The empty cells around a Queen; none before she is placed."""
    near = ring(queen) if queen else 0
    return near ^ (near & board.occupied)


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
            to = spot_of(self._side.layout, action.to)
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
        for to in each(cells):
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
        moves = MovePicker(side)
        for action in [best, *self._killers.get(ply, ())]:
            for move in moves.take(action):
                yield move, _id_of(side, move), None

        from_own, from_other = distances_from(side.queen), distances_from(side.other_queen)
        tried: list[tuple[int, MoveId, Spot]] = []
        untried: list[tuple[int, MoveId, Spot]] = []
        for piece, cells in moves.left.items():
            origin = side.find(piece).bit_length()
            priority = 1 if not origin or from_own[origin] == 1 else 0
            for to in each(cells):
                end = to.bit_length()
                move_id = piece, origin, end
                gain = self._gains.get(move_id)
                if gain is None:
                    attacks = from_other[end] == 1 and from_other[origin] != 1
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
    start, to = side.find(move.piece), spot_of(side.layout, move.to)
    return move.piece, start.bit_length(), to.bit_length()
