"""Reads files within the size limit, and writes them so that nothing is ever lost.

A crash, a full disk or a second writer leaves either the old contents or the new.
"""

import contextlib
import errno
import hashlib
import io
import os
import sys
import weakref
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import BinaryIO, TypeAlias

from fireflies.core.errors import InvalidValue, StorageError, UnreadableRecord, printable, quoted
from fireflies.log import limits

PathLike: TypeAlias = str | os.PathLike[str]

fcntl: ModuleType | None
try:
    import fcntl
except ImportError:  # on Windows, and in a browser
    fcntl = None

_BINARY = getattr(os, "O_BINARY", 0)
_UNSUPPORTED = {errno.EINVAL, errno.ENOTTY, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}
_CREATE_NEW = os.O_RDWR | os.O_CREAT | os.O_EXCL
_DRAFT = ".draft"


# Reading


def as_path(path: PathLike) -> Path:
    """A path, or a clear error for what is none."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise InvalidValue(f"{quoted(path)} is no path")
    return Path(path)


def read_file(path: PathLike) -> bytes:
    """A file's bytes, within the limit."""
    file = as_path(path)
    try:
        with file.open("rb") as stream:
            _check_size(os.fstat(stream.fileno()).st_size)
            return read_stream(stream)
    except OSError as error:
        raise UnreadableRecord(f"cannot be read: {error.strerror}", file=str(path)) from None
    except UnreadableRecord as error:
        raise error.within(str(path)) from None


def read_stream(stream: BinaryIO) -> bytes:
    """A stream's bytes, within the limit."""
    data = bytearray()
    while chunk := stream.read(2**20):
        data += chunk
        _check_size(len(data))
    return bytes(data)


def _check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise UnreadableRecord(f"larger than the limit of {limits.FILE_BYTES // 2**20} MiB")


# Locking and syncing


class FileBusy(OSError):
    """The file has a writer already."""

    def __init__(self) -> None:
        super().__init__("another writer has it open")


class LockedFile(io.FileIO):
    """A file that no other writer has, or gets until it is closed or this process ends.

    In a forked child it is closed, so the child can neither write to it nor keep it locked.
    """

    _owner: int | None = None  # the process that locked it

    def __init__(self, path: Path, flags: int = os.O_RDWR, mode: int = 0o666) -> None:
        super().__init__(os.open(path, flags | _BINARY, mode), "r+")
        try:
            _open_files.add(self)
            _lock(self)
            self._owner = os.getpid()
            # A file with no name is opened by its folder. Any other may have been replaced by now.
            if not self.is_at(path) and not path.is_dir():
                raise BlockingIOError
        except BaseException as error:
            self.close()
            if isinstance(error, BlockingIOError | PermissionError):
                raise FileBusy from None
            raise

    @property
    def inherited(self) -> bool:
        """Whether this process is a fork of the one that opened it."""
        return self._owner != os.getpid()

    def is_at(self, path: Path) -> bool:
        """Whether a path leads to this very file."""
        try:
            return os.path.samestat(os.fstat(self.fileno()), path.stat())
        except OSError:
            return False

    def write_and_sync(self, data: bytes) -> None:
        """Write all the bytes, and wait until they are on the disk."""
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(self.fileno(), rest) :]
        sync(self.fileno())

    def close(self) -> None:
        """Let another writer have the file."""
        try:
            # Closing is not enough while a child that was just forked still has its copy.
            if fcntl and not self.closed and not self.inherited:
                with contextlib.suppress(OSError):
                    fcntl.flock(self, fcntl.LOCK_UN)
        finally:
            super().close()


def _lock(file: io.FileIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        file.seek(2**31 - 2)  # a byte past any log's end, since a locked byte cannot be read
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        file.seek(0)
    elif fcntl:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def sync(descriptor: int) -> None:
    """Wait until a file is on the disk. On macOS, `fsync` stops at the drive's own cache."""
    if fcntl and hasattr(fcntl, "F_FULLFSYNC"):
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in _UNSUPPORTED:  # as it is on some network drives
                raise
        else:
            return
    os.fsync(descriptor)


def sync_folder(path: Path) -> None:
    """Put a file's name on the disk, where the system has a way to."""
    with contextlib.suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


def _close_inherited() -> None:
    for file in list(_open_files):
        file.close()


_open_files: weakref.WeakSet[LockedFile] = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_close_inherited)


# Writing whole files


@contextlib.contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    """Turn an `OSError` into a `StorageError` that names the file."""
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


def absolute(path: Path) -> Path:
    """A path that means the same after the working folder has changed."""
    return Path(os.path.realpath(path.parent), path.name)


