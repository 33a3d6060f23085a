"""Iterative-deepening alpha-beta search."""

from collections.abc import Iterator

from fireflies.bots.search.budget import Spent
from fireflies.bots.search.judge import judge
from fireflies.bots.search.threats import Hunt
from fireflies.bots.search.tree import Moves, Tree, around_queen, spot_of
from fireflies.hive import HiveAction, HiveState
from fireflies.hive.firefly import Board
from fireflies.hive.pieces import QUEENS

_WIN = 1_000_000  # less the plies that it takes
_DECIDED = _WIN // 2
_CONTEMPT = 150  # how far behind the bot must be before it wants a draw


class AlphaBeta:
    """One search from one position."""

    __slots__ = ("_hunt", "_killers", "_root", "_tree")

    def __init__(self, tree: Tree, hunt: Hunt, root: HiveState) -> None:
        self._tree, self._hunt, self._root = tree, hunt, root
        self._killers: dict[int, list[HiveAction]] = {}  # by ply, the moves that last cut off

    def best(self, whims: dict[HiveAction, int], most_depth: int) -> HiveAction:
        """The best move by the deepest search that the budget allows.

        Args:
            whims: Each legal move, with a small bonus that varies play between like moves.
            most_depth: The plies at which to stop.
        """
        order = list(whims)
        best = order[0]
        try:
            for depth in range(1, most_depth + 1):
                alpha, scores = -2 * _WIN, {}
                for action in order:
                    after, whim = self._tree.after(self._root, action), whims[action]
                    score = -self._score(after, depth - 1, -2 * _WIN, whim - alpha)
                    scores[action] = score = score + (whim if abs(score) < _DECIDED else 0)
                    if score > alpha:  # the last best is tried first, so half a pass counts too
                        alpha, best = score, action
                if abs(alpha) > _DECIDED:
                    break
                if depth == 1:  # later scores are only bounds
                    order.sort(key=scores.__getitem__, reverse=True)
                order.remove(best)
                order.insert(0, best)
        except Spent:
            pass
        return best

    def _score(self, state: HiveState, depth: int, alpha: int, beta: int) -> int:
        """The worth of a state to the side to move; only a bound, if not between alpha and beta."""
        ply = state.ply - self._root.ply
        if state.result:
            if not state.result.winners:
                return _CONTEMPT if ply % 2 else -_CONTEMPT
            return _WIN - ply if state.result.winners == (state.to_move,) else ply - _WIN
        board = self._tree.game.board(state)
        if not depth:
            return _WIN - ply - 1 if self._hunt.win(state, 1) else judge(state, board)

        best, killers = -2 * _WIN, self._killers.setdefault(ply, [])
        for action in self._in_order(state, board, killers):
            after = self._tree.after(state, action)
            score = -self._score(after, depth - 1, -beta, -max(alpha, best))
            if score > best:
                best, choice = score, action
                if best >= beta:
                    break
        if best > alpha:
            if choice in killers:
                killers.remove(choice)
            killers[:] = choice, *killers[:2]
        return best

    def _in_order(
        self, state: HiveState, board: Board, killers: list[HiveAction]
    ) -> Iterator[HiveAction]:
        moves = Moves(self._tree.game, state, board)
        for action in killers:
            yield from moves.take(action)
        around = around_queen(board, 1 - board.seat)
        yield from moves.moving(~around | board.stacked, around)
        queen = spot_of(board, QUEENS[board.seat])
        yield from moves.moving(queen | board.neighbours(queen))
        yield from moves.placing()
        yield from moves.moving()
        yield from moves.others()
