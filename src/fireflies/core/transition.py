"""What one action does: the next state, the events, and the way through the chart."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from attrs import field, frozen

from fireflies.core.events import Event

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")


@frozen
class Hop(Generic[StateT]):
    """One edge of the chart, as an action took it. It holds every secret.

    Attributes:
        source: The step that it left.
        trigger: The edge's name.
        target: The step that it reached.
        events: What happened on the way.
        state: The state on arrival. Only that of an action's last hop can be played on from.
        side: Whose chart it is, in a game such as Hive where each side walks its own.
    """

    source: str
    trigger: str
    target: str
    events: tuple[Event, ...]
    state: StateT = field(repr=False)
    side: int | None = None


@frozen
class Transition(Generic[StateT, ActionT]):
    """A legal action, played. It holds every secret.

    Attributes:
        before: The state that it was played in.
        action: The action.
        after: The next state, which is that of the last hop.
        events: All that happened, which is the hops' events in order.
        hops: Each edge of the chart that it took, in order; at least one.
    """

    before: StateT = field(repr=False)
    action: ActionT
    after: StateT = field(repr=False)
    events: tuple[Event, ...]
    hops: tuple[Hop[StateT], ...]


def from_hops(
    before: StateT, action: ActionT, hops: Sequence[Hop[StateT]]
) -> Transition[StateT, ActionT]:
    """The transition of an action that took some hops."""
    events: tuple[Event, ...] = ()
    for hop in hops:
        events += hop.events
    return Transition(before, action, hops[-1].state, events, tuple(hops))


@frozen
class Route:
    """One piece's journey in one way of making a move.

    Attributes:
        way: How the move is made, in the game's own word.
        piece: The piece that travels.
        cells: Every cell that it enters or passes over, its start and its end included.
    """

    way: str
    piece: str
    cells: tuple[tuple[int, int], ...]
