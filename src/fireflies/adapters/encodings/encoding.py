"""The interface of encodings, the plain one that serves any game, and finding a game's own."""

import json
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import NDArray

from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.game import AnyGame, require_game
from fireflies.core.registry import GAMES, Registry, implementation_for

ViewT = TypeVar("ViewT")
ActionT = TypeVar("ActionT")


class Encoding(ABC, Generic[ViewT, ActionT]):
    """One game's views as arrays, and its actions as indexes. It reads nothing but the view.

    A subclass sets the three attributes and gives `observe` and `indexes`.

    Attributes:
        actions: How many indexes there are.
        shape: The shape of an observation.
        highest: No number in an observation is higher, and none is below 0.
    """

    actions: int
    shape: tuple[int, ...]
    highest: int

    @abstractmethod
    def observe(self, view: ViewT) -> NDArray[np.int16]:
        """What a view shows, as a new array."""

    @abstractmethod
    def indexes(self, view: ViewT, actions: Sequence[ActionT]) -> Sequence[int]:
        """The index of each of `actions`, which are the view's `legal_actions`, in their order."""

    def mask(self, view: ViewT) -> NDArray[np.int8]:
        """1 at the index of each legal action, and 0 elsewhere."""
        return IndexedActions.of(self, view).mask(self.actions)

    def legal_actions(self, view: ViewT) -> dict[int, ActionT]:
        """A view's legal actions by index."""
        return IndexedActions.of(self, view).by_index()

    def index(self, view: ViewT, action: ActionT) -> int:
        """The index of a legal action. Any other raises `InvalidValue`."""
        for index, legal in self.legal_actions(view).items():
            if legal == action:
                return index
        raise InvalidValue(f"{quoted(action)} is not among the view's legal actions")

    def action(self, view: ViewT, index: SupportsIndex) -> ActionT:
        """The legal action at an index. One outside the mask raises `InvalidValue`."""
        return IndexedActions.of(self, view).at(index, "the view's mask")


class IndexedActions(NamedTuple, Generic[ActionT]):
    """A view's legal actions, with their indexes."""

    actions: Sequence[ActionT]
    indexes: Sequence[int]

    @staticmethod
    def of(encoding: Encoding[ViewT, ActionT], view: ViewT) -> "IndexedActions[ActionT]":
        """A view's legal actions, as an encoding numbers them."""
        if (actions := getattr(view, "legal_actions", None)) is None:
            raise InvalidValue(f"this needs a view, with its legal_actions, not {quoted(view)}")
        return IndexedActions(actions, encoding.indexes(view, actions))

    def mask(self, size: int) -> NDArray[np.int8]:
        """1 at each of the indexes."""
        mask = bytearray(size)  # quicker than numpy, for so few
        for index in self.indexes:
            mask[index] = 1
        return np.frombuffer(mask, np.int8)

    def by_index(self) -> dict[int, ActionT]:
        """Each action under its index."""
        return dict(zip(self.indexes, self.actions, strict=True))

    def at(self, index: Any, mask_name: str) -> ActionT:
        """The action that an index stands for. For any other value, the error names the mask."""
        try:
            place = self.indexes.index(operator.index(index))
        except (ValueError, TypeError):
            raise InvalidValue(f"{mask_name} does not allow {quoted(index)}") from None
        return self.actions[place]


class PlainEncoding(Encoding[Any, Any]):
    """An index is an action's place among the legal ones, and an observation the view's JSON.

    Args:
        game: Any game.
        actions: The most legal actions that a view may have.
        size: The most bytes that its JSON may have. Zeros fill the rest.
    """

    highest = 255

    def __init__(self, game: AnyGame, *, actions: int = 256, size: int = 4096) -> None:
        require_game(game)
        self._game = game
        self.actions, self.shape = _positive_int("actions", actions), (_positive_int("size", size),)

    def observe(self, view: object) -> NDArray[np.int16]:
        data = json.dumps(self._game.json.view.dump(view), separators=(",", ":")).encode()
        if len(data) > self.shape[0]:
            raise InvalidValue(f"a view has {len(data):,} bytes: give PlainEncoding a larger size")
        return np.frombuffer(data.ljust(self.shape[0], b"\0"), np.uint8).astype(np.int16)

    def indexes(self, view: object, actions: Sequence[object]) -> Sequence[int]:
        if (count := len(actions)) > self.actions:
            raise InvalidValue(f"a view has {count:,} actions: give PlainEncoding more actions")
        return range(count)


ENCODINGS: Registry[Callable[[AnyGame], Encoding[Any, Any]]] = Registry("fireflies.encodings")
"""What other packages offer to make a game's encoding, by the game's name."""


def encoding_of(game: AnyGame) -> Encoding[Any, Any]:
    """The encoding that is installed for a game or one that it extends; or else the plain one."""
    require_game(game)
    for name in game.name, *(vars(base).get("name") for base in type(game).__mro__):
        # No package may replace the encoding of a game that comes with the library.
        if isinstance(name, str) and not GAMES.has_added(name) and (make := ENCODINGS.get(name)):
            return make(game)
    registered: Callable[..., Encoding[Any, Any]] = implementation_for(Encoding, game)  # type: ignore[type-abstract]
    return PlainEncoding(game) if registered is Encoding else registered(game)


def wrong_view(view: object) -> InvalidValue:
    """The error for a view of some other game than the one that an encoding was made for."""
    return InvalidValue(
        f"this encoding takes views of a game with the same components, not {quoted(view)}"
    )


def _positive_int(name: str, value: object) -> int:
    if (count := to_int(value)) is None or count < 1:
        raise InvalidValue(f"{name} is a whole number from 1, not {quoted(value)}")
    return count
