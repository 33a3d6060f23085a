"""Hypothesis strategies for the actions and states that play can reach."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fireflies.core.compat import transition_of_action
from fireflies.core.errors import require_extra
from fireflies.core.game import ActionT, Game, StateT, ViewT
from fireflies.testing.contract import check_arguments

if TYPE_CHECKING:
    from hypothesis import strategies as st


def playouts(
    game: Game[StateT, ActionT, ViewT], *, min_plies: int = 0, max_plies: int = 100
) -> st.SearchStrategy[tuple[ActionT, ...]]:
    """Legal actions from the start, chance's included; fewer than `min_plies` if the game ends.

    They shrink to fewer actions, and to those that come earlier in `legal_actions`.
    """
    return _walks(game, min_plies, max_plies).map(lambda walk: walk[0])


def states(
    game: Game[StateT, ActionT, ViewT], *, min_plies: int = 0, max_plies: int = 100
) -> st.SearchStrategy[StateT]:
    """The states that such `playouts` end in."""
    return _walks(game, min_plies, max_plies).map(lambda walk: walk[1])


def _walks(
    game: Game[StateT, ActionT, ViewT], min_plies: int, max_plies: int
) -> st.SearchStrategy[tuple[tuple[ActionT, ...], StateT]]:
    """Legal actions from the start, with the state that they lead to."""
    check_arguments(game, min_plies=(min_plies, 0), max_plies=(max_plies, min_plies))
    require_extra("testing", "hypothesis")
    from hypothesis import strategies as st

    @st.composite
    def walks(draw: st.DrawFn) -> tuple[tuple[ActionT, ...], StateT]:
        state, actions = game.start(), []
        for _ in range(draw(st.integers(min_plies, max_plies))):
            if not (legal := game.legal_actions(state)):
                break
            actions.append(legal[draw(st.integers(0, len(legal) - 1))])
            state = transition_of_action(game, state, actions[-1]).after
        return tuple(actions), state

    return walks()
