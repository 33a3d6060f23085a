"""The move generator: the rules that bind every piece (H2 to H10), over the bugs' own.

`generate` takes masks: which pieces to place, which cells to start from, and which to end on.
Open masks list every move. Masks that hold one move check it, and then the generator can tell
each way in which it found that move, or the rule that emptied a mask.
"""

# Compiled by mypyc.

from typing import Final, NamedTuple

from fireflies.hive import bugs
from fireflies.hive.actions import Move, Share, Way, halves
from fireflies.hive.board import Board
from fireflies.hive.chart import HiveStep
from fireflies.hive.engine.grid import EVERYWHERE, Cells, Spot, each, indexes_within, ring, touching
from fireflies.hive.engine.layout import (
    Layout,
    find_uncovered,
    hand_of,
    spot_of,
    spots_of,
    stack,
    top,
)
from fireflies.hive.engine.movelist import MoveList, SharedMove
from fireflies.hive.options import Rules
from fireflies.hive.pieces import PIECES, QUEENS, WHITE, Bug, Piece

# Looking up a member of an enum, or a name of a module that is not compiled, is slow.
_FIRST: Final = HiveStep.FIRST
_QUEEN_DUE: Final = HiveStep.QUEEN
_PLAY: Final = HiveStep.PLAY
_MOSQUITO: Final = Bug.MOSQUITO
_PILLBUG: Final = Bug.PILLBUG
_FIREFLY: Final = Bug.FIREFLY
_PIECES: Final = PIECES

_ORDINARY: Final = [  # by slot, the gait of each piece that has only its own move
    None if piece.bug in "MPF" else bugs.GAITS[piece.bug] for piece in PIECES[WHITE]
]


class Hindrance(NamedTuple):
    """A rule that keeps a piece where it is."""

    piece: Piece
    reason: str  # "covered", "pinned" or "resting"
    covered_by: Piece | None = None


