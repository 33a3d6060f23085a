"""What the terminal shows of a match, and keeps from the next player at the keyboard."""

import os
import re
import sys
from typing import Any

import click

from fireflies import render
from fireflies.cli.common import say
from fireflies.core.errors import printable
from fireflies.flashlights import TileLaid
from fireflies.log import DiceRevealed, Match

_CLEAR = "\033[H\033[2J\033[3J"  # the scrollback too
_PIECE = re.compile(r"\b[wb][QSBGAMLPF][123]?\b")


class Screen:
    """Tells each entry once, as the lone human may know it, or else as a spectator may."""

    def __init__(self, match: Match[Any, Any, Any], humans: frozenset[int]) -> None:
        self._match = match
        self._listener = min(humans) if len(humans) == 1 else None
        self._hot_seat = len(humans) > 1 and match.game.has_chance
        self._holder: int | None = None  # whose tiles are on the screen
        self._told = match.revision if any(isinstance(p.actor, int) for p in match.plies) else 0

    def narrate(self) -> None:
        """Tell what has happened since the last time."""
        if self._holder is not None and self._match.actor != self._holder:
            self._holder = None
            click.echo(_CLEAR, nl=False)  # which click drops unless this is a terminal
        names = [printable(name) for name in self._match.names]
        for item in self._match.feed(self._listener, self._told):
            events = [e for e in item.events if not isinstance(e, TileLaid | DiceRevealed)]
            if story := " ".join(event.sentence(names) for event in events):
                move = item.action if not self._match.game.has_chance else None
                say(f"{item.n:4}. {move:<15} {story}" if move else f"      {story}")
        self._told = self._match.revision

    def hand_to(self, seat: int | None) -> None:
        """Catch up, and wait until the right player has the keyboard. May raise `EOFError`."""
        self.narrate()
        if self._hot_seat and seat is not None and seat != self._holder:
            name = printable(self._match.names[seat])
            if sys.stdin.isatty():
                input(f"\nPass the keyboard to {name}, who presses Enter when nobody else looks. ")
            self._holder = seat

    def board(self, seat: int | None) -> None:
        """Show a seat's view."""
        self.show(f"\n{render.text(self._match.view(seat), self._match.names)}\n")

    def show(self, picture: str) -> None:
        """Print a picture that `render` made, with each side's pieces in a colour of its own."""
        if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
            click.echo(_PIECE.sub(_coloured, picture))
        else:
            say(picture)

    def finish(self) -> None:
        """Tell the end, and show the last position."""
        self.narrate()
        self.board(self._listener)


def _coloured(found: re.Match[str]) -> str:
    return click.style(found[0], fg="yellow" if found[0][0] == "w" else "cyan", bold=True)
