"""The legal moves as a lazy sequence: a move object is made only when it is asked for."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from fireflies.hive.actions import PASS, HiveAction, Move, Share, trusted_move
from fireflies.hive.grid import Cells, Spot, each, nth
from fireflies.hive.layout import Layout
from fireflies.hive.pieces import Piece

Shared = tuple[Spot, Spot, Spot, Spot]  # a start and an end, then the other piece's


class MoveList(Sequence[HiveAction]):
    """Placements, then moves, then shared moves; a pass if there is none of them (H19).

    It behaves as the tuple of its actions would.
    """

    __slots__ = ("_count", "_counts", "_shared", "_targets", "layout")

    def __init__(self, layout: Layout, targets: dict[Piece, Cells], shared: Sequence[Shared]):
        self.layout = layout
        self._targets = targets
        self._shared = shared
        self._counts = counts = [*map(int.bit_count, targets.values())]
        self._count = sum(counts, len(shared))

    def __len__(self) -> int:
        return self._count or 1

    @overload
    def __getitem__(self, index: int) -> HiveAction: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[HiveAction]: ...
    def __getitem__(self, index: int | slice) -> HiveAction | Sequence[HiveAction]:
        if isinstance(index, slice) or not 0 <= index < self._count:
            return tuple(self)[index]
        for piece, count in zip(self._targets, self._counts):  # noqa: B905
            if index < count:
                spot = nth(self._targets[piece], index, count)
                return trusted_move(piece, self.layout.cell(spot))
            index -= count
        return self._share(self._shared[index])

    def __iter__(self) -> Iterator[HiveAction]:
        cells_of = self.layout.cells
        for piece, cells in self._targets.items():
            for cell in cells_of(cells):
                yield trusted_move(piece, cell)
        yield from map(self._share, self._shared)
        if not self._count:
            yield PASS

    def __contains__(self, action: object) -> bool:
        if isinstance(action, Move):
            return self._targets.get(action.piece, 0) & self.layout.spot(action.to) != 0
        return action in (map(self._share, self._shared) if self._count else (PASS,))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MoveList | tuple) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))

    def layouts(self) -> Iterator[Layout]:
        """The layout after each action, in the same order, without making the actions."""
        before = self.layout
        for piece, cells in self._targets.items():
            for to in each(cells):
                yield before.put(piece, to)
        for start, to, friend, friend_to in self._shared:
            yield before.put_together([(before.top(start), to), (before.top(friend), friend_to)])
        if not self._count:
            yield before.put_together(())

    def _share(self, shared: Shared) -> Share:
        top, cell = self.layout.top, self.layout.cell
        start, to, friend, friend_to = shared
        return Share(trusted_move(top(start), cell(to)), trusted_move(top(friend), cell(friend_to)))
