"""What the rules of one step consist of."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from attrs import frozen

from fireflies.core.errors import IllegalAction
from fireflies.flashlights.actions import FlashlightsAction
from fireflies.flashlights.options import Options
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.working_state import WorkingState


@frozen
class LegalActions:
    """The legal actions at a step, in order, and the same with their weights."""

    actions: tuple[FlashlightsAction, ...]
    chances: tuple[tuple[FlashlightsAction, int], ...]


def weighted(chances: Iterable[tuple[FlashlightsAction, int]]) -> LegalActions:
    """The outcomes whose weight is above 0."""
    possible = {action: weight for action, weight in chances if weight > 0}
    return LegalActions(tuple(possible), tuple(possible.items()))


def choice(actions: Iterable[FlashlightsAction]) -> LegalActions:
    """A player's choices. Like ones are one action."""
    return weighted((action, 1) for action in actions)


NOTHING = choice(())

cached = lru_cache(maxsize=1024)
"""Caches a function that lists legal actions: few lists differ, and making one is slow."""


@frozen(kw_only=True)
class Rule:
    """The rules of one step. They pick triggers; only the chart says which step follows.

    Attributes:
        kinds: The kinds of action that belong to this step.
        legal: Lists the legal actions. No other code decides what is legal.
        act: Plays a legal action, which is of one of the `kinds`, and picks the trigger.
        waits: Whether the step needs an action.
        move_on: If it needs none: does what is automatic, and picks the trigger.
        by_chance: Whether chance acts here.
        awaits: The clause and the message's key that say what is awaited here.
        why_not: A more particular reason why an action is illegal, if there is one.
    """

    kinds: tuple[type, ...] = ()
    legal: Callable[[Options, FlashlightsState], LegalActions] = lambda options, state: NOTHING
    act: Callable[[WorkingState, Any], str] = lambda state, action: ""
    waits: Callable[[FlashlightsState | WorkingState], bool] = lambda state: True
    move_on: Callable[[WorkingState], str] = WorkingState.end_turn
    by_chance: bool = False
    awaits: tuple[str, str] = ("", "")
    why_not: Callable[[FlashlightsState, object], IllegalAction | None] = lambda state, action: None
