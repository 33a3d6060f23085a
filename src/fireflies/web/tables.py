"""The server's tables: stored as logs in a folder, and held in memory while they are in use.

A link is `NAME-KEY`: the name of a table's log, and a seat's secret key. The log holds only each
link's hash, so reading a log gives nobody a seat.
"""

import contextlib
import hashlib
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Self

from attrs import Factory, define

from fireflies.adapters.protocol.errors import LOGGER, ErrorCode, RequestError
from fireflies.adapters.protocol.settings import TableSettings
from fireflies.adapters.protocol.table import Gathering, Table
from fireflies.bots.registry import bounded_bots
from fireflies.core.errors import FirefliesError, quoted
from fireflies.core.game import AnyGame
from fireflies.log import Match
from fireflies.log.match import AnyMatch
from fireflies.log.storage.logfile import remove_orphan_secrets
from fireflies.web import waiting
from fireflies.web.arrivals import Arrivals
from fireflies.web.limits import MAX_NAME_LENGTH, Limits

_LINK = re.compile(r"([0-9a-f]{16})-([0-9a-f]{32})")


class StoredTable(Table):
    """A table whose log is open for appending. Its header's metadata says who sits where.

    A rematch is opened by the keys of the table before it, so no key ever has to be stored.

    Attributes:
        name: The name of its log.
        first_table: The name of the table that began its series of rematches.
        seats: The seat, or `None` for spectators, by the hash of each link to `first_table`.
        presence_listeners: Each is called when a seat's screen connects or leaves.
    """

    def __init__(self, name: str, match: AnyMatch, gathering: Gathering | None = None) -> None:
        meta = match.meta
        bot_names = meta.get("bots") or [None] * len(match.names)
        super().__init__(match, bot_names, resolve_bounded_bot, gathering=gathering)
        self.name = name
        self.first_table: str = meta.get("first_table", name)
        self.seats: dict[str, int | None] = meta.get("seats", {})
        self.presence_listeners: set[Callable[[], None]] = set()
        self._screens = [0] * len(bot_names)  # how many each seat has connected

    @property
    def connected(self) -> list[int]:
        return [seat for seat, screens in enumerate(self._screens) if screens]

    @contextlib.contextmanager
    def presence(self, seat: int | None) -> Iterator[None]:
        """Count a seat as connected. It takes no lock, and is for the event loop alone."""
        self._count_screen(seat, +1)
        try:
            yield
        finally:
            self._count_screen(seat, -1)

    def _count_screen(self, seat: int | None, change: int) -> None:
        if seat is not None:
            self._screens[seat] += change
            for listener in list(self.presence_listeners):
                listener()

    def seat_of(self, key: str) -> int | None:
        """The seat that a key opens; `None` for a spectator's."""
        if (hashed := _sha256(f"{self.first_table}-{key}")) not in self.seats:
            raise unknown_link()
        return self.seats[hashed]


class Folder:
    """A folder of logs, and of the files of tables that wait. They are all that a restart needs.

    Attributes:
        arrivals: The source of each table's time.
    """

    def __init__(self, path: Path, now: Callable[[], float]) -> None:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        remove_orphan_secrets(path)
        self._path = path
        self.arrivals = Arrivals(now)

    def create(self, settings: TableSettings) -> tuple[str, dict[int | None, str]]:
        """Open a table. Gives its name, and a key for each person's seat and for `None`."""
        if any(len(player or "") > MAX_NAME_LENGTH for player in settings.players):
            raise RequestError(ErrorCode.PARAMS, "web.long_name", most=MAX_NAME_LENGTH)
        for bot in filter(None, settings.bots):
            resolve_bounded_bot(bot, settings.game)  # which refuses an unknown name
        name = secrets.token_hex(8)
        keys = {seat: secrets.token_hex(16) for seat in (*settings.people, None)}
        seats = {_sha256(f"{name}-{key}"): seat for seat, key in keys.items()}
        self._write(name, settings, seats=seats)
        return name, keys

    def create_rematch(self, table: StoredTable, settings: TableSettings) -> str:
        """Open the table that follows another, and give its name."""
        name = _rematch_name(table.name)
        seats = {hashed: table.rematch_seat(seat) for hashed, seat in table.seats.items()}
        self._write(name, settings, seats=seats, first_table=table.first_table)
        return name

    def has_table(self, name: str) -> bool:
        """Whether there is a table of this name."""
        # In this order, since a table that starts gains its log before it loses the other file.
        return self._waiting_path(name).is_file() or self._log_path(name).is_file()

    def load(self, name: str) -> StoredTable:
        """Open a table. What is wrong with its file may tell a secret, so that is only logged."""
        match = None
        try:
            if not self._log_path(name).exists():
                settings, meta = waiting.read(self._waiting_path(name))
                gathering = Gathering(settings, partial(self._store, name, meta))
                return StoredTable(name, settings.start(time.time, meta=meta), gathering)
            waiting.remove(self._waiting_path(name))  # if a kill came just as the match started
            now = partial(self.arrivals.now, name)
            match = Match.load(self._log_path(name), append=True, now=now)
            table = StoredTable(name, match)
            table.time_out_if_due()
            table.answer_offers()
        except FirefliesError as error:
            if match:
                match.close()
            LOGGER.error("%s", error)
            raise RequestError(ErrorCode.RECORD, "protocol.storage") from None
        if match.result and self.has_table(rematch := _rematch_name(name)):
            table.rematch = rematch
        return table

    def _write(self, name: str, settings: TableSettings, **meta: object) -> None:
        self._store(name, {"bots": list(settings.bots), **meta}, settings).close()

    def _store(self, name: str, meta: Mapping[str, object], settings: TableSettings) -> AnyMatch:
        """Keep the settings of a table that waits, or else begin its log."""
        match = settings.start(partial(self.arrivals.now, name), self._log_path(name), meta)
        if settings.waiting:
            waiting.write(self._waiting_path(name), settings, meta)
        else:
            waiting.remove(self._waiting_path(name))
        return match

    def _waiting_path(self, name: str) -> Path:
        return self._path / f"{name}{waiting.SUFFIX}"

    def _log_path(self, name: str) -> Path:
        return self._path / f"{name}.jsonl"


