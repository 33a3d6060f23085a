"""All that matches, frames, logs, audits and the protocol ask of a game, as checks.

`check_game` applies them along random games, and `verify` to every state that it reaches.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

import attrs

from fireflies.core.checks import to_int
from fireflies.core.codec import Codec, Codecs
from fireflies.core.compat import (
    has_secrets,
    key_of,
    routes_of,
    transition_of,
    transition_of_action,
)
from fireflies.core.errors import FirefliesError, IllegalAction, InvalidValue, quoted
from fireflies.core.events import Event, Result
from fireflies.core.game import CHANCE, ActionT, AnyGame, Game, StateT, ViewT, require_game, step_of
from fireflies.core.messages import MESSAGES
from fireflies.core.registry import implementation_for
from fireflies.core.sight import ALL, Sight
from fireflies.core.transition import Transition
from fireflies.log import Match, feed_codec, frame_codec

T = TypeVar("T")
GameT = TypeVar("GameT", bound=AnyGame)

_ABANDONED = Result((), "abandonment")
_MAX_MALFORMED_VERBS = 4
_STRICT_JSON = json.JSONEncoder(allow_nan=False)


class ConformanceError(FirefliesError, AssertionError):
    """A game breaks a promise. The message says which, and the actions that lead there."""


class Violation(ConformanceError):
    """One broken promise, with the kind of `Fault` that `verify` reports it as."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def require(condition: object, kind: str, message: str) -> None:
    """Raise `Violation` unless the condition holds."""
    if not condition:
        raise Violation(kind, message)


def raised(error: Exception) -> str:
    """An exception that a game raised, in words."""
    return f"it raised {type(error).__name__}: {error}"


def check_arguments(game: object, **numbers: tuple[object, int]) -> None:
    """Raise `InvalidValue` for what is no game, or for any `(number, minimum)` that falls short."""
    require_game(game)
    for name, (number, minimum) in numbers.items():
        if (value := to_int(number)) is None or value < minimum:
            raise InvalidValue(f"{name} is a whole number from {minimum}, not {quoted(number)}")


def viewers_of(game: AnyGame) -> list[int | None]:
    """Each seat, and then `None` for a spectator."""
    return [*range(len(game.seat_names)), None]


class GameChecks(Generic[GameT, StateT, ActionT]):
    """What the checks do differently for one game. This base class serves any game."""

    def rebuild(self, game: GameT) -> GameT:
        """The game that an audit would make from the options in a log's header."""
        return game.from_options(json.loads(json.dumps(game.options)))

    def check_state(self, game: GameT, state: StateT) -> None:
        """Raise `Violation` if a state breaks a promise that only this game makes."""

    def likely_mistakes(self, state: StateT, random: Random) -> list[ActionT]:
        """Actions that a player might try, most of them illegal, to test the refusals with."""
        return []


def checks_for(game: AnyGame) -> GameChecks[AnyGame, Any, Any]:
    """The checks of a game's class, or of its nearest base class that has some."""
    return implementation_for(GameChecks, game)()


class Attempts(NamedTuple, Generic[ActionT]):
    """What a player tries in a state, whether it is legal there or not."""

    actions: Sequence[ActionT]
    texts: Sequence[str]


def with_malformed(texts: Sequence[str]) -> list[str]:
    """The texts of some actions, followed by texts that probably name no action at all."""
    verbs = list(dict.fromkeys(text.partition(" ")[0] for text in texts))[:_MAX_MALFORMED_VERBS]
    malformed = [verb + rest for verb in verbs for rest in ("", " ?", " 99")]
    return list(dict.fromkeys([*texts, "", "?", *malformed]))


def route_codec(codecs: Codecs[StateT, ActionT, ViewT], route: object) -> Codec[Any]:
    """The codec for a route: the game's own, or else one for the route's class."""
    return codecs.route or Codec("route", type(route))


