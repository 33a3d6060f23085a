"""Alpha-beta search with a transposition table, for iterative deepening.

Every move is tried at the root. Below it, a position or a move that is too far from mattering is
passed over, by a margin that grows with the depth. So a move may be overlooked, but a win
that it finds is certain: no move is passed over while all that were tried lose.
"""

from typing import Final

from fireflies.bots.search.evaluation import evaluate
from fireflies.bots.search.moves import MoveOrdering, Side, around_queen
from fireflies.bots.search.threats import ThreatSearch
from fireflies.bots.search.tree import Tree
from fireflies.hive import HiveAction, HiveState

WIN: Final = 1_000_000  # less the plies that it takes
DECIDED: Final = WIN // 2  # a score beyond this is a win or a loss
INFINITY: Final = 2 * WIN

_CONTEMPT: Final = 150  # how far behind the bot must be before it wants a draw
_MAX_ENTRIES: Final = 2**18  # some 60 MB
_REVERSE_FUTILITY: Final = 60  # per ply: a side this far above beta is taken to stay above it
_FUTILITY: Final = 50  # per ply: how much more a move may gain than it did elsewhere
_LATE_MOVES: Final = 4  # after so many moves, the rest first get a shallower search


class Entry:
    """What is known of a position, for the side to move.

    Attributes:
        value: Its evaluation, or `WIN` if one move wins.
        depth: How deep the search was that put its score between `low` and `high`.
        best: The move that was best then.
    """

    __slots__ = ("best", "depth", "high", "low", "value")

    def __init__(self, value: int) -> None:
        self.value = self.low = self.high = value
        self.depth = 0
        self.best: HiveAction | None = None


class Node:
    """A position that the search has reached.

    Attributes:
        value: What it is worth to the side to move, without searching.
        entry: Its place in the table; `None` if it is decided, and `value` is final.
        mover: The side to move, if its moves have been listed.
    """

    __slots__ = ("entry", "mover", "state", "value")

    def __init__(
        self, state: HiveState, value: int, entry: Entry | None = None, mover: Side | None = None
    ) -> None:
        self.state, self.value, self.entry, self.mover = state, value, entry, mover


class TranspositionTable:
    """Evaluates each position once, however often and by whatever moves it is reached."""

    __slots__ = ("_entries", "_root_ply", "_threats", "_tree")

    def __init__(self, tree: Tree, threats: ThreatSearch, root: HiveState) -> None:
        self._tree, self._threats, self._root_ply = tree, threats, root.ply
        self._entries: dict[int, Entry] = {}

    def after(self, before: HiveState, action: HiveAction) -> Node | None:
        """The position that a listed action leads to, unless a house rule refuses it."""
        tree = self._tree
        state = tree.after(before, action)
        if state is None:
            return None
        ply, result = state.ply - self._root_ply, state.result
        if result is not None:  # which may depend on the way here, so it is never stored
            if not result.winners:
                return Node(state, _CONTEMPT if ply % 2 else -_CONTEMPT)
            return Node(state, WIN - ply if result.winners == (state.to_move,) else ply - WIN)

        key, mover = tree.game.key(state), None
        entry = self._entries.get(key)
        if entry is None:
            mover = tree.mover(state)
            wins = _may_win(mover) and self._threats.win(state, 1) is not None
            if len(self._entries) >= _MAX_ENTRIES:
                self._entries = {at: kept for at, kept in self._entries.items() if kept.depth > 1}
            entry = self._entries[key] = Entry(WIN if wins else evaluate(tree, state, mover))
        if entry.value == WIN:
            return Node(state, WIN - ply - 1)
        return Node(state, entry.value, entry, mover)


def _may_win(side: Side) -> bool:
    """Whether the other Queen has so few gaps that one move could fill them."""
    board = side.board
    ring = around_queen(board, 1 - board.seat)
    neighbours = (ring & board.occupied).bit_count()
    return neighbours == 5 or (neighbours == 4 and side.most_shared_into(ring) == 2)