@define(eq=False)
class _CacheEntry:
    """The cache entry of a table that is open or loading. It stays while it has `users`."""

    name: str
    table: StoredTable | None = None
    users: int = 0
    last_used: float = 0
    loading: threading.Lock = Factory(threading.Lock)

    @property
    def is_finished(self) -> bool:
        return self.table is not None and self.table.match.result is not None


@define
class SeatHandle:
    """A link's seat at its table. Use it in a `with`, which keeps the table open until it ends."""

    table: StoredTable
    seat: int | None
    key: str
    _release: Callable[[], None]

    @property
    def link(self) -> str:
        """The link itself."""
        return f"{self.table.name}-{self.key}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._release()


class Tables:
    """A thread-safe cache of a folder's open tables. The least recently used are closed first.

    Attributes:
        folder: Where the tables are stored.
        on_open: Called with each table as it is opened.
    """

    def __init__(self, folder: Folder, limits: Limits) -> None:
        self.folder = folder
        self.on_open: Callable[[StoredTable], None] = lambda table: None
        self._limits = limits
        self._entries: dict[str, _CacheEntry] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def open_seat(self, link: str) -> SeatHandle:
        """The table and the seat of a link. Raises a `RequestError` if it opens none."""
        if not (found := _LINK.fullmatch(link)):
            raise unknown_link()
        name, key = found.groups()
        entry = self._acquire(name)
        try:
            with entry.loading:
                if entry.table is None:
                    entry.table = self.folder.load(name)
                    self.on_open(entry.table)
            seat = entry.table.seat_of(key)
        except BaseException:
            self._release(entry, used=False)
            raise
        return SeatHandle(entry.table, seat, key, lambda: self._release(entry, used=True))

    def holding(self, link: str) -> contextlib.AbstractContextManager[None]:
        """Keep the time of a link's table still, from a request's arrival until it is answered."""
        found = _LINK.fullmatch(link)
        return self.folder.arrivals.holding(found[1]) if found else contextlib.nullcontext()

    def is_open(self, link: str) -> bool:
        """Whether a link opens a seat at a table that is in memory."""
        found = _LINK.fullmatch(link)
        if found and (entry := self._entries.get(found[1])) and entry.table:
            with contextlib.suppress(RequestError):
                entry.table.seat_of(found[2])
                return True
        return False

    @contextlib.contextmanager
    def if_open(self, name: str) -> Iterator[StoredTable | None]:
        """A table if it is open, kept open for the block. This does not count as a use."""
        with self._lock:
            if entry := self._entries.get(name):
                entry.users += 1
        try:
            yield entry.table if entry else None
        finally:
            if entry:
                self._release(entry, used=False)

    def close_idle(self) -> None:
        """Close the tables that nobody has used for too long."""
        with self._lock:
            since = time.monotonic() - self._limits.idle_seconds
            for entry in self._unused():
                if entry.last_used <= since:
                    self._close(entry)

    def close(self) -> None:
        """Close every table, and so release its log."""
        with self._lock:
            for entry in list(self._entries.values()):
                self._close(entry)

    def _acquire(self, name: str) -> _CacheEntry:
        with self._lock:
            if name not in self._entries:
                if not self.folder.has_table(name):
                    raise unknown_link()
                if len(self._entries) >= (limit := self._limits.open_tables):
                    if not (unused := self._unused()):
                        raise RequestError(ErrorCode.LIMIT, "protocol.too_many_matches", most=limit)
                    self._close(unused[0])
                self._entries[name] = _CacheEntry(name)
            entry = self._entries[name]
            entry.users += 1
            return entry

    def _release(self, entry: _CacheEntry, used: bool) -> None:
        with self._lock:
            entry.users -= 1
            if used:
                entry.last_used = time.monotonic()
            if entry.users:
                return
            if entry.table is None:
                self._close(entry)
            elif entry.is_finished:
                finished = [each for each in self._unused() if each.is_finished]
                for oldest in finished[: -self._limits.finished_tables]:
                    self._close(oldest)

    def _unused(self) -> list[_CacheEntry]:
        """The entries that nobody holds, the least recently used first."""
        unused = (entry for entry in self._entries.values() if not entry.users)
        return sorted(unused, key=lambda entry: entry.last_used)

    def _close(self, entry: _CacheEntry) -> None:
        self._entries.pop(entry.name, None)
        if entry.table:
            entry.table.listeners.clear()
            entry.table.match.close()


def resolve_bounded_bot(name: str, game: AnyGame) -> str:
    """What `make_bot` calls a bot from the fixed list of those that think for a bounded time."""
    offered = bounded_bots(game)
    if name not in offered:
        raise RequestError(
            ErrorCode.PARAMS, "web.no_bot", bot=quoted(name), bots=", ".join(offered)
        )
    return offered[name]


def unknown_link() -> RequestError:
    """The error for a link that opens no seat. It does not say which part is wrong."""
    return RequestError(ErrorCode.NOT_FOUND, "web.no_link")


def _rematch_name(name: str) -> str:
    """The name of a table's rematch. It is derived, so a restarted server can find it."""
    return _sha256(f"rematch of {name}")[:16]


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
