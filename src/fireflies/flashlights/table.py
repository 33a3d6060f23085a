"""The working copy of a state that the rules change during one action."""

from collections.abc import Iterable
from typing import Any

from attrs import evolve

from fireflies.core.game import Result
from fireflies.flashlights.events import FlashlightsEvent
from fireflies.flashlights.options import Options
from fireflies.flashlights.state import FlashlightsState, Player


class Table:
    """A state's fields, free to change, with the events so far. It never outlives `apply`."""

    def __init__(self, options: Options, state: FlashlightsState) -> None:
        self.options = options
        self.step = state.step
        self.round = state.round
        self.first = state.first
        self.turn = state.turn
        self.players = list(state.players)
        self.pile = list(state.pile)
        self.field = list(state.field)
        self.beams = state.beams
        self.waiting = state.waiting
        self.target = state.target
        self.left = state.left
        self.contenders = state.contenders
        self.drawn = state.drawn
        self.result: Result | None = state.result
        self.events: list[FlashlightsEvent] = []

    def freeze(self) -> FlashlightsState:
        """The state that the table now shows."""
        return FlashlightsState(
            self.step,
            self.round,
            self.first,
            self.turn,
            tuple(self.players),
            tuple(self.pile),
            tuple(self.field),
            self.beams,
            self.waiting,
            self.target,
            self.left,
            self.contenders,
            self.drawn,
            self.result,
        )

    @property
    def player(self) -> Player:
        """The player whose turn it is."""
        return self.players[self.turn]

    def change(self, seat: int, **changes: Any) -> None:
        """Change some of one player's fields."""
        self.players[seat] = evolve(self.players[seat], **changes)

    def take_from_flashlight(self, token: int) -> None:
        """Take one token from the player whose turn it is."""
        tokens = list(self.player.flashlight)
        tokens.remove(token)
        self.change(self.turn, flashlight=tuple(tokens))

    def put_back(self, tokens: Iterable[int]) -> None:
        """Return tokens to the field."""
        for token in tokens:
            self.field[token] += 1

    def end_turn(self) -> str:
        """Every player takes one whole turn a phase, from the first player leftwards (R1)."""
        self.turn = (self.turn + 1) % len(self.players)
        return "next_phase" if self.turn == self.first else "next_player"
