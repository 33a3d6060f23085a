"""Clocks. The arithmetic is in whole milliseconds, so that an audit gets it exactly."""

from collections.abc import Callable
from numbers import Real
from typing import NamedTuple, TypeAlias

from attrs import field, frozen

from fireflies.core.errors import InvalidValue, quoted

TimeSource: TypeAlias = Callable[[], float]
"""A source of the time in seconds, such as `time.time`."""

MAX_SECONDS = 10**9
MAX_MS = 2**53  # beyond which JavaScript rounds


def to_ms(seconds: float) -> int:
    """Seconds as whole milliseconds."""
    return round(seconds * 1000)


def _checked_ms(what: str, seconds: object, least: float, most: float) -> int:
    if isinstance(seconds, Real) and not isinstance(seconds, bool):
        # The first test keeps `float` from overflowing on a huge integer.
        if -MAX_MS < seconds < MAX_MS and least <= (number := float(seconds)) <= most:  # type: ignore[operator]
            return to_ms(number)
    raise InvalidValue(
        f"{what} is a number of seconds from {least:,} to {most:,}, not {quoted(seconds)}"
    )


def _seconds(ms: int) -> float:
    """Whole seconds stay an `int`, so that JSON shows them without a point."""
    return ms / 1000 if ms % 1000 else ms // 1000


def _allowance(seconds: float) -> float:
    return _seconds(_checked_ms("a clock's time", seconds, 0.001, MAX_SECONDS))


def _increment(seconds: float) -> float:
    return _seconds(_checked_ms("a clock's increment", seconds, 0, MAX_SECONDS))


@frozen
class Clock:
    """A time control, to the millisecond. The clock of the seat that must act is the one running.

    Attributes:
        seconds: What each seat starts with.
        increment: The seconds that a seat gains with each of its actions.
    """

    seconds: float = field(converter=_allowance)
    increment: float = field(default=0, converter=_increment)


class Timestamp(NamedTuple):
    """A moment, in milliseconds.

    Attributes:
        at: The match's own time. It follows each step forward of the source, and no step back.
        read: What the time source said. It equals `at` until the source jumps back.
    """

    at: int
    read: int

    def then(self, read: int) -> "Timestamp":
        """The moment at which the source next gave `read`."""
        return Timestamp(self.at + max(0, read - self.read), read)


class Clocks(NamedTuple):
    """Every seat's clock at one moment, with what is `left` and the `increment` in milliseconds."""

    time: Timestamp
    left: tuple[int, ...]
    increment: int

    @classmethod
    def start(cls, clock: Clock, seats: int, at: int) -> "Clocks":
        """The clocks as a match begins."""
        return cls(Timestamp(at, at), (to_ms(clock.seconds),) * seats, to_ms(clock.increment))

    def run_until(self, time: Timestamp, running: int | None) -> "Clocks":
        """The clocks at a later moment, when one seat's has been running."""
        time = max(time, self.time.then(time.read))
        later = Clocks(time, self.left, self.increment)
        return later if running is None else later.add(running, self.time.at - time.at)

    def add(self, seat: int, ms: int) -> "Clocks":
        """The clocks once a seat has gained or lost some time. No clock falls below 0."""
        left = (*self.left[:seat], max(0, self.left[seat] + ms), *self.left[seat + 1 :])
        return Clocks(self.time, left, self.increment)


def read_time(now: TimeSource) -> int:
    """What a source says, in milliseconds."""
    return _checked_ms("the time that `now` gives", now(), -MAX_MS // 1000, MAX_MS // 1000)


class Timekeeper:
    """Reads a match's time source, and remembers the result so that no clock runs backwards."""

    def __init__(self, now: TimeSource, last: Timestamp) -> None:
        self.now = now
        self.last = last

    def read(self) -> Timestamp:
        """The present moment."""
        last = self.last  # first, or another thread's later timestamp would look like a jump back
        self.last = time = last.then(read_time(self.now))
        return time


def as_time_source(now: TimeSource) -> TimeSource:
    """A source of the time, or a clear error for what is none."""
    if not callable(now):
        raise InvalidValue(f"now is a function such as time.time, not {quoted(now)}")
    return now
