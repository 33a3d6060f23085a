"""Writing files so that a crash, a full disk or a second writer loses nothing."""

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from fireflies.core.errors import StorageError, printable
from fireflies.log.source import PathLike, as_path

_BINARY = getattr(os, "O_BINARY", 0)


@contextlib.contextmanager
def storing(path: Path) -> Iterator[None]:
    """Turn the system's errors into ours, with the file's name."""
    try:
        yield
    except StorageError:
        raise
    except OSError as error:
        cause = (
            "it already exists" if isinstance(error, FileExistsError) else error.strerror or error
        )
        failure = StorageError(printable(f"cannot write {path}: {cause}"))
        failure.errno = error.errno
        raise failure from None


def open_locked(path: Path, flags: int = 0) -> io.FileIO:
    """A file that no other writer has, or gets until it is closed or this process ends."""
    file = io.FileIO(os.open(path, os.O_RDWR | _BINARY | flags, 0o666), "r+")
    try:
        _lock(file)
        if not os.path.samestat(os.fstat(file.fileno()), path.stat()):  # replaced meanwhile
            raise BlockingIOError
    except (BlockingIOError, PermissionError):
        file.close()
        raise StorageError(printable(f"cannot write {path}: another writer has it open")) from None
    except BaseException:
        file.close()
        raise
    return file


def _lock(file: io.FileIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        file.seek(2**31 - 2)  # a byte past any log's end, since a locked byte cannot be read
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        file.seek(0)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def write_through(file: io.FileIO, data: bytes) -> None:
    """Write all the bytes, and wait until they are on the disk."""
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(file.fileno(), rest) :]
    os.fsync(file.fileno())


def sync_folder(path: Path) -> None:
    """Put a file's name on the disk, where the system has a way to."""
    with contextlib.suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextlib.contextmanager
def claimed(path: Path, overwrite: bool) -> Iterator[None]:
    """Refuse a file that may not be replaced, and keep other writers from it meanwhile."""
    with storing(path), contextlib.ExitStack() as held:
        if path.exists():
            if not overwrite:
                raise FileExistsError
            if not path.is_file():
                raise OSError("it is no ordinary file")
            held.enter_context(open_locked(path))
            if sys.platform == "win32":  # which replaces no open file
                held.close()
        yield


def replace(path: Path, data: bytes, *, private: bool = False) -> None:
    """Give a file new contents all at once. A private one is readable by its owner alone."""
    path = path if private else path.resolve()
    draft = path.with_name(f".{os.urandom(8).hex()}.draft")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY
    try:
        with io.FileIO(os.open(draft, flags, 0o600 if private else 0o666), "w") as file:
            if not private and path.exists():
                draft.chmod(path.stat().st_mode)
            write_through(file, data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path)


def write_atomically(path: PathLike, data: bytes, *, overwrite: bool) -> None:
    """Write a whole file, or leave what was there."""
    with claimed(file := as_path(path), overwrite):
        replace(file, data)
