"""What the readers of other programs' records hand on: what a record says, before any check."""

import re
from typing import NamedTuple

from attrs import Factory, define

from fireflies.core.errors import UnreadableRecord, quoted
from fireflies.core.game import Result
from fireflies.hive import HiveAction
from fireflies.log import Finding, limits

WINNERS = {"WhiteWins": (0,), "BlackWins": (1,), "Draw": ()}
"""UHP's words for a game that is over."""

STATUSES = {status.lower(): status for status in ("NotStarted", "InProgress", *WINNERS)}

COMMENT = re.compile(r"\s*(?:#|//|$)")
"""Matches a line that is blank or a comment, in every format."""


class Excerpt(NamedTuple):
    """One game's part of a file, with the line that it starts on and notes on what lay around."""

    line: int
    text: str
    notes: tuple[Finding, ...] = ()


class Turn(NamedTuple):
    """One ply, as text or as an action."""

    line: int
    action: str | HiveAction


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
    stated: Stated | None = None
    states_the_board: bool = False  # whether that is the board's status, not the match's outcome
    ending: Result | None = None  # off the board, where the record tells how
    notes: list[Finding] = Factory(list)

    def add(self, line: int, action: str | HiveAction) -> None:
        """Add a ply, within the limit."""
        if len(self.turns) >= limits.PLIES:
            raise UnreadableRecord(f"more plies than the limit of {limits.PLIES:,}", line)
        self.turns.append(Turn(line, action))

    def note(self, line: int, message: str) -> None:
        """Tell of something in the file that was forgiven."""
        self.notes.append(Finding(None, line, "format", message))


def title(line: int, text: str) -> Finding:
    """The note on a line of free text above a record."""
    return Finding(None, line, "format", f"passed over as a title: {quoted(text.strip())}")


def status_of(result: Result | None) -> str | None:
    """UHP's word for how a game of Hive ended, if it has one."""
    if result is None or result.reason == "abandonment":
        return None
    return next((word for word, seats in WINNERS.items() if seats == result.winners), None)
