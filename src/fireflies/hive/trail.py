"""The positions that H21 must remember, shared between the states of a game.

No position from before a placement can recur, so a trail starts afresh at each. Adding a position
takes nearly constant time and memory however long the trail, and changes nothing that exists.
"""

# Compiled by mypyc.

from bisect import bisect_left
from operator import attrgetter
from typing import Final, NamedTuple

from fireflies.core.drafts import new_tuple
from fireflies.hive.layout import Facts, Layout, lay_out

_BLOCK: Final = 32  # the latest positions are searched one by one; each whole block gets an index
_MERGE: Final = 8  # this many indexes of one size become one
_bisect: Final = bisect_left
_digest: Final = attrgetter("digest")


class Index(NamedTuple):
    """Some positions of a trail, in the order of their digests."""

    digests: tuple[int, ...]
    trails: tuple["Trail", ...]


class Trail(NamedTuple):
    """A position and, by `before`, the `length` positions that led to it."""

    layout: Layout
    before: "Trail"  # `None` where the length is 0
    length: int
    digest: int  # the layout's, a step nearer
    indexes: tuple[Index, ...]  # of all whole blocks before this one, newest first


def begin(layout: Layout) -> Trail:
    """A trail with no past."""
    return new_tuple(Trail, (layout, None, 0, layout.digest, ()))


def extend(trail: Trail, layout: Layout) -> Trail:
    """A trail with one more position."""
    length = trail.length + 1
    indexes = trail.indexes if length % _BLOCK else _indexed(trail)
    return new_tuple(Trail, (layout, trail, length, layout.digest, indexes))


def twins(trail: Trail) -> list[Layout]:
    """The earlier positions that have the last one's digest and side to move."""
    digest, length = trail.digest, trail.length
    found: list[Layout] = []
    earlier = trail
    for _ in range(length % _BLOCK // 2):
        earlier = earlier.before.before
        if earlier.digest == digest:
            found.append(earlier.layout)
    for digests, trails in trail.indexes:
        at: int = _bisect(digests, digest)
        while at < len(digests) and digests[at] == digest:
            earlier, at = trails[at], at + 1
            if (length - earlier.length) % 2 == 0:
                found.append(earlier.layout)
    return found


def layouts_of(trail: Trail) -> list[Layout]:
    """Every position, from the first to the last."""
    return [each.layout for each in _latest(trail, trail.length + 1)][::-1]


def retrace(positions: list[Facts]) -> Trail:
    """The trail through some positions."""
    trail = begin(lay_out(*positions[0]))
    for position in positions[1:]:
        trail = extend(trail, lay_out(*position))
    return trail


def _latest(trail: Trail, count: int) -> list[Trail]:
    trails = [trail]
    for _ in range(count - 1):
        trails.append(trail := trail.before)
    return trails


def _indexed(last: Trail) -> tuple[Index, ...]:
    """The indexes once the block that ends at `last` is among them."""
    trails, older = _latest(last, _BLOCK), last.indexes
    blocks = (last.length + 1) // _BLOCK
    while blocks % _MERGE == 0:
        for index in older[: _MERGE - 1]:
            trails += index.trails
        older, blocks = older[_MERGE - 1 :], blocks // _MERGE
    trails.sort(key=_digest)
    return (Index(tuple(map(_digest, trails)), tuple(trails)), *older)
