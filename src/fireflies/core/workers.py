"""Spreads work over processes or a Dask cluster, with results that do not depend on which.

`multiprocessing` and Dask are imported where they are used: both are slow to import, and a browser
has neither.
"""

import _thread
import contextlib
import logging
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from functools import partial
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from fireflies.core.checks import to_int
from fireflies.core.errors import FirefliesError, InvalidValue, quoted, require_extra

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from distributed import Client

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

_MAX_JOBS = 1024
_MAX_JOBS_ON_WINDOWS = 61  # the most that `ProcessPoolExecutor` accepts there
_PENDING_PER_WORKER = 4
_PENDING_IF_SIZE_UNKNOWN = 256
_SECONDS_TO_RESTART = 15.0  # how long a cluster may be without any worker


@contextlib.contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Executor | None]:
    """An executor that lasts as long as the block; `None` means to work in this process.

    Args:
        jobs: How many processes; by default one for each core. They start with the first task.
        scheduler: The address of a Dask scheduler, whose workers are used instead.
    """
    count = cores() if jobs is None else _as_jobs(jobs)
    if scheduler is not None:
        with _dask_cluster(scheduler) as executor:
            yield executor
    elif count == 1:
        yield None
    else:
        with _process_pool(count) as executor:
            yield executor


def ordered_map(
    function: Callable[[T], R], items: Iterable[T], executor: Executor | None
) -> Generator[R, None, None]:
    """`map` on an executor. Unlike `Executor.map`, it takes only a few items ahead of its results.

    For processes and clusters, the function and the items must be picklable.
    """
    if executor is None:
        yield from map(function, items)
        return
    # The standard library's pools give their size only under this private name.
    size = getattr(executor, "_max_workers", 0)
    max_pending = _PENDING_PER_WORKER * size or _PENDING_IF_SIZE_UNKNOWN
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(function, item))
            while pending and (len(pending) >= max_pending or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def cores() -> int:
    """How many cores this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _as_jobs(jobs: object) -> int:
    count = to_int(jobs)
    if count is None or not 1 <= count <= _MAX_JOBS:
        raise InvalidValue(f"jobs is a whole number from 1 to {_MAX_JOBS}, not {quoted(jobs)}")
    return count


# Initializers: what each worker runs before its first task, such as loading a plugin

_initializers: dict[bytes, Callable[[], object]] = {}  # each under a random id
_initialized: set[bytes] = set()  # the ids of those that this process need not run again
_initializing = threading.Lock()  # a Dask worker has several threads


def at_start(function: Callable[..., object], *args: object) -> Callable[[], object]:
    """Have each worker of `workers` call `function(*args)` once, before its first task.

    Both must be picklable. This process makes no such call: that is left to the caller. If the
    call raises, so does the task. The function that is returned withdraws it from later runs.
    """
    key = os.urandom(16)
    _initialized.add(key)
    _initializers[key] = partial(function, *args)
    return partial(_initializers.pop, key, None)


def with_initializers(task: Callable[[], R]) -> Callable[[], R]:
    """A task that first runs whichever initializers its worker has not run yet.

    They travel with every task, since a cluster's workers come and go, and outlive this run.
    """
    if not _initializers:
        return task
    # The task is pickled apart, since its classes may be importable only after the initializers.
    return partial(_initialize_and_run, dict(_initializers), pickle.dumps(task))


def _initialize_and_run(initializers: Mapping[bytes, Callable[[], object]], task: bytes) -> Any:
    with _initializing:
        for key, initializer in initializers.items():
            if key not in _initialized:
                initializer()
                _initialized.add(key)
    return pickle.loads(task)()


# Processes on this machine


@contextlib.contextmanager
def _process_pool(jobs: int) -> Iterator[Executor]:
    """Processes that end when this one does. An exception in the block interrupts their tasks."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    if os.name == "nt":
        jobs = min(jobs, _MAX_JOBS_ON_WINDOWS)
    # Forking is not available everywhere, and is unsafe beside a progress bar's thread.
    context = get_context("spawn")
    stop_reader, stop_writer = context.Pipe(duplex=False)
    with stop_reader, stop_writer:
        pool = ProcessPoolExecutor(jobs, context, _WorkerProcess.start, (stop_reader,))
        try:
            yield _PoolExecutor(pool, jobs)
        except BaseException as error:
            # Asked and not killed, since a worker that dies while it sends a result hangs the pool.
            stop_writer.send_bytes(b"stop")
            if isinstance(error, BrokenExecutor):
                killed = "a worker process was killed, perhaps for want of memory"
                raise FirefliesError(killed) from None
            raise
        finally:
            pool.shutdown(cancel_futures=True)


class _PoolExecutor(Executor):
    """Submits tasks to a process pool in such a way that they can be interrupted."""

    def __init__(self, pool: Executor, jobs: int) -> None:
        self._pool = pool
        self._max_workers = jobs

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        task = with_initializers(partial(fn, *args, **kwargs))
        return self._pool.submit(_WorkerProcess.run, task)


class _WorkerProcess:
    """The state of a pool's worker, within that worker.

    It ignores Ctrl-C, which the terminal sends to all processes, until its parent says to stop.
    """

    _running_task = False
    _stopped = False

    @classmethod
    def start(cls, stop: "Connection") -> None:
        signal.signal(signal.SIGINT, cls._abort_task_if_stopped)
        threading.Thread(target=cls._watch_parent, args=(stop,), daemon=True).start()

    @classmethod
    def run(cls, task: Callable[[], R]) -> R:
        try:
            cls._running_task = True
            cls._abort_task_if_stopped()
            return task()
        finally:
            cls._running_task = False

    @classmethod
    def _abort_task_if_stopped(cls, *_: object) -> None:
        if cls._stopped and cls._running_task:
            cls._running_task = False
            raise KeyboardInterrupt

    @classmethod
    def _watch_parent(cls, stop: "Connection") -> None:
        """Interrupt the task when the parent says to stop, and exit when the parent is gone."""
        from multiprocessing import connection, parent_process

        parent, parent_id = parent_process(), os.getppid()
        assert parent
        # A fork of the parent would keep it seeming alive, so its id is watched too.
        while parent.is_alive() and os.getppid() == parent_id:
            if cls._stopped:
                parent.join(1)
            elif stop in connection.wait([parent.sentinel, stop], 1):
                cls._stopped = True
                _interrupt_main_thread()
        os._exit(1)


def _interrupt_main_thread() -> None:
    if hasattr(signal, "pthread_kill"):  # a real signal also ends a sleep or a blocking read
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
    else:
        _thread.interrupt_main()


# A Dask cluster


@contextlib.contextmanager
def _dask_cluster(scheduler: str) -> Iterator[Executor]:
    """An executor on a Dask scheduler's workers, whose failures are raised as our errors."""
    require_extra("dask", "distributed")
    from distributed import Client, KilledWorker
    from distributed.comm.core import CommClosedError

    try:
        client = Client(scheduler, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InvalidValue(f"no Dask scheduler answers at {quoted(scheduler)}: {error}") from None
    with _cancellations_unlogged(), client, _ClusterExecutor(client) as executor:
        try:
            yield executor
        except (KilledWorker, CancelledError, CommClosedError) as error:
            if executor.lost_all_workers or isinstance(error, KilledWorker):
                raise FirefliesError("a Dask worker died, perhaps for want of memory") from None
            raise FirefliesError(
                f"the Dask scheduler at {quoted(scheduler)} went away, or cancelled the work"
            ) from None


@contextlib.contextmanager
def _cancellations_unlogged() -> Iterator[None]:
    """Hide the traceback that a Dask client logs if it is closed while it tries to reconnect."""
    import asyncio

    def should_log(record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))

    logger = logging.getLogger("distributed.client")
    logger.addFilter(should_log)
    try:
        yield
    finally:
        logger.removeFilter(should_log)


class _ClusterExecutor(Executor):
    """Submits tasks to Dask, and cancels them if its last worker dies. Dask would wait for ever."""

    def __init__(self, client: "Client") -> None:
        self.lost_all_workers = False
        self._client = client
        self._executor: Executor = client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        self._pending: set[Future[Any]] = set()
        self._closed = threading.Event()
        self._had_workers = self._has_workers()  # a cluster that is still starting is waited for
        threading.Thread(target=self._watch_workers, daemon=True).start()

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        if self._client.status != "running":
            raise FirefliesError("the Dask scheduler went away")
        future = self._executor.submit(with_initializers(partial(fn, *args, **kwargs)))
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()

    def _has_workers(self) -> bool:
        return bool(self._client.nthreads())  # type: ignore[no-untyped-call]

    def _watch_workers(self) -> None:
        last_healthy = time.monotonic()
        while not self._closed.wait(_SECONDS_TO_RESTART / 30):
            try:
                has_workers = self._has_workers()
            except Exception:  # the scheduler is gone, and the client cancels the tasks itself
                continue
            self._had_workers |= has_workers
            if has_workers or not self._had_workers or not self._pending:
                last_healthy = time.monotonic()
            elif time.monotonic() - last_healthy > _SECONDS_TO_RESTART:
                self.lost_all_workers = True
                for future in list(self._pending):
                    future.cancel()
