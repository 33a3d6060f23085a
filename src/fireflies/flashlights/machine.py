"""Runs the phases' rules on the chart: whether an action is legal, and all that it sets off."""

# Compiled by mypyc.

from typing import Final

from fireflies.core.errors import IllegalAction
from fireflies.core.transition import Hop, Transition, from_hops
from fireflies.flashlights import catch, hide, shine, sneak
from fireflies.flashlights.actions import FlashlightsAction, check_action
from fireflies.flashlights.chart import CHART, Step
from fireflies.flashlights.messages import refusal
from fireflies.flashlights.options import Options
from fireflies.flashlights.rule import Rule
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.working_state import WorkingState

_PHASES: Final = (hide.RULES, catch.RULES, shine.RULES, sneak.RULES)

RULES: Final[dict[Step, Rule]] = {step: rule for phase in _PHASES for step, rule in phase.items()}
"""The rules of every step."""

# For each step, the kinds of action that belong to any step of its phase.
_KINDS_IN_PHASE: Final = {
    step: tuple(kind for rule in phase.values() for kind in rule.kinds)
    for phase in _PHASES
    for step in phase
}


def why_not(options: Options, state: FlashlightsState, action: object) -> IllegalAction | None:
    """The refusal of an action, unless its step lists it as legal."""
    rule = RULES[state.step]
    if isinstance(action, rule.kinds):
        legal = rule.legal(options, state).actions
        # Most actions are the very objects that were listed, and attrs' `==` is slow.
        if any(action is listed for listed in legal) or action in legal:
            return None
    check_action(action)
    if particular := rule.why_not(state, action):
        return particular
    clause, key = rule.awaits
    if not isinstance(action, _KINDS_IN_PHASE[state.step]):
        return refusal("R1", f"{key}.other_phase")
    return refusal(clause, key)


def play(
    options: Options, state: FlashlightsState, action: FlashlightsAction
) -> Transition[FlashlightsState, FlashlightsAction]:
    """A legal action and all after it that needs no input, hop by hop."""
    hops: list[Hop[FlashlightsState]] = []
    _run(WorkingState(options, state), action, hops)
    return from_hops(state, action, hops)


def advance(
    options: Options, state: FlashlightsState, action: FlashlightsAction
) -> FlashlightsState:
    """The state that `play` ends in, without the cost of those on the way."""
    working = WorkingState(options, state)
    _run(working, action, None)
    return working.freeze()


def _run(
    state: WorkingState, action: FlashlightsAction, hops: list[Hop[FlashlightsState]] | None
) -> None:
    """Take edges until a step waits for an action. Each is added to `hops`, if that is given."""
    trigger = RULES[state.step].act(state, action)
    while True:
        source = state.step
        state.step = CHART.table[source][trigger]
        if hops is not None:
            hops.append(Hop(source, trigger, state.step, tuple(state.events), state.freeze()))
            state.events.clear()
        rule = RULES[state.step]
        if rule.waits(state):
            return
        trigger = rule.move_on(state)
