"""The base class of our games: the one way to play an action, whatever a subclass overrides.

A house rule is a subclass that overrides `why_not`, `apply`, `events` or `transition`. Whichever of
them a caller uses, an action passes through each override once, and always in this order:

    the subclass's why_not → the game's own rules → its apply → its events → its transition
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from attrs import evolve

from fireflies.core.errors import IllegalAction
from fireflies.core.events import Event
from fireflies.core.game import ActionT, Game, StateT, ViewT, single_hop, step_of
from fireflies.core.transition import Transition

EventT = TypeVar("EventT", bound=Event)
T = TypeVar("T")

_PLAYING = ("why_not", "apply", "events", "transition")
_READING = ("legal_actions", "chances", "parse")

# The overrides that are running, each as the id of a game and the name of a method.
_running: ContextVar[frozenset[tuple[int, str]]] = ContextVar("running", default=frozenset())
# What the running override has played through `super()`, so that nobody plays it a second time.
_played: ContextVar[list[object] | None] = ContextVar("played", default=None)


class BaseGame(Game[StateT, ActionT, ViewT], Generic[StateT, ActionT, ViewT, EventT]):
    """A game that can be subclassed safely. It states its own rules in the private methods."""

    __slots__ = ()

    _overridden: ClassVar[frozenset[str]]

    def __new__(cls, *args: object, **keywords: object) -> Self:
        # Not in `__init_subclass__`, which runs before decorators such as attrs' finish the class.
        if "_overridden" not in vars(cls):
            _find_overrides(cls)
        return super().__new__(cls)

    # The game's own rules.

    def _legal_actions(self, state: StateT) -> Sequence[ActionT]:
        raise NotImplementedError

    def _chances(self, state: StateT) -> Sequence[tuple[ActionT, int]]:
        return ()

    def _why_not(self, state: StateT, action: ActionT) -> IllegalAction | None:
        raise NotImplementedError

    def _read(self, state: StateT, text: str) -> ActionT:
        """The action that a text names, legal or not."""
        raise NotImplementedError

    def _play(self, state: StateT, action: ActionT) -> Transition[StateT, ActionT]:
        """Play an action without checking it. The game's rules allow it, or a subclass's do."""
        raise NotImplementedError

    def _events_leading_to(
        self, after: StateT, state: StateT, action: ActionT, usual: tuple[Event, ...]
    ) -> tuple[Event, ...]:
        """The events of an action for which a subclass's `apply` gave `after`.

        `usual` are those of the game's own rules, and are empty if those refuse the action.
        """
        return usual

    # The same, checked. A game overrides these only where it has a quicker way.

    def _parse(self, state: StateT, text: str) -> ActionT:
        action = self._read(state, text)
        if refusal := self._why_not(state, action):
            raise refusal
        return action

    def _transition(self, state: StateT, action: ActionT) -> Transition[StateT, ActionT]:
        if refusal := self._why_not(state, action):
            raise refusal
        return self._play(state, action)

    def _apply(self, state: StateT, action: ActionT) -> StateT:
        return self._transition(state, action).after

    # The public methods, which heed a subclass.

    def why_not(self, state: StateT, action: ActionT) -> IllegalAction | None:
        return self._why_not(state, action)

    def legal_actions(self, state: StateT) -> Sequence[ActionT]:
        actions = self._legal_actions(state)
        if self._overridden and self._must_ask("why_not"):
            return tuple(action for action in actions if not self.why_not(state, action))
        return actions

    def chances(self, state: StateT) -> Sequence[tuple[ActionT, int]]:
        chances = self._chances(state)
        if self._overridden and self._must_ask("why_not"):
            return tuple(chance for chance in chances if not self.why_not(state, chance[0]))
        return chances

    def parse(self, state: StateT, text: str) -> ActionT:
        if not (self._overridden and self._must_ask("why_not")):
            return self._parse(state, text)
        action = self._read(state, text)
        if refusal := self.why_not(state, action):
            raise refusal
        return action

    def apply(self, state: StateT, action: ActionT) -> StateT:
        if not self._overridden:
            return self._apply(state, action)
        if self._must_ask("transition"):
            return self.transition(state, action).after
        return _noted(self._through_why_not(state, action)).after

    def events(self, state: StateT, action: ActionT) -> tuple[EventT, ...]:
        if self._must_ask("transition"):
            played = self.transition(state, action)
        else:
            played = _noted(self._through_apply(state, action))
        return cast("tuple[EventT, ...]", played.events)

    def transition(self, state: StateT, action: ActionT) -> Transition[StateT, ActionT]:
        if not self._overridden:
            return self._transition(state, action)
        return self._through_events(state, action)

    # An action's way through the overrides.

    def _must_ask(self, method: str) -> bool:
        """Whether a subclass overrides a method, and this call does not come from inside it."""
        return method in self._overridden and (id(self), method) not in _running.get()

    def _read_for_transition(self, state: StateT, text: str) -> ActionT:
        """Like `parse`, but leaves the check to `transition`, unless a subclass has its own."""
        return self.parse(state, text) if "parse" in self._overridden else self._read(state, text)

    def _through_why_not(self, state: StateT, action: ActionT) -> Transition[StateT, ActionT]:
        if not self._must_ask("why_not"):
            return self._transition(state, action)
        if refusal := self.why_not(state, action):
            raise refusal
        return self._play(state, action)

    def _through_apply(self, state: StateT, action: ActionT) -> Transition[StateT, ActionT]:
        if not self._must_ask("apply"):
            return self._through_why_not(state, action)
        after, usual = _call_override(self.apply, state, action)
        if usual is None:
            with suppress(IllegalAction):  # the subclass may allow more than the game does
                usual = self._through_why_not(state, action)
        events = self._events_leading_to(after, state, action, usual.events if usual else ())
        if usual is None or step_of(self, usual.after) != step_of(self, after):
            return single_hop(self, state, action, after, events)
        return _amended(usual, after, events)

    def _through_events(self, state: StateT, action: ActionT) -> Transition[StateT, ActionT]:
        if not self._must_ask("events"):
            return self._through_apply(state, action)
        events, usual = _call_override(self.events, state, action)
        usual = usual or self._through_apply(state, action)
        return _amended(usual, usual.after, tuple(events))


def overrides_play(game: object) -> bool:
    """Whether a game's class changes what is legal or what happens, so that no shortcut holds."""
    return bool(getattr(game, "_overridden", False))


