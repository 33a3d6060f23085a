"""Alpha-beta search, for iterative deepening."""

from collections.abc import Iterator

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
    """One search from one position, a pass at a time.

    Args:
        whims: Each legal move, with a small bonus that varies play between like moves.

    Attributes:
        best: The best move so far. A pass that is cut short can improve it too.
    """

    __slots__ = ("_hunt", "_killers", "_order", "_root", "_tree", "_whims", "best")

    def __init__(
        self, tree: Tree, hunt: Hunt, root: HiveState, whims: dict[HiveAction, int]
    ) -> None:
        self._tree, self._hunt, self._root, self._whims = tree, hunt, root, whims
        self._killers: dict[int, list[HiveAction]] = {}  # by ply, the moves that last cut off
        self._order = list(whims)
        self.best = self._order[0]

    def search(self, depth: int) -> bool:
        """Look so many plies ahead, the best move first. Says whether that decides the game."""
        alpha, scores = -2 * _WIN, {}
        for action in self._order:
            after, whim = self._tree.after(self._root, action), self._whims[action]
            score = -self._score(after, depth - 1, -2 * _WIN, whim - alpha)
            scores[action] = score = score + (whim if abs(score) < _DECIDED else 0)
            if score > alpha:
                alpha, self.best = score, action
        if depth == 1:  # later scores are only bounds
            self._order.sort(key=scores.__getitem__, reverse=True)
        self._order.remove(self.best)
        self._order.insert(0, self.best)
        return abs(alpha) > _DECIDED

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
