"""The earlier positions that H21 must remember, as a linked list that a game's states share.

No position from before a placement can recur, so a history starts afresh at each. Adding a position
takes nearly constant time and memory however long the history, and changes nothing that exists.
"""

# Compiled by mypyc.

from bisect import bisect_left
from operator import attrgetter
from typing import Final, NamedTuple

from fireflies.hive.engine.layout import Layout, Snapshot, lay_out, snapshot

_BLOCK: Final = 32  # the latest positions are searched one by one; each whole block gets an index
_MERGE: Final = 8  # this many indexes of one size become one
_hash: Final = attrgetter("layout.hash")


class Index(NamedTuple):
    """Some positions of a history, sorted by hash for a binary search."""

    hashes: tuple[int, ...]
    positions: tuple["History", ...]


class History(NamedTuple):
    """A position and, by `before`, the `length` positions that led to it."""

    layout: Layout
    before: "History | None"
    length: int
    indexes: tuple[Index, ...]  # of all whole blocks before this one, newest first


def begin(layout: Layout) -> History:
    """A history of one position."""
    return History(layout, None, 0, ())


def extend(history: History, layout: Layout) -> History:
    """A history with one more position."""
    length = history.length + 1
    indexes = history.indexes if length % _BLOCK else _with_block_indexed(history)
    return History(layout, history, length, indexes)


def with_same_hash(history: History) -> list[Layout]:
    """The earlier positions that have the last one's hash and side to move."""
    wanted, length = history.layout.hash, history.length
    found: list[Layout] = []
    earlier = history
    for _ in range(length % _BLOCK // 2):
        previous = earlier.before
        assert previous is not None
        assert previous.before is not None
        earlier = previous.before
        if earlier.layout.hash == wanted:
            found.append(earlier.layout)
    for index in history.indexes:
        at: int = bisect_left(index.hashes, wanted)
        while at < len(index.hashes) and index.hashes[at] == wanted:
            earlier, at = index.positions[at], at + 1
            if (length - earlier.length) % 2 == 0:
                found.append(earlier.layout)
    return found


def are_equal(one: History, other: History) -> bool:
    """Whether two histories lead through the same positions, wherever their grids lie."""
    if one.length != other.length:
        return False
    while one is not other:  # they may meet in a past that they share
        if one.layout != other.layout and snapshot(one.layout) != snapshot(other.layout):
            return False
        if one.before is None or other.before is None:
            break
        one, other = one.before, other.before
    return True


def layouts_of(history: History) -> list[Layout]:
    """Every position, from the first to the last."""
    return [position.layout for position in _latest(history, history.length + 1)][::-1]


def history_of(positions: list[Snapshot]) -> History:
    """The history that leads through some positions."""
    history = begin(lay_out(positions[0]))
    for position in positions[1:]:
        history = extend(history, lay_out(position))
    return history


def _latest(history: History, count: int) -> list[History]:
    """The last `count` positions, newest first."""
    positions = [history]
    while len(positions) < count and history.before is not None:
        history = history.before
        positions.append(history)
    return positions


def _with_block_indexed(last: History) -> tuple[Index, ...]:
    """The indexes once the block that ends at `last` is among them."""
    positions, older = _latest(last, _BLOCK), last.indexes
    blocks = (last.length + 1) // _BLOCK
    while blocks % _MERGE == 0:
        for index in older[: _MERGE - 1]:
            positions += index.positions
        older, blocks = older[_MERGE - 1 :], blocks // _MERGE
    positions.sort(key=_hash)
    return (Index(tuple([each.layout.hash for each in positions]), tuple(positions)), *older)
