"""What the rules of one step consist of."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Generic, Never, TypeVar

from attrs import frozen

from fireflies.core.errors import IllegalAction
from fireflies.flashlights.options import Options
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.working_state import WorkingState

ActionT = TypeVar("ActionT")
ActionT_co = TypeVar("ActionT_co", covariant=True)


@frozen
class LegalActions(Generic[ActionT_co]):
    """The legal actions at a step, in order, and the same with their weights."""

    actions: tuple[ActionT_co, ...]
    chances: tuple[tuple[ActionT_co, int], ...]


def weighted(chances: Iterable[tuple[ActionT, int]]) -> LegalActions[ActionT]:
    """The outcomes whose weight is above 0."""
    possible = {action: weight for action, weight in chances if weight > 0}
    return LegalActions(tuple(possible), tuple(possible.items()))


def choice(actions: Iterable[ActionT]) -> LegalActions[ActionT]:
    """A player's choices. Like ones are one action."""
    return weighted((action, 1) for action in actions)


def _nothing(options: Options, state: FlashlightsState) -> LegalActions[Never]:
    return LegalActions((), ())


cached = lru_cache(maxsize=1024)
"""Caches a function that lists legal actions: few lists differ, and making one is slow."""


@frozen(kw_only=True)
class Rule(Generic[ActionT_co]):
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
    legal: Callable[[Options, FlashlightsState], LegalActions[ActionT_co]] = _nothing
    act: Callable[[WorkingState, Any], str] = lambda state, action: ""
    waits: Callable[[FlashlightsState | WorkingState], bool] = lambda state: True
    move_on: Callable[[WorkingState], str] = WorkingState.end_turn
    by_chance: bool = False
    awaits: tuple[str, str] = ("", "")
    why_not: Callable[[FlashlightsState, object], IllegalAction | None] = lambda state, action: None
