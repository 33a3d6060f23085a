"""All that one seat or a spectator can learn, in a form that can be compared.

Both checks for leaks compare *twins*: histories that differ only in actions that are private to
one owner. Everyone else must observe the same in all of them.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
from typing import Generic, NamedTuple, TypeVar

from fireflies.core.codec import Codec
from fireflies.core.compat import routes_of
from fireflies.core.game import ActionT, Actor, AnyGame, Game, StateT, ViewT
from fireflies.core.sight import Sight
from fireflies.core.transition import Transition
from fireflies.testing.contract import Attempts, raised, route_codec

T = TypeVar("T")

_LENIENT_JSON = json.JSONEncoder(default=repr)


class ActionObservation(NamedTuple):
    """What a viewer learns when an action is played."""

    events: bytes  # with the hops that they happen in
    passing_views: bytes
    is_private: bool
    text: str | None
    routes: bytes | None
    shows_secret: bool  # which a refused undo gives away


class TurnObservation(NamedTuple):
    """What the seat that must act can learn before it plays anything."""

    refusals: bytes
    parsing: bytes
    legal_texts: bytes
    legal_routes: bytes


_LEAKS = {
    "events": "the events or hops of an action leak",
    "passing_views": "a view on the way through an action leaks",
    "is_private": "whether an action is private leaks",
    "text": "the text that format gives an action leaks",
    "routes": "the routes of an action leak",
    "shows_secret": "whether an action shows_secret leaks",
    "refusals": "a refusal leaks",
    "parsing": "what parse makes of a text leaks",
    "legal_texts": "the text that format gives a legal action leaks",
    "legal_routes": "the routes of a legal action leak",
}

ObservationT = TypeVar("ObservationT", ActionObservation, TurnObservation)


def first_leak(one: ObservationT, other: ObservationT) -> str | None:
    """How a viewer can tell two twins apart, in words; `None` if they cannot."""
    if one == other:
        return None
    fields = zip(one._fields, one, other, strict=True)
    return next(_LEAKS[name] for name, here, there in fields if here != there)


def secret_told(game: AnyGame, owner: Actor, viewer: int | None) -> str:
    """The end of a sentence about a leak: whose secret reaches whom."""
    whose = f"seat {owner}" if owner in range(len(game.seat_names)) else "chance"
    whom = "a spectator" if viewer is None else f"seat {viewer}"
    return f"a secret of {whose} to {whom}"


class Observer(Generic[StateT, ActionT, ViewT]):
    """Observes a game as one seat does, or as a spectator does if `seat` is `None`.

    Large values are kept as digests of their JSON, which is what a frontend would be sent.
    """

    def __init__(self, game: Game[StateT, ActionT, ViewT], seat: int | None) -> None:
        self.seat = seat
        self._game = game
        self._sight = Sight(game, seat)
        self._codecs = game.json

    def state(self, state: StateT) -> bytes:
        """What the viewer sees of a state: its view, who acts, and the result."""
        view = _as_json(self._codecs.view, [self._sight.view(state)])
        return _digest([view, self._game.actor(state), self._game.result(state)])

    def action(self, played: Transition[StateT, ActionT]) -> ActionObservation:
        """What the viewer's frames hold of an action, but for the last view."""
        game, sight, codecs = self._game, self._sight, self._codecs
        state, action = played.before, played.action
        hops = [
            (
                hop.source,
                hop.trigger,
                hop.target,
                hop.side,
                _as_json(codecs.event, sight.events(hop.events)),
            )
            for hop in played.hops
        ]
        views = [sight.view(hop.state, passing=True) for hop in played.hops[:-1]]
        text = sight.action(state, action, game.format(state, action))
        return ActionObservation(
            events=_digest(hops),
            passing_views=_digest(_as_json(codecs.view, views)),
            is_private=text is None,
            text=text,
            routes=None if text is None else _digest(self._routes(state, action)),
            shows_secret=bool(game.shows_secret(state, action)),
        )

    def turn(self, state: StateT, attempts: Attempts[ActionT]) -> TurnObservation:
        """What the actor learns by trying actions and texts, and by listing the legal ones."""
        game = self._game
        refusals = [game.why_not(state, action) for action in attempts.actions]
        legal = game.legal_actions(state)
        return TurnObservation(
            refusals=_digest([vars(refusal) if refusal else None for refusal in refusals]),
            parsing=_digest([self._parse(state, text) for text in attempts.texts]),
            legal_texts=_digest([game.format(state, action) for action in legal]),
            legal_routes=_digest([self._routes(state, action) for action in legal]),
        )

    def _routes(self, state: StateT, action: ActionT) -> list[object]:
        routes = routes_of(self._game, state, action)
        return [_as_json(route_codec(self._codecs, route), [route]) for route in routes]

    def _parse(self, state: StateT, text: str) -> object:
        """The action that a text gives, or all that the error says."""
        try:
            action = self._game.parse(state, text)
        except Exception as error:
            return raised(error), vars(error)
        return _as_json(self._codecs.action, [action])


def _as_json(codec: Codec[T], values: Iterable[T]) -> list[object]:
    """Values as a codec dumps them. If it cannot, which the contract reports, they stay as is."""
    kept = list(values)
    with suppress(Exception):
        return [codec.dump(value) for value in kept]
    return list(kept)


def _digest(data: object) -> bytes:
    return blake2b(_LENIENT_JSON.encode(data).encode(), digest_size=16).digest()
