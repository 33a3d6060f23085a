"""Runs the phases' rules on the chart: what an action sets off."""

# Compiled by mypyc.

from typing import Final

from fireflies.core.drafts import make_hop, make_transition
from fireflies.core.transition import Hop, Transition
from fireflies.flashlights import catch, hide, shine, sneak
from fireflies.flashlights.actions import FlashlightsAction
from fireflies.flashlights.chart import CHART, Step
from fireflies.flashlights.options import Options
from fireflies.flashlights.rule import Rule
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.table import Table

_EDGES: Final = CHART.table
PHASES = (hide.RULES, catch.RULES, shine.RULES, sneak.RULES)
RULES: Final[dict[Step, Rule]] = {step: rule for phase in PHASES for step, rule in phase.items()}


def play(
    options: Options, state: FlashlightsState, action: FlashlightsAction
) -> Transition[FlashlightsState, FlashlightsAction]:
    """A legal action and all after it that needs no input, hop by hop."""
    hops: list[Hop[FlashlightsState]] = []
    _run(Table(options, state), action, hops)
    return make_transition(state, action, hops)


def advance(
    options: Options, state: FlashlightsState, action: FlashlightsAction
) -> FlashlightsState:
    """The state that `play` ends in, without the cost of those on the way."""
    table = Table(options, state)
    _run(table, action, None)
    return table.freeze()


def _run(table: Table, action: FlashlightsAction, hops: list[Hop[FlashlightsState]] | None) -> None:
    trigger = RULES[table.step].act(table, action)
    while True:
        source = table.step
        table.step = _EDGES[source][trigger]
        if hops is not None:
            hops.append(make_hop(source, trigger, table.step, tuple(table.events), table.freeze()))
            table.events.clear()
        rule = RULES[table.step]
        if rule.waits(table):
            return
        trigger = rule.move_on(table)
