"""Frozen values made fast, for the few that are made at every ply.

A frozen class's constructor must set each field by a slow way round. A draft is set as any object
is, and then becomes the frozen class, in a quarter of the time. No default or converter runs, so
every field must be set.
"""

# Compiled by mypyc.

from collections.abc import Callable
from typing import Any, Final

from fireflies.core.transition import Hop, Transition

new_tuple: Final = tuple.__new__  # a named tuple's own constructor takes three times as long


def draft_of(frozen: type) -> Callable[[], Any]:
    """What makes empty drafts of a frozen class with slots."""
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(f"{frozen.__name__}Draft", (frozen,), {"__slots__": (), **thawed})


_HopDraft: Final = draft_of(Hop)
_TransitionDraft: Final = draft_of(Transition)


def make_hop(
    source: str, trigger: str, target: str, events: object, state: object, side: int | None = None
) -> Hop[Any]:
    """A `Hop` of those fields."""
    hop = _HopDraft()
    hop.source, hop.trigger, hop.target = source, trigger, target
    hop.events, hop.state, hop.side = events, state, side
    hop.__class__ = Hop
    made: Hop[Any] = hop
    return made


def make_transition(before: object, action: object, hops: list[Hop[Any]]) -> Transition[Any, Any]:
    """The `Transition` of an action that took some hops."""
    moved, last = _TransitionDraft(), hops[-1]
    moved.before, moved.action, moved.after, moved.hops = before, action, last.state, tuple(hops)
    moved.events = last.events if len(hops) == 1 else tuple([e for h in hops for e in h.events])
    moved.__class__ = Transition
    made: Transition[Any, Any] = moved
    return made
