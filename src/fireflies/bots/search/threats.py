"""The hunt for a forced win.

A Queen with `n` empty cells around her takes `n` moves to surround, so the attacker tries only
moves that leave time for the rest. Every defence is tried. A win that this finds is therefore
certain; one that needs the defender to wall in their own Queen is left to the full search.
"""

from collections.abc import Iterator

from fireflies.bots.search.tree import Moves, Tree, around_queen, spot_of
from fireflies.hive import HiveAction, HiveState, Share
from fireflies.hive.firefly import Board
from fireflies.hive.pieces import QUEENS


class Hunt:
    """Looks for forced wins, and remembers at each distance which moves worked last."""

    __slots__ = ("_attacks", "_defences", "_pace", "_tree")

    def __init__(self, tree: Tree, root: HiveState) -> None:
        self._tree = tree
        self._attacks: dict[int, HiveAction] = {}
        self._defences: dict[int, list[HiveAction]] = {}
        shares = any(isinstance(action, Share) for action in tree.game.legal_actions(root))
        self._pace = 2 if shares else 1  # how many cells one move may fill

    def win(self, state: HiveState, turns: int) -> HiveAction | None:
        """A move with which the side to move wins within that many of its own turns."""
        board = self._tree.game.board(state)
        for action in self._attempts(state, board, turns):
            after = self._tree.after(state, action)
            if after.result:
                if after.result.winners == (board.seat,):
                    return action
            elif turns > 1 and not self._escapes(after, turns - 1):
                self._attacks[turns] = action
                return action
        return None

    def _attempts(self, state: HiveState, board: Board, turns: int) -> Iterator[HiveAction]:
        around = around_queen(board, 1 - board.seat)
        gaps = around ^ (around & board.occupied)
        if not 0 < gaps.bit_count() <= turns * self._pace:
            return
        moves = Moves(self._tree.game, state, board)
        can_wait = gaps.bit_count() <= (turns - 1) * self._pace
        if can_wait:
            yield from moves.take(self._attacks.get(turns))
        yield from moves.moving(~around | board.stacked, gaps)
        yield from moves.placing(gaps)
        yield from moves.moving(spot_of(board, QUEENS[1 - board.seat]))  # by a power
        for action in moves.others():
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
        if (around_queen(board, board.seat) & ~board.occupied).bit_count() > turns * self._pace:
            return True
        known = self._defences.setdefault(turns, [])
        for action in self._replies(state, board, known):
            after = self._tree.after(state, action)
            if (
                after.result.winners != (1 - board.seat,)
                if after.result
                else (self.win(after, turns) is None)
            ):
                if action in known:
                    known.remove(action)
                known[:] = action, *known[:3]
                return True
        return False

    def _replies(
        self, state: HiveState, board: Board, known: list[HiveAction]
    ) -> Iterator[HiveAction]:
        moves = Moves(self._tree.game, state, board)
        queen = spot_of(board, QUEENS[board.seat])
        around = board.neighbours(queen)
        for action in known:
            yield from moves.take(action)
        yield from moves.moving(queen)
        yield from moves.moving(around, ~around)
        yield from moves.moving()
        yield from moves.others()
        yield from moves.placing()
