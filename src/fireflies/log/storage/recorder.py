"""Stores a match's changes. Each batch is hashed and stored, and only then takes effect."""

import json
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from fireflies.core.errors import IllegalAction, InvalidValue
from fireflies.log import limits
from fireflies.log.canonical import Entry, chained
from fireflies.log.clock import Timekeeper, TimeSource
from fireflies.log.dice import Dice
from fireflies.log.format import entry_of, header_entry
from fireflies.log.report import Finding
from fireflies.log.rules import due_changes, refusal
from fireflies.log.state import Change, Header, Snapshot
from fireflies.log.storage import logfile, sinks

T = TypeVar("T")

_ROOM_TO_END = 2**10  # bytes, for an ending and the secret


class History(NamedTuple):
    """A match as it has been stored. Whoever holds one sees a single moment of the match.

    Attributes:
        snapshot: The match after its last entry.
        head: The last hash; empty until the header is stored.
        size: The log's bytes.
        all_lines: The log. Later histories share this list and add to it, so use `lines()`.
        all_changes: What each entry did, shared likewise.
    """

    snapshot: Snapshot
    head: str
    size: int
    all_lines: list[str]
    all_changes: list[Change]

    @classmethod
    def of(cls, header: Header, head: str, lines: list[str], changes: list[Change]) -> "History":
        """The history of a log's lines, the header first, and the changes that they made."""
        snapshot = changes[-1].after if changes else Snapshot.start(header)
        return cls(snapshot, head, _size(lines), lines, changes)

    def lines(self) -> list[str]:
        """The log, the header first."""
        return self.all_lines[: self.snapshot.n + 1]

    def hash_at(self, n: int) -> str:
        """The hash of entry `n`, or of the header for 0."""
        return self.head if n == self.snapshot.n else str(json.loads(self.all_lines[n])["hash"])

    def changes(self, since: int = 0) -> list[Change]:
        """What the entries after number `since` did."""
        return self.all_changes[since : self.snapshot.n]


