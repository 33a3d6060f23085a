"""The threads that answer requests. An app that has mounted this one keeps its own to itself."""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_QUICK_THREADS = 40
_SLOW_AT_ONCE = 2


class Threads:
    """One pool for plays and other quick requests, and another for the slow ones.

    Only a few slow ones run at once, since each busy thread makes a play wait for the interpreter.

    Args:
        most_aside: How many slow ones can be `aside` at once.
    """

    def __init__(self, most_aside: int) -> None:
        self._quick = ThreadPoolExecutor(_QUICK_THREADS, "fireflies-quick")
        self._slow = ThreadPoolExecutor(_SLOW_AT_ONCE + most_aside, "fireflies-slow")
        self._turns = threading.Semaphore(_SLOW_AT_ONCE)

    async def run(self, function: Callable[[], T], *, slow: bool = False) -> T:
        """Call a function that may block."""
        future = self.submit_slow(function) if slow else self._quick.submit(function)
        return await asyncio.wrap_future(future)

    def submit_slow(self, function: Callable[[], T]) -> Future[T]:
        """Have a slow function called in its turn."""

        def in_turn() -> T:
            with self._turns:
                return function()

        return self._slow.submit(in_turn)

    @contextlib.contextmanager
    def aside(self) -> Iterator[None]:
        """Within a slow function, let another run while the block waits for a worker."""
        self._turns.release()
        try:
            yield
        finally:
            self._turns.acquire()
