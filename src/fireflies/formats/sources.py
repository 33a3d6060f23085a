"""The files to read: one file, standard input, or all that a folder or a zip archive holds."""

import heapq
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fireflies.core.errors import UnreadableRecord, quoted
from fireflies.log import limits
from fireflies.log.storage.files import PathLike, as_path, read_file, read_stream
from fireflies.log.storage.logfile import SECRET_SUFFIX

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

STDIN = "-"
NO_MEMORY = "there was not enough memory to read it"

_SYSTEM_FILES = ("__macosx", ".ds_store", "icon\r", "thumbs.db", "desktop.ini")
_NAMES_PER_BATCH = 10_000


class Source(NamedTuple):
    """A file to read.

    Attributes:
        name: What reports call it. It may come from a request, so nothing is opened by it.
        data: Its bytes, or the reason why they cannot be had.
        path: Where it is on disk, if it is, since a log's secret may be beside it.
    """

    name: str
    data: bytes | UnreadableRecord
    path: str | None = None


def files_at(path: PathLike) -> Iterator[Source]:
    """The file at a path, or those in a folder and its subfolders, in the order of their names."""
    for name, error in walk(path):
        try:
            yield Source(name, error or read_file(name), path=name)
        except UnreadableRecord as unread:
            yield Source(name, unread)
        except MemoryError:
            yield Source(name, UnreadableRecord(NO_MEMORY))


def files_named(name: str) -> Iterator[Source]:
    """The files that a command's argument names, where `-` is standard input."""
    if name != STDIN:
        yield from files_at(name)
        return
    try:
        yield Source(name, read_stream(sys.stdin.buffer) if sys.stdin else b"")
    except UnreadableRecord as error:
        yield Source(name, error)


def _is_ignored(name: str) -> bool:
    """Whether a name in a folder or archive is that of a log's secret or a system's own file."""
    return name.endswith(SECRET_SUFFIX) or name.startswith("._") or name.lower() in _SYSTEM_FILES


# Folders. Names stay text and not `Path`s, so that a report spells them as the caller did.


def walk(path: PathLike) -> Iterator[tuple[str, UnreadableRecord | None]]:
    """The name of each file at a path, with any reason not to open it."""
    as_path(path)  # which refuses what is no path
    top = os.fspath(path)
    if not os.path.isdir(top):  # noqa: PTH112, as Path takes "" for "." and raises for long names
        yield top, None
        return
    empty = True
    for found in _walk_folder(top):
        empty = False
        yield found
    if empty:
        yield top, UnreadableRecord("the folder holds no records")


def _walk_folder(top: str) -> Iterator[tuple[str, UnreadableRecord | None]]:
    open_folders = [(top, Path(top).resolve(), _sorted_names(top))]
    while open_folders:
        parent, _, names = open_folders[-1]
        try:
            name = os.path.join(parent, next(names))  # noqa: PTH118
        except StopIteration:
            open_folders.pop()
            continue
        except OSError as error:
            yield parent, UnreadableRecord(f"cannot be read: {error.strerror}")
            continue
        if os.path.isdir(name):  # noqa: PTH112
            real = Path(name).resolve()
            if all(real != above for _, above, _ in open_folders):  # or a link has led back up
                open_folders.append((name, real, _sorted_names(name)))
        else:
            special = os.path.exists(name) and not os.path.isfile(name)  # noqa: PTH110, PTH113
            yield name, UnreadableRecord("this is no ordinary file") if special else None


def _sorted_names(folder: str) -> Iterator[str]:
    """A folder's names in order. A vast one is listed again for each batch, to bound memory."""
    last = ""
    while True:
        with os.scandir(folder) as entries:
            names = (entry.name for entry in entries if entry.name > last and _is_wanted(entry))
            batch = heapq.nsmallest(_NAMES_PER_BATCH, names)
        yield from batch
        if len(batch) < _NAMES_PER_BATCH:
            return
        last = batch[-1]


def _is_wanted(entry: os.DirEntry[str]) -> bool:
    return not _is_ignored(entry.name) or (entry.is_dir() and entry.name != "__MACOSX")


# Zip archives. They are unpacked in memory, one file at a time and within the limits.

_STORED, _DEFLATED = 0, 8  # zipfile unpacks other methods with no bound on memory
_ENCRYPTED = 1  # a flag bit


def is_zip(data: bytes) -> bool:
    """Whether bytes begin as a zip archive does."""
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpacked(source: Source) -> Iterator[Source]:
    """A file itself or, if it is an archive, the files in it."""
    return _Unpacker().files(source, depth=1)


class _Unpacker:
    """Unpacks one archive. Archives within it count against the same limits."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def files(self, source: Source, depth: int) -> Iterator[Source]:
        if not (isinstance(source.data, bytes) and is_zip(source.data)):
            yield source
            return
        try:
            archive, members = self._open(source.data, depth)
        except UnreadableRecord as error:
            yield Source(source.name, error)
            return
        for member in members:
            name = f"{source.name}/{member.filename}"
            yield from self.files(Source(name, _read_member(archive, member)), depth + 1)

    def _open(self, data: bytes, depth: int) -> tuple["ZipFile", list["ZipInfo"]]:
        from zipfile import ZipFile  # slow to import, and seldom needed

        if depth > limits.ZIP_NESTING:
            raise UnreadableRecord(
                f"archives are nested deeper than the limit of {limits.ZIP_NESTING}"
            )
        try:
            archive = ZipFile(io.BytesIO(data))
        except Exception as error:  # zipfile has no one error for a damaged archive
            raise UnreadableRecord(
                f"the archive is damaged or cut short: {quoted(str(error))}"
            ) from None
        members = [member for member in archive.infolist() if _may_be_a_record(member.filename)]
        self._files += len(members)
        self._bytes += sum(member.file_size for member in members)
        if self._files > limits.ZIP_FILES:
            raise UnreadableRecord(f"holds more files than the limit of {limits.ZIP_FILES:,}")
        if self._bytes > limits.ZIP_BYTES:
            raise UnreadableRecord(
                f"unpacks to more than the limit of {limits.ZIP_BYTES // 2**20:,} MiB"
            )
        if not members:
            raise UnreadableRecord("the archive holds no records")
        return archive, members


def _may_be_a_record(path: str) -> bool:
    *folders, name = path.replace("\\", "/").split("/")
    return bool(name) and not _is_ignored(name) and "__MACOSX" not in folders


def _read_member(archive: "ZipFile", member: "ZipInfo") -> bytes | UnreadableRecord:
    if member.file_size > limits.FILE_BYTES:
        return UnreadableRecord(f"larger than the limit of {limits.FILE_BYTES // 2**20} MiB")
    if member.flag_bits & _ENCRYPTED:
        return UnreadableRecord("it is encrypted: unpack the archive first")
    if member.compress_type not in (_STORED, _DEFLATED):
        return UnreadableRecord("it is packed by a method other than deflate: unpack it first")
    try:
        with archive.open(member) as stream:
            return stream.read(member.file_size + 1)  # no more, whatever it really unpacks to
    except Exception as error:
        return UnreadableRecord(f"it is damaged in the archive: {quoted(str(error))}")
