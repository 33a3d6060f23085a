"""The move generator: the rules that bind every piece (H2 to H10), over the bugs' own.

`generate` takes masks: which pieces to place, which cells to start from, and which to end on.
Open masks list every move. Masks that hold one move check it, and then the generator can tell
each way in which it found that move, or the rule that emptied a mask.
"""

# Compiled by mypyc.

from typing import Final, TypeAlias

from fireflies.hive import bugs
from fireflies.hive.actions import Move, Share, halves
from fireflies.hive.board import Board
from fireflies.hive.chart import HiveStep
from fireflies.hive.grid import EVERYWHERE, Cells, Spot, each, ring, spread
from fireflies.hive.layout import Layout, hand_of, spot_of, stack, top, uncovered
from fireflies.hive.pieces import PIECES, QUEENS, WHITE, Bug, Piece
from fireflies.hive.rules import Rules

Shared: TypeAlias = tuple[Spot, Spot, Spot, Spot]  # a start and an end, then the other piece's
Reach: TypeAlias = tuple[Piece, Cells, str, Piece, Bug]  # who gets where, and the fields of a Way

# Looking up a member of an enum is slow.
_FIRST: Final = HiveStep.FIRST
_QUEEN_DUE: Final = HiveStep.QUEEN
_PLAY: Final = HiveStep.PLAY
_MOSQUITO: Final = Bug.MOSQUITO
_PILLBUG: Final = Bug.PILLBUG
_FIREFLY: Final = Bug.FIREFLY

_PIECES: Final = PIECES
_PLAIN: Final = tuple(  # the slot and the gait of each piece that has only its own move
    [(piece._slot, bugs.GAITS[piece.bug]) for piece in PIECES[WHITE] if piece.bug not in "MPF"]
)


