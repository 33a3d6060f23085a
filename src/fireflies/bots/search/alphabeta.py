"""Alpha-beta search with a transposition table, for iterative deepening.

Every move is tried at the root. Below it, a position or a move that is too far from mattering is
passed over, by a margin that grows with the depth. So a move may be overlooked, but a win
that it finds is certain: no move is passed over while all that were tried lose.
"""

import contextlib
from collections.abc import Collection
from typing import Final, NamedTuple

from fireflies.bots.search.evaluation import evaluate
from fireflies.bots.search.moves import MoveOrdering, Side
from fireflies.bots.search.threats import ThreatSearch
from fireflies.bots.search.tree import OutOfBudget, Tree
from fireflies.hive import HiveAction, HiveState
from fireflies.hive.engine.grid import ring
from fireflies.hive.engine.layout import find
from fireflies.hive.pieces import QUEENS

WIN: Final = 1_000_000  # less the plies that it takes
DECIDED: Final = WIN // 2  # a score beyond this is a win or a loss
INFINITY: Final = 2 * WIN

_MAX_ENTRIES: Final = 2**18  # some 60 MB
_REVERSE_FUTILITY: Final = 60  # per ply: a side this far above beta is taken to stay above it
_FUTILITY: Final = 50  # per ply: how much more a move may gain than it did elsewhere
_AHEAD: Final = 150  # nearly all forced wins are found where the score is at least this
_THREAT_LAG: Final = 2  # how many passes the threat search waits, where it is less
_LATE_MOVES: Final = 4  # after so many moves, the rest first get a shallower search


