"""How `play` and `replay` word a match: its actions, events, players and clocks."""

import math
from collections.abc import Iterable, Sequence

from fireflies.core.errors import printable
from fireflies.core.events import Event
from fireflies.log import DiceRevealed

INDENT = " " * 6
"""What stands before a line that has no ply number."""


def action_prefix(ply: int | None, text: str | None) -> str:
    """The columns before an action's sentences: its ply number and its text.

    An action that was taken back has no number, and another seat's secret has no text.
    """
    number = "x" if ply is None else f"{ply}."
    return f"{number:>5} {text or '(hidden)':<15} "


def describe_events(events: Iterable[Event], names: Sequence[str]) -> str:
    """The sentences of some events, on one line. The dice's secret is not worth one."""
    return printable(" ".join(e.sentence(names) for e in events if not isinstance(e, DiceRevealed)))


def display_names(names: Sequence[str], seat_names: Sequence[str]) -> list[str]:
    """The players' names, safe to print. Players with the same name go by their seats' names."""
    pairs = zip(names, seat_names, strict=True)
    return [printable(name if names.count(name) == 1 else seat) for name, seat in pairs]


def format_time(seconds: float) -> str:
    """A time as a clock shows it: `4:59` or `1:30:00`. It rounds up, so `0:00` means none left."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def describe_clocks(seconds: Iterable[float], names: Sequence[str]) -> str:
    """The time that each seat has left."""
    times = (f"{name} {format_time(left)}" for name, left in zip(names, seconds, strict=True))
    return f"Time left: {', '.join(times)}"
