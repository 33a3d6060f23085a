"""What all the requests to one server share, and what each of them is charged."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from starlette.types import Scope

from fireflies.web.limits import Limits, RateLimiter
from fireflies.web.tables import SeatHandle, Tables
from fireflies.web.threads import Threads
from fireflies.web.workers import Workers, stopping

T = TypeVar("T")

_ENTRIES_PER_REQUEST = 20  # the frames of so many entries count as one request
_BILL = "fireflies.bill"  # its key in a request's scope


class Site:
    """One server.

    Attributes:
        tables: The open tables.
        limits: The server's limits.
        requests: The rate of requests, by link or address.
        costly_work: The rate of costly work, by address.
        workers: Where heavy work is done.
        threads: Where requests are answered.
        on_shutdown: Callbacks, each of which ends one request that waits for its client.
    """

    def __init__(self, tables: Tables, limits: Limits) -> None:
        self.tables = tables
        self.limits = limits
        self.requests = RateLimiter(limits.rate, limits.burst)
        self.costly_work = RateLimiter(limits.costly_rate, limits.costly_burst)
        self.workers = Workers(limits)
        self.threads = Threads(self.workers.capacity)
        self.on_shutdown: set[Callable[[], None]] = set()

    async def open_seat(self, link: str) -> SeatHandle:
        """The seat that a link opens. Its table may have to be loaded."""
        return await self.threads.run(lambda: self.tables.open_seat(link))

    async def at_seat(
        self, link: str, function: Callable[[SeatHandle], T], *, slow: bool = False
    ) -> T:
        """Call a function that may block, with the seat that a link opens."""

        def call() -> T:
            with self.tables.open_seat(link) as handle:
                return function(handle)

        return await self.threads.run(call, slow=slow)

    @contextlib.asynccontextmanager
    async def until_shutdown(self) -> AsyncIterator[None]:
        """A block that is given up, with a `RequestError`, when the server stops."""

        def give_up() -> None:
            self.on_shutdown.discard(give_up)
            timeout.reschedule(0)

        try:
            async with asyncio.timeout(None) as timeout:
                self.on_shutdown.add(give_up)
                yield
        except TimeoutError:
            if timeout.expired():
                raise stopping() from None
            raise
        finally:
            self.on_shutdown.discard(give_up)

    def open_bill(self, scope: Scope) -> "Bill":
        """Begin to charge a request. `bill_of` finds the bill again."""
        scope[_BILL] = bill = Bill(self, client_address(scope))
        return bill


class Bill:
    """What one request has cost so far. Each method refuses what would go past a rate.

    The whole is kept, so that a request that can never pass is not told to wait.
    """

    def __init__(self, site: Site, address: str) -> None:
        self._site, self._address = site, address
        self._requests = self._units = 0

    def add_requests(self, count: int, link: str | None) -> None:
        """Count requests against a valid link, or else against the address."""
        self._site.requests.spend(link or self._address, count, self._requests)
        self._requests += count

    def add_frames(self, handle: SeatHandle, since: int) -> None:
        """Count a long stretch of frames as several requests, up to half of a burst."""
        requests = max(0, handle.table.match.revision - since) // _ENTRIES_PER_REQUEST
        self.add_requests(min(requests, self._site.limits.burst // 2), handle.link)

    def add_costly_work(self, units: int) -> None:
        """Count costly work against the address."""
        self._site.costly_work.spend(self._address, units, self._units)
        self._units += units


def bill_of(scope: Scope) -> Bill:
    """The bill of a request that the guard has let pass."""
    bill: Bill = scope[_BILL]
    return bill


def client_address(scope: Scope) -> str:
    """Where a request came from."""
    return str((scope.get("client") or ("",))[0])
