"""Sinks: functions that store a match's entries somewhere other than a file."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeAlias, TypeVar

from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.log.canonical import Entry
from fireflies.log.rules import refusal


class Batch(list[Entry]):
    """The list of entries that a sink is given, to store all together or not at all.

    Attributes:
        first: The number of its first entry, where the header is 0. The others follow on.
        deadline: What `Match.deadline` is once they are stored.
    """

    def __init__(self, entries: Iterable[Entry], first: int, deadline: float | None) -> None:
        super().__init__(entries)
        self.first = first
        self.deadline = deadline

    def lost_race(self) -> IllegalAction:
        """What a sink raises if it has entry `first` already, from another worker.

        Its clause is `revision`, like that of a stale `expect`, so a caller has one thing to test.
        """
        return refusal("revision", "match.lost_race")


Sink: TypeAlias = Callable[[Sequence[Entry]], object]
"""Stores a batch of entries before it returns. If it raises, the match is as it was."""

BatchSink: TypeAlias = Callable[[Batch], object]
"""Any `Sink`, or one that needs more of a `Batch` than its entries."""

_EntriesT = TypeVar("_EntriesT", bound=Sequence[Entry])

NEVER_RUN = (
    "this sink would store nothing, since a match neither awaits nor iterates it: "
    "wrap an async one in fireflies.log.async_sink"
)


def async_sink(store: Callable[[_EntriesT], Awaitable[object]]) -> Callable[[_EntriesT], object]:
    """A sink that awaits `store(batch)` on the event loop that is running now.

    The match waits for it in a thread. So make and change the match with `asyncio.to_thread`;
    reading it never waits, and may be done on the loop.
    """
    import asyncio  # slow to import, and seldom needed

    def running() -> asyncio.AbstractEventLoop | None:
        try:
            return asyncio.get_running_loop()
        except RuntimeError:
            return None

    if not callable(store):
        raise InvalidValue(f"async_sink takes an async function, not {quoted(store)}")
    if (loop := running()) is None:
        raise InvalidValue("async_sink must be called on the event loop that is to run the store")

    async def stored(batch: _EntriesT) -> None:
        await store(batch)

    def sink(batch: _EntriesT) -> None:
        if running() is loop:
            raise InvalidValue(
                "this would block the event loop that has to store the entries: "
                "call it as in `await asyncio.to_thread(match.play, action)`"
            )
        if not loop.is_running():
            raise InvalidValue("the event loop that stores this match's entries has stopped")
        asyncio.run_coroutine_threadsafe(stored(batch), loop).result()

    return sink


def as_sink(sink: BatchSink | None) -> BatchSink | None:
    """A sink, or a clear error for what could never store anything."""
    if sink is not None and not callable(sink):
        raise InvalidValue(f"a sink is a function that takes entries, not {quoted(sink)}")
    if is_async_or_generator(sink):
        raise InvalidValue(NEVER_RUN)
    return sink


def is_async_or_generator(function: object) -> bool:
    """Whether a function is async or a generator, so that calling it runs none of its body."""
    tests = inspect.iscoroutinefunction, inspect.isasyncgenfunction, inspect.isgeneratorfunction
    call = getattr(type(function), "__call__", None)  # noqa: B004
    return any(test(function) or test(call) for test in tests)


def is_deferred(returned: object) -> bool:
    """Whether a call returned work that is yet to be run. A task runs by itself, so it is not."""
    return returned is not None and (
        inspect.isgenerator(returned)
        or inspect.isasyncgen(returned)
        or (inspect.isawaitable(returned) and not hasattr(returned, "add_done_callback"))
    )


def discard(deferred: object) -> None:
    """Drop work that will never be run, without Python's warning that it was not."""
    if inspect.iscoroutine(deferred):
        deferred.close()