class Recorder:
    """Holds a match's history, and keeps it in step with its file or sink.

    Attributes:
        history: It is replaced by one assignment once a batch is stored, so readers need no lock.
        dice: The dice, if the match has any and their secret is known.
        dice_refusal: Why play cannot go on, should the secret be needed and missing.
        timekeeper: Reads the time, if there is a clock.
        notes: What was forgiven when the match was loaded.
        file: The file that is appended to, if there is one.
        sink: Or else the function that is given each batch, if there is one.
    """

    def __init__(self, history: History, dice: Dice | None, now: TimeSource) -> None:
        clocks = history.snapshot.clocks
        self.history = history
        self.dice = dice
        self.dice_refusal = refusal("dice", "dice.missing", suffix=logfile.SECRET_SUFFIX)
        self.timekeeper = Timekeeper(now, clocks.time) if clocks else None
        self.notes: tuple[Finding, ...] = ()
        self.file: logfile.LogFile | None = None
        self.sink: sinks.BatchSink | None = None
        self._lock = threading.RLock()

    def copy(self) -> "Recorder":
        """The same match, stored nowhere."""
        history, timekeeper = self.history, self.timekeeper
        own = history._replace(all_lines=history.lines(), all_changes=history.changes())
        copy = Recorder(own, self.dice, timekeeper.now if timekeeper else time.time)
        copy.dice_refusal, copy.notes = self.dice_refusal, self.notes
        if timekeeper:
            copy.timekeeper = Timekeeper(timekeeper.now, timekeeper.last)
        return copy

    def present(self) -> Snapshot:
        """The match, with the running clock brought up to the present."""
        snapshot = self.history.snapshot
        return snapshot.at(self.timekeeper.read()) if self.timekeeper else snapshot

    def check_dice(self, match: Snapshot) -> None:
        """Refuse to go on without the secret that the header commits to."""
        if match.header.commitment and not self.dice and not match.result:
            missing = self.dice_refusal
            raise IllegalAction.of(missing.clause, missing.key, **missing.params)

    def exclusively(self, work: Callable[[], T]) -> T:
        """Do what may change the match, while no other thread does."""
        if held_by_this_thread(self._lock):
            raise InvalidValue(
                "a sink may not change the match whose entries it is storing: "
                "play from a listener, which is called once they are stored"
            )
        try:
            with self._lock:
                return work()
        except BaseException:
            if held_by_this_thread(self._lock):  # an interrupt came just as `with` was letting go
                self._lock.release()
            raise

    def add(self, *made: Change) -> list[Change]:
        """Store some changes, with all that is due after them. It gives the whole batch."""
        history = self.history
        batch = [*made, *due_changes(made[-1].after if made else history.snapshot, self.dice)]
        entries = [entry_of(change) for change in batch]
        if not history.head:
            entries.insert(0, header_entry(history.snapshot.header))
        if entries or self.file:  # appending nothing to a file still cuts off a torn line
            self._store(history, batch, entries)
        return batch

    def _store(self, history: History, batch: list[Change], entries: list[Entry]) -> None:
        head, lines, n = history.head, [], history.snapshot.n
        for entry in entries:
            head, line = chained(head, entry)
            entry["hash"] = head
            lines.append(line)
        snapshot = batch[-1].after if batch else history.snapshot
        size = history.size + _size(lines)
        if batch:
            _check_room(snapshot, size)
        first = n + 1 if history.head else 0
        # Readers do not look past the end of `history`. A batch that failed is overwritten there.
        history.all_lines[first:] = lines
        history.all_changes[n:] = batch
        later = History(snapshot, head, size, history.all_lines, history.all_changes)
        if self.file:
            self._to_file(self.file, lines, later)
        elif self.sink is not None:
            self._to_sink(self.sink, sinks.Batch(entries, first, snapshot.deadline()), later)
        else:
            self.history = later

    def _to_file(self, file: logfile.LogFile, lines: Sequence[str], later: History) -> None:
        checkpoint = file.checkpoint
        try:
            file.append(lines)
            self.history = later
        except BaseException:
            if self.history is not later:
                file.roll_back(checkpoint)
            raise
        if self.dice and later.snapshot.revealed:
            file.forget_secret(self.dice)

    def _to_sink(self, sink: sinks.BatchSink, entries: sinks.Batch, later: History) -> None:
        # What a sink has stored cannot be taken back, so once it returns the batch must count,
        # even if Ctrl-C follows. `extend(map(...))` calls it and notes that in one step.
        returned: list[object] = []
        try:
            returned.extend(map(sink, [entries]))
            if sinks.is_deferred(returned[0]):
                sinks.discard(returned[0])
                raise InvalidValue(sinks.NEVER_RUN)
            self.history = later
        except BaseException:
            if returned and not sinks.is_deferred(returned[0]):
                self.history = later
            raise

    def open_file(self, path: Path, overwrite: bool) -> None:
        """Write the lines so far to a new file, and from now on append to it."""
        lines, dice = self.history.lines(), self._secrets_to_keep(path)
        self.file = logfile.LogFile.create(path, lines, dice, overwrite)

    def save(self, path: Path, overwrite: bool) -> None:
        """Write all the lines to a file, unless it has them already."""
        with self._lock:
            save = self.file.save if self.file else logfile.save
            save(path, self.history.lines(), self._secrets_to_keep(path), overwrite)

    def close(self) -> None:
        """Let go of the file, if there is one."""
        with self._lock:
            if self.file:
                self.file.close()

    def _secrets_to_keep(self, path: Path) -> tuple[Dice, ...]:
        """The secret to keep beside a log: ours or, if we lack it, the one that is there."""
        snapshot = self.history.snapshot
        if snapshot.revealed:
            return ()
        if self.dice:
            return (self.dice,)
        return tuple(
            d for d in logfile.read_secrets(path) if d.commitment == snapshot.header.commitment
        )


def _size(lines: Sequence[str]) -> int:
    return sum(map(len, map(str.encode, lines))) + len(lines)


def _check_room(snapshot: Snapshot, size: int) -> None:
    """We write no log that we would refuse to read, and always leave room to end it."""
    entries, room = (0, 0) if snapshot.ending else (2, _ROOM_TO_END)
    if snapshot.n > limits.PLIES - entries or size > limits.FILE_BYTES - room:
        raise refusal("limit", "match.full")


def held_by_this_thread(lock: "threading.RLock") -> bool:
    """Whether the calling thread holds a lock.

    It asks as `threading.Condition` does. A flag of our own could be left wrong by Ctrl-C.
    """
    return bool(lock._is_owned())  # type: ignore[attr-defined]
