"""The `Bot` protocol, the random bot, and the helpers that every bot of ours uses."""

import random
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

from fireflies.core.errors import InvalidValue, quoted
from fireflies.core.game import ActionT
from fireflies.log.dice import as_seed

T = TypeVar("T")
ActionT_co = TypeVar("ActionT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)


class Bot(Protocol[ViewT_contra, ActionT_co]):
    """A player. It is shown a seat's view, never the state, so it cannot learn a secret."""

    def choose(self, view: ViewT_contra, /) -> ActionT_co:
        """One of the view's legal actions."""


AnyBot: TypeAlias = Bot[Any, Any]
"""A bot for a game that may be another package's."""


class _View(Protocol[ActionT_co]):
    @property
    def legal_actions(self) -> Sequence[ActionT_co]: ...


def legal_actions_of(view: _View[ActionT], view_class: type = object) -> Sequence[ActionT]:
    """The actions that a bot chooses from.

    Raises `InvalidValue` unless `view` is a `view_class`, and belongs to the seat that must act.
    """
    actions = getattr(view, "legal_actions", None) if isinstance(view, view_class) else None
    if not isinstance(actions, Sequence):
        wanted = "seat's view" if view_class is object else view_class.__name__
        raise InvalidValue(f"this bot chooses from a {wanted}, not {quoted(view)}")
    if not actions:
        raise InvalidValue("there is nothing to choose: the view is not of a seat that must act")
    return actions


class SeededRandom:
    """Random draws that a seed makes the same on every version of Python.

    All of them come from `Random.random`, the only method whose sequence Python guarantees.

    Args:
        seed: `None` for draws that cannot be repeated.
        purpose: Gives different users of one seed independent draws.
    """

    __slots__ = ("_source",)

    def __init__(self, seed: int | None, purpose: str = "bot") -> None:
        self._source = random.Random()
        if seed is not None:
            # Seeded with text, since `Random` drops the sign of a number.
            self._source.seed(f"{purpose} {as_seed(seed)}", version=2)

    def below(self, bound: int) -> int:
        """A whole number from 0 to `bound - 1`."""
        return int(self._source.random() * bound)

    def seed(self) -> int:
        """A seed for another generator."""
        return self.below(2**53)

    def pick(self, items: Sequence[T]) -> T:
        """One of the items, each as likely as any other."""
        return items[self.below(len(items))]

    def weighted(self, chances: Sequence[tuple[T, int]]) -> T:
        """One of the outcomes, with a probability in proportion to its weight."""
        remaining = self.below(sum(weight for _, weight in chances))
        for outcome, weight in chances[:-1]:
            remaining -= weight
            if remaining < 0:
                return outcome
        return chances[-1][0]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        """The items in a random order."""
        return sorted(items, key=lambda _: self._source.random())


class RandomBot:
    """Plays any game, with every legal action as likely as any other.

    Args:
        seed: Makes its choices the same on every run and every Python.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._random = SeededRandom(seed)

    def choose(self, view: _View[ActionT], /) -> ActionT:
        """One of the view's legal actions."""
        return self._random.pick(legal_actions_of(view))
