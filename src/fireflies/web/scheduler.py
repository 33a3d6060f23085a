"""Background work at the open tables: bots' actions, timeouts, and closing idle tables."""

import threading
import time
from concurrent.futures import Future
from functools import partial

from fireflies.adapters.protocol.errors import LOGGER
from fireflies.web.bots import Bots, Thought
from fireflies.web.jobs import JobQueue
from fireflies.web.tables import StoredTable, Tables

_CHECK_THREADS = 4  # so that a table that waits for the disk holds up no other
_SWEEP_SECONDS = 1.0  # between two sweeps for idle tables
_RETRY_SECONDS = 5.0  # after a bot or the disk has failed
_MIN_WAIT_SECONDS = 0.01  # for a timeout, since a clock stands still while a play is on its way
_MAX_WAIT_SECONDS = 30.0  # for anything, since the system's clock can be changed meanwhile
_MAX_PAUSE_SHARE = 0.01  # of its remaining time, that a bot spends on one pause
_FAILED = "table %s cannot go on; it is tried again shortly"


class Scheduler:
    """One timer thread, which has each table checked when something is due there.

    Args:
        tables: The tables to watch.
        bots: Where their bots think.
        pace: The seconds that a bot waits before it acts.
    """

    def __init__(self, tables: Tables, bots: Bots, pace: float) -> None:
        self._tables, self._bots, self._pace = tables, bots, pace
        self._due: dict[str, float] = {}  # when to check each table next, by name
        self._thoughts: dict[str, Thought] = {}  # by name; changed under that table's lock
        self._checks = JobQueue(_CHECK_THREADS)
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        tables.on_open = self._watch

    def start(self) -> None:
        """Start the timer, unless it runs."""
        with self._changed:
            if not self._thread:
                self._thread = threading.Thread(
                    target=self._run, name="fireflies-scheduler", daemon=True
                )
                self._thread.start()

    def stop(self) -> None:
        """Stop, once any bot that is thinking in this process has acted."""
        with self._changed:
            thread, self._thread = self._thread, None
            self._changed.notify()
        if thread:
            thread.join()
        self._checks.join()
        self._bots.stop()
        for name in list(self._thoughts):
            self._end_thought(name)

    def hurry(self, table: StoredTable, revision: int) -> Future[None] | None:
        """Cut short the pause of a bot that is due at a revision. Gives the end of its turn."""
        with table.lock:
            if table.match.revision != revision:
                return None
            thought = self._thoughts.get(table.name) or self._begin_thought(table)
            self._schedule(table)
            return thought.over if thought else None

    def _watch(self, table: StoredTable) -> None:
        table.listeners.add(partial(self._schedule, table))
        self._schedule(table)

    def _schedule(self, table: StoredTable) -> None:
        """Schedule a table's next check: for its bot, or else for its timeout."""
        with table.lock:
            thought, left = self._thoughts.get(table.name), table.seconds_to_timeout()
            if thought and thought.turn.revision != table.match.revision:
                self._end_thought(table.name)
                thought = None
            waits = [] if left is None else [max(left, _MIN_WAIT_SECONDS)]
            if thought:
                waits.append(thought.deadline - time.monotonic())
            elif table.bot_is_due:
                waits += [self._pace] if left is None else [self._pace, left * _MAX_PAUSE_SHARE]
            # A bot's pause has no other end than the check, so it is not cut into shorter waits.
            longest = max(_MAX_WAIT_SECONDS, self._pace if table.bot_is_due else 0)
            self._check_after(table.name, min(*waits, longest) if waits else None)

    def _check_after(self, name: str, seconds: float | None) -> None:
        """Check a table after so many seconds; with `None`, not at all."""
        with self._changed:
            if seconds is None:
                self._due.pop(name, None)
            else:
                self._due[name] = time.monotonic() + seconds
                self._changed.notify()

    def _run(self) -> None:
        next_sweep = 0.0
        while True:
            with self._changed:
                if self._thread is not threading.current_thread():
                    return
                self._changed.wait(min([next_sweep, *self._due.values()]) - time.monotonic())
                now = time.monotonic()
                names = [name for name, when in self._due.items() if when <= now]
                for name in names:
                    del self._due[name]
            for name in names:
                self._checks.submit(partial(self._check, name))
            if now >= next_sweep:
                self._tables.close_idle()
                next_sweep = now + _SWEEP_SECONDS

    def _check(self, name: str, ready: Thought | None = None) -> None:
        """Do what is due at a table. With `ready`, only if that is still its bot's thought."""
        with self._tables.if_open(name) as table:
            if not (table and self._thread):
                if name in self._thoughts:
                    self._end_thought(name)
                    self._check_after(name, 0)  # in case it has just been opened again
                return
            with table.lock:
                if ready and ready is not self._thoughts.get(name):
                    return
                try:
                    table.time_out_if_due()
                    if not (thought := self._thoughts.get(name)):
                        self._begin_thought(table)
                    elif self._bots.finish(table, thought):
                        self._end_thought(name)
                    self._schedule(table)
                except Exception as error:
                    LOGGER.exception(_FAILED, name)
                    self._end_thought(name, error)
                    self._check_after(name, _RETRY_SECONDS)

    def _begin_thought(self, table: StoredTable) -> Thought | None:
        if not (self._thread and (thought := self._bots.begin(table))):
            return None
        self._thoughts[table.name] = thought
        check = partial(self._check, table.name, thought)
        thought.job.add_done_callback(lambda job: job.cancelled() or self._checks.submit(check))
        return thought

    def _end_thought(self, name: str, error: Exception | None = None) -> None:
        if thought := self._thoughts.pop(name, None):
            thought.job.cancel()
            if error:
                thought.over.set_exception(error)
            else:
                thought.over.set_result(None)
