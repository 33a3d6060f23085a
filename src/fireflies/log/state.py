"""The immutable values of a match: its header, a snapshot after each entry, and each change.

A game's own states and actions pass through here unread, so they are typed `Any`.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, Final, Generic, NamedTuple, TypeVar

from attrs import field, frozen

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.events import Event, Result
from fireflies.core.game import Actor, AnyGame
from fireflies.core.phrases import Phrase, phrase
from fireflies.core.transition import Transition
from fireflies.log import limits
from fireflies.log.canonical import Entry, to_utf8
from fireflies.log.clock import Clock, Clocks, Timestamp, flags_of
from fireflies.log.events import OfferKind

StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")

LATEST_VERSION: Final = 3
"""The latest log format that can be read. Only a match that needs it writes it."""

USUAL_VERSION: Final = 2
"""The log format that any other new match writes, so that earlier releases can read it."""

_MAX_NONCES = 100


@frozen
class Header:
    """What is fixed for a whole match: the first line of its log.

    Attributes:
        game: The rules.
        players: A name or `None` for each seat.
        commitment: The hash of the dice's secret; `None` if any dice are rolled outside.
        nonces: The players' texts that go into every draw.
        meta: The user's metadata.
        clock: The time control.
        started: When the clock started, in milliseconds.
        version: The log's format.
        signers: A public key or `None` for each seat; empty if no seat has a key.
    """

    game: AnyGame
    players: tuple[str | None, ...]
    commitment: str | None = None
    nonces: tuple[str, ...] = ()
    meta: dict[str, Any] = field(factory=dict)
    clock: Clock | None = None
    started: int = 0
    version: int = USUAL_VERSION
    signers: tuple[str | None, ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each player's name, or else their seat's."""
        pairs = zip(self.players, self.game.seat_names, strict=True)
        return tuple(player or seat for player, seat in pairs)

    @cached_property
    def dump_event(self) -> Callable[[Event], Entry]:
        """The game's function from an event to JSON. Some games build it anew when asked."""
        return self.game.json.event.dump


def version_for(clock: Clock | None, signers: Sequence[str | None]) -> int:
    """The log format that a new match writes."""
    return LATEST_VERSION if signers or (clock and flags_of(clock)) else USUAL_VERSION


def as_players(game: AnyGame, players: object) -> tuple[str | None, ...]:
    """A name or `None` for each seat, or a clear error."""
    seats = len(game.seat_names)
    if players is None:
        return (None,) * seats
    if not isinstance(players, list | tuple) or len(players) != seats:
        raise InvalidValue(f"players must be a list of {seats} names, not {quoted(players)}")
    check_texts("a player's name", [name for name in players if name is not None])
    return tuple(players)


def as_nonces(nonces: object) -> tuple[str, ...]:
    """The texts that players add to the dice, or a clear error."""
    if not isinstance(nonces, list | tuple) or len(nonces) > _MAX_NONCES:
        raise InvalidValue(f"nonces are a list of up to {_MAX_NONCES} texts, not {quoted(nonces)}")
    check_texts("a nonce", nonces)
    return tuple(nonces)


def check_texts(what: str, texts: Sequence[object]) -> None:
    """Refuse what is no text, or is longer than a name may be."""
    for text in texts:
        if not isinstance(text, str) or len(text) > limits.NAME_CHARACTERS:
            raise InvalidValue(
                f"{what} is text of up to {limits.NAME_CHARACTERS:,} characters, not {quoted(text)}"
            )


def check_new_texts(what: Phrase | str, texts: Sequence[object]) -> None:
    """As `check_texts`, and refuse a lone surrogate, which no page or database can hold.

    Logs of earlier releases may have one, so this is not for text that is read from a record.
    """
    check_texts(str(what), texts)
    for text in texts:
        try:
            to_utf8(str(text)).decode()
        except UnicodeDecodeError:
            raise InvalidValue(
                phrase(
                    "{what} holds half of a character, such as a cut emoji: {value}",
                    what=what,
                    value=quoted(text),
                )
            ) from None


@frozen
class Ply(Generic[StateT, ActionT]):
    """An action in force, chance's included. It holds every secret.

    Attributes:
        number: Its place in the game, from 1.
        actor: Who acted.
        action: What they did.
        text: The action as text.
        before: The state before it.
        after: The state after it.
    """

    number: int
    actor: Actor
    action: ActionT
    text: str
    before: StateT = field(repr=False)
    after: StateT = field(repr=False)


@frozen
class Offer:
    """An offer that stands. It is carried out once every other seat has accepted it.

    Attributes:
        kind: `"draw"`, or `"undo"` to take back the last action of `seat`.
        seat: Who made it.
        accepted: The other seats that have accepted so far.
    """

    kind: OfferKind
    seat: int
    accepted: tuple[int, ...] = ()

    def awaits(self, seat: int) -> bool:
        """Whether a seat has yet to answer."""
        return seat != self.seat and seat not in self.accepted


