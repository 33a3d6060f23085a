"""Spreading work over processes or a cluster, with results that do not depend on either."""

import contextlib
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from fireflies.core.errors import FirefliesError, InvalidValue, quoted, require_extra

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

_MOST_JOBS = 1024
_MOST_ON_WINDOWS = 61  # more are refused there
_WINDOW = 256  # tasks in hand at once, for an executor of unknown size


def cores() -> int:
    """How many cores this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


@contextlib.contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator["Executor | None"]:
    """An executor for as long as the block lasts; `None` stands for this process.

    Args:
        jobs: How many processes; one for each core by default. None starts until there is a task.
        scheduler: The address of a Dask scheduler, whose workers are used instead.
    """
    if jobs is not None and (type(jobs) is not int or not 1 <= jobs <= _MOST_JOBS):
        raise InvalidValue(f"jobs is a whole number from 1 to {_MOST_JOBS}, not {quoted(jobs)}")
    if scheduler is not None:
        with _client(scheduler) as client:
            yield client.get_executor(pure=False)
    elif (jobs := jobs or cores()) == 1:
        yield None
    else:
        with _processes(min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs) as pool:
            yield pool


def _client(scheduler: str) -> Any:
    require_extra("dask", "distributed")
    from distributed import Client

    try:
        return Client(scheduler, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InvalidValue(f"no Dask scheduler answers at {quoted(scheduler)}: {error}") from None


@contextlib.contextmanager
def _processes(jobs: int) -> Iterator["Executor"]:
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    # Spawned, since forking is neither everywhere nor safe beside a progress bar's thread.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _leave_interrupts_to_the_parent)
    try:
        yield pool
    except BrokenExecutor:
        raise FirefliesError("a worker process was killed, perhaps for want of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def ordered_map(
    fn: Callable[[T], R], items: Iterable[T], executor: "Executor | None"
) -> Generator[R, None, None]:
    """`map` on an executor. Unlike `Executor.map`, it takes only a few items ahead of its results.

    For processes and clusters, `fn` and the items must be picklable.
    """
    if executor is None:
        yield from map(fn, items)
        return
    window = 4 * getattr(executor, "_max_workers", 0) or _WINDOW
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(fn, item))
            while pending and (len(pending) >= window or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
