"""Flashlights & Fireflies, as a `Game`."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from attrs import evolve, frozen

from fireflies.core.base import BaseGame, EventT
from fireflies.core.chart import Chart
from fireflies.core.codec import Codecs
from fireflies.core.errors import IllegalAction
from fireflies.core.events import Result
from fireflies.core.game import CHANCE, ActionT, Actor, StateT, ViewT, as_seat
from fireflies.core.phrases import NUMBERED_SEATS
from fireflies.core.transition import Transition
from fireflies.flashlights import stored
from fireflies.flashlights.actions import NOTATION, Draw, FlashlightsAction, Hide, Lay, Reveal
from fireflies.flashlights.chart import CHART, FlashlightsStep
from fireflies.flashlights.events import FlashlightsEvent
from fireflies.flashlights.invariants import check_belongs
from fireflies.flashlights.machine import MACHINE, RULES
from fireflies.flashlights.options import FIRST_TILES, Options, options_of
from fireflies.flashlights.state import FlashlightsState, Player, fold, key, made_by
from fireflies.flashlights.view import FlashlightsView, see_player, view_of

_PRIVATE = (Draw, Hide, Lay)  # HI4


class FlashlightsBase(Options, BaseGame[StateT, ActionT, ViewT, EventT]):
    """What the game and its scoresheet have in common: their options, seats and status."""

    __slots__ = ()

    turn_clause: ClassVar[str] = "R1"
    has_chance: ClassVar[bool] = True

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        game = stored.options_codec(cls).load(options)
        assert isinstance(game, cls)
        return game

    @property
    def options(self) -> dict[str, Any]:
        return self.json.options.dump(self)

    @property
    def seat_names(self) -> tuple[str, ...]:
        return NUMBERED_SEATS[: self.players]

    def status(self, state: StateT) -> str:
        """`NotStarted`, `InProgress`, or the winner as in `Seat0Wins`."""
        if result := self.result(state):
            return f"Seat{result.winners[0]}Wins"
        return "NotStarted" if state == self.start() else "InProgress"

    def _viewpoint(
        self, state: StateT, seat: int | None, ending: Result | None
    ) -> tuple[int | None, int | None, tuple[ActionT, ...]]:
        """A view's seat, the seat that must act, and the actions that the view offers."""
        if seat is not None:
            seat = as_seat(self, seat)
        actor = self.actor(state)
        if ending or not isinstance(actor, int):
            actor = None
        return seat, actor, tuple(self.legal_actions(state)) if seat == actor is not None else ()


@frozen
class Flashlights(
    FlashlightsBase[FlashlightsState, FlashlightsAction, FlashlightsView, FlashlightsEvent]
):
    """Flashlights & Fireflies. The rulebook gives only totals, so the default mix is assumed.

    Attributes:
        players: From 2 to 6 (C1).
        trees: How many of the woods tiles are trees (C2).
        bats: How many are bats.
        raccoons: How many are raccoons.
        opossums: How many are opossums.
        tokens: How many tokens show one firefly, two, three and so on (C3).
        mosquitoes: How many show a mosquito.
        die: Each face of the die (C4).
        track: How many steps home is from the start (C5).
        first: The seat that leads round one (R2).
        lead_passes: Whether the lead passes left each round (R2).
    """

    name: ClassVar[str] = "flashlights"
    title: ClassVar[str] = "Flashlights & Fireflies"
    rules_version: ClassVar[int] = 1
    chart: ClassVar[Chart[FlashlightsStep]] = CHART
    has_secrets: ClassVar[bool] = True

    @property
    def json(self) -> Codecs[FlashlightsState, FlashlightsAction, FlashlightsView]:
        return stored.codecs(type(self), options_of(self))

    def start(self) -> FlashlightsState:
        players = (Player(owed=FIRST_TILES),) * self.players
        first = self.first
        state = FlashlightsState(CHART.initial, 1, first, first, players, self._pile, self._field)
        return made_by(self, state)

    def _check(self, state: FlashlightsState) -> None:
        """Refuse what is no state of this game. One that its own rules made needs no check."""
        if getattr(state, "_made_by", None) is not self:
            check_belongs(options_of(self), state)

    def actor(self, state: FlashlightsState) -> Actor | None:
        self._check(state)
        if RULES[state.step].by_chance:
            return CHANCE
        return None if state.result else state.turn

    def result(self, state: FlashlightsState) -> Result | None:
        self._check(state)
        return state.result

    def _legal_actions(self, state: FlashlightsState) -> Sequence[FlashlightsAction]:
        self._check(state)
        return RULES[state.step].legal(self, state).actions

    def _chances(self, state: FlashlightsState) -> Sequence[tuple[FlashlightsAction, int]]:
        self._check(state)
        rule = RULES[state.step]
        return rule.legal(self, state).chances if rule.by_chance else ()

    def _why_not(self, state: FlashlightsState, action: FlashlightsAction) -> IllegalAction | None:
        self._check(state)
        return MACHINE.why_not(self, state, action)

    def _play(
        self, state: FlashlightsState, action: FlashlightsAction
    ) -> Transition[FlashlightsState, FlashlightsAction]:
        return MACHINE.play(self, state, action)

    def _apply(self, state: FlashlightsState, action: FlashlightsAction) -> FlashlightsState:
        self._check(state)
        if refusal := MACHINE.why_not(self, state, action):
            raise refusal
        return MACHINE.advance(self, state, action)

    def view(
        self, state: FlashlightsState, seat: int | None, ending: Result | None = None
    ) -> FlashlightsView:
        seat, actor, legal = self._viewpoint(state, seat, ending)
        return view_of(options_of(self), state, seat, actor, legal, ending or state.result)

    def open_view(self, state: FlashlightsState, ending: Result | None = None) -> FlashlightsView:
        """A spectator's view with all players' tiles shown. It is for replays, never for a seat."""
        view = self.view(state, None, ending)
        return evolve(view, players=tuple(see_player(player, True) for player in state.players))

    def format(self, state: FlashlightsState, action: FlashlightsAction) -> str:
        self._check(state)
        return NOTATION.write(action)

    def _read(self, state: FlashlightsState, text: str) -> FlashlightsAction:
        return NOTATION.read(text)

    def key(self, state: FlashlightsState) -> int:
        self._check(state)
        return key(state)

    def fold(self, state: FlashlightsState) -> FlashlightsState:
        self._check(state)
        return fold(self, state)

    def private_to(self, state: FlashlightsState, action: FlashlightsAction) -> int | None:
        return state.turn if isinstance(action, _PRIVATE) else None

    def shows_secret(self, state: FlashlightsState, action: FlashlightsAction) -> bool:
        return isinstance(action, Reveal)