class PlayedAction:
    """An action in force. These form a linked list, which all snapshots of a match share.

    Attributes:
        n: The number of its entry.
        number: The number of its ply.
        actor: Who acted.
        transition: What the action did.
        previous: The action in force before it.
        clocks: The clocks just after it, if there are any.
    """

    __slots__ = (
        "_game",
        "_ply",
        "_text",
        "actor",
        "clocks",
        "n",
        "number",
        "previous",
        "transition",
    )

    def __init__(
        self,
        game: AnyGame,
        n: int,
        actor: Actor,
        transition: Transition[Any, Any],
        previous: "PlayedAction | None",
        text: str | None = None,
        clocks: Clocks | None = None,
    ) -> None:
        self.n = n
        self.number: int = previous.number + 1 if previous else 1
        self.actor = actor
        self.transition = transition
        self.previous = previous
        self.clocks = clocks
        self._game = game
        self._text = text
        self._ply: Ply[Any, Any] | None = None

    @property
    def text(self) -> str:
        """The action as the game spells it. It is made on demand, since an audit needs none."""
        if self._text is None:
            self._text = self._game.format(self.transition.before, self.transition.action)
        return self._text

    @property
    def ply(self) -> Ply[Any, Any]:
        """The action as users see it."""
        if self._ply is None:
            made = self.transition
            self._ply = Ply(
                self.number, self.actor, made.action, self.text, made.before, made.after
            )
        return self._ply


class Snapshot(NamedTuple):
    """A match after its first `n` entries.

    Attributes:
        header: What is fixed for the match.
        state: The game's state.
        n: How many entries follow the header.
        last: The last action in force.
        skipped_draws: How many draws of the dice forced undos have used up.
        clocks: Each seat's time, if there is a clock.
        offers: The offers that stand, the older first.
        offered: Which seat has offered what since the last action.
        ending: The result, if the match has ended off the board.
        revealed: Whether the dice's secret is in the log.
    """

    header: Header
    state: Any
    n: int = 0
    last: PlayedAction | None = None
    skipped_draws: int = 0
    clocks: Clocks | None = None
    offers: tuple[Offer, ...] = ()
    offered: tuple[tuple[int, OfferKind], ...] = ()
    ending: Result | None = None
    revealed: bool = False

    @classmethod
    def start(cls, header: Header) -> "Snapshot":
        """A match that has only its header."""
        game, clock = header.game, header.clock
        clocks = Clocks.start(clock, len(header.players), header.started) if clock else None
        return cls(header, game.start(), clocks=clocks)

    @property
    def game(self) -> AnyGame:
        """The rules."""
        return self.header.game

    @property
    def actor(self) -> Actor | None:
        """Who must act; `None` when the match is over."""
        return None if self.ending else self.header.game.actor(self.state)

    @property
    def result(self) -> Result | None:
        """How the match ended, on the board or off it."""
        return self.ending or self.header.game.result(self.state)

    @property
    def ply_count(self) -> int:
        """How many actions are in force."""
        return self.last.number if self.last else 0

    @property
    def next_draw(self) -> int:
        """The number of the draw, if chance acts next. In format 2 only a forced undo moves it."""
        if self.header.version == 1:
            return self.n + 1
        return self.ply_count + self.skipped_draws + 1

    @property
    def agreed(self) -> Offer | None:
        """The offer that all have accepted, which the next entry must carry out."""
        for offer in self.offers:
            if len(offer.accepted) == len(self.header.players) - 1:
                return offer
        return None

    @property
    def seconds_left(self) -> tuple[float, ...] | None:
        """Each seat's time, if there is a clock."""
        return tuple(ms / 1000 for ms in self.clocks.left) if self.clocks else None

    @property
    def out_of_time(self) -> int | None:
        """The seat whose clock is running and has run out."""
        if self.clocks and isinstance(actor := self.actor, int) and not self.clocks.left[actor]:
            return actor
        return None

    def deadline(self, now: Timestamp | None = None) -> float | None:
        """When the running clock ends, by a time source that gave `now`, or the last entry's."""
        if self.clocks and isinstance(actor := self.actor, int):
            return self.clocks.deadline(actor, now or self.clocks.time)
        return None

    def at(self, time: Timestamp) -> "Snapshot":
        """The same match, once the running clock has run until a later moment."""
        assert self.clocks
        actor = self.actor
        running = actor if isinstance(actor, int) else None
        return self._replace(clocks=self.clocks.run_until(time, running))

    def backwards(self) -> Iterator[PlayedAction]:
        """The actions in force, last to first."""
        played = self.last
        while played:
            yield played
            played = played.previous

    def plies(self) -> tuple[Ply[Any, Any], ...]:
        """The actions in force, first to last."""
        return tuple([played.ply for played in self.backwards()][::-1])

    def in_force(self, changes: "Sequence[Change]") -> "list[Change]":
        """Of the changes that led here, those of the actions in force."""
        return [changes[played.n - 1] for played in self.backwards()][::-1]


class Change(NamedTuple):
    """What one entry does. It holds every secret.

    Attributes:
        kind: The key that tells the entry's kind, such as `"action"`.
        before: The game's state before it.
        after: The match after it.
        actor: Who made it; `None` for the host.
        events: What happened.
        fields: The keys and values of its kind; `None` for an action, which has `played`.
        meta_text: Its metadata. As JSON text, that may take twenty times less memory.
        signature: Its seat's signature, if it is yet to be stored. No feed or frame may show it.
    """

    kind: str
    before: Any
    after: Snapshot
    actor: Actor | None
    events: tuple[Event, ...]
    fields: Entry | None = None
    meta_text: str = ""
    signature: str = ""

    @property
    def played(self) -> PlayedAction | None:
        """The action, if it is one."""
        return self.after.last if self.kind == "action" else None

    @property
    def ply(self) -> Ply[Any, Any] | None:
        """The action as a ply, if it is one."""
        return played.ply if (played := self.played) else None

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the entry's metadata."""
        meta: dict[str, Any] = json.loads(self.meta_text) if self.meta_text else {}
        return meta