class Contract(Generic[StateT, ActionT, ViewT]):
    """Holds one game to the `Game` protocol. Each check raises `Violation` at its first fault.

    What the game itself raises is let through. A list may stand for a tuple, and `None` for
    `False`.
    """

    def __init__(self, game: Game[StateT, ActionT, ViewT]) -> None:
        self._game = game
        self._codecs = game.json
        self._sights = [Sight(game, viewer) for viewer in viewers_of(game)]
        self._seen: set[object] = set()

    def check_attributes(self) -> None:
        """Check what a log's header and the protocol's description take from the game."""
        game = self._game
        for name, kind in [
            ("name", str),
            ("rules_version", int),
            ("turn_clause", str),
            ("ending_clause", str),
            ("options", dict),
        ]:
            value = getattr(game, name, None)
            message = f"{name} must be of the type {kind.__name__}, not {quoted(value)}"
            require(isinstance(value, kind), "interface", message)
        names = game.seat_names
        named = names and all(isinstance(name, str) for name in names)
        require(named, "interface", f"seat_names must name each seat, unlike {quoted(names)}")
        try:
            rebuilt = checks_for(game).rebuild(game)
        except Exception as error:
            message = f"from_options cannot take the options back from JSON: {raised(error)}"
            raise Violation("log", message) from error
        message = "from_options gives a game with other options than it was given"
        require(_same(rebuilt.options, game.options), "log", message)
        for name in ("options", "view", "action", "event"):
            try:
                getattr(self._codecs, name).schema()
            except Exception as error:
                raise Violation("json", f"json.{name} has no schema: {raised(error)}") from error

    # States

    def check_state(self, state: StateT, legal: Sequence[ActionT]) -> None:
        """Check what the game says of a state, given its legal actions."""
        game = self._game
        self._check_actor(state, legal)
        result = game.result(state)
        if result is not None:
            valid = isinstance(result, Result) and all(map(self._is_seat, result.winners))
            message = f"result must be a Result whose winners are seats, not {quoted(result)}"
            require(valid, "interface", message)
        require(isinstance(game.status(state), str), "interface", "status must give text")
        self._check_views(state, legal)

    def _check_actor(self, state: StateT, legal: Sequence[ActionT]) -> None:
        game = self._game
        actor = game.actor(state)
        valid = actor is None or actor is CHANCE or (type(actor) is int and self._is_seat(actor))
        require(valid, "interface", f"actor must be a seat, CHANCE or None, not {quoted(actor)}")
        has_dice = actor is not CHANCE or getattr(game, "has_chance", False)
        require(has_dice, "interface", "chance acts, but the game does not set has_chance")
        distinct = len(set(map(hashable, legal))) == len(legal)
        require(distinct, "interface", "legal_actions lists an action twice")
        chances = [(action, weight) for action, weight in game.chances(state) or () if weight != 0]
        require(
            [action for action, _ in chances] == (list(legal) if actor is CHANCE else [])
            and all((to_int(weight) or 0) > 0 for _, weight in chances),
            "invariant",
            "chances must give a weight, a whole number above 0, to each outcome of a chance step, "
            "and to nothing else",
        )

    def _check_views(self, state: StateT, legal: Sequence[ActionT]) -> None:
        actor = self._game.actor(state)
        for sight in self._sights:
            expected = list(legal) if sight.seat == actor else []
            require(
                list(getattr(sight.view(state), "legal_actions", expected)) == expected,
                "interface",
                "a view must offer the legal actions to the actor, and to nobody else",
            )

    def check_stored(self, state: StateT) -> None:
        """Check a state's key, and that the state and its views go through JSON."""
        self._check_json("state", self._codecs.state, state)
        key = key_of(self._game, state)
        require(to_int(key) is not None, "interface", "key must give a whole number")
        for sight in self._sights:
            self._check_json("view", self._codecs.view, sight.view(state))
        if self._is_new("step", step_of(self._game, state)):
            # What a replay page shows, and what a match shows once it has ended off the board.
            self._check_json("view", self._codecs.view, Sight(self._game, ALL).view(state))
            if self._game.result(state) is None:
                self._check_json("view", self._codecs.view, self._sights[0].view(state, _ABANDONED))

    def _is_seat(self, value: object) -> bool:
        return to_int(value) in range(len(self._game.seat_names))

    # Refusals

    def check_refusals(
        self, state: StateT, legal: Sequence[ActionT], attempts: Attempts[ActionT]
    ) -> None:
        """Check that exactly the legal actions are accepted, and that the others get a reason."""
        game = self._game
        for action in legal:
            if refusal := game.why_not(state, action):
                raise Violation("interface", f"{action} is listed as legal, but refused: {refusal}")
        listed = set(map(hashable, legal))
        for action in attempts.actions:
            if hashable(action) not in listed:
                self._check_refusal(state, action)
        for text in attempts.texts:
            try:
                with suppress(FirefliesError):
                    transition_of(game, state, text)
            except Exception as error:
                message = f"the text {quoted(text)} gets no NotationError or IllegalAction"
                raise Violation("notation", f"{message}: {raised(error)}") from error

    def _check_refusal(self, state: StateT, action: ActionT) -> None:
        try:
            transition_of_action(self._game, state, action)
        except IllegalAction as error:
            refusal = error
        else:
            raise Violation("interface", f"{action} is accepted, but not listed as legal")
        if not (refusal.clause and refusal.message):
            raise Violation("interface", f"{action} is refused without a reason")
        if MESSAGES[refusal.key].format(**refusal.params) != refusal.message:
            message = f"the refusal of {action} is not what its key and params say"
            raise Violation("interface", message)
        if self._game.why_not(state, action) != refusal:
            raise Violation("interface", f"why_not and apply differ on {action}")
        if self._is_new("refusal", refusal.key):
            self._check_json("refusal", self._codecs.refusal, refusal)

    # Legal actions

    def check_transition(self, played: Transition[StateT, ActionT]) -> None:
        """Check all that the log entry and the frames of a legal action are made from."""
        game, state, action = self._game, played.before, played.action
        text = self._check_notation(state, action)
        arrives = played.hops and played.hops[-1].state == played.after
        require(arrives, "hop", "the last hop does not arrive at the next state")
        events = [event for hop in played.hops for event in hop.events]
        require(events == list(played.events), "hop", "the hops' events are not the action's")
        agrees = game.apply(state, action) == played.after
        agrees = agrees and list(game.events(state, action)) == events
        require(agrees, "interface", f"transition differs from apply and events on {text}")

        if self._is_new("action", action):
            self._check_json("action", self._codecs.action, action)
        for route in routes_of(game, state, action):
            if self._is_new("route", route):
                self._check_route(route)
        if game.private_to(state, action) is not None:
            require(has_secrets(game), "leak", "it has private actions, but no has_secrets")
        game.shows_secret(state, action)  # an undo asks, and takes any answer
        for event in events:
            if self._is_new("event", event):
                self._check_event(event)
        for hop in played.hops[:-1]:
            for sight in self._sights:
                self._check_json("view", self._codecs.view, sight.view(hop.state, passing=True))

    def _check_notation(self, state: StateT, action: ActionT) -> str:
        """Check that an action's text, which is all that a log holds of it, reads back."""
        text = self._game.format(state, action)
        require(isinstance(text, str), "notation", f"format gives {quoted(text)}, which is no text")
        try:
            read = self._game.parse(state, text)
        except Exception as error:
            message = f"{text} does not read back as {action}: {raised(error)}"
            raise Violation("notation", message) from error
        if not _same(read, action):
            raise Violation("notation", f"{text} does not read back as {action}, but as {read}")
        return text

    def _check_route(self, route: object) -> None:
        if not all(hasattr(route, name) for name in ("way", "piece", "cells")):
            raise Violation("interface", f"the route {quoted(route)} lacks way, piece or cells")
        self._check_json("route", route_codec(self._codecs, route), route)

    def _check_event(self, event: Event) -> None:
        """Check an event as it is, and as each viewer is told it."""
        names = self._game.seat_names
        if not event.sentence(names):
            raise Violation("interface", f"{event} has no sentence")
        self._check_json("event", self._codecs.event, event)
        for sight in self._sights:
            [seen] = sight.events([event])
            if seen != event:
                message = "its events hide something, but it has no has_secrets"
                require(has_secrets(self._game), "leak", message)
                self._check_json("event", self._codecs.event, seen)
                if not isinstance(seen.sentence(names), str):
                    raise Violation("interface", f"{seen} has no sentence")

    # Whole matches

    def check_match(self, texts: Sequence[str]) -> None:
        """Play a match and end it. Check the last action's feeds and frames, and audit the log."""
        game = self._game
        match = Match(game, dice="outside")
        for text in texts:
            match.play(text, match.actor)
        if match.result is None:
            match.resign(0)
        feeds, frames = feed_codec(game), frame_codec(game)
        since = max(len(texts) - 1, 0)
        for viewer in viewers_of(game):
            for item in match.feed(viewer, since):
                with _going_through_json("feed item", item):
                    feeds.load(feeds.dump(item))
            for frame in match.frames(viewer, since):
                with _going_through_json("frame", frame):
                    frames.load(frames.dump(frame))
        try:
            loaded = Match.from_entries(match.entries, game=checks_for(game).rebuild(game))
        except FirefliesError as error:
            raise Violation("log", f"the log of a match fails its audit: {error}") from error
        require(_same(loaded.state, match.state), "log", "the log replays to another state")

    def _is_new(self, what: str, value: object) -> bool:
        """Whether a value comes up for the first time. Most recur in many states."""
        count = len(self._seen)
        self._seen.add((what, hashable(value)))
        return len(self._seen) > count

    def _check_json(self, what: str, codec: Codec[T], value: T) -> None:
        """Check that a value comes back from the text of its JSON as it was."""
        with _going_through_json(what, value):
            text = _STRICT_JSON.encode(codec.dump(value))
            # Only a hash is kept, since the values and their texts would fill the memory.
            if not self._is_new(what, hash((text, hashable(value)))):
                return
            loaded = codec.load(json.loads(text))
        if not _same(loaded, value):
            message = f"the {what} {quoted(value)} does not come back from JSON as it was"
            raise Violation("json", message)


@contextmanager
def _going_through_json(what: str, value: object) -> Iterator[None]:
    """A block that dumps or loads a value. Whatever it raises becomes a `Violation`."""
    try:
        yield
    except Exception as error:
        message = f"the {what} {quoted(value)} does not go through JSON: {raised(error)}"
        raise Violation("json", message) from error


def hashable(value: object) -> object:
    """A value as a key of a dictionary: itself, or its `repr` if it holds a list or the like."""
    try:
        hash(value)
    except TypeError:
        return repr(value)
    return value


def _same(one: object, other: object) -> bool:
    """Whether two values are equal, with no regard to which sequences are lists or tuples."""
    return one == other or _with_lists(one) == _with_lists(other)


def _with_lists(value: object) -> object:
    """A value taken apart, with a list for each tuple at any depth."""
    if attrs.has(cls := type(value)):
        names = [field.name for field in attrs.fields(cls) if field.eq]
        return cls, [_with_lists(getattr(value, name)) for name in names]
    if isinstance(value, list | tuple):
        return [_with_lists(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _with_lists(item) for key, item in value.items()}
    return value
