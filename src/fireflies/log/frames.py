"""What a seat is told of a match: a feed item for each entry, or a frame for each hop."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from types import GenericAlias
from typing import Any, Generic, Protocol, TypeVar

import attrs
from attrs import field, frozen

from fireflies.core.codec import Codec
from fireflies.core.compat import routes_of
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.events import Event
from fireflies.core.game import CHANCE, Actor, AnyGame, Chance, step_of
from fireflies.core.sight import Sight
from fireflies.core.transition import Hop, Route
from fireflies.log.events import MatchEvent
from fireflies.log.state import Change, Offer

ViewT = TypeVar("ViewT")


@frozen
class FeedItem:
    """What one seat may know of one entry.

    Attributes:
        n: The entry's number.
        actor: Who acted; `None` for the host.
        action: The action as text; `None` if it is someone else's secret, or the entry is none.
        events: What happened, with `None` in place of what this seat may not know.
        sentences: Each of those events in words.
    """

    n: int
    actor: Actor | None
    action: str | None
    events: tuple[Event, ...]
    sentences: tuple[str, ...]


class AnyRoute(Protocol):
    """What the routes of every game have, such as `fireflies.hive.Route`."""

    @property
    def way(self) -> Any:
        """How the move is made, in the game's own terms."""

    @property
    def piece(self) -> str:
        """The piece that travels."""

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        """Every cell that it enters or passes over, from its start to its end."""


@frozen
class Frame(Generic[ViewT]):
    """One hop of an action, or one entry that is no action. It holds only what its seat may know.

    Attributes:
        n: The entry's number.
        actor: Who acted; `None` for the host.
        action: The action as text; `None` if it is someone else's secret, or the entry is none.
        source: The step that was left.
        trigger: The chart's edge; `None` for an undo, an offer, an ending or the dice's secret.
        target: The step that was reached.
        side: Whose chart it is, in a game such as Hive where each side walks its own.
        events: What happened on the way, with `None` in place of what this seat may not know.
        sentences: Each of those events in words.
        view: The table on arriving. Only that of an entry's last frame offers actions.
        routes: The ways that the action's pieces travel. Each frame of an action has them.
        hop: Its place among the frames of its entry, from 0.
        last: Whether it is its entry's last frame.
        clocks: Each seat's seconds as the entry was stored; `None` without a clock.
        offers: The offers that stand after the entry.
    """

    n: int
    actor: Actor | None
    action: str | None
    source: str
    trigger: str | None
    target: str
    side: int | None
    events: tuple[Event, ...]
    sentences: tuple[str, ...]
    view: ViewT = field(hash=False)
    routes: tuple[AnyRoute, ...] = ()
    hop: int = 0
    last: bool = True
    clocks: tuple[float, ...] | None = None
    offers: tuple[Offer, ...] = ()


def make_feed(
    changes: Iterable[Change], sight: Sight, names: Sequence[str]
) -> tuple[FeedItem, ...]:
    """One viewer's feed of some entries."""
    return tuple([_redact(change, change.events, sight, names) for change in changes])


def make_frames(
    changes: Iterable[Change], sight: Sight, names: Sequence[str]
) -> tuple[Frame[Any], ...]:
    """One viewer's frames of some entries."""
    return tuple(frame for change in changes for frame in _frames(change, sight, names))


def _redact(
    change: Change, events: Iterable[Event], sight: Sight, names: Sequence[str]
) -> FeedItem:
    """What a viewer may know of an entry and some of its events. Feeds and frames both use it."""
    action = None
    if played := change.played:
        action = sight.action(change.before, played.transition.action, played.text)
    seen = sight.events(events)
    sentences = tuple([event.sentence(names) for event in seen])
    return FeedItem(change.after.n, change.actor, action, seen, sentences)