class Reservation:
    """The sole right to replace a file. Other writers are kept away until it is closed.

    Args:
        path: Where to write.
        overwrite: Whether a file there may be replaced.
        private: The file is readable by its owner alone, and no link leads it elsewhere.
        held: The file that is there, if the caller has locked it already.
    """

    def __init__(
        self, path: Path, overwrite: bool, *, private: bool = False, held: LockedFile | None = None
    ) -> None:
        self._path = absolute(path) if private else Path(os.path.realpath(path))
        self._overwrite, self._private = overwrite, private
        self._held = held
        self.exists = held is not None or (private and self._path.is_symlink())
        remove_stale_temp_file(self._path)
        if not self.exists:
            self._lock_existing()

    def _lock_existing(self) -> None:
        if self._path.exists():
            if not self._overwrite:
                raise FileExistsError
            if not self._path.is_file():
                raise OSError("it is no ordinary file")
            read_only = self._private and not os.access(self._path, os.W_OK)
            self._held = LockedFile(self._path, os.O_RDONLY if read_only else os.O_RDWR)
            self.exists = True

    def write(self, data: bytes) -> None:
        """Give the path new contents, all at once."""
        mode = 0o600 if self._private else 0o666
        with contextlib.closing(_TempFile(self._path)) as temp:
            old = None if self._private else self._held
            temp.write(data, mode, os.fstat(old.fileno()).st_mode if old else None)
            if not self.exists:
                try:
                    temp.create()
                except FileExistsError:  # it has appeared meanwhile
                    if self._private or not self._overwrite:
                        raise
                    self._lock_existing()
                    self.exists = True
            if self.exists:
                if sys.platform == "win32":  # which replaces no open file
                    self.close()
                temp.replace()
            self.close()
            self._held, self.exists = temp.detach(), True
        sync_folder(self._path)

    def remove(self) -> None:
        """Leave no file at the path."""
        if sys.platform == "win32":  # which removes no open file
            self.close()
        if self.exists:
            self._path.unlink(missing_ok=True)
        self.exists = False

    def detach(self) -> LockedFile:
        """The file that was written, still locked. The caller closes it."""
        assert self._held
        file, self._held = self._held, None
        return file

    def close(self) -> None:
        """Let other writers have the path."""
        if self._held:
            self._held.close()


class _TempFile:
    """A file's next contents, which are written beside it and then take its place.

    On Linux it has no name while it is written, so a kill leaves nothing. Elsewhere, and in the
    instant before it replaces a file, it has the one name that the next writer looks for.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._name = path, _temp_path(path)
        self._file: LockedFile | None = None
        self._named = False

    def write(self, data: bytes, mode: int, exact_mode: int | None) -> None:
        """Create it with `mode` less the umask, or with `exact_mode`, and fill it."""
        if sys.platform == "linux" and hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
            with contextlib.suppress(OSError):  # not every file system has them
                self._file = LockedFile(self._path.parent, os.O_RDWR | os.O_TMPFILE, mode)
        if not self._file:
            self._open_named(mode)
        assert self._file
        if exact_mode is not None:
            os.chmod(self._name if self._named else self._file.fileno(), exact_mode)  # noqa: PTH101
        self._file.write_and_sync(data)
        if sys.platform == "win32":  # which renames no open file
            self._file.close()

    def _open_named(self, mode: int) -> None:
        try:
            self._file, self._named = LockedFile(self._name, _CREATE_NEW, mode), True
        except FileExistsError:
            raise FileBusy from None

    def _link(self, name: Path) -> None:
        assert self._file
        if self._named:
            os.link(self._name, name)
        else:  # Only with a folder's descriptor, here unused, does Python follow the link.
            descriptor = self._file.fileno()
            os.link(f"/proc/self/fd/{descriptor}", name, src_dir_fd=descriptor)

    def _take_name(self) -> None:
        """Give a nameless file its temporary name: by a link, or failing that by a copy."""
        if self._named:
            return
        assert self._file
        try:
            self._link(self._name)
            self._named = True
        except OSError:
            with self._file as nameless:
                self._open_named(os.fstat(nameless.fileno()).st_mode)
                nameless.seek(0)
                self._file.write_and_sync(nameless.readall())

    def create(self) -> None:
        """Become the file, unless there is one."""
        try:
            self._link(self._path)
        except FileExistsError:
            raise
        except (OSError, AttributeError):  # there are no hard links here
            self._take_name()
            self._path.touch(exist_ok=False)
            try:
                self.replace()
            except OSError:
                self._path.unlink()
                raise
        if self._named:
            with contextlib.suppress(OSError):  # the next writer tries again
                self._name.unlink()

    def replace(self) -> None:
        """Become the file, in place of any that there is."""
        self._take_name()
        self._name.replace(self._path)
        self._named = False

    def detach(self) -> LockedFile:
        """The file that it has become, still locked."""
        assert self._file
        file, self._file = self._file, None
        return LockedFile(self._path) if file.closed else file

    def close(self) -> None:
        """Discard it, unless it has become the file."""
        if self._file:
            self._file.close()
        remove_stale_temp_file(self._path)


def _temp_path(path: Path) -> Path:
    return path.parent / f".{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}{_DRAFT}"


def remove_stale_temp_file(path: Path) -> None:
    """Remove the temporary file that a killed writer left beside a path. A live one's is locked."""
    _remove_unless_locked(_temp_path(path))


def remove_stale_temp_files(folder: Path) -> None:
    """Remove all the temporary files that killed writers left in a folder."""
    for temp in folder.glob(f".{'[0-9a-f]' * 16}{_DRAFT}"):
        _remove_unless_locked(temp)


def _remove_unless_locked(temp: Path) -> None:
    with contextlib.suppress(OSError), LockedFile(temp) as file:
        if sys.platform == "win32":  # which removes no open file
            file.close()
        temp.unlink()


@contextlib.contextmanager
def reserved(path: Path, overwrite: bool) -> Iterator[Reservation]:
    """Refuse a file that may not be replaced, and keep other writers from it meanwhile."""
    with storage_errors(path), contextlib.closing(Reservation(path, overwrite)) as reservation:
        yield reservation


def write_atomically(path: PathLike, data: bytes, *, overwrite: bool) -> None:
    """Write a whole file, or leave what was there."""
    with reserved(as_path(path), overwrite) as reservation:
        reservation.write(data)
