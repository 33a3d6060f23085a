"""How much of a match's clock a bot may spend on one action."""

from fireflies.bots.search import SearchBot
from fireflies.hive import HiveAction, HiveView
from fireflies.log.match import AnyMatch

_ACTIONS_TO_GO = 30  # however far a game has got, time is kept for this many more
_OVERHEAD_SECONDS = 0.04  # for an answer to arrive, and to be checked and logged
_LEAST_SECONDS = 0.005


def seconds_to_act(match: AnyMatch) -> float | None:
    """The time left on the running clock; `None` if no clock runs."""
    actor = match.actor
    return match.time_left(actor) if isinstance(actor, int) else None


def seconds_to_think(match: AnyMatch) -> float | None:
    """The most that the seat that is due should spend on this action; `None` if no clock runs.

    It is a share of what is left, and the increment. That comes only after the action, so no
    action gets more than half of what is left. A clock per move saves nothing, so it gives half.
    """
    left = seconds_to_act(match)
    if left is None or match.clock is None:
        return None
    actions = 1 if match.clock.per_move else _ACTIONS_TO_GO
    share = min(left / actions + match.clock.increment, left / 2)
    return max(share - _OVERHEAD_SECONDS, _LEAST_SECONDS)


class PacedSearchBot(SearchBot):
    """Our search in a seat of a match, whose clock may shorten a search but never lengthens one."""

    def __init__(
        self,
        match: AnyMatch,
        seed: int | None,
        *,
        seconds: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
    ) -> None:
        super().__init__(seed, seconds=seconds, depth=depth, nodes=nodes)
        self._match, self._own_seconds = match, seconds

    def choose(self, view: HiveView, /) -> HiveAction:
        limits = self._own_seconds, seconds_to_think(self._match)
        self._seconds = min(filter(None, limits), default=None)
        return super().choose(view)
