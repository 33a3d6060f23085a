"""What the terminal shows of a live match, and to whom."""

import os
import sys
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

import click

from fireflies import render
from fireflies.cli.output import echo, wrap
from fireflies.cli.terminal.guide import guide_for
from fireflies.cli.terminal.keyboard import ask
from fireflies.cli.terminal.narration import (
    INDENT,
    action_prefix,
    describe_clocks,
    describe_events,
    display_names,
)
from fireflies.core.compat import has_secrets
from fireflies.core.events import Event
from fireflies.core.game import CHANCE
from fireflies.core.sight import Sight
from fireflies.log import Frame, Undone
from fireflies.log.match import AnyMatch
from fireflies.render.renderer import renderable

_CLEAR = "\033[H\033[2J\033[3J"  # the screen and its scrollback


class _Bookmark(NamedTuple):
    """How far a match has been narrated: its revision, and the plies that were then in force."""

    revision: int
    ply: int


class Display:
    """Narrates a match from its frames, and shows its board.

    A lone player sees the match from their seat. If people share the keyboard in a game with
    secrets, the narration is a spectator's, each seat sees its own view only while it holds the
    keyboard, and the screen is cleared before the keyboard passes on.

    Attributes:
        guide: What explains the game.
        names: What each seat is called. A bot goes by its seat's name.
        has_real_dice: Whether the outcomes of chance are typed in.
    """

    def __init__(self, match: AnyMatch, humans: Collection[int]) -> None:
        game, seat_names = match.game, match.game.seat_names
        self._match, self._humans = match, humans
        self.guide = guide_for(game)
        names = [match.names[n] if n in humans else name for n, name in enumerate(seat_names)]
        self.names = display_names(names, seat_names)
        self.has_real_dice = game.has_chance and match.commitment is None
        # With real dice even a lone player shares, since somebody has to type what the bots draw.
        self._is_shared = has_secrets(game) and len(humans) > (0 if self.has_real_dice else 1)
        self._viewer = min(humans) if len(humans) == 1 and not self._is_shared else None
        self._holder: int | None = None  # the seat whose secrets may be on a shared screen
        resumed = any(isinstance(ply.actor, int) for ply in match.plies)
        self._narrated = _Bookmark(match.revision, len(match.plies)) if resumed else _Bookmark(0, 0)
        self._narrated_to_all = self._narrated
        if resumed and self._is_shared:
            click.echo(_CLEAR, nl=False)  # an earlier run may have been killed in mid-turn

    def narrate(self) -> None:
        """Print what has happened since the last call."""
        if self._holder is not None and self._holder_is_done():
            self.clear_secrets()
        frames = self._match.frames(self._viewer, self._narrated.revision)
        for (n, is_action), group in groupby(frames, lambda f: (f.n, f.trigger is not None)):
            entry = list(group)
            undone = sum(event.plies for event in entry[0].events if isinstance(event, Undone))
            ply = self._narrated.ply + is_action - undone
            numbered = is_action and self.guide.numbers_plies
            self._narrate_entry(entry, action_prefix(ply, entry[-1].action) if numbered else INDENT)
            self._narrated = _Bookmark(n, ply)
        if self._holder is None:
            self._narrated_to_all = self._narrated

    def clear_secrets(self) -> None:
        """Take a seat's secrets off a shared screen. What only it has read is narrated again."""
        if self._holder is None:
            return
        self._holder = None
        if sys.stdout.isatty():
            click.echo(_CLEAR, nl=False)
            if len(self._humans) > 1:
                self._narrated = self._narrated_to_all

    def pass_keyboard(self) -> None:
        """Narrate, and wait until whoever types next has the keyboard. Raises what `ask` does."""
        seat = self._seat_to_type()
        self.narrate()
        if self._is_shared and seat is not None and seat != self._holder:
            if sys.stdin.isatty():
                self._wait_for(seat)
            self._holder = seat

    def view(self) -> object:
        """The view that the person at the keyboard may see."""
        if self._holder is not None:
            return self._match.view(self._holder)
        seat = self._seat_to_type()
        return self._match.view(seat if seat in self._humans else self._viewer)

    def show_board(self) -> None:
        """Print that view, and the clocks."""
        self._show_view(self.view())
        if self._match.clock:
            left = (self._match.time_left(seat) or 0 for seat in range(len(self.names)))
            echo(describe_clocks(left, self.names))

    def show(self, text: str) -> None:
        """Print a board or a list of moves, in colour if the terminal allows."""
        colours = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        echo(text, style=self.guide.colourize if colours else None)

    def show_ending(self) -> None:
        """Narrate the end of the match, and show the last position."""
        self.clear_secrets()
        self.narrate()
        self.show_board()

    def _seat_to_type(self) -> int | None:
        """The human seat that is due, or the only seat that may know what chance gives next."""
        game, state, actor = self._match.game, self._match.state, self._match.actor
        if actor is not CHANCE:
            return actor if actor in self._humans else None
        outcomes = game.legal_actions(state)
        for seat in None, *range(len(self.names)):  # a spectator first: it may be no secret
            if all(Sight(game, seat).action(state, outcome, "?") for outcome in outcomes):
                return seat
        return None

    def _holder_is_done(self) -> bool:
        """Whether the keyboard is about to pass on, or a board is about to be shown to all."""
        seat = self._seat_to_type()
        lone_player = seat is None and set(self._humans) == {self._holder}
        if seat != self._holder and not lone_player:
            return True
        frames = self._match.frames(self._viewer, self._narrated.revision)
        return any(map(self.guide.shows_board_at, frames))

    def _wait_for(self, seat: int) -> None:
        name = self.names[seat]
        if seat in self._humans:
            echo()
        else:
            echo(f"\nA secret of the bot in {name} has to be typed in.")
            name = "a helper"
        ask(self._match, f"Pass the keyboard to {name}, who presses Enter when nobody else looks. ")

    def _narrate_entry(self, frames: Sequence[Frame[object]], prefix: str) -> None:
        """Print one entry's events as one paragraph, broken wherever the guide shows a board."""
        game_over = self._match.game.result(self._match.state)
        events: list[Event] = []
        for frame in frames:
            events += filter(self.guide.narrates, frame.events)
            shows_board = self.guide.shows_board_at(frame) and not frame.last and not game_over
            if (shows_board or frame.last) and (sentences := describe_events(events, self.names)):
                echo(wrap(sentences, prefix))
                prefix, events = INDENT, []
            if shows_board:
                self._show_view(frame.view)

    def _show_view(self, view: object) -> None:
        self.show(f"\n{render.text(renderable(self._match.game, view), self.names)}\n")
