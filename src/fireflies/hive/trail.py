"""The positions that H21 must remember, shared between the states of a game.

No position from before a placement can recur, so a trail starts afresh at each. Adding a position
takes nearly constant time and memory however long the trail, and changes nothing that exists.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from fireflies.hive.grid import SPOTS, STRIDE
from fireflies.hive.layout import Layout

_BLOCK = 32  # the latest positions are searched one by one; each whole block gets an index
_MERGE = 16  # this many indexes of one size become one


class Trail:
    """A position and, by `before`, those that led to it.

    `key` is a fingerprint of the side to move and of which kinds of piece are on which cells.
    `twin` is the latest earlier position with the same key. Keys only narrow the search.
    """

    __slots__ = ("before", "indexes", "key", "layout", "length", "twin")

    def __init__(self, layout: Layout, before: "Trail | None" = None) -> None:
        self.layout = layout
        self.before = before
        self.twin: Trail | None = None
        if before is None:
            self.key = self.length = 0
            self.indexes: tuple[Mapping[int, Trail], ...] = ()
            return
        key = self.key = before.key ^ _change(before.layout, layout)
        length = self.length = before.length + 1
        indexes = self.indexes = before.indexes if length % _BLOCK else _indexed(before)
        earlier: Any = before
        for _ in range(length % _BLOCK // 2):  # every other one has this side to move
            earlier = earlier.before
            if earlier.key == key:
                self.twin = earlier
                return
            earlier = earlier.before
        for index in indexes:
            if key in index:
                self.twin = index[key]
                return

    def twins(self) -> Iterator[Layout]:
        """The earlier positions that may be the same as this one, with the same side to move."""
        twin = self.twin
        while twin:
            if (self.length - twin.length) % 2 == 0:
                yield twin.layout
            twin = twin.twin

    def layouts(self) -> list[Layout]:
        """Every position, from the first to this one."""
        layouts = []
        trail: Trail | None = self
        while trail:
            layouts.append(trail.layout)
            trail = trail.before
        return layouts[::-1]

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Trail)
            and (self.key, self.length) == (other.key, other.length)
            and self.layouts() == other.layouts()
        )

    def __hash__(self) -> int:
        return hash((self.key, self.length))

    def __reduce__(self) -> tuple[Any, ...]:
        return retrace, (self.layouts(),)  # flat, or a long trail would overflow the stack


def retrace(layouts: list[Layout]) -> Trail | None:
    """The trail through some positions."""
    trail = None
    for layout in layouts:
        trail = Trail(layout, trail)
    return trail


def _change(old: Layout, new: Layout) -> int:
    """What one turn does to the key: each piece that moved leaves one cell and enters another."""
    old_base = old.corner[0] + STRIDE * old.corner[1]
    new_base = new.corner[0] + STRIDE * new.corner[1]
    change, ends = 1, new.resting
    while ends:
        index = ends.bit_length()
        end = SPOTS[index - 1]
        piece = new.top(end)
        start = old.where[piece.seat][piece._slot].bit_length()
        change ^= hash((start + old_base, piece._kind)) ^ hash((index + new_base, piece._kind))
        ends ^= end
    return change


def _indexed(last: Trail) -> tuple[Mapping[int, Trail], ...]:
    """The indexes, newest first, once the block that ends at `last` is among them."""
    newest: dict[int, Trail] = {}
    trail: Any = last
    for _ in range(_BLOCK):
        newest.setdefault(trail.key, trail)
        trail = trail.before
    indexes: tuple[Mapping[int, Trail], ...] = (newest, *last.indexes)
    blocks = (last.length + 1) // _BLOCK
    while blocks % _MERGE == 0:
        merged: dict[int, Trail] = {}
        for index in reversed(indexes[:_MERGE]):
            merged.update(index)
        indexes = (merged, *indexes[_MERGE:])
        blocks //= _MERGE
    return indexes
