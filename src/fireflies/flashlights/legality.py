"""What a game asks of the phases' rules, for a state that it is given: which, and why not."""

# Compiled by mypyc.

from typing import Any

from fireflies.core.errors import IllegalAction
from fireflies.flashlights.actions import check_action
from fireflies.flashlights.invariants import check_belongs
from fireflies.flashlights.machine import PHASES, RULES
from fireflies.flashlights.messages import refusal
from fireflies.flashlights.options import Options
from fireflies.flashlights.rule import Rule
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.stored import not_a_state

_PHASE_TAKES = {
    step: tuple(kind for rule in phase.values() for kind in rule.takes)
    for phase in PHASES
    for step in phase
}


def rule_of(options: Options, state: Any) -> Rule:
    """The rules of a state's step, once it is seen to be a state of a game with some options."""
    if getattr(state, "_made_under", None) is not options:
        if not isinstance(state, FlashlightsState):
            raise not_a_state(state)
        check_belongs(options, state)
    return RULES[state.step]


def why_not(options: Options, state: Any, action: Any) -> IllegalAction | None:
    """The refusal of an action, unless it is on offer."""
    rule = rule_of(options, state)
    if isinstance(action, rule.takes):
        offer = rule.offer(options, state)
        for offered in offer.actions:  # most are the very ones, and a hash is slow
            if offered is action:
                return None
        if action in offer.allowed:
            return None
    check_action(action)
    if particular := rule.refuse(state, action):
        return particular
    if not isinstance(action, _PHASE_TAKES[state.step]):
        return refusal("R1", f"{rule.duty[1]}.other_phase")
    return refusal(*rule.duty)
