"""The working copy of a state that the rules change during one action."""

# Compiled by mypyc.

from collections.abc import Iterable

from fireflies.core.events import Result
from fireflies.flashlights.events import FlashlightsEvent, Shown
from fireflies.flashlights.options import WOODS, Options, Tile
from fireflies.flashlights.state import FlashlightsState, Player, made_by


class WorkingState:
    """A mutable copy of a state's fields, with the events so far. It never outlives an action."""

    def __init__(self, options: Options, state: FlashlightsState) -> None:
        self.options = options
        self.step = state.step
        self.round = state.round
        self.first = state.first
        self.turn = state.turn
        self.players = list(state.players)
        self.pile = state.pile
        self.field = state.field
        self.beams = state.beams
        self.waiting = state.waiting
        self.target = state.target
        self.left = state.left
        self.contenders = state.contenders
        self.drawn = state.drawn
        self.result: Result | None = state.result
        self.events: list[FlashlightsEvent | Shown] = []

    def freeze(self) -> FlashlightsState:
        """The immutable state with these fields."""
        state = FlashlightsState(
            self.step,
            self.round,
            self.first,
            self.turn,
            tuple(self.players),
            self.pile,
            self.field,
            self.beams,
            self.waiting,
            self.target,
            self.left,
            self.contenders,
            self.drawn,
            self.result,
        )
        return made_by(self.options, state)

    @property
    def player(self) -> Player:
        """The player whose turn it is."""
        return self.players[self.turn]

    def update_player(
        self,
        seat: int,
        *,
        woods: tuple[Tile, ...] | None = None,
        row: tuple[Tile | None, ...] | None = None,
        face_up: tuple[int, ...] | None = None,
        flashlight: tuple[int, ...] | None = None,
        position: int | None = None,
        frozen: bool | None = None,
        owed: int | None = None,
    ) -> None:
        """Replace the given fields of one seat's `Player`."""
        old = self.players[seat]
        self.players[seat] = Player(
            old.woods if woods is None else woods,
            old.row if row is None else row,
            old.face_up if face_up is None else face_up,
            old.flashlight if flashlight is None else flashlight,
            old.position if position is None else position,
            old.frozen if frozen is None else frozen,
            old.owed if owed is None else owed,
        )

    def take_from_pile(self, tile: Tile) -> None:
        """Take one woods tile from the pile."""
        self.pile = _one_fewer(self.pile, WOODS.index(tile))

    def take_from_field(self, token: int) -> None:
        """Take one token from the field."""
        self.field = _one_fewer(self.field, token)

    def take_from_flashlight(self, token: int) -> None:
        """Take one token from the player whose turn it is."""
        tokens = list(self.player.flashlight)
        tokens.remove(token)
        self.update_player(self.turn, flashlight=tuple(tokens))

    def put_back(self, tokens: Iterable[int]) -> None:
        """Return tokens to the field."""
        field = list(self.field)
        for token in tokens:
            field[token] += 1
        self.field = tuple(field)

    def end_turn(self) -> str:
        """Every player takes one whole turn a phase, from the first player leftwards (R1)."""
        self.turn = (self.turn + 1) % len(self.players)
        return "next_phase" if self.turn == self.first else "next_player"


def _one_fewer(counts: tuple[int, ...], kind: int) -> tuple[int, ...]:
    fewer = list(counts)
    fewer[kind] -= 1
    return tuple(fewer)