class Generator:
    """Finds the moves of the side to move, in one position.

    Attributes:
        targets: The cells found for each piece.
        shared: The shared moves found, each with the first piece that can give it.
        reaches: If this is a list, each way in which a piece was found to get somewhere.
        awake: The cells whose top piece may move, be moved or use a power: it is not resting (H10).
        bar: The latest rule to leave a mask empty, as the name of its message.
    """

    __slots__ = ("awake", "bar", "board", "layout", "reaches", "rules", "shared", "step", "targets")

    def __init__(self, rules: Rules, layout: Layout, seat: int, step: HiveStep) -> None:
        self.rules = rules
        self.layout = layout
        self.board = Board(layout, seat)
        self.awake = layout.occupied ^ layout.resting
        self.step = step
        self.targets: dict[Piece, Cells] = {}
        self.shared: dict[Shared, Piece] = {}
        self.reaches: list[Reach] | None = None
        self.bar = ""

    def generate(self, hand: tuple[Piece, ...], starts: Cells, ends: Cells, one: bool) -> None:
        """Find the placements of some pieces, and the moves from some cells, to some cells.

        With `one`, it may stop as soon as it has found any.
        """
        board, reaches = self.board, self.reaches
        if hand and (hand := self.placeable(hand)) and (cells := self.open_cells(ends)):
            self.targets = dict.fromkeys(hand, cells)
            if reaches is not None:
                reaches += [(piece, cells, "placement", piece, piece.bug) for piece in hand]
        if not (starts and self.may_move() and (free := self.movable(starts))):
            return

        targets, pieces = self.targets, _PIECES[board.seat]
        spots = self.layout.black_spots if board.seat else self.layout.white_spots
        for slot, gait in _PLAIN:
            start = spots[slot]
            if start and start & free:
                piece = pieces[slot]
                targets[piece] = cells = gait(board, start)
                if reaches is not None:
                    reaches.append((piece, cells, "move", piece, piece.bug))
                if one and cells & ends:
                    break
        else:
            sendable = free & reach_of_power(self.rules, self.layout) if self.rules.sends else 0
            for slot in self.rules.specials:
                start = spots[slot]
                if start and start & self.awake:  # a pinned piece keeps its power (H17)
                    self._special(pieces[slot], start, free, sendable)
        if ends != EVERYWHERE:
            self._keep(ends)

    def _special(self, piece: Piece, start: Spot, free: Cells, sendable: Cells) -> None:
        """Find what a Mosquito, a Pillbug or a Firefly does, to itself and to free pieces."""
        board, own, moves = self.board, piece.bug, start & free
        near = 0 if own is _FIREFLY else ring(start) & free  # all that a throw could take
        if not (moves or near or sendable):
            return
        copied: list[Bug] = bugs.mosquito(board, start) if own is _MOSQUITO else [own]
        if moves:
            firefly = self.rules.firefly
            if not copied:
                self.targets.setdefault(piece, 0)  # its place in the order, should it be sent
            for bug in copied:
                if bug is not _FIREFLY:
                    self._add(piece, bugs.GAITS[bug](board, start), "move", piece, bug)
                elif firefly is not None:
                    self._add(piece, firefly.destinations(board, start), "move", piece, bug)
                    if self.rules.shares:
                        self._share(piece, start, free & board.friends)
        if near and _PILLBUG in copied:
            self.use_power(piece, start, _PILLBUG, free)
        if sendable and _FIREFLY in copied:
            self.use_power(piece, start, _FIREFLY, free)

    def _add(self, piece: Piece, cells: Cells, kind: str, by: Piece, bug: Bug) -> None:
        targets = self.targets
        targets[piece] = targets[piece] | cells if piece in targets else cells
        if self.reaches is not None:
            self.reaches.append((piece, cells, kind, by, bug))

    def _keep(self, ends: Cells) -> None:
        for piece in self.targets:
            self.targets[piece] &= ends
        if self.shared:
            self.shared = {s: by for s, by in self.shared.items() if s[1] & ends and s[3] & ends}

    def list_all(self) -> None:
        """Find every move."""
        hands = self.layout.hands
        hand = hands.black if self.board.seat else hands.white
        self.generate(hand.ready, EVERYWHERE, EVERYWHERE, False)

    def allows(self, action: object) -> bool:
        """Whether an action is legal. A pass is when nothing else is (H19)."""
        layout = self.layout
        if isinstance(action, Move):
            piece = action.piece
            q, r = action.to
            start, to = uncovered(layout, piece), spot_of(layout, q, r)
            self.generate(() if start else (piece,), start, to, self.reaches is None)
            return bool(self.targets.get(piece, 0))
        if isinstance(action, Share):
            shared = self.spots_of(action)
            self.generate((), shared[0] | shared[2], shared[1] | shared[3], False)
            return shared in self.shared
        halves(action)  # which refuses what is no action
        self.list_all()
        return not self.shared and not any(self.targets.values())

    def spots_of(self, share: Share) -> Shared:
        """A shared move in the one form that it has here."""
        layout, one, other = self.layout, share.first, share.second
        start, to = uncovered(layout, one.piece), spot_of(layout, one.to[0], one.to[1])
        friend, end = uncovered(layout, other.piece), spot_of(layout, other.to[0], other.to[1])
        return _in_order(start, to, friend, end)

    def _barred(self, rule: str) -> Cells:
        self.bar = rule
        return 0

    # Placing

    def placeable(self, pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
        """Those of some pieces that may be placed now."""
        seat, bar = self.board.seat, ""
        ready = hand_of(self.layout, seat).ready
        if self.step is _QUEEN_DUE:  # H5
            pieces, bar = tuple([piece for piece in pieces if piece is QUEENS[seat]]), "queen_due"
        if self.step is _FIRST and not self.rules.queen_first:  # H4
            pieces, bar = tuple([piece for piece in pieces if piece not in QUEENS]), "early_queen"
        if pieces and pieces is not ready:  # H3
            pieces, bar = tuple([piece for piece in pieces if piece in ready]), "out_of_order"
        if not pieces:
            self.bar = bar
        return pieces

    def open_cells(self, cells: Cells) -> Cells:
        """Those of some cells on which the side to move may place a piece (H2)."""
        occupied, friends = self.board.occupied, self.board.friends
        if not occupied:
            return cells & spot_of(self.layout, 0, 0) or self._barred("first_piece")
        empty = cells ^ (cells & occupied)
        if cells and not empty:
            return self._barred("cell_taken")
        if self.step is _FIRST:
            return empty & spread(occupied) or self._barred("second_piece")
        safe = empty ^ (empty & spread(occupied ^ friends))
        if empty and not safe:
            return self._barred("touches_enemy")
        return safe & spread(friends) or self._barred("touches_no_friend")

    # Moving

    def may_move(self) -> bool:
        """Until its Queen is placed, a side moves nothing and uses no power (H5, H6)."""
        if self.step is not _PLAY:
            self.bar = "queen_due" if self.step is _QUEEN_DUE else "queen_in_hand"
        return self.step is _PLAY

    def movable(self, cells: Cells) -> Cells:
        """Those of some cells whose top piece may move or be moved: awake, and not pinned (H7)."""
        if cells == EVERYWHERE:
            return self.board.unpinned(self.awake)
        free = 0  # a few cells seldom need a survey of the whole hive
        for spot in each(cells & self.awake):
            free |= 0 if self.board.is_pinned(spot) else spot
        return free

    def hindrances(self) -> list[tuple[Piece, str, Piece | None]]:
        """Each piece with each rule that keeps it where it is, and the piece that covers it."""
        occupied = self.board.occupied
        unpinned, awake = self.board.unpinned(occupied), self.awake
        found: list[tuple[Piece, str, Piece | None]] = []
        for spot in each(occupied ^ (unpinned & awake) | self.board.stacked):
            *below, piece = stack(self.layout, spot)
            found += [(covered, "covered", piece) for covered in below]
            if not spot & unpinned:
                found.append((piece, "pinned", None))
            if not spot & awake:
                found.append((piece, "resting", None))
        return found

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

    def _share(self, piece: Piece, start: Spot, free: Cells) -> None:
        assert self.rules.firefly is not None
        for to, friend, end in self.rules.firefly.shares(self.board, start):
            if friend & free:
                self.shared.setdefault(_in_order(start, to, friend, end), piece)


def reach_of_power(rules: Rules, layout: Layout) -> Cells:
    """The cells outside which a rule set sends no piece, so that it need not be asked.

    Ours send only pieces that are on top of the hive. Of others' nothing is known.
    """
    return layout.occupied if rules.foreign else layout.towers.cells


def _in_order(start: Spot, to: Spot, friend: Spot, end: Spot) -> Shared:
    """Who gave and who received makes no difference: it is one move (FA4)."""
    return (start, to, friend, end) if start < friend else (friend, end, start, to)
