"""The game tree as a search walks it, and the budget that each step is charged to."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from fireflies.bots.search.moves import Side
from fireflies.core.base import overrides_play
from fireflies.core.errors import IllegalAction
from fireflies.hive import Hive, HiveAction, HiveState
from fireflies.hive.keys import key
from fireflies.hive.play import advance


class OutOfBudget(Exception):
    """The nodes or the time ran out. It unwinds a search, and never leaves the package."""


class Budget:
    """Nodes and seconds for one move, counted from now. Either may be `None`, for no limit.

    Attributes:
        spent: The nodes so far.
    """

    __slots__ = ("_clock", "_deadline", "_nodes", "spent")

    def __init__(
        self, nodes: int | None, seconds: float | None, clock: Callable[[], float]
    ) -> None:
        self._nodes = nodes
        self._deadline = None if seconds is None else clock() + seconds
        self._clock = clock
        self.spent = 0

    def spend(self) -> None:
        """Count a node, or raise `OutOfBudget`."""
        if self._nodes is not None and self.spent >= self._nodes:
            raise OutOfBudget
        if self._deadline is not None and self._clock() >= self._deadline:
            raise OutOfBudget
        self.spent += 1

    def third(self) -> AbstractContextManager[None]:
        """A block that may spend a third of what is left, and ends quietly at that."""
        nodes, deadline = self._nodes, self._deadline
        return self._limited(
            None if nodes is None else nodes - (nodes - self.spent) * 2 // 3,
            None if deadline is None else (2 * self._clock() + deadline) / 3,
        )

    def overdraft(self) -> AbstractContextManager[None]:
        """A block that is charged for what it spends, but is never stopped."""
        return self._limited(None, None)

    @contextmanager
    def _limited(self, nodes: int | None, deadline: float | None) -> Iterator[None]:
        limits = self._nodes, self._deadline
        self._nodes, self._deadline = nodes, deadline
        with suppress(OutOfBudget):
            yield
        self._nodes, self._deadline = limits


class Tree:
    """Lists and makes moves: straight through the engine, unless a subclass has house rules.

    Attributes:
        game: The rules.
        budget: What each move that is made is charged to.
    """

    __slots__ = ("_has_house_rules", "_rules", "budget", "game")

    def __init__(self, game: Hive, budget: Budget) -> None:
        self.game, self._rules, self.budget = game, game._rules, budget
        self._has_house_rules = overrides_play(game)

    def playable(self, state: HiveState, actions: list[HiveAction]) -> list[HiveAction]:
        """Those of some listed actions that no house rule refuses when they are played."""
        if not self._has_house_rules:
            return actions
        return [action for action in actions if self._try(state, action)]

    def after(self, state: HiveState, action: HiveAction) -> HiveState | None:
        """The state after a listed action, unless a house rule refuses it. It costs one node."""
        self.budget.spend()
        if self._has_house_rules:
            return self._try(state, action)
        return advance(self._rules, state, action)

    def mover(self, state: HiveState) -> Side:
        """The side to move, in a game that goes on."""
        side = Side(self._rules, state._history.layout, state.ply & 1, state.step)
        if self._has_house_rules:
            side.replace_moves(self.game.legal_actions(state))
        return side

    def waiter(self, state: HiveState, mover: Side) -> Side:
        """The other side, with the moves that it threatens under Hive's own rules."""
        return mover.opponent(state._other_step)

    def key(self, state: HiveState) -> int:
        """What a position is known by, however it was reached."""
        if self._has_house_rules:
            return self.game.key(state)
        return key(self._rules, state._history.layout, state.ply)

    def _try(self, state: HiveState, action: HiveAction) -> HiveState | None:
        try:
            return self.game.apply(state, action)
        except IllegalAction:
            return None
