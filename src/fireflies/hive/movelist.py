"""The legal moves as a lazy sequence: a move object is made only when it is asked for."""

# Compiled by mypyc.

import operator
from collections.abc import Iterator, Sequence
from typing import Any, Final, overload

from fireflies.core.drafts import draft_of
from fireflies.hive.actions import PASS, HiveAction, Move, Share
from fireflies.hive.generator import Generator, Shared
from fireflies.hive.grid import Cells, Spot, each, nth
from fireflies.hive.layout import Layout, cell_of, put, put_together, spot_of, top
from fireflies.hive.pieces import Cell, Piece

_MoveDraft: Final = draft_of(Move)
_bit_count: Final = int.bit_count


def make_move(piece: Piece, to: Cell, proof: object = None, spot: Spot = 0) -> Move:
    """A `Move` of parts that the engine made itself, without the cost of checking their types."""
    move = _MoveDraft()
    move.piece, move.to, move._proof, move._spot = piece, to, proof, spot
    move.__class__ = Move
    made: Move = move
    return made


class MoveList(Sequence[HiveAction]):
    """Placements, then moves, then shared moves; a pass if there is none of them (H19).

    It behaves as the tuple of its actions would.

    Attributes:
        targets: The cells that each piece may go to, in the order of the list. Only read it.
    """

    __slots__ = ("_count", "_counts", "_layout", "_proof", "_shared", "targets")

    def __init__(self, generator: Generator) -> None:
        generator.list_all()
        self._layout = generator.layout
        self._proof: object = (generator.rules, generator.layout)
        self.targets: dict[Piece, Cells] = generator.targets
        self._shared: list[Shared] = sorted(generator.shared) if generator.shared else []
        self._counts: list[int] = list(map(_bit_count, generator.targets.values()))
        self._count: int = sum(self._counts, len(self._shared))

    def __len__(self) -> int:
        return self._count or 1

    @overload
    def __getitem__(self, index: int) -> HiveAction: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[HiveAction]: ...
    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, int):
            return tuple(self)[index] if isinstance(index, slice) else self[operator.index(index)]
        at: int = index
        if not 0 <= at < self._count:
            return tuple(self)[at]
        for piece, count in zip(self.targets, self._counts):  # noqa: B905
            if at < count:
                return self._move(piece, nth(self.targets[piece], at, count))
            at -= count
        return self._share(self._shared[at])

    def __iter__(self) -> Iterator[HiveAction]:
        for piece, cells in self.targets.items():
            for to in each(cells):
                yield self._move(piece, to)
        for shared in self._shared:
            yield self._share(shared)
        if not self._count:
            yield PASS

    def __contains__(self, action: object) -> bool:
        if isinstance(action, Move):
            q, r = action.to
            return bool(self.targets.get(action.piece, 0) & spot_of(self._layout, q, r))
        return action in ([self._share(each) for each in self._shared] if self._count else [PASS])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (MoveList, tuple)) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))

    def move(self, piece: Piece, to: Spot) -> Move:
        """The move of a piece to a spot. If that is among its `targets`, it is proven legal."""
        if to & self.targets.get(piece, 0):
            return self._move(piece, to)
        return make_move(piece, cell_of(self._layout, to))

    def _move(self, piece: Piece, to: Spot) -> Move:
        return make_move(piece, cell_of(self._layout, to), self._proof, to)

    def layouts(self) -> list[Layout]:
        """The layout after each action, in the same order, without making the actions."""
        before = self._layout
        found = [
            put(before, piece, to) for piece, ends in self.targets.items() for to in each(ends)
        ]
        for start, to, friend, end in self._shared:
            found.append(
                put_together(before, [(top(before, start), to), (top(before, friend), end)])
            )
        return found or [put_together(before, [])]

    def _share(self, shared: Shared) -> Share:
        layout = self._layout
        start, to, friend, end = shared
        one = make_move(top(layout, start), cell_of(layout, to))
        return Share(one, make_move(top(layout, friend), cell_of(layout, end)))
