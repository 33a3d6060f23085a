"""The scoresheet, as a `Game`."""

from collections.abc import Sequence
from typing import ClassVar, cast

from attrs import frozen

from fireflies.core.chart import Chart
from fireflies.core.codec import Codecs
from fireflies.core.errors import IllegalAction
from fireflies.core.events import Result
from fireflies.core.game import CHANCE, Actor
from fireflies.core.transition import Hop, Transition, from_hops
from fireflies.flashlights.actions import ScoresheetAction
from fireflies.flashlights.chart import FlashlightsStep
from fireflies.flashlights.events import ScoresheetEvent
from fireflies.flashlights.game import FlashlightsBase
from fireflies.flashlights.options import FIRST_TILES, options_of
from fireflies.flashlights.rule import LegalActions
from fireflies.flashlights.scoresheet import rules, stored
from fireflies.flashlights.scoresheet.invariants import check_belongs
from fireflies.flashlights.scoresheet.rules import CHART, MACHINE, NOTATION
from fireflies.flashlights.scoresheet.state import (
    ScoresheetPlayer,
    ScoresheetState,
    fold,
    to_position,
    to_sheet,
)
from fireflies.flashlights.scoresheet.view import ScoresheetView, view_of
from fireflies.flashlights.state import FlashlightsState, key, made_by


@frozen
class Scoresheet(
    FlashlightsBase[ScoresheetState, ScoresheetAction, ScoresheetView, ScoresheetEvent]
):
    """Referees Flashlights & Fireflies at a real table, from what everyone there can see.

    It takes the options of `Flashlights`. The caller plays what the die, the tokens and the turned
    tiles show, as `roll 2`, `catch mosquito` and `show bat`, and Hide needs no input (T1 to T4).
    It knows no face-down tile and so no odds: dice, bots and simulations refuse it.
    """

    name: ClassVar[str] = "flashlights-scoresheet"
    title: ClassVar[str] = "Flashlights & Fireflies scoresheet"
    rules_version: ClassVar[int] = 1
    chart: ClassVar[Chart[FlashlightsStep]] = CHART
    has_secrets: ClassVar[bool] = False
    _records_real_table: ClassVar[bool] = True

    @property
    def json(self) -> Codecs[ScoresheetState, ScoresheetAction, ScoresheetView]:
        return stored.codecs(type(self), options_of(self))

    def start(self) -> ScoresheetState:
        """The state in which everyone has hidden, and the first player is to roll."""
        players = (ScoresheetPlayer(),) * self.players
        first, pile = self.first, sum(self._pile) - FIRST_TILES * self.players
        state = ScoresheetState(CHART.initial, 1, first, first, players, pile, self._field)
        return made_by(self, state)

    def _check(self, state: ScoresheetState) -> None:
        """Refuse what is no state of this game. One that its own rules made needs no check."""
        if getattr(state, "_made_by", None) is not self:
            check_belongs(options_of(self), state)

    def _position(self, state: ScoresheetState) -> FlashlightsState:
        self._check(state)
        return to_position(state)

    def actor(self, state: ScoresheetState) -> Actor | None:
        if self.result(state):
            return None
        return CHANCE if MACHINE.rules[state.step].by_chance else state.turn

    def result(self, state: ScoresheetState) -> Result | None:
        self._check(state)
        return state.result

    def _legal(self, state: ScoresheetState) -> LegalActions[ScoresheetAction]:
        position = self._position(state)
        legal = MACHINE.rules[state.step].legal(self, position)
        return cast("LegalActions[ScoresheetAction]", legal)  # no step here lists any other

    def _legal_actions(self, state: ScoresheetState) -> Sequence[ScoresheetAction]:
        return self._legal(state).actions

    def _chances(self, state: ScoresheetState) -> Sequence[tuple[ScoresheetAction, int]]:
        return self._legal(state).chances if self.actor(state) is CHANCE else ()

    def _why_not(self, state: ScoresheetState, action: ScoresheetAction) -> IllegalAction | None:
        return rules.why_not(self, self._position(state), action)

    def _play(
        self, state: ScoresheetState, action: ScoresheetAction
    ) -> Transition[ScoresheetState, ScoresheetAction]:
        hops = [
            Hop(hop.source, hop.trigger, hop.target, hop.events, to_sheet(self, hop.state))
            for hop in MACHINE.play(self, to_position(state), action).hops
        ]
        return from_hops(state, action, hops)

    def view(
        self, state: ScoresheetState, seat: int | None, ending: Result | None = None
    ) -> ScoresheetView:
        seat, actor, legal = self._viewpoint(state, seat, ending)
        return view_of(options_of(self), state, seat, actor, legal, ending or state.result)

    def format(self, state: ScoresheetState, action: ScoresheetAction) -> str:
        self._check(state)
        return NOTATION.write(action)

    def _read(self, state: ScoresheetState, text: str) -> ScoresheetAction:
        return cast("ScoresheetAction", NOTATION.read(text))  # `why_not` refuses any other

    def key(self, state: ScoresheetState) -> int:
        return key(self._position(state))

    def fold(self, state: ScoresheetState) -> ScoresheetState:
        self._check(state)
        return fold(self, state)
