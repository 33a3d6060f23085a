"""The interface that every game presents."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, Final, Protocol, Self, TypeAlias, TypeVar

from attrs import frozen

from fireflies.core.chart import Chart
from fireflies.core.codec import Codecs
from fireflies.core.errors import IllegalAction, InvalidValue, listed, quoted


class Chance(StrEnum):
    """The type of `CHANCE`."""

    CHANCE = "chance"


CHANCE: Final = Chance.CHANCE
"""The actor at a step where a die is rolled or something is drawn."""

Actor: TypeAlias = int | Chance
"""A seat, counted from 0, or `CHANCE`."""


@frozen
class Result:
    """How a game or a match ended.

    Attributes:
        winners: The winning seats; none for a draw.
        reason: A few fixed words, such as `"queen surrounded"` or `"resignation"`.
    """

    winners: tuple[int, ...]
    reason: str

    def sentence(self, names: Sequence[str]) -> str:
        """The result in words, given a name for each seat."""
        if not self.winners:
            outcome = "Nobody wins" if self.reason == "abandonment" else "The game is drawn"
        else:
            who = listed([names[seat] for seat in self.winners])
            outcome = f"{who} wins" if len(self.winners) == 1 else f"{who} win"
        return f"{outcome} ({self.reason})."


class Event:
    """Something that an action made happen. Each game's events are frozen attrs subclasses."""

    __slots__ = ()

    def seen_by(self, seat: int | None) -> Self:
        """The event with `None` for whatever a seat, or a spectator, may not know."""
        return self

    def sentence(self, names: Sequence[str]) -> str:
        """The event in words for players, given a name for each seat."""
        raise NotImplementedError


@frozen
class GameOver(Event):
    """The last event of a game that ends on the board."""

    result: Result

    def sentence(self, names: Sequence[str]) -> str:
        return self.result.sentence(names)


StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")


class Game(Protocol[StateT, ActionT, ViewT]):
    """A frozen value that holds options and knows the rules. Every method is pure.

    Attributes:
        name: What logs call the game.
        rules_version: Rises when a ruling changes, so that a log says which rules it followed.
        chart: The phases and steps.
        turn_clause: The clause that acting out of turn breaks.
        ending_clause: The clause that acting after an ending off the board breaks.
        has_chance: Whether the game has chance steps, and so needs dice.
    """

    __slots__ = ()

    name: ClassVar[str]
    rules_version: ClassVar[int]
    chart: ClassVar[Chart[Any]]
    turn_clause: ClassVar[str]
    ending_clause: ClassVar[str] = "ended"
    has_chance: ClassVar[bool] = False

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

    def apply(self, state: StateT, action: ActionT) -> StateT:
        """The next state. Raises `IllegalAction` unless the action is legal."""

    def events(self, state: StateT, action: ActionT) -> tuple[Event, ...]:
        """All that a legal action makes happen, secrets included: see `Event.seen_by`."""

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

    def private_to(self, state: StateT, action: ActionT) -> int | None:
        """The only seat that may know which action this was, or `None` if all may."""
        return None

    def shows_secret(self, state: StateT, action: ActionT) -> bool:
        """Whether a seat's action shows something hidden, so that undo stops there."""
        return False


AnyGame: TypeAlias = Game[Any, Any, Any]


def check_game(game: object) -> None:
    """Refuse what is no game."""
    if isinstance(game, type) or not hasattr(game, "seat_names"):
        raise InvalidValue(f"this needs a game, such as Hive(), not {quoted(game)}")


def check_seat(game: AnyGame, seat: object) -> None:
    """Refuse anything but one of the game's seats."""
    seats = len(game.seat_names)
    if type(seat) is not int or not 0 <= seat < seats:
        raise InvalidValue(f"there is no seat {quoted(seat)}: the seats are 0 to {seats - 1}")


def out_of_turn(game: AnyGame, state: object, who: Actor) -> IllegalAction | None:
    """The refusal for an actor whose turn it is not, while the game goes on."""
    actor = game.actor(state)
    if actor is None or actor == who:
        return None
    due, eager = (game.seat_names[a] if isinstance(a, int) else "chance" for a in (actor, who))
    return IllegalAction(game.turn_clause, f"it is {due}'s turn, not {eager}'s")
