"""The search for a forced win.

A Queen with `n` gaps around her takes `n` moves to surround, or one fewer if a shared move fills
two. So the attacker tries only moves that leave time for the rest. Every defence is tried, and a
win that this finds is certain. Rarer wins, as when the defender is forced to fill a gap, are left
to the full search.
"""

# Compiled by mypyc.

from collections.abc import Iterator

from fireflies.bots.search.moves import MovePicker, Side, gaps_around
from fireflies.bots.search.tree import Tree
from fireflies.hive import Bug, HiveAction, HiveState, Share
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import ring
from fireflies.hive.engine.layout import find
from fireflies.hive.pieces import QUEENS

_FIREFLY = Bug.FIREFLY


class ThreatSearch:
    """Looks for forced wins, and remembers at each distance which moves worked last."""

    __slots__ = ("_attacks", "_defences", "_tree")

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._attacks: dict[int, HiveAction] = {}
        self._defences: dict[int, list[HiveAction]] = {}

    def win_at_once(self, state: HiveState, side: Side) -> HiveAction | None:
        """A move that ends the game in favour of the side to move, whose moves are at hand."""
        gaps = gaps_around(side.board, side.other_queen)
        left = gaps.bit_count()
        if left == 1 or (left == 2 and side.most_shared_into(gaps) == 2):
            return self._win_by(state, self._attempts(side, 1, False), 1)
        return None

    def win(self, state: HiveState, turns: int) -> HiveAction | None:
        """A move with which the side to move wins within that many of its own turns."""
        seat = state.ply & 1
        spare = _spare_turns(state, seat, turns)
        if spare < 0:
            return None
        attempts = self._attempts(self._tree.mover(state), turns, spare > 0 and turns > 1)
        return self._win_by(state, attempts, turns)

    def _win_by(
        self, state: HiveState, attempts: Iterator[HiveAction], turns: int
    ) -> HiveAction | None:
        for action in attempts:
            after = self._tree.after(state, action)
            if after is None:
                continue
            if after.result:
                if after.result.winners == (state.ply & 1,):
                    return action
            elif turns > 1 and not self._escapes(after, turns - 1):
                self._attacks[turns] = action
                return action
        return None

    def _attempts(self, side: Side, turns: int, can_wait: bool) -> Iterator[HiveAction]:
        """The attacker's moves that leave time to fill the other gaps, the likeliest first."""
        board, moves = side.board, MovePicker(side)
        around, gaps = ring(side.other_queen), gaps_around(board, side.other_queen)
        if can_wait:
            yield from moves.take(self._attacks.get(turns))
        yield from moves.moving(~around | board.stacked, gaps)
        yield from moves.placing(gaps)
        yield from moves.moving(side.other_queen)  # by a power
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
        attacker = 1 - (state.ply & 1)
        if _spare_turns(state, attacker, turns) < 0:
            return True
        known, has_moved = self._defences.setdefault(turns, []), False
        for action in self._replies(state, known):
            after = self._tree.after(state, action)
            if after is None:
                continue
            has_moved = True
            if after.result:
                holds = after.result.winners != (attacker,)
            else:
                holds = self.win(after, turns) is None
            if holds:
                if action in known:
                    known.remove(action)
                known[:] = action, *known[:3]
                return True
        return not has_moved  # a side that house rules leave without a move has not lost

    def _replies(self, state: HiveState, known: list[HiveAction]) -> Iterator[HiveAction]:
        """All the defender's moves, the likeliest first."""
        side = self._tree.mover(state)
        moves, around = MovePicker(side), ring(side.queen)
        for action in known:
            yield from moves.take(action)
        yield from moves.moving(side.queen)
        yield from moves.moving(around, ~around)
        yield from moves.moving()
        yield from side.others()
        yield from moves.placing()


def _spare_turns(state: HiveState, attacker: int, turns: int) -> int:
    """How many of some turns are left once the gaps around a Queen are filled."""
    layout = state._history.layout
    board, queen = Board(layout, attacker), find(layout, QUEENS[1 - attacker])
    if not queen:
        return -1
    around, gaps = ring(queen), gaps_around(board, queen)
    spare = turns - gaps.bit_count()
    if spare == -1 and board.tops(_FIREFLY, attacker) & board.neighbours(gaps) & ~around:
        return 0  # a Firefly is beside a gap, and a shared move may fill two
    return spare
