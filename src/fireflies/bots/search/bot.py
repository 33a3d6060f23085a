"""The bot that runs the searches within its limits."""

import contextlib
import time
from collections.abc import Callable
from typing import ClassVar

from fireflies.bots.bot import SeededRandom, legal_actions_of
from fireflies.bots.search.alphabeta import AlphaBeta
from fireflies.bots.search.threats import ThreatSearch
from fireflies.bots.search.tree import Budget, OutOfBudget, Tree
from fireflies.core.errors import InvalidValue, quoted
from fireflies.hive import Hive, HiveAction, HiveView

MAX_DEPTH = 64
_DEFAULT_NODES = 1500
_MAX_NODES, _MAX_SECONDS = 10**12, 10**6
_NOISE = 8  # the random bonus that varies play, on the scale of `evaluate`


class SearchBot:
    """Plays Hive under any rule set, by looking ahead.

    It stops at the first limit that it reaches. With none given, it has 1,500 nodes.

    Args:
        seed: Makes its choices the same on every run and every Python, unless `seconds` cuts
            a search short.
        seconds: The time for a move.
        depth: How many plies to look ahead, up to 64. Lines that seem not to matter are cut short,
            and attacks on the Queen are followed for as many of its own turns.
        nodes: How many positions to visit for a move.
        clock: What tells the time, in seconds; `time.process_time` would count CPU time.
    """

    plays: ClassVar[tuple[str, ...]] = (Hive.name,)

    def __init__(
        self,
        seed: int | None = None,
        *,
        seconds: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        _check_limit("seconds", seconds, (int, float), _MAX_SECONDS)
        _check_limit("depth", depth, (int,), MAX_DEPTH)
        _check_limit("nodes", nodes, (int,), _MAX_NODES)
        self._seconds, self._clock = seconds, clock
        self._depth = depth or MAX_DEPTH
        self._nodes = nodes if seconds or depth or nodes else _DEFAULT_NODES
        self._random = SeededRandom(seed)

    def choose(self, view: HiveView, /) -> HiveAction:
        """The best of the view's legal actions that it finds."""
        budget = Budget(self._nodes, self._seconds, self._clock)
        listed = self._random.shuffled(legal_actions_of(view, HiveView))
        tree = Tree(view.game, budget)
        actions = tree.playable(view.state, listed)
        if not actions:
            view.game.apply(view.state, listed[0])  # which raises the house rule's refusal
        if len(actions) == 1:
            return actions[0]
        noise = {action: self._random.below(_NOISE) for action in actions}
        threats = ThreatSearch(tree)
        full = AlphaBeta(tree, threats, view.state, noise)
        no_win_within = 0  # turns, as far as the threat search has finished
        with contextlib.suppress(OutOfBudget):
            for depth in range(1, self._depth + 1):
                if no_win_within == depth - 1:  # it is narrow, so it can afford a turn for each ply
                    with budget.third():
                        win = threats.win(view.state, depth)
                        if win is not None and win in noise:
                            return win
                        no_win_within = depth
                if full.search(depth):
                    break
        return full.best


def _check_limit(name: str, value: float | None, kinds: tuple[type, ...], most: int) -> None:
    if value is not None and not (type(value) in kinds and 0 < value <= most):
        what = "a number above 0, up to" if float in kinds else "a whole number from 1 to"
        raise InvalidValue(f"{name} must be {what} {most:,}, not {quoted(value)}")
