"""Flashlights & Fireflies, as a `Game`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from attrs import evolve, fields, frozen

from fireflies.core.chart import Chart
from fireflies.core.codec import Codecs
from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.game import CHANCE, Actor, Game, Result, check_seat
from fireflies.flashlights import actions, catch, hide, shine, sneak, stored
from fireflies.flashlights.actions import Draw, FlashlightsAction, Hide, Lay, Reveal
from fireflies.flashlights.chart import CHART, FlashlightsStep
from fireflies.flashlights.events import FlashlightsEvent
from fireflies.flashlights.options import FIRST_TILES, Options
from fireflies.flashlights.refusals import explain
from fireflies.flashlights.rule import Rule
from fireflies.flashlights.state import FlashlightsState, Player
from fireflies.flashlights.table import Table
from fireflies.flashlights.view import FlashlightsView, see, see_player

_RULES = hide.RULES | catch.RULES | shine.RULES | sneak.RULES


@frozen
class Flashlights(Options, Game[FlashlightsState, FlashlightsAction, FlashlightsView]):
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
    rules_version: ClassVar[int] = 1
    chart: ClassVar[Chart[FlashlightsStep]] = CHART
    turn_clause: ClassVar[str] = "R1"
    has_chance: ClassVar[bool] = True

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        game = stored.options_codec(cls).load(options)
        assert isinstance(game, cls)
        return game

    @cached_property
    def _options(self) -> Options:
        return Options(**{field.name: getattr(self, field.name) for field in fields(Options)})

    @property
    def options(self) -> dict[str, Any]:
        return self.json.options.dump(self)

    @property
    def seat_names(self) -> tuple[str, ...]:
        return tuple(f"Seat {seat}" for seat in range(self.players))

    @property
    def json(self) -> Codecs[FlashlightsState, FlashlightsAction, FlashlightsView]:
        return stored.codecs(self)

    def start(self) -> FlashlightsState:
        players = (Player(owed=FIRST_TILES),) * self.players
        first = self.first
        return FlashlightsState(CHART.initial, 1, first, first, players, self._pile, self._field)

    def _rule(self, state: FlashlightsState) -> Rule:
        if not isinstance(state, FlashlightsState):
            raise InvalidValue(f"{quoted(state)} is no state of Flashlights & Fireflies")
        return _RULES[state.step]

    def actor(self, state: FlashlightsState) -> Actor | None:
        if self._rule(state).by_chance:
            return CHANCE
        return None if state.result else state.turn

    def result(self, state: FlashlightsState) -> Result | None:
        self._rule(state)  # which refuses what is no state
        return state.result

    def legal_actions(self, state: FlashlightsState) -> Sequence[FlashlightsAction]:
        return tuple(self._rule(state).offer(self, state))

    def chances(self, state: FlashlightsState) -> Sequence[tuple[FlashlightsAction, int]]:
        rule = self._rule(state)
        return tuple(rule.offer(self, state).items()) if rule.by_chance else ()

    def why_not(self, state: FlashlightsState, action: FlashlightsAction) -> IllegalAction | None:
        rule = self._rule(state)
        actions.check_action(action)
        return None if action in rule.offer(self, state) else explain(state, action, rule.duty)

    def _play(self, state: FlashlightsState, action: FlashlightsAction) -> Table:
        """Make an action happen, and all after it that needs no input."""
        if refusal := self.why_not(state, action):
            raise refusal
        table = Table(self, state)
        trigger: str | None = _RULES[table.step].act(table, action)
        while trigger:
            table.step = CHART.after(table.step, trigger)
            trigger = _RULES[table.step].arrive(table)
        return table

    def apply(self, state: FlashlightsState, action: FlashlightsAction) -> FlashlightsState:
        return self._play(state, action).freeze()

    def events(
        self, state: FlashlightsState, action: FlashlightsAction
    ) -> tuple[FlashlightsEvent, ...]:
        return tuple(self._play(state, action).events)

    def view(
        self, state: FlashlightsState, seat: int | None, ending: Result | None = None
    ) -> FlashlightsView:
        if seat is not None:
            check_seat(self, seat)
        actor = self.actor(state)
        if ending or not isinstance(actor, int):
            actor = None
        legal = tuple(self.legal_actions(state)) if seat == actor is not None else ()
        return see(self._options, state, seat, actor, legal, ending or state.result)

    def open_view(self, state: FlashlightsState, ending: Result | None = None) -> FlashlightsView:
        """A spectator's view with all players' tiles shown. It is for replays, never for a seat."""
        view = self.view(state, None, ending)
        return evolve(view, players=tuple(see_player(player, True) for player in state.players))

    def format(self, state: FlashlightsState, action: FlashlightsAction) -> str:
        return actions.write(action)

    def parse(self, state: FlashlightsState, text: str) -> FlashlightsAction:
        action = actions.read(text)
        if refusal := self.why_not(state, action):
            raise refusal
        return action

    def status(self, state: FlashlightsState) -> str:
        """`NotStarted`, `InProgress`, or the winner as in `Seat0Wins`."""
        if result := self.result(state):
            return f"Seat{result.winners[0]}Wins"
        return "NotStarted" if state == self.start() else "InProgress"

    def private_to(self, state: FlashlightsState, action: FlashlightsAction) -> int | None:
        return state.turn if isinstance(action, Draw | Hide | Lay) else None

    def shows_secret(self, state: FlashlightsState, action: FlashlightsAction) -> bool:
        return isinstance(action, Reveal)