def _frames(change: Change, sight: Sight, names: Sequence[str]) -> Iterator[Frame[Any]]:
    game, after, played = sight.game, change.after, change.played
    hops: Sequence[Hop[Any]]
    if played:
        hops = played.transition.hops
    else:  # It takes no edge of the chart, but is shown as one hop all the same.
        source, target = step_of(game, change.before), step_of(game, after.state)
        hops = [Hop(source, "", target, change.events, after.state)]
    items = [_redact(change, hop.events, sight, names) for hop in hops]
    routes: tuple[AnyRoute, ...] = ()
    if played and items[0].action is not None:  # routes would give a secret action away
        routes = routes_of(game, change.before, played.transition.action)
    for index, (hop, item) in enumerate(zip(hops, items, strict=True)):
        last = index == len(hops) - 1
        yield Frame(
            n=item.n,
            actor=item.actor,
            action=item.action,
            source=hop.source,
            trigger=hop.trigger if played else None,
            target=hop.target,
            side=hop.side,
            events=item.events,
            sentences=item.sentences,
            view=sight.view(hop.state, after.ending, passing=not last),
            routes=routes,
            hop=index,
            last=last,
            clocks=after.seconds_left,
            offers=after.offers,
        )


# JSON. A codec needs a class whose fields have exact types, so one is made for each game.


def feed_codec(game: AnyGame) -> Codec[FeedItem]:
    """JSON both ways, with a schema, for the items of a game's feeds."""
    shape = _feed_shape(game.json.event._shape)

    def pack(item: FeedItem) -> Any:
        if not isinstance(item, FeedItem):
            raise InvalidValue(f"{quoted(item)} is no feed item")
        seat = item.actor if isinstance(item.actor, int) else None
        return shape(item.n, seat, item.actor is CHANCE, item.action, item.events, item.sentences)

    def unpack(item: Any) -> FeedItem:
        actor = CHANCE if item.by_chance else item.seat
        return FeedItem(item.n, actor, item.action, item.events, item.sentences)

    return Codec("feed item", shape, pack, unpack)


def frame_codec(game: AnyGame) -> Codec[Frame[Any]]:
    """JSON both ways, with a schema, for a game's frames. The keys are the frame's attributes."""
    views = game.json.view
    route = game.json.route._shape if game.json.route else Route
    step: type = type(game.chart.initial)
    shape = _frame_shape(step, game.json.event._shape, views._shape, route)

    def pack(frame: Frame[Any]) -> Any:
        if not isinstance(frame, Frame):
            raise InvalidValue(f"{quoted(frame)} is no frame")
        return shape(**attrs.asdict(frame, recurse=False) | {"view": views._pack(frame.view)})

    def unpack(data: Any) -> Frame[Any]:
        return Frame(**attrs.asdict(data, recurse=False) | {"view": views._unpack(data.view)})

    return Codec("frame", shape, pack, unpack)


@cache
def _feed_shape(event: Any) -> Any:
    return _class_like(
        FeedItem,
        n=int,
        seat=int | None,
        by_chance=bool,
        action=str | None,
        events=_tuple_of(event | MatchEvent),
        sentences=tuple[str, ...],
    )


@cache
def _frame_shape(step: object, event: Any, view: object, route: object) -> Any:
    return _class_like(
        Frame,
        n=int,
        actor=int | Chance | None,
        action=str | None,
        source=step,
        trigger=str | None,
        target=step,
        side=int | None,
        events=_tuple_of(event | MatchEvent),
        sentences=tuple[str, ...],
        view=view,
        routes=_tuple_of(route),
        hop=int,
        last=bool,
        clocks=tuple[float, ...] | None,
        offers=tuple[Offer, ...],
    )


def _tuple_of(item: object) -> GenericAlias:
    return GenericAlias(tuple, (item, ...))


def _class_like(model: type, **types: Any) -> type:
    """An attrs class with the name and docstring of `model`, and fields of these types."""
    fields = {name: field(type=kind) for name, kind in types.items()}
    return attrs.make_class(model.__name__, fields, class_body={"__doc__": model.__doc__})
