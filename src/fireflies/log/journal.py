"""The log of one match as it grows: its lines, its hash chain, and where they are stored."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from fireflies.core.errors import IllegalAction
from fireflies.core.game import CHANCE
from fireflies.log import limits, store
from fireflies.log.canonical import Entry, line_of, link
from fireflies.log.dice import Dice
from fireflies.log.feed import Told
from fireflies.log.header import Header
from fireflies.log.ledger import Ledger, Written
from fireflies.log.report import Finding

Sink: TypeAlias = Callable[[Sequence[Entry]], object]
"""Stores a batch of entries. If it raises, the match is as it was."""

_ROOM_TO_END = 2**10  # bytes, for an ending and the secret


class Journal:
    """All that a match knows. It changes only once its file or its sink has the new entries."""

    def __init__(self, header: Header, ledger: Ledger, dice: Dice | None) -> None:
        self.header = header
        self.ledger = ledger
        self.dice = dice
        self.lines: list[str] = []
        self.told: list[Told] = []
        self.head = ""
        self.notes: tuple[Finding, ...] = ()
        self.file: store.LogFile | None = None
        self.sink: Sink | None = None
        self._size = 0

    def add(self, *batch: Written) -> None:
        """Add some entries, and after them any chance and secret that are due."""
        written = [*batch, *self._due(batch[-1].ledger if batch else self.ledger)]
        entries = [each.entry for each in written]
        ledger = written[-1].ledger if written else self.ledger
        self.store(entries if self.lines else [self.header.to_entry(), *entries], ledger)
        self.told += [each.told for each in written]
        if self.file and self.dice and ledger.revealed:
            self.file.forget(self.dice)

    def _due(self, ledger: Ledger) -> list[Written]:
        due: list[Written] = []
        while self.dice and not ledger.revealed:
            if ledger.result:
                due.append(ledger.reveal(self.dice.secret))
            elif ledger.game.actor(ledger.state) is CHANCE:
                chances = ledger.game.chances(ledger.state)
                outcome = self.dice.draw(self.header.nonces, ledger.n + 1, chances)
                due.append(ledger.act(outcome, CHANCE))
            else:
                break
            ledger = due[-1].ledger
        return due

    def store(self, entries: Sequence[Entry], ledger: Ledger) -> None:
        """Chain entries on, hand them to the file or the sink, and only then move to `ledger`."""
        head = self.head
        for entry in entries:
            head = entry["hash"] = link(head, entry)
        lines = [line_of(entry) for entry in entries]
        size = self._size + sum(len(line.encode()) + 1 for line in lines)
        # We write no log that we would refuse to read, and always leave room to end it.
        full = ledger.n > limits.PLIES - 2 or size > limits.FILE_BYTES - _ROOM_TO_END
        if full and ledger is not self.ledger and not ledger.ending:
            raise IllegalAction(
                "limit", "the log has reached its limit: the match can only be ended"
            )
        if self.file:
            self.file.append(lines)
        elif self.sink and entries:
            self.sink(entries)
        self.lines += lines
        self.ledger, self.head, self._size = ledger, head, size

    def open_file(self, path: Path, overwrite: bool) -> None:
        """Write the lines so far to a new file, and from now on append to it."""
        self.file = store.LogFile.create(path, self.lines, self._unrevealed(path), overwrite)

    def save(self, path: Path, overwrite: bool) -> None:
        """Write all the lines to a file, unless it is the one that they are appended to."""
        if not (self.file and self.file.is_at(path)):
            store.save(path, self.lines, self._unrevealed(path), overwrite)

    def _unrevealed(self, path: Path) -> tuple[Dice, ...]:
        """The secret to keep beside a log: ours or, if we lack it, the one that is there."""
        if self.ledger.revealed:
            return ()
        if self.dice:
            return (self.dice,)
        return tuple(d for d in store.kept_dice(path) if d.commitment == self.header.commitment)
