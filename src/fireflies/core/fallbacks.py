"""How game-neutral code asks for what a game may lack, since 1.0.0 did not require it."""

# Compiled by mypyc.

from functools import lru_cache
from typing import Any

from fireflies.core.game import AnyGame, Game
from fireflies.core.transition import Transition, in_one_hop


def transition_of(game: AnyGame, state: Any, action: Any) -> Transition[Any, Any]:
    """The transition of an action or its text, checked once and played once."""
    if isinstance(action, str):
        read: Any = getattr(game, _reader(type(game)))
        action = read(state, action)
    return transition_of_action(game, state, action)


def transition_of_action(game: AnyGame, state: Any, action: Any) -> Transition[Any, Any]:
    """The transition of an action itself, even in a game whose actions are strings."""
    transition = getattr(game, "transition", None)
    moved: Transition[Any, Any] = (
        transition(state, action) if transition else in_one_hop(game, state, action)
    )
    return moved


@lru_cache(maxsize=256)
def _reader(game: type) -> str:
    """The method that reads an action: unchecked in our games, unless `parse` is overridden."""
    kind = next((kind for kind in game.__mro__ if "parse" in vars(kind)), game)
    return (
        "_read" if "_read" in vars(kind) and kind.__module__.startswith("fireflies.") else "parse"
    )


def tells_hops(game: AnyGame) -> bool:
    """Whether a game's hops are its own account, and not a guess from two states."""
    return getattr(type(game), "transition", Game.transition) is not Game.transition


def routes_of(game: AnyGame, state: Any, action: Any) -> tuple[Any, ...]:
    """The routes of a legal action; none in a game where nothing travels."""
    routes = getattr(game, "routes", None)
    return tuple(routes(state, action)) if callable(routes) else ()


def key_of(game: AnyGame, state: Any) -> int:
    """A position's key."""
    return game.key(state) if hasattr(game, "key") else Game.key(game, state)


def folded(game: AnyGame, state: Any) -> Any:
    """A state with what grows for ever put back, if the game says how."""
    fold = getattr(game, "fold", None)
    return fold(state) if callable(fold) else state


def has_secrets(game: AnyGame) -> bool:
    """Whether seats may know different things. A game that does not say is taken to."""
    return getattr(game, "has_secrets", True)


def title_of(game: AnyGame | type[AnyGame]) -> str:
    """What people call a game."""
    return getattr(game, "title", "") or game.name
