"""Each table's source of time, by which a play is timed when it arrives."""

import contextlib
import threading
from collections.abc import Iterator

from fireflies.log.clock import TimeSource


class Arrivals:
    """A table's time stands still while a request that has arrived waits to be carried out.

    So neither the play nor a timeout is judged by the time that it spent in a queue. To tell the
    match an earlier time instead would not do: it takes that for a jump back of the system's clock.
    """

    def __init__(self, now: TimeSource) -> None:
        self._now = now
        self._held: dict[str, list[float]] = {}  # when each waiting request came, by table
        self._lock = threading.Lock()  # round each reading, so that no table's time goes back

    def now(self, table: str) -> float:
        """When the oldest request that waits for a table arrived, or else the present."""
        with self._lock:
            return self._held[table][0] if table in self._held else self._now()

    @contextlib.contextmanager
    def holding(self, table: str) -> Iterator[None]:
        """Keep a table's time from passing this moment, until the block ends."""
        with self._lock:
            arrived = self._now()
            self._held.setdefault(table, []).append(arrived)
        try:
            yield
        finally:
            with self._lock:
                self._held[table].remove(arrived)
                if not self._held[table]:
                    del self._held[table]