class AlphaBeta:
    """One search from one position, a pass at a time.

    Args:
        noise: Each playable move, with a small bonus that varies play between like moves.

    Attributes:
        best: The best move so far. A pass that is cut short can improve it too.
    """

    __slots__ = ("_noise", "_order", "_ordering", "_root", "_table", "_tree", "best")

    def __init__(
        self, tree: Tree, threats: ThreatSearch, root: HiveState, noise: dict[HiveAction, int]
    ) -> None:
        self._tree, self._root, self._noise = tree, root, noise
        self._table, self._ordering = TranspositionTable(tree, threats, root), MoveOrdering()
        self._order = list(noise)
        self.best = self._order[0]

    def search(self, depth: int) -> bool:
        """Look so many plies ahead, the best move first. Says whether that decides the game."""
        alpha = -INFINITY
        scores: dict[HiveAction, int] = {}
        for rank, action in enumerate(self._order):
            after, bonus = self._table.after(self._root, action), self._noise[action]
            assert after is not None  # only playable actions are given
            score = self._try(after, rank, depth, alpha - bonus, INFINITY)
            scores[action] = score = score + (bonus if abs(score) < DECIDED else 0)
            if score > alpha:
                alpha, self.best = score, action
        if depth <= 2:  # later scores are loose bounds
            self._order.sort(key=scores.__getitem__, reverse=True)
        self._order.remove(self.best)
        self._order.insert(0, self.best)
        return abs(alpha) > DECIDED

    def _try(self, after: Node, rank: int, depth: int, alpha: int, beta: int) -> int:
        """The score of a move. Any but the first has to show cheaply that it may beat alpha."""
        if rank and depth > 1:
            is_late, is_very_late = rank >= _LATE_MOVES, rank >= 3 * _LATE_MOVES
            reduction = int(depth > 2 and is_late) + int(depth > 3 and is_very_late)
            if reduction:
                score = -self._score(after, depth - 1 - reduction, -alpha - 1, -alpha)
                if -DECIDED < alpha >= score:
                    return score
            score = -self._score(after, depth - 1, -alpha - 1, -alpha)
            if not alpha < score < beta:
                return score
        return -self._score(after, depth - 1, -beta, -alpha)

    def _score(self, node: Node, depth: int, alpha: int, beta: int) -> int:
        """A position's score for the side to move; only a bound, if not between alpha and beta."""
        state, value, entry = node.state, node.value, node.entry
        if not depth or entry is None:
            return value
        if entry.depth >= depth:
            if entry.low >= beta or entry.low == entry.high:
                return entry.low
            if entry.high <= alpha:
                return entry.high
        assured = value - _REVERSE_FUTILITY * depth
        if beta - alpha == 1 and assured >= beta > -DECIDED and self._is_quiet(state):
            return assured

        mover = node.mover = node.mover or self._tree.mover(state)
        best, choice, rank = -INFINITY, entry.best, 0
        for action, move_id, gain in self._ordering.moves(mover, state.ply, entry.best):
            floor = max(alpha, best)
            if gain is not None and best > -DECIDED and value + gain + _FUTILITY * depth <= floor:
                best = max(best, value + gain + _FUTILITY * depth)
                break
            after = self._table.after(state, action)
            if after is None:
                continue
            if move_id is not None:
                self._ordering.gained(move_id, -after.value - value)
            score, rank = self._try(after, rank, depth, floor, beta), rank + 1
            if score > best:
                best, choice = score, action
                if best >= beta:
                    break
        if rank == 0:  # house rules leave it no move, which is no loss
            return value
        if best > alpha and choice is not None:
            entry.best = choice
            self._ordering.was_best(state.ply, choice)
        if abs(best) < DECIDED:  # a win's score counts plies, which a key leaves out
            entry.depth = depth
            entry.low = best if best > alpha else -INFINITY
            entry.high = best if best < beta else INFINITY
        return best

    def _is_quiet(self, state: HiveState) -> bool:
        """Whether the Queen of the side to move has at least two gaps."""
        board = self._tree.game.board(state)
        return (around_queen(board, board.seat) & board.occupied).bit_count() < 5
