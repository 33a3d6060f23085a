"""Running a search within its limits: as a bot, or for the best lines of a position."""

import time
from collections.abc import Callable, Collection
from typing import ClassVar, NamedTuple

from fireflies.bots.bot import SeededRandom, legal_actions_of
from fireflies.bots.search.alphabeta import AlphaBeta, Line
from fireflies.bots.search.tree import Budget, Tree
from fireflies.core.errors import InvalidValue, quoted
from fireflies.hive import Hive, HiveAction, HiveState, HiveView

MAX_DEPTH = 64
_DEFAULT_NODES = 1500
_MAX_NODES, _MAX_SECONDS = 10**12, 10**6
_NOISE = 8  # the random bonus that varies play, on the scale of `evaluate`
_CONTEMPT = 150  # how far behind the bot must be before it wants a draw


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
        check_limits(seconds, depth, nodes)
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
        search = AlphaBeta(tree, view.state, noise, contempt=_CONTEMPT)
        search.deepen(self._depth)
        return search.best


class Ranking(NamedTuple):
    """What a search found.

    Attributes:
        lines: The best first. There are none if the game is over, or no move can be played.
        depth: How many plies deep the search was that scored them.
        nodes: How many positions it visited.
    """

    lines: tuple[Line, ...]
    depth: int
    nodes: int


def best_lines(
    game: Hive,
    state: HiveState,
    *,
    moves: int = 1,
    also: Collection[HiveAction] = (),
    seconds: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    clock: Callable[[], float] = time.monotonic,
) -> Ranking:
    """The best few moves of a position, each with its score and line. A draw scores 0.

    The limits are those of `SearchBot`, but every move is looked at once however small they are.
    Unless `seconds` cuts it short, the result is the same on every run.

    Args:
        moves: How many of the best moves to give.
        also: Moves to score in the same pass however bad they are, such as one that was played.
    """
    check_limits(seconds, depth, nodes)
    _check_limit("moves", moves, (int,), _MAX_NODES)
    budget = Budget(nodes if seconds or depth or nodes else _DEFAULT_NODES, seconds, clock)
    tree = Tree(game, budget)
    actions = tree.playable(state, list(game.legal_actions(state)))
    if not actions:
        return Ranking((), 0, 0)
    search = AlphaBeta(tree, state, dict.fromkeys(actions, 0), moves, also)
    with budget.overdraft():
        search.search(1)
    search.deepen(depth or MAX_DEPTH)
    return Ranking(tuple(search.lines), search.depth, budget.spent)


def check_limits(seconds: float | None, depth: int | None, nodes: int | None) -> None:
    """Raise `InvalidValue` unless each limit of a search is in its range, or is `None`."""
    _check_limit("seconds", seconds, (int, float), _MAX_SECONDS)
    _check_limit("depth", depth, (int,), MAX_DEPTH)
    _check_limit("nodes", nodes, (int,), _MAX_NODES)


def _check_limit(name: str, value: float | None, kinds: tuple[type, ...], most: int) -> None:
    if value is not None and not (type(value) in kinds and 0 < value <= most):
        what = "a number above 0, up to" if float in kinds else "a whole number from 1 to"
        raise InvalidValue(f"{name} must be {what} {most:,}, not {quoted(value)}")
