"""What the readers of other programs' records hand on: what a record says, before any check."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from attrs import Factory, define

from fireflies.core.errors import UnreadableRecord, quoted
from fireflies.core.game import Result
from fireflies.hive import HiveAction
from fireflies.log import Finding, limits

WINNERS = {"WhiteWins": (0,), "BlackWins": (1,), "Draw": ()}
"""UHP's words for a game that is over."""

STATUSES = {status.lower(): status for status in ("NotStarted", "InProgress", *WINNERS)}

COMMENT = re.compile(r"\s*(?:#|//|```|$)")
"""Matches a line that is blank, a comment or a Markdown fence, in every format."""


class Excerpt(NamedTuple):
    """One game's part of a file, with the line that it starts on and notes on what lay around."""

    line: int
    text: str
    notes: tuple[Finding, ...] = ()


class Turn(NamedTuple):
    """One ply, as text or as an action."""

    line: int
    action: str | HiveAction | None  # None is a pass that is only implied: none, once a game is won


class Stated(NamedTuple):
    """What a record says of its outcome, in UHP's words."""

    line: int
    status: str


@define
class Transcript:
    """A game of Hive as its record tells it."""

    format: str
    line: int  # where the type is given
    type: str = ""
    turns: list[Turn] = Factory(list)
    players: tuple[str | None, str | None] = (None, None)
    meta: dict[str, str] = Factory(dict)
    claims: list[Stated] = Factory(list)
    states_the_board: bool = False  # whether they give the board's status, not the match's outcome
    ending: Result | None = None  # off the board, where the record tells how
    ended_after: int | None = None  # how many plies came before it, where the record tells
    notes: list[Finding] = Factory(list)
    extras: set[str] = Factory(set)  # what no record keeps, such as comments

    @property
    def stated(self) -> str | None:
        """The stated outcome: the first that is final, if there are several."""
        words = [claim.status for claim in self.claims]
        return next((word for word in words if word in WINNERS), words[0] if words else None)

    def add(self, line: int, action: str | HiveAction | None) -> None:
        """Add a ply, within the limit."""
        if len(self.turns) >= limits.PLIES:
            raise UnreadableRecord(f"more plies than the limit of {limits.PLIES:,}", line)
        self.turns.append(Turn(line, action))

    def note(self, line: int, message: str) -> None:
        """Tell of something in the file that was forgiven."""
        self.notes.append(Finding(None, line, "format", message))


class Lines:
    """Tells the lines of places in a text, which must be asked for in order."""

    def __init__(self, text: str, first: int = 1) -> None:
        self._text, self._line, self._place = text, first, 0

    def at(self, place: int) -> int:
        """The line of a place."""
        self._line += self._text.count("\n", self._place, place)
        self._place = place
        return self._line


def titles(first: int, text: str) -> tuple[Finding, ...]:
    """The notes on lines of free text around a record."""
    found = (line for line in numbered(text, first) if not COMMENT.match(line[1]))
    notes = tuple(title(*line) for line in islice(found, limits.TITLE_LINES + 1))
    if len(notes) > limits.TITLE_LINES:
        raise UnreadableRecord(
            f"more lines of free text than the limit of {limits.TITLE_LINES}", notes[-1].line
        )
    return notes


def numbered(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number."""
    lines = Lines(text, first)
    return ((lines.at(found.start()), found[0].rstrip()) for found in re.finditer(r"\S.*", text))


def title(line: int, text: str) -> Finding:
    """The note on a line of free text above a record."""
    return Finding(None, line, "format", f"passed over as a title: {quoted(text)}")


def status_of(result: Result | None) -> str | None:
    """UHP's word for how a game of Hive ended, if it has one."""
    if result is None or result.reason == "abandonment":
        return None
    return next((word for word, seats in WINNERS.items() if seats == result.winners), None)
