"""A log on disk, and the dice's secret that is kept beside it until the match ends."""

import contextlib
import os
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from fireflies.core.errors import UnreadableRecord
from fireflies.core.text import decode, normalize
from fireflies.log.dice import HEX, Dice
from fireflies.log.storage.files import (
    FileBusy,
    LockedFile,
    Reservation,
    absolute,
    read_file,
    read_stream,
    remove_stale_temp_file,
    remove_stale_temp_files,
    reserved,
    storage_errors,
    sync,
)
from fireflies.log.storage.reader import decode_log

SECRET_SUFFIX = ".secret"
_TAIL_BYTES = 256  # more than the line that reveals a secret


def secret_path(log: Path) -> Path:
    """Where a log's unrevealed secret is kept."""
    return log.parent / (log.name + SECRET_SUFFIX)


def read_secrets(log: Path) -> tuple[Dice, ...]:
    """The dice whose secrets are kept beside a log, if we may read them."""
    try:
        words = decode(read_file(secret_path(log))).split()
    except UnreadableRecord:
        return ()
    return tuple(Dice(word) for word in words if HEX.fullmatch(word))


class _SecretFile:
    """The secrets beside a log, which no other writer changes until this is closed."""

    def __init__(self, log: Path) -> None:
        self._reservation = Reservation(secret_path(log), overwrite=True, private=True)
        self.previous = self._kept = read_secrets(log)

    def keep(self, dice: Sequence[Dice]) -> None:
        """Make the file hold just these secrets. With none, remove it."""
        if (dice := tuple(dict.fromkeys(dice))) == self._kept:
            return
        if not dice:
            self._reservation.remove()
        else:
            try:
                self._reservation.write("".join(f"{each.secret}\n" for each in dice).encode())
            except FileExistsError:
                raise FileBusy from None
        self._kept = dice

    def close(self) -> None:
        """Let other writers have the file."""
        self._reservation.close()


def remove_orphan_secrets(folder: Path) -> None:
    """Remove what kills have left in a folder: the secret of no log, or of one that reveals it.

    A log and its secret cannot be written in one step, so the secret comes first and goes last.
    This is only for a folder that nobody moves a log out of without its secret, such as a server's.
    """
    remove_stale_temp_files(folder)
    for path in folder.glob(f"?*.jsonl{SECRET_SUFFIX}"):
        log = path.with_suffix("")
        with contextlib.suppress(OSError):
            if not _needed_secrets(log):
                with contextlib.closing(_SecretFile(log)) as secrets:
                    secrets.keep(_needed_secrets(log))  # again, now that no writer is at work


def _needed_secrets(log: Path) -> list[Dice]:
    """The secrets beside a log, but for one that its last whole line reveals; none without it."""
    if not os.path.lexists(log):
        return []
    with log.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        lines = file.read().decode("latin-1").rpartition("\n")[0]
    return [dice for dice in read_secrets(log) if f'"secret":"{dice.secret}"' not in lines]


def _write(log: Path, data: bytes, dice: Sequence[Dice], overwrite: bool) -> LockedFile:
    """Write a whole log. Whenever a crash comes, the log on disk has its own secret beside it."""
    with reserved(log, overwrite) as reservation:
        if not dice and not read_secrets(log):
            reservation.write(data)
            return reservation.detach()
        replacing = reservation.exists
        with contextlib.closing(_SecretFile(log)) as secrets:
            secrets.keep([*dice, *secrets.previous])
            try:
                reservation.write(data)
            except BaseException as error:
                with contextlib.suppress(OSError):
                    # An interrupt may have come just after the log was written.
                    if isinstance(error, OSError) or not log.exists():
                        secrets.keep(secrets.previous)
                raise
            if replacing:  # or else the previous secrets are of a log that was moved away
                with contextlib.suppress(OSError):
                    secrets.keep(dice)
        return reservation.detach()


