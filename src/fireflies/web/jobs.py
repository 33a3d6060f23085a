"""A queue of jobs, and the few threads that do them."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class JobQueue:
    """Does jobs on at most so many threads, the lowest rank first, and equal ones in order.

    Unlike a `ThreadPoolExecutor`, it forgets a job that is cancelled, has no thread while it has
    no job, and never keeps Python from exiting.
    """

    def __init__(self, threads: int) -> None:
        self._most_threads, self._threads = threads, 0
        self._waiting: dict[Future[Any], tuple[float, Callable[[], object]]] = {}
        self._changed = threading.Condition()

    def __len__(self) -> int:
        """How many jobs wait."""
        return len(self._waiting)

    def submit(self, job: Callable[[], T], rank: float = 0) -> Future[T]:
        """Add a job. It can be cancelled until it begins."""
        future: Future[T] = Future()
        future.add_done_callback(self._forget)
        with self._changed:
            self._waiting[future] = rank, job
            if self._threads < self._most_threads:
                threading.Thread(target=self._work, name="fireflies-job", daemon=True).start()
                self._threads += 1
        return future

    def cancel(self) -> None:
        """Cancel the jobs that wait."""
        with self._changed:
            waiting = list(self._waiting)
        for future in waiting:
            future.cancel()

    def join(self) -> None:
        """Wait until no job is left."""
        with self._changed:
            self._changed.wait_for(lambda: not self._threads)

    def _forget(self, future: Future[Any]) -> None:
        with self._changed:
            self._waiting.pop(future, None)

    def _work(self) -> None:
        while True:
            with self._changed:
                if not self._waiting:
                    self._threads -= 1
                    self._changed.notify_all()
                    return
                future = min(self._waiting, key=lambda each: self._waiting[each][0])
                _, job = self._waiting.pop(future)
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:
                    future.set_exception(error)