def _find_overrides(cls: type) -> None:
    """Decide, once for a class, which methods it overrides, and have each say when it runs."""
    overridden = frozenset(
        name for name in _PLAYING + _READING if getattr(cls, name) is not getattr(BaseGame, name)
    )
    for name in overridden.intersection(_PLAYING):
        setattr(cls, name, _tracked(cls, name))
    cls._overridden = overridden  # type: ignore[attr-defined]


def _tracked(cls: type[Any], name: str) -> Callable[..., object]:
    """A class's override, its own or inherited, wrapped so that `_running` knows of it."""
    own = vars(cls).get(name)

    @wraps(getattr(cls, name))
    def method(
        self: BaseGame[StateT, ActionT, ViewT, EventT], *args: object, **kw: object
    ) -> object:
        if name in ("apply", "events") and len(args) == 2 and self._must_ask("transition"):
            # An overridden `transition` has the last word, and will call this method in its turn.
            played = self.transition(cast("StateT", args[0]), cast("ActionT", args[1]))
            return played.after if name == "apply" else played.events
        with _inside(self, name):
            return (own.__get__(self) if own else getattr(super(cls, self), name))(*args, **kw)

    return method


@contextmanager
def _inside(game: object, method: str) -> Iterator[None]:
    token = _running.set(_running.get() | {(id(game), method)})
    try:
        yield
    finally:
        _running.reset(token)


def _noted(transition: Transition[StateT, ActionT]) -> Transition[StateT, ActionT]:
    """Keep a transition for `_call_override`, if that is who waits for it."""
    if (played := _played.get()) is not None:
        played.append(transition)
    return transition


def _call_override(
    override: Callable[[StateT, ActionT], T], state: StateT, action: ActionT
) -> tuple[T, Transition[StateT, ActionT] | None]:
    """What an override gives, and this action's transition if it played that through `super()`."""
    played: list[object] = []
    token = _played.set(played)
    try:
        result = override(state, action)
    finally:
        _played.reset(token)
    transitions = cast("list[Transition[StateT, ActionT]]", played)
    same = [each for each in transitions if each.before is state and each.action is action]
    return result, same[-1] if same else None


def _amended(
    usual: Transition[StateT, ActionT], after: StateT, events: tuple[Event, ...]
) -> Transition[StateT, ActionT]:
    """The usual hops, with another last state and other events.

    A hop keeps its events if they still come next, and the last hop gets all the rest.
    """
    hops, rest = [], events
    for hop in usual.hops[:-1]:
        kept = hop.events if rest[: len(hop.events)] == hop.events else ()
        hops.append(evolve(hop, events=kept))
        rest = rest[len(kept) :]
    hops.append(evolve(usual.hops[-1], events=rest, state=after))
    return Transition(usual.before, usual.action, after, events, tuple(hops))
