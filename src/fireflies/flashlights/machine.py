"""Runs the phases' rules on the chart: whether an action is legal, and all that it sets off."""

# Compiled by mypyc.

from collections.abc import Callable, Sequence
from typing import Final, Generic, TypeVar

from fireflies.core.chart import Chart
from fireflies.core.errors import IllegalAction
from fireflies.core.transition import Hop, Transition, from_hops
from fireflies.flashlights import catch, hide, shine, sneak
from fireflies.flashlights.actions import NOTATION, FlashlightsAction
from fireflies.flashlights.chart import CHART, Step
from fireflies.flashlights.messages import refusal
from fireflies.flashlights.options import Options
from fireflies.flashlights.rule import Rule
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.working_state import WorkingState

ActionT = TypeVar("ActionT")


class Machine(Generic[ActionT]):
    """A chart with the rules of each of its steps. The game has one, and the scoresheet another.

    Args:
        chart: Which step follows which.
        phases: For each phase, the rules of its steps.
        check_action: Refuses what is no action at all.

    Attributes:
        rules: The rules of every step.
    """

    def __init__(
        self,
        chart: Chart[Step],
        phases: Sequence[dict[Step, Rule[ActionT]]],
        check_action: Callable[[object], None],
    ) -> None:
        self.rules = {step: rule for phase in phases for step, rule in phase.items()}
        self._chart = chart
        self._check_action = check_action
        # For each step, the kinds of action that belong to any step of its phase.
        self._kinds_in_phase = {
            step: tuple(kind for rule in phase.values() for kind in rule.kinds)
            for phase in phases
            for step in phase
        }

    def why_not(
        self, options: Options, state: FlashlightsState, action: object
    ) -> IllegalAction | None:
        """The refusal of an action, unless its step lists it as legal."""
        rule = self.rules[state.step]
        if isinstance(action, rule.kinds):
            legal = rule.legal(options, state).actions
            # Most actions are the very objects that were listed, and attrs' `==` is slow.
            if any(action is listed for listed in legal) or action in legal:
                return None
        self._check_action(action)
        if particular := rule.why_not(state, action):
            return particular
        clause, key = rule.awaits
        if not isinstance(action, self._kinds_in_phase[state.step]):
            return refusal("R1", f"{key}.other_phase")
        return refusal(clause, key)

    def play(
        self, options: Options, state: FlashlightsState, action: ActionT
    ) -> Transition[FlashlightsState, ActionT]:
        """A legal action and all after it that needs no input, hop by hop."""
        hops: list[Hop[FlashlightsState]] = []
        self._run(WorkingState(options, state), action, hops)
        return from_hops(state, action, hops)

    def advance(
        self, options: Options, state: FlashlightsState, action: ActionT
    ) -> FlashlightsState:
        """The state that `play` ends in, without the cost of those on the way."""
        working = WorkingState(options, state)
        self._run(working, action, None)
        return working.freeze()

    def _run(
        self, state: WorkingState, action: ActionT, hops: list[Hop[FlashlightsState]] | None
    ) -> None:
        """Take edges until a step waits for an action. Each is added to `hops`, if given."""
        trigger = self.rules[state.step].act(state, action)
        while True:
            source = state.step
            state.step = self._chart.table[source][trigger]
            if hops is not None:
                hops.append(Hop(source, trigger, state.step, tuple(state.events), state.freeze()))
                state.events.clear()
            rule = self.rules[state.step]
            if rule.waits(state):
                return
            trigger = rule.move_on(state)


MACHINE: Final[Machine[FlashlightsAction]] = Machine(
    CHART, (hide.RULES, catch.RULES, shine.RULES, sneak.RULES), NOTATION.check
)
RULES: Final = MACHINE.rules
