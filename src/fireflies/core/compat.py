"""Calls that work on every game, also on one written for 1.0.0.

Such a game need not inherit from `Game`, and so may lack any member that came later.
"""

from fireflies.core.errors import InvalidValue
from fireflies.core.game import ActionT, AnyGame, Game, StateT, ViewT, single_hop
from fireflies.core.transition import Route, Transition


def transition_of(
    game: Game[StateT, ActionT, ViewT], state: StateT, action: ActionT | str
) -> Transition[StateT, ActionT]:
    """The transition of an action or its text, checked once and played once."""
    if isinstance(action, str):
        read = getattr(game, "_read_for_transition", game.parse)
        return transition_of_action(game, state, read(state, action))
    return transition_of_action(game, state, action)


def transition_of_action(
    game: Game[StateT, ActionT, ViewT], state: StateT, action: ActionT
) -> Transition[StateT, ActionT]:
    """The transition of an action itself, even in a game whose actions are strings."""
    if hasattr(game, "transition"):
        return game.transition(state, action)
    return single_hop(game, state, action, game.apply(state, action), game.events(state, action))


def tells_hops(game: AnyGame) -> bool:
    """Whether a game gives its own hops, which are otherwise inferred from two states."""
    return getattr(type(game), "transition", Game.transition) is not Game.transition


def routes_of(
    game: Game[StateT, ActionT, ViewT], state: StateT, action: ActionT
) -> tuple[Route, ...]:
    """The routes of a legal action; none in a game where nothing travels."""
    routes = getattr(game, "routes", None)
    return tuple(routes(state, action)) if callable(routes) else ()


def key_of(game: Game[StateT, ActionT, ViewT], state: StateT) -> int:
    """`Game.key`, or its default."""
    return game.key(state) if hasattr(game, "key") else Game.key(game, state)


def folded(game: Game[StateT, ActionT, ViewT], state: StateT) -> StateT:
    """`Game.fold`, or its default. An older game may have an option of that name."""
    return game.fold(state) if callable(getattr(game, "fold", None)) else state


def has_secrets(game: AnyGame) -> bool:
    """`Game.has_secrets`, or its default."""
    return bool(getattr(game, "has_secrets", True))


def records_real_table(game: AnyGame | type[AnyGame]) -> bool:
    """Whether a game only records what happens at a real table, as the scoresheet does.

    Its weights are no odds, so nothing may roll for it; and whatever was entered may be a slip.
    """
    return bool(getattr(game, "_records_real_table", False))


def require_odds(game: AnyGame, wanted: str) -> None:
    """Refuse what is `wanted`, such as `"a bot"`, of a game that only records a real table."""
    if records_real_table(game):
        raise InvalidValue(
            f"{game.name} records a game at a real table and knows no odds, "
            f"so {wanted} cannot play it"
        )


def title_of(game: AnyGame | type[AnyGame]) -> str:
    """What people call a game: its title, or else its name."""
    return getattr(game, "title", "") or game.name
