"""Sends a match's frames to its listeners, in order, once their entries are stored."""

import threading
from collections.abc import Callable, Iterator
from operator import length_hint
from typing import Any, TypeAlias

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.sight import Sight
from fireflies.log.frames import Frame, make_frames
from fireflies.log.storage import sinks
from fireflies.log.storage.recorder import Recorder, held_by_this_thread

_Listener: TypeAlias = Callable[[Frame[Any]], object]

_NEVER_RUN = (
    "a listener is a plain function, since a match neither awaits nor iterates it: to reach an "
    "event loop, watch with `lambda frame: loop.call_soon_threadsafe(queue.put_nowait, frame)`"
)


class _Subscription:
    """A listener, which has had every frame up to entry `n` but for those that are `pending`."""

    def __init__(self, listener: _Listener, sight: Sight, n: int) -> None:
        self.listener = listener
        self.sight = sight
        self.n = n
        self.pending: Iterator[Frame[Any]] | None = None
        self.stopped = False


class Listeners:
    """The listeners of one match.

    They are called outside the match's lock, and by one thread at a time. Whoever changes the
    match meanwhile, a listener included, leaves its frames to that thread, and never waits for it.
    """

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._subscriptions: dict[_Subscription, None] = {}  # a set that keeps its order
        self._notifying = threading.RLock()

    def add(self, listener: _Listener, sight: Sight, since: int) -> Callable[[], None]:
        """Send a listener the entries after number `since`. Returns a function that stops this."""
        if not callable(listener):
            raise InvalidValue(f"a listener is a function of a frame, not {quoted(listener)}")
        if sinks.is_async_or_generator(listener):
            raise InvalidValue(_NEVER_RUN)
        subscription = _Subscription(listener, sight, since)

        def stop() -> None:
            subscription.stopped = True
            self._subscriptions.pop(subscription, None)

        self._subscriptions[subscription] = None
        self.notify()
        return stop

    def notify(self) -> None:
        """Bring every listener up to date, unless that is being done already."""
        if not self._subscriptions or held_by_this_thread(self._notifying):
            return
        try:
            # Asked again after letting go, for an entry that came just before that.
            while self._furthest_behind() and self._notifying.acquire(blocking=False):
                while subscription := self._furthest_behind():
                    self._send_one_entry(subscription)
                self._notifying.release()
        except BaseException:
            if held_by_this_thread(self._notifying):
                self._notifying.release()
            raise

    def _furthest_behind(self) -> _Subscription | None:
        """The listener whose next frame is the oldest; `None` if all are up to date."""
        n = self._recorder.history.snapshot.n
        behind = [each for each in list(self._subscriptions) if each.pending or each.n < n]
        return min(behind, key=lambda each: each.n - bool(each.pending), default=None)

    def _send_one_entry(self, subscription: _Subscription) -> None:
        """Send the frames that are pending, or else the next entry's. Failures are only logged."""
        if not subscription.pending:
            change = self._recorder.history.all_changes[subscription.n]
            frames: tuple[Frame[Any], ...] = ()
            try:
                frames = make_frames([change], subscription.sight, change.after.header.names)
            except Exception:
                _log_failure(subscription, change.after.n)
            subscription.n, subscription.pending = subscription.n + 1, iter(frames)
        try:
            # `map` takes a frame and calls with it in one step, so that no interrupt loses one.
            calls = map(subscription.listener, subscription.pending)
            while not subscription.stopped and length_hint(subscription.pending):
                if sinks.is_deferred(returned := next(calls)):
                    sinks.discard(returned)
                    raise InvalidValue(_NEVER_RUN)
            subscription.pending = None
        except Exception:
            _log_failure(subscription, subscription.n)


def _log_failure(subscription: _Subscription, n: int) -> None:
    import logging  # slow to import, and seldom needed

    logging.getLogger("fireflies").exception("%r failed on entry %d", subscription.listener, n)
