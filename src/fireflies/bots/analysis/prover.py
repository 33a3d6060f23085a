"""Proves forced wins, by playing every defence through the game's public methods.

A proof rests on `legal_actions`, `apply` and `result` alone, so it holds under any rule set or
house rule. Nothing is remembered of a position, since H21 makes its fate depend on the way there.
Guesses decide only which attacks are tried, and the order of the defences: a bad one can miss a
win, but never make one.
"""

import contextlib
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from fireflies.bots.search.tree import Budget, OutOfBudget
from fireflies.core.errors import IllegalAction
from fireflies.hive import Bug, Hive, HiveAction, HiveState
from fireflies.hive.actions import halves
from fireflies.hive.engine.movelist import MoveList
from fireflies.hive.firefly import Board, Cells
from fireflies.hive.pieces import QUEENS

Proof: TypeAlias = tuple[HiveAction, ...]
"""The play to the end of a won game, against the defence that lasts longest."""

_FULL_WIDTH = 3  # every attack is tried for a win of up to so many plies
_FULL_WIDTH_TO_SHORTEN = 5  # and up to so many, once a longer win is known
_QUIET_PLIES = 5  # a win of up to so many may have any number of moves that fill no gap
_KILLERS = 4  # how many moves that worked at a distance from the end are tried first there
_ANYWHERE: Cells = -1


class Refutations(NamedTuple):
    """How far a loss was proved.

    Attributes:
        proofs: A proof for each move that loses, which begins with that move.
        unrefuted: The first move that was not proved to lose; `None` if they all were.
        ran_out: Whether that was for want of budget.
    """

    proofs: list[Proof]
    unrefuted: HiveAction | None
    ran_out: bool = False


class Prover:
    """Looks for one side's forced wins, until a budget is spent.

    Args:
        attacker: The seat that is to win.
        hints: Moves to try early, such as those of the search's best line.
    """

    def __init__(
        self, game: Hive, attacker: int, budget: Budget, hints: Sequence[HiveAction] = ()
    ) -> None:
        self._game, self._attacker, self._budget = game, attacker, budget
        self._killers: dict[int, list[HiveAction]] = defaultdict(list)  # by the plies left
        self._hints = hints

    def win(self, state: HiveState, plies: int) -> Proof | None:
        """The shortest win that it finds within so many plies, with the attacker to move."""
        proof = None
        with contextlib.suppress(OutOfBudget):
            proof = self._quickest(state, plies)
            # The narrow search may have passed over a quicker win.
            while proof and len(proof) > _FULL_WIDTH + 1:
                fewer = min(len(proof) - 1, _FULL_WIDTH_TO_SHORTEN)
                if not (shorter := self._prove(state, fewer, full_width=True)):
                    break
                proof = shorter
        return proof

    def refutations(
        self, state: HiveState, plies: int, refuted: Container[HiveAction] = ()
    ) -> Refutations:
        """How the defender's moves lose within so many plies, up to one that is not proved to.

        Those that the caller has `refuted` already are left out.
        """
        proofs: list[Proof] = []
        for action in self._defences(state, plies):
            if action in refuted or (after := self._try(state, action)) is None:
                continue
            try:
                proof = self._quickest(after, plies - 1)
            except OutOfBudget:
                return Refutations(proofs, action, ran_out=True)
            if proof is None:
                return Refutations(proofs, action)
            proofs.append((action, *proof))
        return Refutations(proofs, None)

    def _quickest(self, state: HiveState, plies: int) -> Proof | None:
        proof = self._prove(state, min(plies, _FULL_WIDTH), full_width=True)
        if proof is None and plies > _FULL_WIDTH:
            return self._prove(state, plies, full_width=False)
        return proof

    # The proof

    def _prove(self, state: HiveState, plies: int, full_width: bool) -> Proof | None:
        """How the attacker wins within so many plies, whichever side is to move."""
        if result := self._game.result(state):
            return () if result.winners == (self._attacker,) else None
        if plies <= 0:
            return None
        if state.to_move != self._attacker:
            return self._beat_every_defence(state, plies, full_width)
        # Quick wins come first. One of an even length is rare: the defender must end the game.
        lengths = range(1, plies + 1, 1 if full_width else 2)
        for length in lengths:
            for action in self._attacks(state, length, full_width):
                proof = self._prove_after(state, action, length, full_width)
                if proof is not None:
                    self._worked(action, length)
                    return proof
        return None

    def _prove_after(
        self, state: HiveState, action: HiveAction, plies: int, full_width: bool
    ) -> Proof | None:
        self._budget.spend()
        after = self._try(state, action)
        proof = None if after is None else self._prove(after, plies - 1, full_width)
        return None if proof is None else (action, *proof)

    def _beat_every_defence(self, state: HiveState, plies: int, full_width: bool) -> Proof | None:
        longest: Proof = ()
        for action in self._defences(state, plies):
            self._budget.spend()
            if (after := self._try(state, action)) is None:
                continue
            proof = self._prove(after, plies - 1, full_width)
            if proof is None:
                self._worked(action, plies)
                return None
            if len(proof) >= len(longest):
                longest = (action, *proof)
        return longest or None  # a side that house rules leave without a move has not lost

    def _try(self, state: HiveState, action: HiveAction) -> HiveState | None:
        """The state after a listed action, unless a house rule refuses it when it is played."""
        try:
            return self._game.apply(state, action)
        except IllegalAction:
            return None

    def _defences(self, state: HiveState, plies: int) -> Iterator[HiveAction]:
        """Every legal action, the likeliest to hold first."""
        actions = self._game.legal_actions(state)
        likely = _escapes(actions, self._game.board(state))
        return _once_each(chain(self._known(actions, plies), likely, actions))

    # The guesses

    def _attacks(self, state: HiveState, plies: int, full_width: bool) -> Iterable[HiveAction]:
        """The moves that may win within so many plies, the likeliest first."""
        board = self._game.board(state)
        spare_turns = (plies + 1) // 2 - _turns_to_surround(board)
        if spare_turns < 0 and not full_width:
            return ()
        actions = self._game.legal_actions(state)
        closing = _closing_moves(actions, board)
        if full_width:
            # Under H20 only a move that closes in can end the game, but a subclass may differ.
            tries_all = plies > 1 or type(self._game) is not Hive
        else:
            # Far from the end, more than one quiet move would make too wide a tree.
            tries_all = (
                plies > 1 and spare_turns > 0 and (spare_turns == 1 or plies <= _QUIET_PLIES)
            )
        if tries_all:
            return _once_each(chain(self._known(actions, plies), closing, actions))
        if plies == 1:
            return closing
        closing_moves = list(closing)
        known = self._known(actions if spare_turns > 0 else closing_moves, plies)
        return _once_each(chain(known, closing_moves))

    def _known(self, actions: Sequence[HiveAction], plies: int) -> Iterator[HiveAction]:
        """Those of some actions that have worked elsewhere, or were hinted at."""
        return (action for action in [*self._killers[plies], *self._hints] if action in actions)

    def _worked(self, action: HiveAction, plies: int) -> None:
        killers = self._killers[plies]
        if killers[:1] != [action]:
            killers[:] = [action, *(other for other in killers if other != action)][:_KILLERS]


