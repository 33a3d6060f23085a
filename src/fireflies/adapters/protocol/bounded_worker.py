"""A process of low priority that makes one call at a time, within bounds of time and memory.

It is no process of `multiprocessing`, which would run the program's main module again. It knows
our own games, the installed ones and the plugins. It imports nothing else of the program that
started it, and hands back any call that needs more. It imports this package as it starts, so that
the time of that is counted against no call.
"""

import contextlib
import io
import mmap
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeVar

from fireflies.core.errors import FirefliesError, InvalidValue
from fireflies.core.registry import BOTS, GAMES, RULE_SETS
from fireflies.core.workers import with_initializers

T = TypeVar("T")

_REGISTRIES = {registry.group: registry for registry in (GAMES, RULE_SETS, BOTS)}
_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as it; it.serve()"
_READY = b"ready\n"
_NICENESS = 10  # about a tenth of a busy core. With less, a busy machine would never answer.
_CHECK_SECONDS = 0.05
_EXIT_TIME, _EXIT_MEMORY = 71, 72


class OutOfTime(Exception):
    """A call used all of its CPU time."""


class OutOfMemory(Exception):
    """A call used all of its memory."""


class Killed(Exception):
    """The worker was ended from outside, or the system has no room for it just now."""


class CannotStart(Exception):
    """This program cannot start another Python."""


class NeedsThisProcess(BaseException):
    """A call needs a class or a name that only the calling process has.

    It is no `Exception`, so that the call cannot catch it and report a broken plugin.
    """


class _Job(NamedTuple):
    """A pickled call with its bounds, and what the caller has installed."""

    call: bytes
    seconds: float
    megabytes: int
    path: Sequence[str]
    added: Mapping[str, Sequence[str]]


class BoundedWorker:
    """The process, as the one that starts it sees it. It ends when that one does."""

    def __init__(self) -> None:
        if not sys.executable or getattr(sys, "frozen", False):
            raise CannotStart("there is no Python to run")
        command = [sys.executable, "-c", _START, *_import_path()]
        # It has a process group of its own, which the terminal's Ctrl-C does not reach.
        flags, group = 0, None
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        else:
            group = 0
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=flags,
                process_group=group,
            )
        except (FileNotFoundError, PermissionError) as error:
            raise CannotStart(str(error)) from None
        except OSError:
            raise Killed from None
        _give_way(self._process.pid)
        self._is_ready = self._was_killed = False

    @property
    def is_alive(self) -> bool:
        """Whether it can take another call."""
        return not self._was_killed and self._process.poll() is None

    def call(self, function: Callable[[], T], seconds: float, megabytes: int) -> T:
        """What a function returns or raises in the worker, or one of this module's errors.

        Args:
            function: It is pickled, as is its result.
            seconds: The CPU time that it may use.
            megabytes: The memory that the worker may hold. Only Linux tells how much that is.
        """
        try:
            call = pickle.dumps(with_initializers(partial(_load_and_call, pickle.dumps(function))))
        except Exception:  # pickle raises whatever the object that it fails on does
            raise NeedsThisProcess from None
        added = {group: tuple(registry._loaders) for group, registry in _REGISTRIES.items()}
        reply = self._ask(_Job(call, seconds, megabytes, _import_path(), added))
        outcome: Callable[[], T] = pickle.loads(reply)
        return outcome()

    def kill(self) -> None:
        """End the process. Any thread may do so; a call in progress then raises `Killed`."""
        self._was_killed = True
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        """End the process and close its pipes, once no call is in progress."""
        self.kill()
        for pipe in filter(None, [self._process.stdin, self._process.stdout]):
            with contextlib.suppress(OSError):  # flushing to a process that has ended
                pipe.close()

    def _ask(self, job: _Job) -> bytes:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            # Whatever comes before that line was printed as Python started.
            self._is_ready = self._is_ready or any(line.endswith(_READY) for line in replies)
            if self._is_ready:
                pickle.dump(job, requests)
                requests.flush()
                reply: bytes = pickle.load(replies)
                return reply
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        code, was_killed = self._process.returncode, self._was_killed
        self.kill()
        if not (self._is_ready or was_killed or (code or 0) < 0):
            raise CannotStart(f"{sys.executable} ended with the status {code}")
        raise {_EXIT_TIME: OutOfTime, _EXIT_MEMORY: OutOfMemory}.get(code, Killed)


