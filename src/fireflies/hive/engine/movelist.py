"""The legal moves as a lazy sequence, and the proof that spares a listed move a second check.

A `Move` that was found legal remembers the rules and the position in which it was. Played under
those very objects, it need not be checked again. Only this file writes or reads that proof.
"""

# Compiled by mypyc.

import operator
from collections.abc import Iterator, Sequence
from typing import Final, SupportsIndex, TypeAlias, overload

from fireflies.hive.actions import PASS, HiveAction, Move, Share
from fireflies.hive.cells import unlimited
from fireflies.hive.engine.grid import Cells, Spot, each, nth
from fireflies.hive.engine.layout import Layout, cell_of, put, put_all, spot_of, top
from fireflies.hive.pieces import Piece

SharedMove: TypeAlias = tuple[Spot, Spot, Spot, Spot]
"""One piece's start and end, then the other's."""

_set_slot: Final = object.__setattr__  # a `Move` is frozen
_bit_count: Final = int.bit_count


def with_proof(move: Move, rules: object, layout: Layout) -> Move:
    """Mark a move, which was just made and which nobody else holds, as legal in a position."""
    _set_slot(move, "_proof", (rules, layout))
    return move


def is_proven(move: Move, rules: object, layout: Layout) -> bool:
    """Whether a move was found legal under these very rules, in this very position."""
    proof: Sequence[object] | None = getattr(move, "_proof", None)
    return proof is not None and proof[0] is rules and proof[1] is layout


class MoveList(Sequence[HiveAction]):
    """Placements, then moves, then shared moves; a pass if there is none of them (H19).

    It behaves as the tuple of its actions would, but makes an action only when it is asked for.

    Args:
        rules: What the moves are legal under, for their proofs.
        layout: The position.

    Attributes:
        targets: The cells that each piece may go to, in the order of the list. Only read it.
        shared: The shared moves, in the order of the list. Only read it.
    """

    __slots__ = ("_count", "_counts", "_layout", "_rules", "shared", "targets")

    def __init__(
        self, rules: object, layout: Layout, targets: dict[Piece, Cells], shared: list[SharedMove]
    ) -> None:
        self._rules = rules
        self._layout = layout
        self.targets = targets
        self.shared = shared
        self._counts: list[int] = []
        self._count = len(shared)
        previous = count = 0
        for cells in targets.values():
            if cells != previous:  # all the pieces in hand have the same cells
                previous, count = cells, _bit_count(cells)
            self._counts.append(count)
            self._count += count

    def __len__(self) -> int:
        return self._count or 1

    @overload
    def __getitem__(self, index: SupportsIndex) -> HiveAction: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[HiveAction]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> HiveAction | Sequence[HiveAction]:
        if isinstance(index, slice):
            return tuple(self)[index]
        at = index if isinstance(index, int) else operator.index(index)
        if not 0 <= at < self._count:
            return tuple(self)[at]
        number = 0
        for piece, cells in self.targets.items():
            count = self._counts[number]
            if at < count:
                return self._proven(piece, nth(cells, at))
            at, number = at - count, number + 1
        return self._share(self.shared[at])

    def __iter__(self) -> Iterator[HiveAction]:
        for piece, cells in self.targets.items():
            for to in each(cells):
                yield self._proven(piece, to)
        yield from self.others()

    def __contains__(self, action: object) -> bool:
        if isinstance(action, Move):
            return bool(self.targets.get(action.piece, 0) & spot_of(self._layout, action.to))
        return action in self.others()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (MoveList, tuple)) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))

    def move(self, piece: Piece, to: Spot) -> Move:
        """The move of a piece to a spot. If that is among its `targets`, it carries its proof."""
        if to & self.targets.get(piece, 0):
            return self._proven(piece, to)
        return Move(piece, unlimited(cell_of(self._layout, to)))

    def others(self) -> list[HiveAction]:
        """The actions that are no single `Move`: the shared moves, or the pass."""
        return [self._share(shared) for shared in self.shared] if self._count else [PASS]

    def layouts(self) -> list[Layout]:
        """The layout after each action, in the same order, without making the actions."""
        before = self._layout
        found = [
            put(before, piece, to) for piece, ends in self.targets.items() for to in each(ends)
        ]
        for start, to, friend, end in self.shared:
            found.append(put_all(before, [(top(before, start), to), (top(before, friend), end)]))
        return found or [put_all(before, [])]

    def _proven(self, piece: Piece, to: Spot) -> Move:
        return with_proof(
            Move(piece, unlimited(cell_of(self._layout, to))), self._rules, self._layout
        )

    def _share(self, shared: SharedMove) -> Share:
        layout = self._layout
        start, to, friend, end = shared
        first = Move(top(layout, start), unlimited(cell_of(layout, to)))
        return Share(first, Move(top(layout, friend), unlimited(cell_of(layout, end))))