def _turns_to_surround(board: Board) -> int:
    """A guess at how many turns the side to move needs, if the other side does nothing."""
    around = board.neighbours(board.find(QUEENS[1 - board.seat]))
    gaps = around & ~board.occupied
    if not around:  # she is still in hand
        return 6
    may_fill_two = board.tops(Bug.FIREFLY, board.seat) & board.neighbours(gaps) & ~around
    return max(1, gaps.bit_count() - bool(may_fill_two))


def _closing_moves(actions: Sequence[HiveAction], board: Board) -> Iterator[HiveAction]:
    """The actions that fill a gap round the other Queen, or that move her by a power."""
    queen = board.find(QUEENS[1 - board.seat])
    around = board.neighbours(queen)
    gaps = around & ~board.occupied
    yield from _moves(actions, board, ~around | board.stacked, gaps)
    yield from _moves(actions, board, queen, _ANYWHERE)


def _escapes(actions: Sequence[HiveAction], board: Board) -> Iterator[HiveAction]:
    """The actions that move the mover's Queen, or take a piece from her side."""
    queen = board.find(QUEENS[board.seat])
    around = board.neighbours(queen)
    yield from _moves(actions, board, queen, _ANYWHERE)
    yield from _moves(actions, board, around, ~around)


def _moves(
    actions: Sequence[HiveAction], board: Board, starts: Cells, ends: Cells
) -> Iterator[HiveAction]:
    """The actions that take a piece from some cells to others. A complement holds the hand too."""

    def starts_there(spot: Cells) -> bool:
        return bool(spot & starts) if spot else starts < 0

    others = actions
    if isinstance(actions, MoveList):  # which need not make the moves that are not wanted
        for piece, cells in actions.targets.items():
            if cells & ends and starts_there(board.find(piece)):
                yield from (actions.move(piece, to) for to in board.each(cells & ends))
        others = actions.others()
    for action in others:
        if any(
            board.spot(m.to) & ends and starts_there(board.find(m.piece)) for m in halves(action)
        ):
            yield action


def _once_each(actions: Iterable[HiveAction]) -> Iterator[HiveAction]:
    seen: set[HiveAction] = set()
    for action in actions:
        if action not in seen:
            seen.add(action)
            yield action
