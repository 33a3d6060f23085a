"""How much more a search may do."""

import math
from collections.abc import Callable


class Spent(Exception):
    """The nodes or the time ran out. It unwinds a search, and never leaves the package."""


class Budget:
    """Nodes and seconds for one move, counted from now. Either may be `None`, for no limit."""

    __slots__ = ("_clock", "_deadline", "_most", "_nodes", "_seconds", "_start", "_used")

    def __init__(
        self, nodes: int | None, seconds: float | None, clock: Callable[[], float]
    ) -> None:
        self._nodes, self._seconds, self._clock = nodes, seconds, clock
        self._used, self._start = 0, clock()
        self.release(1)

    def release(self, part: float) -> None:
        """Let the search go on until this part of the whole is spent."""
        self._most = math.inf if self._nodes is None else part * self._nodes
        self._deadline = None if self._seconds is None else self._start + part * self._seconds

    def spend(self) -> None:
        """Count a node, or raise `Spent`."""
        if self._used >= self._most:
            raise Spent
        if self._deadline is not None and self._clock() >= self._deadline:
            raise Spent
        self._used += 1
