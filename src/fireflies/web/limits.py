"""The limits of a server, and the rate limiter that enforces two of them."""

import math
import threading
import time
from collections.abc import Callable, Iterable

from attrs import fields, frozen

from fireflies.adapters.protocol.errors import ErrorCode, RequestError
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.schema import Shape

MAX_NAME_LENGTH = 40  # characters in a player's name
_MAX_CLIENTS = 10_000  # that one rate limiter keeps track of
LONGEST_WAIT = 10**6  # seconds; a limit may be infinite, but no timer or header can be


@frozen(kw_only=True)
class Limits:
    """What a server refuses to go past. A client is a valid link, or else an address.

    Attributes:
        request_bytes: The size of a request's body.
        request_seconds: The time in which that body must arrive.
        batch_calls: The calls in one batch.
        rate: The requests a second that a client may keep up. Each call of a batch counts,
            and so do each 20 entries whose frames or receipts are asked for.
        burst: The requests that a client may make at once.
        costly_rate: The units of costly work a second that an address may keep up. A review is
            twenty. An audit, a replay page, a hint or an analysis is five. A rematch, any other
            call that needs no match, and each 16 KiB of a request is one.
        costly_burst: The units that it may use at once.
        open_tables: The tables in memory. The one that is longest unused makes room for another.
        finished_tables: How many of them may be finished and have nobody connected.
        idle_seconds: A table that nobody is connected to leaves memory after this long.
        connections: The screens that frames are pushed to.
        link_connections: How many of them may share one link.
        workers: How many jobs run at once from each queue. There is a queue for hints and analyses,
            one for audits and pages, one for reviews, and one for each kind of bot.
        queued_jobs: The hints and analyses that may wait, and likewise the audits and pages.
        queued_reviews: The reviews that may wait.
        queue_seconds: How long a job may wait. Then a request is refused, and a bot acts in haste.
        job_seconds: The CPU time of one job.
        job_megabytes: The memory of one worker. It is measured only on Linux.
        review_seconds: The thinking time of one review, which it has on top of `job_seconds`.
        page_plies: The plies of a game that gets a replay page or a review.
    """

    request_bytes: int = 2**20
    request_seconds: float = 30
    batch_calls: int = 20
    rate: float = 50
    burst: int = 1000
    costly_rate: float = 2
    costly_burst: int = 300
    open_tables: int = 1000
    finished_tables: int = 16
    idle_seconds: float = 600
    connections: int = 2000
    link_connections: int = 50
    workers: int = 2
    queued_jobs: int = 64
    queued_reviews: int = 4
    queue_seconds: float = 60
    job_seconds: float = 5
    job_megabytes: int = 256
    review_seconds: float = 20
    page_plies: int = 5000

    def __attrs_post_init__(self) -> None:
        for field in fields(Limits):
            value = getattr(self, field.name)
            if type(value) not in (int, field.type) or not value > 0:
                kind = "a whole number" if field.type is int else "a number"
                raise InvalidValue(f"{field.name} must be {kind} above 0, not {quoted(value)}")


class TooFast(RequestError):
    """A request past a rate, which would pass after so many whole `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__(ErrorCode.LIMIT, "web.rate")
        self.seconds = math.ceil(min(seconds, LONGEST_WAIT))


class RateLimiter:
    """A token bucket for each client, which holds `burst` tokens and gains `rate` a second."""

    def __init__(self, rate: float, burst: int, now: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._burst, self._now = rate, burst, now
        self._buckets: dict[str, tuple[float, float]] = {}  # (tokens, time), the oldest first
        self._lock = threading.Lock()

    def spend(self, client: str, cost: int = 1, already: int = 0) -> None:
        """Take a client's tokens, or raise a `RequestError` if it has too few.

        `already` is what the same request has spent, since all of it must fit into one burst.
        """
        if already + cost > self._burst:
            raise RequestError(ErrorCode.LIMIT, "web.too_costly")
        with self._lock:
            now = self._now()
            tokens, updated = self._buckets.pop(client, (self._burst, now))
            tokens = min(self._burst, tokens + (now - updated) * self._rate)
            self._buckets[client] = (tokens - cost if tokens >= cost else tokens), now
            self._prune(now)
        if tokens < cost:
            raise TooFast((cost - tokens) / self._rate)

    def _prune(self, now: float) -> None:
        """Forget the oldest buckets if they are too many, or are full and so as good as new."""
        while self._buckets:
            client, (tokens, updated) = next(iter(self._buckets.items()))
            filling = tokens + (now - updated) * self._rate < self._burst
            if filling and len(self._buckets) <= _MAX_CLIENTS:
                return
            del self._buckets[client]


def read_limits(settings: Iterable[str]) -> Limits:
    """The limits that settings such as `rate=200` give. The others keep their defaults."""
    types: dict[str, Shape] = {field.name: field.type for field in fields(Limits)}
    values = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        try:
            values[name] = types[name](value)
        except (KeyError, ValueError):
            hint = f"write it like rate=200; there are {', '.join(types)}"
            raise InvalidValue(f"{quoted(setting)} is no limit: {hint}") from None
    return Limits(**values)
