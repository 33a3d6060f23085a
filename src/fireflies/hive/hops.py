"""An action as a transition: the edges that each side takes through the chart."""

# Compiled by mypyc.

from typing import Any, Final

from fireflies.core.drafts import make_hop, make_transition
from fireflies.core.events import GameOver
from fireflies.core.transition import Hop, Transition
from fireflies.hive.actions import HiveAction, halves
from fireflies.hive.chart import CHART, END
from fireflies.hive.events import HiveEvent
from fireflies.hive.legality import generator_for, goes_on
from fireflies.hive.rules import Rules
from fireflies.hive.state import HiveState
from fireflies.hive.turn import advance, trigger
from fireflies.hive.ways import events_of, ways_of

_EDGES: Final = CHART.table


def transition_of(
    rules: Rules, state: Any, action: Any
) -> Transition[HiveState, HiveAction] | None:
    """The transition of an action, or `None` if it is illegal."""
    generator = generator_for(rules, state)
    if not goes_on(state):
        halves(action)  # which refuses what is no action
        return None
    ways = ways_of(generator, action)
    if ways is None:
        return None
    after, side = advance(rules, state, action), generator.board.seat
    events = tuple(events_of(generator.layout, side, action, ways))
    turn = trigger(state, after._trail.layout)
    hop = _hop(state.step, turn, events, after, side)
    if after.result is None:
        return make_transition(state, action, [hop])
    last = _hop(state._other_step, END, (GameOver(after.result),), after, 1 - side)
    return make_transition(state, action, [hop, _hop(hop.target, END, (), after, side), last])


def _hop(source: Any, name: str, events: object, state: HiveState, side: int) -> Hop[HiveState]:
    return make_hop(source, name, _EDGES[source][name], events, state, side)


def events_through(
    rules: Rules, state: HiveState, action: object, after: HiveState
) -> list[HiveEvent]:
    """The events of an action that someone else's `apply` has taken, and played."""
    generator = generator_for(rules, state)
    events = events_of(generator.layout, state.ply & 1, action, ways_of(generator, action) or ())
    return [*events, GameOver(after.result)] if after.result else events
