"""FORWARD"""

from collections.abc import Callable
from typing import Any

from attrs import evolve

from fireflies.core.errors import IllegalAction
from fireflies.core.game import ActionT, StateT, step_of
from fireflies.core.game import single_hop as _one_hop
from fireflies.core.transition import Transition


def through_overrides(
    game: Any,
    base: Any,
    state: StateT,
    action: ActionT,
    play: Callable[[StateT, ActionT], Transition[StateT, ActionT]],
) -> Transition[StateT, ActionT]:
    """What `play` gives, unless a subclass of `base` has its own `apply` or `events`.

    Then those have the last word, and the hops are kept if they still lead to the right step.
    """
    kind = type(game)
    if kind is base or (kind.apply is base.apply and kind.events is base.events):
        return play(state, action)
    after, events = game.apply(state, action), tuple(game.events(state, action))
    try:
        usual = play(state, action)
    except IllegalAction:  # the subclass allows more
        return _one_hop(game, state, action, after, events)
    if step_of(game, usual.after) != step_of(game, after):
        return _one_hop(game, state, action, after, events)
    hops, rest = [], events
    for hop in usual.hops[:-1]:
        kept = hop.events if rest[: len(hop.events)] == hop.events else ()
        hops.append(evolve(hop, events=kept))
        rest = rest[len(kept) :]
    hops.append(evolve(usual.hops[-1], events=rest, state=after))
    return Transition(state, action, after, events, tuple(hops))
