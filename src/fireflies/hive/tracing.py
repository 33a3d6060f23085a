"""Finds the route of a move by watching the function that allows it, so no rule is said twice."""

# Compiled by mypyc.

from collections.abc import Callable, Sequence
from typing import SupportsIndex

from fireflies.hive.board import Board, copy_as
from fireflies.hive.engine import grid
from fireflies.hive.engine.grid import Cells, Spot, each
from fireflies.hive.engine.layout import Layout


def trace(
    board: Board, gait: Callable[[Board, Spot], Cells], start: Spot, to: Spot
) -> Sequence[Spot]:
    """The cells by which a function such as `destinations` takes a piece from `start` to `to`.

    It watches which slides, walks, jumps and steps the function asks the board about, and joins
    them up. For `roams` the route is a shortest one. It is empty if they do not lead to `to`.
    """
    tracer = copy_as(board, _Tracer)
    if not gait(tracer, start) & to:
        return []
    return tracer.route(start, to, len(tracer.legs))


class _Leg:
    """One answer that a board gave: a piece can go from `sources` to `ends`."""

    def __init__(self, sources: Cells, ends: Cells, path: Callable[[Spot, Spot], list[Spot]]):
        self.sources = sources
        self.ends = ends
        self.path = path  # from one source to one end, both included; empty if there is none


class _Tracer(Board):
    """A board that records its answers."""

    def __init__(self, layout: Layout, seat: int) -> None:
        super().__init__(layout, seat)
        self.legs: list[_Leg] = []

    def route(self, start: Spot, to: Spot, count: int) -> list[Spot]:
        """The cells from `start` to `to` by the first `count` legs, preferring later ones."""
        for number in range(count - 1, -1, -1):
            leg = self.legs[number]
            for source in each(leg.sources if leg.ends & to else 0):
                if last := leg.path(source, to):
                    if first := [start] if source == start else self.route(start, source, number):
                        return first + last[1:]
        return []

    def _record(
        self, sources: Cells, ends: Cells, path: Callable[[Spot, Spot], list[Spot]]
    ) -> Cells:
        self.legs.append(_Leg(sources, ends, path))
        return ends

    def slides(self, start: Spot, after: Sequence[Spot] | None = None) -> Cells:
        return self._record(start, Board.slides(self, start, after), grid.line)

    def walks(self, start: Spot, length: SupportsIndex) -> Cells:
        ends, rest = Board.walks(self, start, length), self.occupied ^ start
        return self._record(start, ends, lambda at, to: _walk(rest, [at], to, length.__index__()))

    def roams(self, start: Spot) -> Cells:
        ends, rest = Board.roams(self, start), self.occupied ^ start
        return self._record(start, ends, lambda at, to: _shortest_walk(rest, at, to))

    def jumps(self, start: Spot) -> Cells:
        return self._record(start, Board.jumps(self, start), grid.line)

    def steps(self, start: Spot, via: Cells | None = None) -> Cells:
        return self._stepped(start, via, Board.steps(self, start, via))

    def climbs(self, start: Spot, via: Cells | None = None) -> Cells:
        return self._stepped(start, via, Board.climbs(self, start, via))

    def _stepped(self, start: Spot, via: Cells | None, ends: Cells) -> Cells:
        def path(at: Spot, to: Spot) -> list[Spot]:
            return [at, to] if to & self._steps(start, at) else []

        return self._record(start if via is None else via, ends, path)


def _walk(hive: Cells, path: list[Spot], to: Spot, length: int) -> list[Spot]:
    """A path extended to `to` by `length` slides that enter no cell twice; empty if none can."""
    if length <= 0:
        return path if path[-1] == to else []
    for spot in each(grid.slides(hive, path[-1])):
        if spot not in path and (found := _walk(hive, [*path, spot], to, length - 1)):
            return found
    return []


def _shortest_walk(hive: Cells, start: Spot, to: Spot) -> list[Spot]:
    paths, seen = [[start]], start
    for path in paths:
        ends = grid.slides(hive, path[-1])
        if ends & to:
            return [*path, to]
        paths += [[*path, spot] for spot in each(ends ^ (ends & seen))]
        seen |= ends
    return []
