"""The interface that every game presents."""

import json
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from hashlib import blake2b
from typing import Any, ClassVar, Final, Protocol, Self, TypeAlias, TypeVar

from fireflies.core.chart import Chart
from fireflies.core.checks import to_int
from fireflies.core.codec import Codecs
from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.events import Event, Result
from fireflies.core.transition import Hop, Transition, from_hops


class Chance(StrEnum):
    """The type of `CHANCE`."""

    CHANCE = "chance"


CHANCE: Final = Chance.CHANCE
"""The actor at a step where a die is rolled or something is drawn."""

Actor: TypeAlias = int | Chance
"""A seat, counted from 0, or `CHANCE`."""


StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")


class Game(Protocol[StateT, ActionT, ViewT]):
    """A frozen value that holds options and knows the rules. Every method is pure.

    A game states what an action does either in `transition`, or in `apply` and `events`.

    Attributes:
        name: What logs and commands call the game.
        title: What people call it; by default, its name.
        rules_version: Rises when a ruling changes, so that a log says which rules it followed.
        chart: The phases and steps.
        turn_clause: The clause that acting out of turn breaks.
        ending_clause: The clause that acting after an ending off the board breaks.
        has_chance: Whether the game has chance steps, and so needs dice.
        has_secrets: Whether seats may know different things. By default they may.
    """

    __slots__ = ()

    name: ClassVar[str]
    rules_version: ClassVar[int]
    chart: ClassVar[Chart[Any]]
    turn_clause: ClassVar[str]
    ending_clause: ClassVar[str] = "ended"
    has_chance: ClassVar[bool] = False
    has_secrets: ClassVar[bool] = True
    title: ClassVar[str] = ""

    @classmethod
    def from_options(cls, options: Mapping[str, object]) -> Self:
        """The game with these options, as JSON holds them. Those left out take their defaults."""

    @property
    def options(self) -> dict[str, Any]:
        """Every option with its value, ready for JSON."""

    @property
    def seat_names(self) -> tuple[str, ...]:
        """What each seat is called when its player has no name; so also how many there are."""

    @property
    def json(self) -> Codecs[StateT, ActionT, ViewT]:
        """JSON both ways, with schemas, for this game's states, views, actions and events."""

    def start(self) -> StateT:
        """The state before anything has happened."""

    def actor(self, state: StateT) -> Actor | None:
        """The seat that acts next, `CHANCE`, or `None` when the game is over."""

    def legal_actions(self, state: StateT) -> Sequence[ActionT]:
        """What the actor may do, in a fixed order; at a chance step, the outcomes."""

    def chances(self, state: StateT) -> Sequence[tuple[ActionT, int]]:
        """The outcomes of a chance step with their whole-number weights; none at other steps."""
        return ()

    def transition(self, state: StateT, action: ActionT) -> Transition[StateT, ActionT]:
        """An action, checked once and played once. Raises `IllegalAction` unless it is legal."""
        if any(getattr(type(self), name) is getattr(Game, name) for name in ("apply", "events")):
            raise NotImplementedError("a game needs transition(), or else apply() and events()")
        after = self.apply(state, action)
        return single_hop(self, state, action, after, self.events(state, action))

    def apply(self, state: StateT, action: ActionT) -> StateT:
        """The next state. Raises `IllegalAction` unless the action is legal."""
        return self.transition(state, action).after

    def events(self, state: StateT, action: ActionT) -> tuple[Event, ...]:
        """All that a legal action makes happen, secrets included: see `Event.seen_by`."""
        return self.transition(state, action).events

    def why_not(self, state: StateT, action: ActionT) -> IllegalAction | None:
        """What `apply` would raise, or `None` if the action is legal."""

    def view(self, state: StateT, seat: int | None, ending: Result | None = None) -> ViewT:
        """What a seat may know, its legal actions included; `None` is a spectator.

        A match passes its `ending` off the board, if it has one, so that nobody is shown to act.
        """

    def result(self, state: StateT) -> Result | None:
        """How the game ended, or `None` while it goes on."""

    def format(self, state: StateT, action: ActionT) -> str:
        """An action as text."""

    def parse(self, state: StateT, text: str) -> ActionT:
        """The legal action that a text names. Raises `NotationError` or `IllegalAction`."""

    def status(self, state: StateT) -> str:
        """The board's status in one word, as audits report it."""

    def key(self, state: StateT) -> int:
        """A position as a 64-bit number that is the same in every process and release.

        How the position was reached does not count. It depends on the secrets too, so show it to
        no seat. By default it is a hash of the state's JSON.
        """
        return key_of_text(json.dumps(self.json.state.dump(state), sort_keys=True))

    def fold(self, state: StateT) -> StateT:
        """Reset counters that grow without bound, so that `verify` meets finitely many states."""
        return state

    def private_to(self, state: StateT, action: ActionT) -> Actor | None:
        """The one seat that may know which action this was; `None` for all, `CHANCE` for none."""
        return None

    def shows_secret(self, state: StateT, action: ActionT) -> bool:
        """Whether an action shows something hidden.

        Undo stops at such an action of a seat's, and `verify` lets its events depend on a secret.
        """
        return False


AnyGame: TypeAlias = Game[Any, Any, Any]


def require_game(game: object) -> None:
    """Raise `InvalidValue` unless the argument is a game."""
    if isinstance(game, type) or not hasattr(game, "seat_names"):
        raise InvalidValue(f"this needs a game, such as Hive(), not {quoted(game)}")


def as_seat(game: AnyGame, seat: object) -> int:
    """One of the game's seats, as a plain `int`. Anything else is refused."""
    seats, number = len(game.seat_names), seat if type(seat) is int else to_int(seat)
    if number is None or not 0 <= number < seats:
        raise InvalidValue(f"there is no seat {quoted(seat)}: the seats are 0 to {seats - 1}")
    return number


def out_of_turn(
    game: Game[StateT, ActionT, ViewT], state: StateT, who: Actor
) -> IllegalAction | None:
    """The refusal for an actor whose turn it is not, while the game goes on."""
    actor, names, clause = game.actor(state), game.seat_names, game.turn_clause
    if actor is None or actor == who:
        return None
    if not isinstance(who, int):
        return IllegalAction.of(clause, "turn.seat_is_due", due=names[int(actor)])
    if not isinstance(actor, int):
        return IllegalAction.of(clause, "turn.chance_is_due", eager=names[who])
    return IllegalAction.of(clause, "turn.other_seat", due=names[actor], eager=names[who])


def key_of_text(text: str) -> int:
    """The key of a position that a text describes: eight bytes of its BLAKE2b."""
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def step_of(game: Game[StateT, ActionT, ViewT], state: StateT) -> str:
    """The step at which a state waits; the chart's first, for a state that does not say."""
    step: str = getattr(state, "step", game.chart.initial)
    return step


def single_hop(
    game: Game[StateT, ActionT, ViewT],
    state: StateT,
    action: ActionT,
    after: StateT,
    events: Iterable[Event],
) -> Transition[StateT, ActionT]:
    """The transition of an action of which only the next state and the events are known.

    Its trigger is that of an edge between the two steps, or `"act"` if the chart has none.
    """
    source, target = step_of(game, state), step_of(game, after)
    edges = game.chart.table.get(source, {})
    trigger = next((trigger for trigger, to in edges.items() if to == target), "act")
    return from_hops(state, action, [Hop(source, trigger, target, tuple(events), after)])
