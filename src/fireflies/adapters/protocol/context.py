"""The context of a call: what its caller may do, and where the tables are kept."""

import itertools
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.adapters.protocol.params import Method
from fireflies.adapters.protocol.payloads import Opened, Rematch
from fireflies.adapters.protocol.settings import TableSettings
from fireflies.adapters.protocol.table import Gathering, Table
from fireflies.bots.registry import bounded_bots
from fireflies.core.errors import quoted
from fireflies.core.game import AnyGame
from fireflies.core.schema import Json

T = TypeVar("T")
Args = TypeVarTuple("Args")

MAX_MATCHES = 10_000


class Context(ABC):
    """All that differs between transports. Each method of the protocol is given one.

    Attributes:
        max_bytes: The size of the largest request.
        max_calls: How many calls a batch may hold.
        max_seconds: How long an analysis may take; `None` for as long as the caller asks.
        max_review_seconds: The same for the review of a whole game.
        max_plies: The longest game that a page is made of; `None` for any.
    """

    max_bytes: int
    max_calls: int
    max_seconds: float | None = None
    max_review_seconds: float | None = None
    max_plies: int | None = None

    def run_apart(self, function: Callable[[*Args], T], /, *args: *Args) -> T:
        """Call a function such as those of `work`, with no table's lock held, perhaps elsewhere."""
        return function(*args)

    @abstractmethod
    def authorize(self, method: Method, params: Json) -> Json:
        """The params to make a call with. Raises `RequestError` if the caller may not make it."""

    @abstractmethod
    def authorize_log(self, table: Table) -> None:
        """Raise `RequestError` if the caller may not read a table's log yet."""

    @abstractmethod
    def offers(self, game: AnyGame) -> bool:
        """Whether the caller may start a match of a game."""

    @abstractmethod
    def table(self, name: str) -> Table:
        """The table of the match with this name."""

    @abstractmethod
    def open(self, settings: TableSettings, language: str) -> Opened:
        """Open a table. Any links to it are named in a language."""

    @abstractmethod
    def open_rematch(self, name: str, seat: int | None, settings: TableSettings) -> Rematch:
        """Find a finished match's rematch, or else start it. `seat` is the caller's seat in it."""

    @abstractmethod
    def resolve_bot(self, name: str, game: AnyGame) -> str:
        """What `make_bot` calls the bot that a caller names, if the caller may use that one."""


class HostContext(Context):
    """The context of a trusted host, which may act for any seat. Its matches are kept in memory.

    Attributes:
        now: The time source for its matches' clocks.
    """

    max_bytes = 16 * 2**20
    max_calls = 1000

    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.now = now
        self._tables: dict[str, Table] = {}
        self._numbers = itertools.count(1)

    def authorize(self, method: Method, params: Json) -> Json:
        return params

    def authorize_log(self, table: Table) -> None:
        """A host may read any log at any time."""

    def offers(self, game: AnyGame) -> bool:
        return True

    def table(self, name: str) -> Table:
        if name not in self._tables:
            raise RequestError(ErrorCode.NOT_FOUND, "protocol.no_match", match=quoted(name))
        return self._tables[name]

    def open(self, settings: TableSettings, language: str = "en") -> Opened:
        gathering = Gathering(settings, lambda joined: joined.start(self.now))
        match = settings.start(self.now)
        return self.add(Table(match, settings.bots, self.resolve_bot, settings.seed, gathering))

    def open_rematch(self, name: str, seat: int | None, settings: TableSettings) -> Rematch:
        table = self.table(name)
        if table.rematch is None or table.rematch not in self._tables:
            table.rematch = self.open(settings)["match"]
        return Rematch(match=table.rematch, seat=seat, path=None)

    def resolve_bot(self, name: str, game: AnyGame) -> str:
        return bounded_bots(game).get(name, name)

    def add(self, table: Table) -> Opened:
        """Keep a table under a new name."""
        if len(self._tables) >= MAX_MATCHES:
            raise RequestError(ErrorCode.LIMIT, "protocol.too_many_matches", most=MAX_MATCHES)
        name = f"m{next(self._numbers)}"
        self._tables[name] = table
        return Opened(match=name, links=[])

    def close(self, name: str) -> None:
        """Forget a match."""
        self.table(name)  # which refuses an unknown name
        del self._tables[name]