class Line(NamedTuple):
    """A move, with the best play that was found after it.

    Attributes:
        score: For the side that makes the move, on the scale of `evaluate`. Beyond `DECIDED` it is
            `WIN` less the plies to a win, or the negative of that for a loss.
        actions: The move, and then each side's in turn.
    """

    score: int
    actions: tuple[HiveAction, ...]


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
        line: The best play from here, once a search has given it an exact score.
    """

    __slots__ = ("entry", "line", "mover", "state", "value")

    def __init__(
        self, state: HiveState, value: int, entry: Entry | None = None, mover: Side | None = None
    ) -> None:
        self.state, self.value, self.entry, self.mover = state, value, entry, mover
        self.line: tuple[HiveAction, ...] = ()


class TranspositionTable:
    """Evaluates each position once, however often and by whatever moves it is reached."""

    __slots__ = ("_contempt", "_entries", "_root_ply", "_threats", "_tree")

    def __init__(
        self, tree: Tree, threats: ThreatSearch, root: HiveState, contempt: int = 0
    ) -> None:
        self._contempt = contempt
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
                return Node(state, self._contempt if ply % 2 else -self._contempt)
            return Node(state, WIN - ply if result.winners == (state.to_move,) else ply - WIN)

        key, mover = tree.key(state), None
        entry = self._entries.get(key)
        if entry is None:
            mover = tree.mover(state)
            win = self._threats.win_at_once(state, mover)
            if len(self._entries) >= _MAX_ENTRIES:
                self._entries = {at: kept for at, kept in self._entries.items() if kept.depth > 1}
            entry = self._entries[key] = Entry(WIN if win else evaluate(tree, state, mover))
            entry.best = win
        if entry.value == WIN and entry.best is not None:
            won = Node(state, WIN - ply - 1)
            won.line = (entry.best,)
            return won
        return Node(state, entry.value, entry, mover)


class AlphaBeta:
    """One search from one position, a pass at a time.

    Args:
        noise: Each playable move, with a small bonus that varies play between like moves.
        count: How many of the best moves get an exact score and a line.
        also: Moves that get those however bad they are.
        contempt: How far behind the side to move must be before it wants a draw.

    Attributes:
        lines: Those moves' lines, the best first. A pass that is cut short can improve them too.
        depth: The depth of the pass that they come from.
    """

    __slots__ = (
        "_also",
        "_children",
        "_count",
        "_noise",
        "_order",
        "_ordering",
        "_root",
        "_table",
        "_threats",
        "_tree",
        "_win",
        "depth",
        "lines",
    )

    def __init__(
        self,
        tree: Tree,
        root: HiveState,
        noise: dict[HiveAction, int],
        count: int = 1,
        also: Collection[HiveAction] = (),
        contempt: int = 0,
    ) -> None:
        self._tree, self._root, self._noise = tree, root, noise
        self._count, self._also = count, also
        self._threats, self._ordering = ThreatSearch(tree), MoveOrdering()
        self._table = TranspositionTable(tree, self._threats, root, contempt)
        self._order = list(noise)
        self._children: dict[HiveAction, Node] = {}  # kept, since every pass tries them all
        self._win: Line | None = None  # what the threat search found
        self.lines: list[Line] = []
        self.depth = 0

    @property
    def best(self) -> HiveAction:
        """The best move so far."""
        return self.lines[0].actions[0] if self.lines else self._order[0]

    def deepen(self, most: int) -> None:
        """Search ever deeper, up to a depth, until the game is decided or the budget is spent."""
        no_win_within, has_time = 0, True  # for the threat search, which counts in turns
        with contextlib.suppress(OutOfBudget):
            for depth in range(1, most + 1):
                # It is narrow, so it can afford a turn for each ply; but few wins are forced from
                # a level position, so there it waits.
                is_level = bool(self.lines) and self.lines[0].score < _AHEAD
                turns = depth - _THREAT_LAG if is_level and depth < most else depth
                while has_time and self._win is None and no_win_within < turns:
                    has_time = False
                    with self._tree.budget.third():
                        self._find_forced_win(no_win_within + 1)
                        no_win_within, has_time = no_win_within + 1, True
                if depth > self.depth and not self._is_decided():
                    self.search(depth)
                if self._is_decided():
                    return

    def search(self, depth: int) -> None:
        """Look so many plies ahead, the best move first."""
        found: list[Line] = []
        scores: dict[HiveAction, int] = {}
        for rank, action in enumerate(self._order):
            is_wanted = len(found) < self._count or action in self._also
            alpha = -INFINITY if is_wanted else found[self._count - 1].score
            line = self._line_of(action, 0 if is_wanted else rank, depth, alpha)
            scores[action] = line.score
            if line.score > alpha:
                found = self._ranked([*found, line])
            if rank + 1 >= len(self.lines):  # the last pass's best have all been searched again
                self.lines, self.depth = found, depth
        if depth <= 2:  # later scores are loose bounds
            self._order.sort(key=scores.__getitem__, reverse=True)
        self._try_best_first()

    def _find_forced_win(self, turns: int) -> None:
        """If the threat search wins within so many turns, its move joins the lines."""
        move = self._threats.win(self._root, turns)
        if move is None or move not in self._noise:
            return
        self._win = Line(WIN - (2 * turns - 1), (move,))
        if all(line.score < self._win.score for line in self.lines if line.actions[0] == move):
            others = [line for line in self.lines if line.actions[0] != move]
            self.lines = self._ranked([self._win, *others])
            self._try_best_first()

    def _line_of(self, action: HiveAction, rank: int, depth: int, alpha: int) -> Line:
        """A root move's line. Its score is only a bound, unless it is above alpha."""
        after = self._children.get(action) or self._table.after(self._root, action)
        assert after is not None  # only playable actions are given
        self._children[action], bonus = after, self._noise[action]
        score, win = self._try(after, rank, depth, alpha - bonus, INFINITY), self._win
        if win is not None and win.score > score and win.actions[0] == action:
            return win
        return Line(score + (bonus if abs(score) < DECIDED else 0), (action, *after.line))

    def _ranked(self, lines: list[Line]) -> list[Line]:
        """Those of some lines that are asked for, the best first."""
        lines.sort(key=lambda line: -line.score)
        extra = [line for line in lines[self._count :] if line.actions[0] in self._also]
        return lines[: self._count] + extra

    def _try_best_first(self) -> None:
        best = [line.actions[0] for line in self.lines]
        self._order = best + [action for action in self._order if action not in best]

    def _is_decided(self) -> bool:
        """Whether each move that is asked for is known to win or to lose."""
        return bool(self.lines) and all(abs(line.score) > DECIDED for line in self.lines)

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
        if entry.depth >= depth and beta - alpha == 1:  # a wider window asks for the line too
            if entry.low >= beta or entry.low == entry.high:
                return entry.low
            if entry.high <= alpha:
                return entry.high
        assured = value - _REVERSE_FUTILITY * depth
        if beta - alpha == 1 and assured >= beta > -DECIDED and _is_quiet(state):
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
                if alpha < best < beta:
                    node.line = (action, *after.line)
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


def _is_quiet(state: HiveState) -> bool:
    """Whether the Queen of the side to move has at least two gaps."""
    layout = state._history.layout
    queen = find(layout, QUEENS[state.ply & 1])
    return not queen or (ring(queen) & layout.occupied).bit_count() < 5