def join_lines(lines: Sequence[str]) -> str:
    """The text of a log that has these lines."""
    return "".join(f"{line}\n" for line in lines)


def save(log: Path, lines: Sequence[str], dice: Sequence[Dice], overwrite: bool) -> None:
    """Write a whole log, with these secrets beside it."""
    _write(log, join_lines(lines).encode(), dice, overwrite).close()


class Checkpoint(NamedTuple):
    """The size and CRC-32 of a log file, up to the end of its last complete append."""

    size: int
    checksum: int
    missing_newline: bytes = b""  # to write first, if an editor left the last line without one


class LogFile:
    """A log that is open for appending, by this writer alone.

    It is followed if it is renamed. If it is deleted, replaced or edited, it takes no more lines
    until it is saved again.

    Attributes:
        path: Its name, as the caller spelled it.
        checkpoint: Where it ends, for `roll_back`.
    """

    def __init__(self, path: Path, file: LockedFile | None = None, data: bytes = b"") -> None:
        with storage_errors(path):
            self._adopt(path, file or LockedFile(path), data)
            for each in Path(os.path.realpath(path)), secret_path(self._absolute):
                remove_stale_temp_file(each)

    def _adopt(self, path: Path, file: LockedFile, data: bytes) -> None:
        self.path, self._absolute, self._file = path, absolute(path), file
        self.checkpoint = Checkpoint(len(data), zlib.crc32(data))
        self._closed = False
        self._has_stray_tail = False  # whether anything after the checkpoint is ours to cut off
        self._stamp = self._read_stamp()

    @classmethod
    def create(
        cls, path: Path, lines: Sequence[str], dice: Sequence[Dice], overwrite: bool
    ) -> "LogFile":
        """A new log that holds its first lines."""
        data = join_lines(lines).encode()
        return cls(path, _write(path, data, dice, overwrite), data)

    def read(self) -> bytes:
        """All that the file holds."""
        with storage_errors(self.path):
            return read_stream(self._file)

    def resume(self, data: bytes, text: str, torn: bool) -> None:
        """Get ready to append after the `data` that was read, which decodes to `text`.

        A `torn` last line is cut off by the first append. A file that an editor saved in another
        encoding is replaced by the same text in UTF-8, since a file has only one.
        """
        lines_end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if torn:
            data, text = data[:lines_end], text[: text.rfind("\n") + 1]
        if normalize(data.decode(errors="replace")) != text:
            self._rewrite(text.removesuffix("\n").encode() + b"\n")
        else:
            newline = b"\n" if len(data) > lines_end else b""
            self.checkpoint = Checkpoint(len(data), zlib.crc32(data), newline)
            self._has_stray_tail = torn

    def _rewrite(self, data: bytes) -> None:
        """Replace the file in one step, without letting another writer in."""
        with storage_errors(self.path):
            reservation = Reservation(self._absolute, overwrite=True, held=self._file)
            with contextlib.closing(reservation):
                reservation.write(data)
                self._adopt(self.path, reservation.detach(), data)

    def append(self, lines: Sequence[str]) -> None:
        """Add lines, all or none, and wait until they are on the disk."""
        before = self.checkpoint
        data = before.missing_newline + join_lines(lines).encode()
        with storage_errors(self.path):
            self._check_open()
            if self._stamp != self._read_stamp() and not self._is_intact():
                raise _lost("changed by another program")
            try:
                self._has_stray_tail = True
                self._rewind()
                self._file.write_and_sync(data)
                self._check_still_there()  # only now, since it may go at any moment before
                self.checkpoint = Checkpoint(
                    before.size + len(data), zlib.crc32(data, before.checksum)
                )
                self._has_stray_tail, self._stamp = False, self._read_stamp()
            except BaseException:
                self._truncate(before)
                raise

    def roll_back(self, checkpoint: Checkpoint) -> None:
        """Cut off whatever was appended since a checkpoint, for a change that failed."""
        if checkpoint != self.checkpoint:
            self._truncate(checkpoint)

    def _truncate(self, checkpoint: Checkpoint) -> None:
        self._has_stray_tail, self.checkpoint = True, checkpoint
        with contextlib.suppress(OSError, ValueError):  # the next append tries again
            self._rewind()
            sync(self._file.fileno())
            self._has_stray_tail = False

    def _rewind(self) -> None:
        """Go to the checkpoint, and cut off anything after it."""
        if self._file.seek(0, os.SEEK_END) > self.checkpoint.size:
            self._file.truncate(self.checkpoint.size)
            self._file.seek(self.checkpoint.size)

    def _check_open(self) -> None:
        if self._file.inherited:
            raise OSError("it belongs to the process that this one was forked from")
        if self._closed:
            raise OSError("the match was closed")
        if self._file.closed:
            raise _lost("changed by another program")

    def _check_still_there(self) -> None:
        """Refuse a file that was deleted or replaced. One that was renamed is still the log."""
        if self._file.is_at(self._absolute):
            return
        there = self._absolute.exists()
        # An editor moves a file aside as a backup, and puts a copy in its place.
        if not os.fstat(self._file.fileno()).st_nlink or (there and self._has_a_copy_in_place()):
            raise _lost("replaced" if there else "deleted")

    def _has_a_copy_in_place(self) -> bool:
        self._file.seek(0)
        with contextlib.suppress(UnreadableRecord):
            header = decode_log(self._file.read(2**16)).partition("\n")[0]
            return self._absolute.is_file() and header in decode_log(read_file(self._absolute))
        return False

    def _read_stamp(self) -> tuple[int, int, int]:
        """What changes whenever anyone writes to the file."""
        status = os.fstat(self._file.fileno())
        return status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _is_intact(self) -> bool:
        """Whether the file holds what was written to it, and nothing of anyone else's."""
        size, checksum = self._file.seek(0, os.SEEK_END), 0
        if size < self.checkpoint.size or (
            size > self.checkpoint.size and not self._has_stray_tail
        ):
            return False
        self._file.seek(0)
        while chunk := self._file.read(min(2**20, self.checkpoint.size - self._file.tell())):
            checksum = zlib.crc32(chunk, checksum)
        return checksum == self.checkpoint.checksum

    def save(self, path: Path, lines: Sequence[str], dice: Sequence[Dice], overwrite: bool) -> None:
        """See to it that a path holds these lines. If it is this log's own, go on there."""
        with storage_errors(path):
            if self._closed or self._file.inherited:
                return save(path, lines, dice, overwrite)
            here = not self._file.closed and self._file.is_at(path)
            if here and self._is_intact():
                if not self._file.is_at(self._absolute):  # it was renamed
                    self.path, self._absolute = path, absolute(path)
                if not set(dice) <= set(read_secrets(path)):
                    with contextlib.closing(_SecretFile(path)) as secrets:
                        secrets.keep([*dice, *secrets.previous])
                return None
            if not here and os.path.realpath(path) != os.path.realpath(self._absolute):
                return save(path, lines, dice, overwrite)
            if here and overwrite:
                self._file.close()  # or our own lock would stand in the way
            data = join_lines(lines).encode()
            file = _write(path, data, dice, overwrite)
            with contextlib.closing(self._file):
                return self._adopt(path, file, data)

    def forget_secret(self, dice: Dice) -> None:
        """Stop keeping a secret beside the log, which now holds it."""
        with (
            contextlib.suppress(OSError),
            contextlib.closing(_SecretFile(self._absolute)) as secrets,
        ):
            secrets.keep([kept for kept in secrets.previous if kept != dice])

    def close(self) -> None:
        """Let another writer have the file."""
        self._closed = True
        self._file.close()


def _lost(how: str) -> OSError:
    return OSError(f"it was {how} while the match was open: save the match there to go on")
