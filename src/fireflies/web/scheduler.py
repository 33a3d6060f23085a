"""Background work at the open tables: bots' actions, timeouts, and closing idle tables."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from fireflies.adapters.protocol.errors import LOGGER
from fireflies.web.tables import StoredTable, Tables

_BOT_THREADS = 2
_SWEEP_SECONDS = 1.0  # between two sweeps for idle tables
_RETRY_SECONDS = 5.0  # after a bot or the disk has failed
_MAX_WAIT_SECONDS = 30.0  # for a timeout, since the system's clock can be changed meanwhile
_MAX_PAUSE_SHARE = 0.01  # of its remaining time, that a bot spends on one pause
_FAILED = "table %s cannot go on; it is tried again shortly"


class Scheduler:
    """One timer thread, which checks each table when it is due, and a pool in which bots think.

    Args:
        tables: The tables to watch.
        pace: The seconds that a bot waits before it acts.
    """

    def __init__(self, tables: Tables, pace: float) -> None:
        self._tables, self._pace = tables, pace
        self._due: dict[str, float] = {}  # when to check each table next, by name
        self._thinking: set[str] = set()  # the tables whose bot is in the pool
        self._changed = threading.Condition()
        self._running = False

    def start(self) -> None:
        """Start the threads, and watch each table that is opened from now on."""
        self._running = True
        self._tables.on_open = self._watch
        self._bot_pool = ThreadPoolExecutor(_BOT_THREADS, "fireflies-bot")
        self._thread = threading.Thread(target=self._run, name="fireflies-scheduler", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Stop the threads, once any bot that is thinking has acted."""
        with self._changed:
            self._running = False
            self._changed.notify()
        self._thread.join()
        self._bot_pool.shutdown(cancel_futures=True)

    def _watch(self, table: StoredTable) -> None:
        table.listeners.add(partial(self._schedule, table))
        self._schedule(table)

    def _schedule(self, table: StoredTable) -> None:
        """Schedule a table's next check: for its bot's action, or else for its timeout."""
        with table.lock:
            left = table.seconds_to_timeout()
            wait = None if left is None else min(left, _MAX_WAIT_SECONDS)
            if table.bot_is_due and table.name not in self._thinking:
                wait = self._pace if left is None else min(self._pace, left * _MAX_PAUSE_SHARE)
            self._check_after(table.name, wait)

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
                if not self._running:
                    return
                self._changed.wait(min([next_sweep, *self._due.values()]) - time.monotonic())
                now = time.monotonic()
                names = [name for name, when in self._due.items() if when <= now]
                for name in names:
                    del self._due[name]
            for name in names:
                self._check(name)
            if now >= next_sweep:
                self._tables.close_idle()
                next_sweep = now + _SWEEP_SECONDS

    def _check(self, name: str) -> None:
        with self._tables.if_open(name) as table:
            if not table:
                return
            try:
                table.time_out_if_due()
            except Exception:
                LOGGER.exception(_FAILED, name)
                self._check_after(name, _RETRY_SECONDS)
                return
            with table.lock:
                if table.bot_is_due and name not in self._thinking:
                    self._thinking.add(name)
                    self._bot_pool.submit(self._play_bot, name, table.match.revision)
                self._schedule(table)

    def _play_bot(self, name: str, revision: int) -> None:
        failed = False
        with self._tables.if_open(name) as table:
            try:
                if table:
                    table.play_bot(revision)
            except Exception:
                LOGGER.exception(_FAILED, name)
                failed = True
            self._thinking.discard(name)
            if failed:
                self._check_after(name, _RETRY_SECONDS)
            elif table:
                self._schedule(table)
            else:  # the table was closed, but it may have been opened again since
                self._check_after(name, 0)
