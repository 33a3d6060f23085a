"""A log on disk, and the dice's secret that is kept beside it until the match ends."""

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from fireflies.core.errors import StorageError, UnreadableRecord, printable
from fireflies.log.dice import HEX, Dice
from fireflies.log.files import claimed, open_locked, replace, storing, sync_folder, write_through
from fireflies.log.source import decode, read_file, read_stream, whole_lines, wide_encoding

SECRET_SUFFIX = ".secret"


def secret_path(log: Path) -> Path:
    """Where a log's unrevealed secret is kept."""
    return log.with_name(log.name + SECRET_SUFFIX)


def kept_dice(log: Path) -> tuple[Dice, ...]:
    """The dice whose secrets are kept beside a log, if we may read them."""
    try:
        words = decode(read_file(secret_path(log))).split()
    except UnreadableRecord:
        return ()
    return tuple(Dice(word) for word in words if HEX.fullmatch(word))


def keep_dice(log: Path, dice: Sequence[Dice]) -> None:
    """Keep just these secrets beside a log."""
    if dice:
        secrets = "".join(f"{each.secret}\n" for each in dict.fromkeys(dice))
        replace(secret_path(log), secrets.encode(), private=True)
    else:
        secret_path(log).unlink(missing_ok=True)


def save(log: Path, lines: Sequence[str], dice: Sequence[Dice], overwrite: bool) -> None:
    """Write a whole log. Whenever a crash comes, the log on disk has its own secret beside it."""
    with claimed(log, overwrite):
        earlier, replacing = kept_dice(log), log.exists()
        if dice:
            keep_dice(log, [*dice, *earlier])
        replace(log, "".join(f"{line}\n" for line in lines).encode())
        if earlier and replacing:  # without a log here, they are of one that was moved away
            keep_dice(log, dice)


class LogFile:
    """A log that is open for appending, by this writer alone."""

    def __init__(self, path: Path, flags: int = 0) -> None:
        self.path = path
        with storing(path):
            self._file = open_locked(path, flags)
        self._size = 0  # of what has been written whole
        self._encoding = "utf-8"
        self._pending = ""  # the newline that an edited file's last line lacks

    @classmethod
    def create(
        cls, path: Path, lines: Sequence[str], dice: Sequence[Dice], overwrite: bool
    ) -> "LogFile":
        """A new log that holds its first lines."""
        if overwrite and path.exists():
            save(path, lines, dice, overwrite)
            log = cls(path)
            log._size = path.stat().st_size
            return log
        log = cls(path, os.O_CREAT | os.O_EXCL)
        try:
            if dice:
                with storing(path):
                    keep_dice(path, [*dice, *kept_dice(path)])
            log.append(lines)
        except BaseException:
            log.close()
            path.unlink()
            log.forget(*dice)
            raise
        sync_folder(path)
        return log

    def read(self) -> bytes:
        """All that the file holds."""
        with storing(self.path):
            return read_stream(self._file)

    def continue_after(self, data: bytes, torn: bool) -> None:
        """Append after what was read, in its encoding. A torn line goes at the first append."""
        self._encoding = wide_encoding(data) or (
            "utf-8" if _is_utf8(data[: whole_lines(data)]) else "ascii"
        )
        self._size = whole_lines(data) if torn else len(data)
        self._pending = "" if self._size == whole_lines(data) else "\n"

    def append(self, lines: Sequence[str]) -> None:
        """Add lines, all or none, and wait until they are on the disk."""
        if self._file.closed:
            raise StorageError(printable(f"cannot write {self.path}: the match was closed"))
        if self._encoding == "ascii":
            lines = [json.dumps(json.loads(line), separators=(",", ":")) for line in lines]
        data = (self._pending + "".join(f"{line}\n" for line in lines)).encode(self._encoding)
        with storing(self.path):
            try:
                self._rewind()
                write_through(self._file, data)
            except BaseException:
                with contextlib.suppress(OSError):  # the next append tries again
                    self._rewind()
                raise
        self._size, self._pending = self._size + len(data), ""

    def _rewind(self) -> None:
        if self._file.seek(0, os.SEEK_END) != self._size:
            self._file.truncate(self._size)
            self._file.seek(self._size)

    def forget(self, *dice: Dice) -> None:
        """Stop keeping a secret beside the log, which now holds it or is gone."""
        with contextlib.suppress(OSError):
            keep_dice(self.path, [kept for kept in kept_dice(self.path) if kept not in dice])

    def is_at(self, path: Path) -> bool:
        """Whether this writer still has the file at a path."""
        return not self._file.closed and path.exists() and path.samefile(self.path)

    def close(self) -> None:
        """Let another writer have the file."""
        self._file.close()


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "replace").encode() == data
