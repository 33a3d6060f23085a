"""A board without H9. A refused move that this board allows was refused by H9."""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import SupportsIndex

from fireflies.hive.board import Board
from fireflies.hive.grid import Cells, Spot, beside, each, spread


class LooseBoard(Board):
    """Any slide along the edge of the hive is open, and so is any step."""

    __slots__ = ()

    def slides(self, start: Spot, after: Sequence[Spot] | None = None) -> Cells:
        return self.walks(start, 1)

    def walks(self, start: Spot, length: SupportsIndex) -> Cells:
        rim = self.roams(start)
        paths = [(start, start)]
        for _ in range(length.__index__()):
            paths = [(to, seen | to) for at, seen in paths for to in each(spread(at) & rim & ~seen)]
        return sum({end for end, _ in paths})

    def roams(self, start: Spot) -> Cells:
        return self.neighbours(self.occupied ^ start) & ~start

    def _unbarred(self, start: Spot, via: Cells) -> Cells:
        return beside(via)