def _give_way(pid: int) -> None:
    """Lower a process's priority and, where the system allows it, keep it off one core.

    A thread that wakes may have to wait a few milliseconds even for a process of low priority, and
    one request wakes many times.
    """
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS)
        if sys.platform == "linux" and (others := sorted(os.sched_getaffinity(0))[1:]):
            os.sched_setaffinity(pid, others)


def _import_path() -> list[str]:
    return list(map(str, sys.path))


# Outcomes. A reply is one of these calls, which the caller then makes.


def _give(result: T) -> T:
    return result


def _raise(kind: type[BaseException], args: tuple[object, ...], fields: dict[str, object]) -> None:
    """Raise an error again. Its constructor is not called, since that may not take its `args`."""
    error = kind.__new__(kind)
    error.args = args
    vars(error).update(fields)
    raise error


# Within the worker


def serve() -> None:
    """Answer the jobs on standard input until it ends."""
    parent = os.getppid()
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a plugin's print is not read as a reply
    with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):  # the parent has gone
        replies.write(_READY)
        while True:
            replies.flush()
            job: _Job = pickle.load(sys.stdin.buffer)
            with _bounded(job, parent):
                reply = _reply_to(job)
            pickle.dump(reply, replies)
    os._exit(0)


def _reply_to(job: _Job) -> bytes:
    sys.path[:] = job.path
    for group, names in job.added.items():
        for name in names:
            if not _REGISTRIES[group].has_added(name):  # a plugin's are added over these
                _REGISTRIES[group].add_lazily(name, _hand_back)
    try:
        try:
            return pickle.dumps(partial(_give, pickle.loads(job.call)()))
        except (FirefliesError, NeedsThisProcess) as error:
            return pickle.dumps(partial(_raise, type(error), error.args, vars(error)))
    except MemoryError:
        os._exit(_EXIT_MEMORY)
    except (Exception, SystemExit):
        return pickle.dumps(partial(_raise, RuntimeError, (traceback.format_exc(),), {}))


def _hand_back() -> NoReturn:
    raise NeedsThisProcess


def _load_and_call(pickled: bytes) -> object:
    try:
        function = _KnownClassesOnly(io.BytesIO(pickled)).load()
    except Exception:
        raise NeedsThisProcess from None
    return function()


class _KnownClassesOnly(pickle.Unpickler):
    """Imports no module of the calling program, which might start a server of its own."""

    def find_class(self, module: str, name: str) -> object:
        package = module.partition(".")[0]
        if package != "fireflies" and package not in sys.stdlib_module_names:
            if package not in sys.modules:
                _import_installed()
            if package not in sys.modules or package == "__main__":
                raise NeedsThisProcess
        return super().find_class(module, name)


def _import_installed() -> None:
    for registry in _REGISTRIES.values():
        for name in registry.names():
            with contextlib.suppress(InvalidValue, NeedsThisProcess):
                registry.get(name)


@contextlib.contextmanager
def _bounded(job: _Job, parent: int) -> Iterator[None]:
    """End the process if the block goes past a bound, or if nobody waits for it any more."""
    done, deadline = threading.Event(), time.process_time() + job.seconds

    def watch() -> None:
        while not done.wait(_CHECK_SECONDS):
            if time.process_time() > deadline or os.getppid() != parent:
                os._exit(_EXIT_TIME)
            if _resident_bytes() > job.megabytes * 2**20:
                os._exit(_EXIT_MEMORY)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def _resident_bytes() -> int:
    """The memory that this process holds; 0 where the system does not say."""
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE
    except OSError:
        return 0
