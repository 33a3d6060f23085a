"""What a seat is told of each entry."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import attrs
from attrs import frozen

from fireflies.core.codec import Codec
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.game import CHANCE, Actor, AnyGame, Event


@frozen
class Undone(Event):
    """So many plies were taken back; `forced` if that went past a die or a turned tile."""

    plies: int
    forced: bool

    def sentence(self, names: Sequence[str]) -> str:
        what = "The last action is" if self.plies == 1 else f"The last {self.plies} actions are"
        return f"{what} taken back{', by force' if self.forced else ''}."


@frozen
class DiceRevealed(Event):
    """The dice's secret was written into the log. A feed never holds the secret itself."""

    def sentence(self, names: Sequence[str]) -> str:
        return "The dice can now be checked against the log."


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


@frozen
class Told:
    """All of one entry, before it is cut down for a seat."""

    n: int
    actor: Actor | None
    events: tuple[Event, ...]
    action: str | None = None
    private_to: int | None = None

    def to(self, seat: int | None, names: Sequence[str]) -> FeedItem:
        """What a seat may know of it."""
        events = tuple(event.seen_by(seat) for event in self.events)
        action = self.action if self.private_to in (None, seat) else None
        return FeedItem(
            self.n, self.actor, action, events, tuple(e.sentence(names) for e in events)
        )


def feed_codec(game: AnyGame) -> Codec[FeedItem]:
    """JSON both ways, with a schema, for the items of a game's feeds."""
    shape = _shape(game.json.event._shape)

    def pack(item: FeedItem) -> Any:
        if not isinstance(item, FeedItem):
            raise InvalidValue(f"{quoted(item)} is no feed item")
        seat = item.actor if isinstance(item.actor, int) else None
        return shape(item.n, seat, item.actor is CHANCE, item.action, item.events, item.sentences)

    def unpack(item: Any) -> FeedItem:
        actor = CHANCE if item.by_chance else item.seat
        return FeedItem(item.n, actor, item.action, item.events, item.sentences)

    return Codec("feed item", shape, pack, unpack)


@cache
def _shape(event: Any) -> Any:
    types: dict[str, Any] = {
        "n": int,
        "seat": int | None,
        "by_chance": bool,
        "action": str | None,
        "events": tuple.__class_getitem__((event | Undone | DiceRevealed, ...)),
        "sentences": tuple[str, ...],
    }
    fields = {name: attrs.field(type=kind) for name, kind in types.items()}
    return attrs.make_class("FeedItem", fields, class_body={"__doc__": FeedItem.__doc__})
