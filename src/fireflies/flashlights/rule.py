"""What the rules of one step consist of."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from fireflies.flashlights.actions import FlashlightsAction
from fireflies.flashlights.options import Options
from fireflies.flashlights.state import FlashlightsState
from fireflies.flashlights.table import Table

Offer = Mapping[FlashlightsAction, int]


@frozen(kw_only=True)
class Rule:
    """The rules of one step. They pick triggers; only the chart says which step follows.

    Attributes:
        offer: The legal actions, in order, each with its weight if chance acts.
        act: Makes a legal action happen, and picks the trigger.
        arrive: Does what needs no input on arriving here, and picks a trigger; or `None` to wait.
        by_chance: Whether chance acts here.
        duty: The clause and the words that say what is awaited here.
    """

    offer: Callable[[Options, FlashlightsState], Offer] = lambda options, state: {}
    act: Callable[[Table, Any], str] = lambda table, action: ""
    arrive: Callable[[Table], str | None] = lambda table: None
    by_chance: bool = False
    duty: tuple[str, str] = ("", "")
