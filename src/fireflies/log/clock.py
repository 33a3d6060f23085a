"""Clocks. The arithmetic is in whole milliseconds, so that an audit gets it exactly."""

from collections.abc import Callable, Iterable
from numbers import Real
from typing import NamedTuple, TypeAlias

from attrs import field, frozen

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.phrases import Phrase, phrase

TimeSource: TypeAlias = Callable[[], float]
"""A source of the time in seconds, such as `time.time`."""

MAX_SECONDS = 10**9
MAX_MS = 2**53  # beyond which JavaScript rounds

FLAGS = ("per_move", "refunds")
"""The attributes of a `Clock` that only log format 3 can hold, under the same names."""


def to_ms(seconds: float) -> int:
    """Seconds as whole milliseconds."""
    return round(seconds * 1000)


def _checked_ms(what: Phrase | str, seconds: object, least: float, most: float) -> int:
    if isinstance(seconds, Real) and not isinstance(seconds, bool):
        # The first test keeps `float` from overflowing on a huge integer.
        if -MAX_MS < seconds < MAX_MS and least <= (number := float(seconds)) <= most:  # type: ignore[operator]
            return to_ms(number)
    raise InvalidValue(
        phrase(
            "{what} is a number of seconds from {least} to {most}, not {value}",
            what=what,
            least=f"{least:,}",
            most=f"{most:,}",
            value=quoted(seconds),
        )
    )


def _seconds(ms: int) -> float:
    """Whole seconds stay an `int`, so that JSON shows them without a point."""
    return ms / 1000 if ms % 1000 else ms // 1000


def _allowance(seconds: float) -> float:
    return _seconds(_checked_ms(phrase("a clock's time"), seconds, 0.001, MAX_SECONDS))


def _increment(seconds: float) -> float:
    return _seconds(_checked_ms(phrase("a clock's increment"), seconds, 0, MAX_SECONDS))


@frozen(repr=False)
class Clock:
    """A time control, to the millisecond. The clock of the seat that must act is the one running.

    Attributes:
        seconds: What each seat starts with.
        increment: The seconds that a seat gains with each of its actions.
        per_move: Each action has the whole of `seconds`, and none is carried over. Such a clock
            takes no increment.
        refunds: An undo puts each clock back to what it was when that position arose. Otherwise
            it takes back the increments, and the time that was spent stays spent.
    """

    seconds: float = field(converter=_allowance)
    increment: float = field(default=0, converter=_increment)
    per_move: bool = field(default=False, kw_only=True)
    refunds: bool = field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        for name in FLAGS:
            if not isinstance(value := getattr(self, name), bool):
                raise InvalidValue(f"a clock's {name} is true or false, not {quoted(value)}")
        if self.per_move and self.increment:
            raise InvalidValue(
                phrase("a clock per move takes no increment, since each action has the whole time")
            )

    def __repr__(self) -> str:
        flags = "".join(f", {name}=True" for name in flags_of(self))
        return f"{type(self).__name__}(seconds={self.seconds}, increment={self.increment}{flags})"


def flags_of(clock: Clock) -> list[str]:
    """The names of the flags that a clock has set."""
    return [name for name in FLAGS if getattr(clock, name)]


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
    """Every seat's clock at one moment, with what is `left` in milliseconds, under a `control`."""

    time: Timestamp
    left: tuple[int, ...]
    control: Clock

    @classmethod
    def start(cls, clock: Clock, seats: int, at: int) -> "Clocks":
        """The clocks as a match begins."""
        return cls(Timestamp(at, at), (to_ms(clock.seconds),) * seats, clock)

    def run_until(self, time: Timestamp, running: int | None) -> "Clocks":
        """The clocks at a later moment, when one seat's has been running."""
        time = max(time, self.time.then(time.read))
        later = Clocks(time, self.left, self.control)
        return later if running is None else later.add(running, self.time.at - time.at)

    def add(self, seat: int, ms: int) -> "Clocks":
        """The clocks once a seat has gained or lost some time. No clock falls below 0."""
        left = (*self.left[:seat], max(0, self.left[seat] + ms), *self.left[seat + 1 :])
        return Clocks(self.time, left, self.control)

    def after_action(self, seat: int) -> "Clocks":
        """The clocks once a seat has acted."""
        if self.control.per_move:
            return self._full()
        return self.add(seat, to_ms(self.control.increment))

    def after_undo(self, seats: Iterable[int], earlier: "Clocks | None") -> "Clocks":
        """The clocks once actions are taken back.

        Args:
            seats: The seat of each of those actions.
            earlier: The clocks after the action that is the last again; `None` if there is none.
        """
        if self.control.refunds or self.control.per_move:
            return self._replace(left=earlier.left) if earlier else self._full()
        clocks = self
        for seat in seats:
            clocks = clocks.add(seat, -to_ms(self.control.increment))
        return clocks

    def deadline(self, seat: int, now: Timestamp) -> float:
        """What the source will say, if it runs on from `now`, as a seat's running clock ends."""
        return (self.time.at + self.left[seat] + now.read - now.at) / 1000

    def _full(self) -> "Clocks":
        return self._replace(left=(to_ms(self.control.seconds),) * len(self.left))


def read_time(now: TimeSource) -> int:
    """What a source says, in milliseconds."""
    return _checked_ms("the time that `now` gives", now(), -(MAX_MS // 1000), MAX_MS // 1000)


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
