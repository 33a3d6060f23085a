"""What a bot is, and the simplest one."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from fireflies.bots.luck import Luck
from fireflies.core.errors import InvalidValue, quoted

ActionT = TypeVar("ActionT")
ActionT_co = TypeVar("ActionT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)


class Bot(Protocol[ViewT_contra, ActionT_co]):
    """A player. It is shown a seat's view, never the state, so it cannot learn a secret."""

    def choose(self, view: ViewT_contra, /) -> ActionT_co:
        """One of the view's legal actions."""


class _View(Protocol[ActionT_co]):
    @property
    def legal_actions(self) -> Sequence[ActionT_co]: ...


def open_actions(view: _View[ActionT], kind: type = object) -> Sequence[ActionT]:
    """The actions to choose from. Refuses what is no view of that kind, or not the actor's."""
    actions = getattr(view, "legal_actions", None) if isinstance(view, kind) else None
    if not isinstance(actions, Sequence):
        wanted = "seat's view" if kind is object else kind.__name__
        raise InvalidValue(f"this bot chooses from a {wanted}, not {quoted(view)}")
    if not actions:
        raise InvalidValue("there is nothing to choose: the view is not of a seat that must act")
    return actions


class RandomBot:
    """Plays any game, with every legal action as likely as any other.

    Args:
        seed: Makes its choices the same on every run and every Python.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._luck = Luck(seed)

    def choose(self, view: _View[ActionT], /) -> ActionT:
        """One of the view's legal actions."""
        return self._luck.pick(open_actions(view))