class Generator:
    """Finds the moves of the side to move, in one position.

    Attributes:
        targets: The cells found for each piece.
        shared: The shared moves found, each with the first piece that can give it.
        ways: If this is set to a dict, it gathers the cells that each piece reaches in each way.
        refused_by: The latest rule to leave a mask empty, as the name of its message.
    """

    __slots__ = ("board", "layout", "refused_by", "rules", "shared", "step", "targets", "ways")

    def __init__(self, rules: Rules, layout: Layout, seat: int, step: HiveStep) -> None:
        self.rules = rules
        self.layout = layout
        self.board = Board(layout, seat)
        self.step = step
        self.targets: dict[Piece, Cells] = {}
        self.shared: dict[SharedMove, Piece] = {}
        self.ways: dict[Piece, dict[Way, Cells]] | None = None
        self.refused_by = ""

    def legal_moves(self) -> MoveList:
        """Every legal action."""
        self.generate(hand_of(self.layout, self.board.seat).ready, EVERYWHERE, EVERYWHERE)
        shared = sorted(self.shared) if self.shared else []
        return MoveList(self.rules, self.layout, self.targets, shared)

    def allows(self, action: object) -> bool:
        """Whether an action is legal. A pass is when nothing else is (H19)."""
        if isinstance(action, Move):
            piece = action.piece
            start, to = find_uncovered(self.layout, piece), spot_of(self.layout, action.to)
            self.generate(() if start else (piece,), start, to, stop_early=self.ways is None)
            return bool(self.targets.get(piece, 0))
        if isinstance(action, Share):
            shared = start, to, friend, end = shared_move_of(self.layout, action)
            self.generate((), start | friend, to | end)
            return shared in self.shared
        halves(action)  # which refuses what is no action
        return action in self.legal_moves()

    def generate(
        self, hand: tuple[Piece, ...], starts: Cells, ends: Cells, stop_early: bool = False
    ) -> None:
        """Find the placements of some pieces, and the moves from some cells, to some cells.

        With `stop_early`, it may stop as soon as it has found any.
        """
        if hand and (hand := self.placeable(hand)) and (cells := self.open_cells(ends)):
            for piece in hand:
                self.targets[piece] = cells
                if self.ways is not None:
                    self._record(piece, cells, Way("placement", piece, piece.bug))
        if starts and self.may_move() and (free := self.movable(starts)):
            if not self._move_ordinary_pieces(free, ends if stop_early else 0):
                self._move_special_pieces(free)
            if ends != EVERYWHERE:
                self._keep_only(ends)

    def _add(self, piece: Piece, cells: Cells, kind: str, by: Piece, bug: Bug) -> None:
        targets = self.targets
        targets[piece] = targets[piece] | cells if piece in targets else cells
        if self.ways is not None:
            self._record(piece, cells, Way(kind, by, bug))

    def _record(self, piece: Piece, cells: Cells, way: Way) -> None:
        assert self.ways is not None
        found = self.ways.setdefault(piece, {})
        found[way] = found.get(way, 0) | cells

    def _keep_only(self, ends: Cells) -> None:
        for piece, cells in self.targets.items():
            self.targets[piece] = cells & ends
        if self.shared:
            self.shared = {s: by for s, by in self.shared.items() if s[1] & ends and s[3] & ends}

    def _refuse(self, rule: str) -> Cells:
        self.refused_by = rule
        return 0

    # Placing

    def placeable(self, pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
        """Those of some pieces that may be placed now."""
        seat, rule = self.board.seat, ""
        ready = hand_of(self.layout, seat).ready
        if self.step is _QUEEN_DUE:  # H5
            pieces, rule = tuple([piece for piece in pieces if piece is QUEENS[seat]]), "queen_due"
        if self.step is _FIRST and not self.rules.queen_first:  # H4
            pieces, rule = tuple([piece for piece in pieces if piece not in QUEENS]), "early_queen"
        if pieces and pieces is not ready:  # H3
            pieces, rule = tuple([piece for piece in pieces if piece in ready]), "out_of_order"
        if not pieces:
            self.refused_by = rule
        return pieces

    def open_cells(self, cells: Cells) -> Cells:
        """Those of some cells on which the side to move may place a piece (H2)."""
        occupied, friends = self.board.occupied, self.board.friends
        if not occupied:
            return cells & spot_of(self.layout, (0, 0)) or self._refuse("first_piece")
        empty = cells ^ (cells & occupied)
        if cells and not empty:
            return self._refuse("cell_taken")
        if self.step is _FIRST:
            return touching(empty, occupied) or self._refuse("second_piece")
        safe = empty ^ touching(empty, occupied ^ friends)
        if empty and not safe:
            return self._refuse("touches_enemy")
        return touching(safe, friends) or self._refuse("touches_no_friend")

    # Moving

    def may_move(self) -> bool:
        """Until its Queen is placed, a side moves nothing and uses no power (H5, H6)."""
        if self.step is not _PLAY:
            self.refused_by = "queen_due" if self.step is _QUEEN_DUE else "queen_in_hand"
        return self.step is _PLAY

    def movable(self, cells: Cells) -> Cells:
        """Those of some occupied cells whose top piece is neither resting (H10) nor pinned (H7)."""
        board = self.board
        if cells == EVERYWHERE:
            return board.unpinned(board.occupied ^ board.resting)
        free = 0  # asking cell by cell seldom needs a survey of the whole hive
        for spot in each(cells):
            if not spot & board.resting and not board.is_pinned(spot):
                free = free | spot if free else spot
        return free

    def hindrances(self) -> list[Hindrance]:
        """Each rule that keeps a piece of either side where it is."""
        occupied, resting = self.board.occupied, self.board.resting
        unpinned = self.board.unpinned(occupied)
        found: list[Hindrance] = []
        for spot in each(occupied ^ unpinned | resting | self.board.stacked):
            *below, piece = stack(self.layout, spot)
            found += [Hindrance(covered, "covered", piece) for covered in below]
            if not spot & unpinned:
                found.append(Hindrance(piece, "pinned"))
            if spot & resting:
                found.append(Hindrance(piece, "resting"))
        return found

    def _move_ordinary_pieces(self, free: Cells, stop_at: Cells) -> bool:
        """Find the moves of the bugs that have no power. Says whether one reached `stop_at`."""
        board = self.board
        spots = spots_of(self.layout, board.seat)
        for slot in indexes_within(spots, free):
            if (gait := _ORDINARY[slot]) is not None:
                piece = _PIECES[board.seat][slot]
                self.targets[piece] = cells = gait(board, spots[slot])
                if self.ways is not None:
                    self._record(piece, cells, Way("move", piece, piece.bug))
                if stop_at and cells & stop_at:
                    return True
        return False

    def _move_special_pieces(self, free: Cells) -> None:
        """Find what each Mosquito, Pillbug and Firefly does, to itself and to free pieces."""
        seat = self.board.seat
        spots, may_send = spots_of(self.layout, seat), free & sendable(self.rules, self.layout) != 0
        for slot in self.rules.special_slots:
            start = spots[slot]
            if start and not start & self.board.resting:  # H10; a pinned piece keeps its power
                self._move_special(_PIECES[seat][slot], start, free, may_send)

    def _move_special(self, piece: Piece, start: Spot, free: Cells, may_send: bool) -> None:
        board, own, firefly = self.board, piece.bug, self.rules.firefly
        may_move = start & free != 0
        may_throw = own is not _FIREFLY and ring(start) & free != 0
        if not (may_move or may_throw or may_send):
            return
        acts_as: list[Bug] = bugs.mosquito(board, start) if own is _MOSQUITO else [own]
        if may_move:
            if not acts_as:
                self.targets.setdefault(piece, 0)  # keeps its place in the order, should it be sent
            for bug in acts_as:
                if bug is not _FIREFLY:
                    self._add(piece, bugs.GAITS[bug](board, start), "move", piece, bug)
                elif firefly is not None:
                    self._add(piece, firefly.destinations(board, start), "move", piece, bug)
                    if self.rules.abilities.shares:
                        self._share(piece, start, free & board.friends)
        if may_throw and _PILLBUG in acts_as:
            self.use_power(piece, start, _PILLBUG, free)
        if may_send and _FIREFLY in acts_as:
            self.use_power(piece, start, _FIREFLY, free)

    def use_power(self, by: Piece, start: Spot, bug: Bug, free: Cells) -> None:
        """Find where a piece sends some free ones, as a Pillbug or as a Firefly."""
        if bug is _PILLBUG:
            sent, cells = bugs.throws(self.board, start)
            self._send(sent & free, cells, "throw", by, bug)
        elif (firefly := self.rules.firefly) is not None:
            for sent, cells in firefly.sends(self.board, start):
                self._send(sent & free, cells, firefly.power, by, bug)

    def _send(self, sent: Cells, cells: Cells, kind: str, by: Piece, bug: Bug) -> None:
        if sent and cells:
            for spot in each(sent):
                self._add(top(self.layout, spot), cells, kind, by, bug)

    def _share(self, piece: Piece, start: Spot, free_friends: Cells) -> None:
        assert self.rules.firefly is not None
        for to, friend, end in self.rules.firefly.shares(self.board, start):
            if friend & free_friends:
                self.shared.setdefault(_in_order(start, to, friend, end), piece)


def sendable(rules: Rules, layout: Layout) -> Cells:
    """The only cells from which a Firefly could send a piece."""
    if not rules.abilities.sends:
        return 0
    return layout.occupied if rules.abilities.sends_from_ground else layout.stacks.cells


def shared_move_of(layout: Layout, share: Share) -> SharedMove:
    """A shared move in the form that the generator finds it in."""
    first, second = share.first, share.second
    start, to = find_uncovered(layout, first.piece), spot_of(layout, first.to)
    friend, end = find_uncovered(layout, second.piece), spot_of(layout, second.to)
    return _in_order(start, to, friend, end)


def _in_order(start: Spot, to: Spot, friend: Spot, end: Spot) -> SharedMove:
    """Who gave and who received makes no difference: it is one move (FA4)."""
    return (start, to, friend, end) if start < friend else (friend, end, start, to)
