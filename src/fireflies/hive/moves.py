"""The move generator: the rules that bind every piece (H2 to H10, H19), over the bugs' own."""

from collections.abc import Collection, Iterable, Iterator

from fireflies.core.errors import InvalidValue
from fireflies.hive import bugs
from fireflies.hive.actions import HiveAction, Move, Share, Way, halves
from fireflies.hive.board import Board
from fireflies.hive.chart import HiveStep
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.grid import Cells, Spot, each, spread
from fireflies.hive.layout import Layout
from fireflies.hive.movelist import MoveList, Shared
from fireflies.hive.pieces import PIECES, QUEENS, Bug, Piece

# Looking up a member of an enum is slow.
_FIRST, _QUEEN_DUE, _PLAY = HiveStep.FIRST, HiveStep.QUEEN, HiveStep.PLAY
_MOSQUITO, _PILLBUG, _FIREFLY = Bug.MOSQUITO, Bug.PILLBUG, Bug.FIREFLY


class Generator:
    """Lists and checks the moves of one game, at any step but the last."""

    __slots__ = (
        "_gaits",
        "_gifted",
        "_in_use",
        "_plain",
        "_sending",
        "_sharing",
        "firefly",
        "latest",
        "queen_first",
    )

    def __init__(self, firefly: FireflyRules | None, queen_first: bool) -> None:
        self.firefly = firefly
        self.queen_first = queen_first
        self._gaits = {**bugs.GAITS, _FIREFLY: firefly.destinations if firefly else _stranger}
        self._sending = [_PILLBUG, _FIREFLY] if _overrides(firefly, "sends") else [_PILLBUG]
        self._sharing = _overrides(firefly, "shares")
        self.latest: MoveList | None = None  # the list that a caller was last given
        self._in_use: MoveList | None = None  # the one that they last took a move from
        gifted = {_MOSQUITO, *self._sending, *[_FIREFLY] * self._sharing}
        plain = self._gaits.keys() - gifted
        self._gifted = [[piece for piece in side if piece.bug in gifted] for side in PIECES]
        self._plain = [
            [(piece._slot, piece, self._gaits[piece.bug]) for piece in side if piece.bug in plain]
            for side in PIECES
        ]

    def __reduce__(self) -> tuple[object, ...]:
        return Generator, (self.firefly, self.queen_first)

    def list_moves(self, board: Board, step: HiveStep) -> MoveList:
        """Every legal action."""
        layout, seat = board._layout, board.seat
        ready = self.placeable(board, step)
        targets = dict.fromkeys(ready, placements(board)) if ready else {}
        if step is not _PLAY:  # H6: until its Queen is placed, a side moves nothing
            return MoveList(layout, targets, ())

        # H7, H8, H10: neither a pinned, nor a covered, nor a resting piece moves.
        free = board.unpinned(board.friends ^ (board.friends & board.resting))
        spots, stacked = layout.where[seat], board.stacked
        for slot, piece, gait in self._plain[seat]:
            start = spots[slot]
            if start & free and not (start & stacked and layout.towers[start][-1] is not piece):
                targets[piece] = gait(board, start)

        shared: list[Shared] = []
        for piece, start, copied in self._able(board):
            if start & free:
                ends = targets.get(piece, 0)
                for bug in copied:
                    ends |= self._gaits[bug](board, start)
                targets[piece] = ends
                if self._sharing and _FIREFLY in copied:
                    shared += self._shares(board, start, free)
            for bug in self._sending:
                if bug in copied:
                    for target, cells in self.sends(board, start, bug):
                        sent = layout.top(target)
                        targets[sent] = targets.get(sent, 0) | cells
        return MoveList(layout, targets, sorted(set(shared)) if shared else ())

    def has_listed(self, layout: Layout, action: HiveAction) -> bool:
        """Whether a list that a caller is likely to be going through holds a plain move."""
        moves = self.latest
        if moves is not None and moves.layout is layout:
            self._in_use = moves
        elif (moves := self._in_use) is None or moves.layout is not layout:
            return False
        return type(action) is Move and action in moves

    def allows(self, board: Board, step: HiveStep, action: HiveAction) -> bool:
        """Whether an action is legal, at less cost than listing them all."""
        if type(action) is not Move:
            halves(action)  # which refuses what is no action
            if isinstance(action, Share):
                return step is _PLAY and any(self._sharers(board, action))
            return action in self.list_moves(board, step)
        layout, piece = board._layout, action.piece
        start, to = layout.where[piece.seat][piece._slot], layout.spot(action.to)
        if not start:
            return piece in self.placeable(board, step) and to & placements(board) != 0
        if step is not _PLAY or start & board.resting:
            return False
        if start & board.stacked and layout.towers[start][-1] is not piece:
            return False
        if piece.seat == board.seat and not board.is_pinned(start):
            for bug in bugs.mosquito(board, start) if piece.bug is _MOSQUITO else (piece.bug,):
                if to & self._gaits[bug](board, start):
                    return True
        return any(self.senders(board, start, to))

    def ways(self, board: Board, action: HiveAction) -> tuple[Way, ...]:
        """Every way in which a legal action can be made."""
        if isinstance(action, Share):
            return tuple(Way("share", by, _FIREFLY) for by in self._sharers(board, action))
        if not isinstance(action, Move):
            return ()
        piece = action.piece
        start, to = board._layout.find(piece), board.spot(action.to)
        if not start:
            return (Way("placement", piece, piece.bug),)
        own = self.gaits_to(board, start, to) if piece.seat == board.seat else []
        return (*(Way("move", piece, bug) for bug in own), *self.senders(board, start, to))

    def placeable(self, board: Board, step: HiveStep) -> tuple[Piece, ...]:
        """The pieces that may be placed: in number order (H3), and the Queen in time (H4, H5)."""
        if step is _QUEEN_DUE:
            return (QUEENS[board.seat],)
        ready = board._layout.hands[board.seat].ready
        if step is _FIRST and not self.queen_first:
            return tuple(piece for piece in ready if piece not in QUEENS)
        return ready

    def gaits_to(self, board: Board, start: Spot, to: Spot) -> list[Bug]:
        """The bugs as which an unpinned piece gets to a cell by itself."""
        copied = acts_as(board, start)
        return [bug for bug in Bug if bug in copied and to & self._gaits[bug](board, start)]

    def _able(self, board: Board) -> list[tuple[Piece, Spot, Collection[Bug]]]:
        """The pieces that may have a power, each with its cell and the bugs that it acts as.

        A pinned piece may use its power (H17); a covered (H8) or a resting one (H10) may not.
        """
        layout = board._layout
        found: list[tuple[Piece, Spot, Collection[Bug]]] = []
        spots, idle = layout.where[board.seat], board.resting
        for piece in self._gifted[board.seat]:
            start = spots[piece._slot]
            if not start or start & idle:
                continue
            if start & board.stacked and layout.towers[start][-1] is not piece:
                continue
            copied = bugs.mosquito(board, start) if piece.bug is _MOSQUITO else (piece.bug,)
            found.append((piece, start, copied))
        return found

    def sends(
        self, board: Board, start: Spot, bug: Bug, among: Cells | None = None
    ) -> list[tuple[Spot, Cells]]:
        """Whom a power sends where. It moves no pinned piece (H7) and no resting one (H10)."""
        sent = self.firefly.sends if bug is _FIREFLY and self.firefly else bugs.throws
        found = []
        for targets, cells in sent(board, start):
            targets &= board.occupied if among is None else among
            if cells and targets:
                for target in each(board.unpinned(targets ^ (targets & board.resting))):
                    found.append((target, cells))
        return found

    def senders(self, board: Board, target: Spot, to: Spot) -> Iterator[Way]:
        """The ways in which another piece's power takes one to a cell."""
        for piece, start, copied in self._able(board):
            for bug in self._sending:
                sent = self.sends(board, start, bug, target) if bug in copied else ()
                if any(to & cells for _, cells in sent):
                    kind = self.firefly.power if bug is _FIREFLY and self.firefly else "throw"
                    yield Way(kind, piece, bug)

    def _shares(self, board: Board, start: Spot, free: Cells) -> Iterable[Shared]:
        """A piece's shared moves with free friends, in one form whoever gives (FA4)."""
        assert self.firefly
        return [
            (start, to, friend, friend_to) if start < friend else (friend, friend_to, start, to)
            for to, friend, friend_to in self.firefly.shares(board, start)
            if friend & free
        ]

    def _sharers(self, board: Board, action: Share) -> Iterator[Piece]:
        """Those of a shared move's pieces that can give it."""
        first, second = sorted(
            (board._layout.find(m.piece), board.spot(m.to)) for m in halves(action)
        )
        pair = first[0] | second[0]
        free = board.unpinned(pair & board.friends & ~board.resting)
        tops = {board.top(spot) for spot in board.each(free)}
        if tops == {action.first.piece, action.second.piece}:
            for piece, start, copied in self._able(board):
                gives = start & pair and _FIREFLY in copied
                if gives and first + second in self._shares(board, start, free):
                    # Between like pieces, who gave and who received makes no difference (FA4).
                    yield from sorted(other for other in tops if other.bug is piece.bug)
                    return


def _stranger(board: Board, start: Spot) -> Cells:
    raise InvalidValue("this state has a Firefly, so it belongs to another game than this one")


def _overrides(firefly: FireflyRules | None, method: str) -> bool:
    """Whether a rule set has a power at all, or need never be asked."""
    default = getattr(FireflyRules, method)
    return getattr(type(firefly), method, default) is not default


def placements(board: Board) -> Cells:
    """Where the side to move may place a piece (H2).

    The first goes on the origin and the second beside it. Every later one goes on an empty cell
    that touches its own colour and not the other.
    """
    if board.friends:
        near = spread(board.friends)
        return near ^ (near & (spread(board.occupied ^ board.friends) | board.friends))
    if not board.occupied:
        return board.spot((0, 0))
    return board.neighbours(board.occupied) if board.occupied.bit_count() == 1 else 0


def acts_as(board: Board, start: Spot) -> Collection[Bug]:
    """The bugs whose moves and powers the top piece of a cell has."""
    bug = board.top(start).bug
    return bugs.mosquito(board, start) if bug is _MOSQUITO else (bug,)
