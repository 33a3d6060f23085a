"""Heavy work, done apart from plays: in bounded queues, and in processes of low priority."""

import contextlib
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from fireflies.adapters.protocol.bounded_worker import (
    BoundedWorker,
    CannotStart,
    Killed,
    NeedsThisProcess,
    OutOfMemory,
    OutOfTime,
)
from fireflies.adapters.protocol.errors import LOGGER, ErrorCode, RequestError
from fireflies.web.jobs import JobQueue
from fireflies.web.limits import LONGEST_WAIT, Limits

T = TypeVar("T")

Kind: TypeAlias = Literal["thinking", "records", "reviews"]
"""The kinds of work that a request asks for. Each has its own queue, so none starves another."""


class Workers:
    """A server's worker processes, each started when it is first needed, and the requests' queues.

    Attributes:
        uses_processes: Whether they can be started. Without them, jobs are done by threads.
        capacity: How many requests can be waiting for their jobs at once.
    """

    def __init__(self, limits: Limits) -> None:
        self.uses_processes = True
        self._limits = limits
        self._room: dict[Kind, int] = {
            "thinking": limits.workers + limits.queued_jobs,
            "records": limits.workers + limits.queued_jobs,
            "reviews": limits.workers + limits.queued_reviews,
        }
        self.capacity = sum(self._room.values())
        self._queues = {kind: JobQueue(limits.workers) for kind in self._room}
        self._clients = {kind: Counter[str]() for kind in self._room}  # their unfinished jobs
        self._idle: list[BoundedWorker] = []
        self._busy: set[BoundedWorker] = set()
        self._is_stopped = False
        self._lock = threading.Lock()

    def run(self, kind: Kind, client: str, job: Callable[[], T]) -> T:
        """Queue a request's job and wait for it. One that finds no room is refused at once."""
        limits = self._limits
        seconds = limits.job_seconds + (limits.review_seconds if kind == "reviews" else 0)
        with self._place(kind, client) as earlier_jobs:
            # So a client's first job goes before another's tenth.
            future = self._queues[kind].submit(partial(self.call, job, seconds), earlier_jobs)
            try:
                with contextlib.suppress(TimeoutError):
                    future.exception(min(limits.queue_seconds, LONGEST_WAIT))
                future.cancel()  # which does nothing to a job that has begun
                return future.result()
            except CancelledError:
                raise self._turned_away() from None

    def call(self, job: Callable[[], T], seconds: float) -> T:
        """Do a job now, with so much CPU time: in a worker, unless only this process can."""
        limits = self._limits
        try:
            if self.uses_processes:
                # CPU time does not bound a worker that hangs, or that a busy machine starves.
                with self._worker(min(seconds + limits.queue_seconds, LONGEST_WAIT)) as worker:
                    return worker.call(job, seconds, limits.job_megabytes)
        except NeedsThisProcess:
            pass
        except CannotStart as error:
            LOGGER.warning("no worker can be started, so the server does their work: %s", error)
            self.uses_processes = False
        except OutOfTime:
            raise RequestError(
                ErrorCode.LIMIT, "web.too_much_time", seconds=f"{seconds:g}"
            ) from None
        except OutOfMemory:
            raise RequestError(
                ErrorCode.LIMIT, "web.too_much_memory", megabytes=limits.job_megabytes
            ) from None
        except Killed:
            raise self._turned_away() from None
        return job()

    def start(self) -> None:
        """Take jobs again after `stop`."""
        self._is_stopped = False

    def stop(self) -> None:
        """End every process, and refuse the jobs that wait and those that come."""
        with self._lock:
            self._is_stopped = True
            idle, busy, self._idle = self._idle, list(self._busy), []
        for queue in self._queues.values():
            queue.cancel()
        for worker in busy:
            worker.kill()
        for worker in idle:
            worker.close()

    @contextlib.contextmanager
    def _place(self, kind: Kind, client: str) -> Iterator[int]:
        """A place in a queue. It gives how many others the client has there."""
        clients = self._clients[kind]
        with self._lock:
            if self._is_stopped or clients.total() >= self._room[kind]:
                raise self._turned_away()
            others = clients[client]
            clients[client] += 1
        try:
            yield others
        finally:
            with self._lock:
                clients -= Counter([client])

    @contextlib.contextmanager
    def _worker(self, seconds: float) -> Iterator[BoundedWorker]:
        """An idle worker or a new one, which is killed if the block takes too long."""
        with self._lock:
            if self._is_stopped:
                raise Killed
            while self._idle and not self._idle[-1].is_alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else BoundedWorker()
            self._busy.add(worker)
        timer = threading.Timer(seconds, worker.kill)
        timer.daemon = True
        timer.start()
        try:
            yield worker
        finally:
            timer.cancel()
            with self._lock:
                self._busy.remove(worker)
                if worker.is_alive and not self._is_stopped:
                    self._idle.append(worker)
                else:
                    worker.close()

    def _turned_away(self) -> RequestError:
        return stopping() if self._is_stopped else RequestError(ErrorCode.LIMIT, "web.busy")


def stopping() -> RequestError:
    """The error for a request that a server gives up as it stops."""
    return RequestError(ErrorCode.LIMIT, "web.stopping")
