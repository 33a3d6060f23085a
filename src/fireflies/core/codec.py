"""JSON both ways for attrs classes: strict about types, and with generated schemas."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from attrs import frozen

from fireflies.core.errors import IllegalAction

T = TypeVar("T")
StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
ViewT = TypeVar("ViewT")


def _same(value: Any) -> Any:
    return value


class Codec(Generic[T]):
    """Turns one kind of value into what `json.dumps` takes, and back.

    Args:
        title: What the value is called in errors and in the schema.
        shape: An attrs class, or a union of them, whose fields are the JSON's keys. Members of
            a union are told apart by `"type"`, which is the class's name in snake case.
        pack: Makes a `shape` of a value, where they differ.
        unpack: Makes a value of a `shape`, and checks it.
    """

    def __init__(
        self,
        title: str,
        shape: Any,
        pack: Callable[[T], Any] = _same,
        unpack: Callable[[Any], T] = _same,
    ) -> None:
        self._title = title
        self._shape = shape
        self._pack = pack
        self._unpack = unpack

    # The imports below are late so that a program that stores nothing never loads cattrs.

    def dump(self, value: T) -> dict[str, Any]:
        """The value as dicts, lists, strings, numbers, booleans and `None`."""
        from fireflies.core.converter import unstructure

        return unstructure(self._pack(value), self._shape, self._title)

    def load(self, data: object) -> T:
        """The value that `dump` gave this for. Raises `InvalidValue` or `ImpossiblePosition`."""
        from fireflies.core.converter import structure

        return self._unpack(structure(data, self._shape, self._title))

    def schema(self) -> dict[str, Any]:
        """A JSON Schema (draft 2020-12) for what `dump` gives and `load` takes."""
        from fireflies.core.schema import schema_of

        return schema_of(self._shape, self._title)


@frozen
class Refusal:
    """The clause that an action breaks, and a sentence for the player."""

    clause: str
    message: str


_REFUSAL: Codec[IllegalAction] = Codec(
    "refusal",
    Refusal,
    lambda error: Refusal(error.clause, error.message),
    lambda refusal: IllegalAction(refusal.clause, refusal.message),
)


@frozen
class Codecs(Generic[StateT, ActionT, ViewT]):
    """A game's `Codec` for each kind of value: `game.json.state.dump(state)`.

    Attributes:
        options: For games of this kind; it stores their options.
        state: For states, secrets included. Loading checks every invariant.
        view: For views.
        action: For actions.
        event: For events, whole or as a seat saw them.
        refusal: For `IllegalAction`.
    """

    options: Codec[Any]
    state: Codec[StateT]
    view: Codec[ViewT]
    action: Codec[ActionT]
    event: Codec[Any]
    refusal: Codec[IllegalAction] = _REFUSAL
