"""The order in which a search tries moves, learnt as it goes."""

# Compiled by mypyc.

from collections.abc import Iterator
from operator import itemgetter
from typing import Final, TypeAlias

from fireflies.bots.search.side import Moves, Side, around_queen
from fireflies.hive import HiveAction, Move, Piece
from fireflies.hive.firefly import Spot

Label: TypeAlias = tuple[Piece, int, int]  # a move in any position: who goes, whence and whither

_KILLERS: Final = 2
_PROMISING: Final = 3  # how many of the moves that gained most come before the untried ones
_MOST_GAIN: Final = 2000
_FIRST: Final = itemgetter(0)


class Ordering:
    """Remembers which moves cut a search off, and what each move last gained.

    Neighbouring positions differ in a piece or two, so a move gains much the same in all of them.
    """

    __slots__ = ("_gains", "_killers")

    def __init__(self) -> None:
        self._killers: dict[int, list[HiveAction]] = {}  # by ply
        self._gains: dict[Label, int] = {}

    def moves(
        self, side: Side, ply: int, best: HiveAction | None
    ) -> Iterator[tuple[HiveAction, Label | None, int | None]]:
        """Every move once, with its label.

        Those that must be tried come first. The rest follow by the gain that is expected of them,
        which is given with them.
        """
        board, moves = side.board, Moves(side)
        for action in [best, *self._killers.get(ply, ())]:
            for move in moves.take(action):
                yield move, _label(side, move), None

        ring, own_ring = around_queen(board, 1 - board.seat), around_queen(board, board.seat)
        tried: list[tuple[int, Label, Spot]] = []
        untried: list[tuple[int, Label, Spot]] = []
        for piece, cells in moves.left.items():
            start = side.find(piece)
            origin, urge = start.bit_length(), int(not start or start & own_ring != 0)
            for to in board.each(cells):
                label = piece, origin, to.bit_length()
                gain = self._gains.get(label)
                if gain is None:
                    untried.append(
                        (urge + 2 if to & ring and not start & ring else urge, label, to)
                    )
                else:
                    tried.append((gain, label, to))
        tried.sort(key=_FIRST, reverse=True)
        untried.sort(key=_FIRST, reverse=True)
        for _, label, to in tried[:_PROMISING] + untried:
            yield side.move(label[0], to), label, None
        for other in side.others():
            yield other, None, None
        for expected, label, to in tried[_PROMISING:]:
            yield side.move(label[0], to), label, expected

    def gained(self, label: Label, gain: int) -> None:
        """Note how a move changed the evaluation."""
        self._gains[label] = max(-_MOST_GAIN, min(gain, _MOST_GAIN))

    def was_best(self, ply: int, action: HiveAction) -> None:
        """Note a move to try early in the other positions at its ply."""
        others = [killer for killer in self._killers.get(ply, ()) if killer != action]
        self._killers[ply] = [action, *others][:_KILLERS]


def _label(side: Side, move: Move) -> Label:
    return move.piece, side.find(move.piece).bit_length(), side.board.spot(move.to).bit_length()
