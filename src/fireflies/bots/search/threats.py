"""The search for a forced win.

A Queen with `n` gaps around her takes `n` moves to surround, or one fewer if a shared move fills
two. So the attacker tries only moves that leave time for the rest. Every defence is tried, and a
win that this finds is certain. Rarer wins, as when the defender is forced to fill a gap, are left
to the full search.
"""

# Compiled by mypyc.

from collections.abc import Iterator

from fireflies.bots.search.moves import MovePicker, around_queen
from fireflies.bots.search.tree import Tree
from fireflies.hive import Bug, HiveAction, HiveState, Share
from fireflies.hive.firefly import Board, Cells
from fireflies.hive.pieces import QUEENS

_FIREFLY = Bug.FIREFLY


class ThreatSearch:
    """Looks for forced wins, and remembers at each distance which moves worked last."""

    __slots__ = ("_attacks", "_defences", "_tree")

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._attacks: dict[int, HiveAction] = {}
        self._defences: dict[int, list[HiveAction]] = {}

    def win(self, state: HiveState, turns: int) -> HiveAction | None:
        """A move with which the side to move wins within that many of its own turns."""
        board = self._tree.game.board(state)
        for action in self._attempts(state, board, turns):
            after = self._tree.after(state, action)
            if after is None:
                continue
            if after.result:
                if after.result.winners == (board.seat,):
                    return action
            elif turns > 1 and not self._escapes(after, turns - 1):
                self._attacks[turns] = action
                return action
        return None

    def _attempts(self, state: HiveState, board: Board, turns: int) -> Iterator[HiveAction]:
        """The attacker's moves that leave time to fill the other gaps, the likeliest first."""
        around = around_queen(board, 1 - board.seat)
        spare = _spare_turns(board, board.seat, around, turns)
        if spare < 0:
            return
        side = self._tree.mover(state)
        moves = MovePicker(side)
        gaps, can_wait = around & ~board.occupied, spare > 0 and turns > 1
        if can_wait:
            yield from moves.take(self._attacks.get(turns))
        yield from moves.moving(~around | board.stacked, gaps)
        yield from moves.placing(gaps)
        yield from moves.moving(board.find(QUEENS[1 - board.seat]))  # by a power
        for action in side.others():
            if can_wait or (
                isinstance(action, Share)
                and gaps & (board.spot(action.first.to) | board.spot(action.second.to))
            ):
                yield action
        if can_wait:
            yield from moves.moving()
            yield from moves.placing()

    def _escapes(self, state: HiveState, turns: int) -> bool:
        """Whether the side to move can hold out against that many turns of the other's."""
        board = self._tree.game.board(state)
        if _spare_turns(board, 1 - board.seat, around_queen(board, board.seat), turns) < 0:
            return True
        known, has_moved = self._defences.setdefault(turns, []), False
        for action in self._replies(state, board, known):
            after = self._tree.after(state, action)
            if after is None:
                continue
            has_moved = True
            if after.result:
                holds = after.result.winners != (1 - board.seat,)
            else:
                holds = self.win(after, turns) is None
            if holds:
                if action in known:
                    known.remove(action)
                known[:] = action, *known[:3]
                return True
        return not has_moved  # a side that house rules leave without a move has not lost

    def _replies(
        self, state: HiveState, board: Board, known: list[HiveAction]
    ) -> Iterator[HiveAction]:
        """All the defender's moves, the likeliest first."""
        side = self._tree.mover(state)
        moves = MovePicker(side)
        queen = board.find(QUEENS[board.seat])
        around = board.neighbours(queen)
        for action in known:
            yield from moves.take(action)
        yield from moves.moving(queen)
        yield from moves.moving(around, ~around)
        yield from moves.moving()
        yield from side.others()
        yield from moves.placing()


def _spare_turns(board: Board, attacker: int, around: Cells, turns: int) -> int:
    """How many of some turns are left once the gaps around a Queen are filled."""
    if not around:
        return -1
    gaps = around ^ (around & board.occupied)
    spare = turns - gaps.bit_count()
    if spare == -1 and board.tops(_FIREFLY, attacker) & board.neighbours(gaps) & ~around:
        return 0  # a Firefly is beside a gap, and a shared move may fill two
    return spare
