"""The questions that a rule may ask of a position."""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import Final, SupportsIndex, TypeVar

from fireflies.core.checks import to_int
from fireflies.core.errors import InvalidValue, quoted
from fireflies.hive.cells import Cell, as_cell
from fireflies.hive.engine import grid
from fireflies.hive.engine.grid import Cells, Spot, arcs, spread
from fireflies.hive.engine.layout import Layout, cell_of, find, spot_of, spots_of, stack, top
from fireflies.hive.pieces import PIECES, WHITE, Bug, Piece, as_piece

_SLOTS: Final[dict[object, list[int]]] = {
    bug: [piece._slot for piece in PIECES[WHITE] if piece.bug is bug] for bug in Bug
}


class Board:
    """A position, as the rules see it. `Hive.board(state)` makes one.

    Its cells are `Spot`s and sets of them, `Cells`, which mean nothing on another turn's board;
    `cell` and `spot` convert. A question about moving from `start` is answered with the top
    piece of `start` lifted off. Where one cell is needed, several or none raise `InvalidValue`.

    Attributes:
        seat: The side to move.
        occupied: The cells that hold a piece.
        stacked: The cells that hold two or more; their top pieces are *on top of the hive*.
        friends: The cells whose top piece belongs to the side to move.
        resting: The cells whose top piece is resting (H10).
    """

    __slots__ = (
        "_layout",
        "_pinned",
        "_pockets",
        "friends",
        "occupied",
        "resting",
        "seat",
        "stacked",
    )

    seat: int
    occupied: Cells
    stacked: Cells
    friends: Cells
    resting: Cells

    def __init__(self, layout: Layout, seat: int) -> None:
        self._layout = layout
        # Worked out for the whole hive, when they are first needed
        self._pinned: Cells | None = None
        self._pockets: Cells | None = None
        self.seat = seat
        self.occupied = occupied = layout.occupied
        self.stacked = layout.stacks.cells
        self.friends = occupied ^ layout.white if seat else layout.white
        self.resting = layout.resting

    def __reduce__(self) -> "tuple[type[Board], tuple[Layout, int]]":
        return Board, (self._layout, self.seat)

    # Cells and pieces

    def cell(self, spot: Spot) -> Cell:
        """The coordinates of a spot."""
        return cell_of(self._layout, spot)

    def spot(self, cell: Sequence[SupportsIndex]) -> Spot:
        """The spot at some coordinates. More than two cells from the hive it may be 0, for none."""
        return spot_of(self._layout, as_cell(cell))

    def each(self, cells: Cells) -> Sequence[Spot]:
        """The spots of a set, row by row."""
        if not 0 <= cells <= grid.EVERYWHERE:
            raise InvalidValue("this set is endless: narrow a complement, as in cells & ~others")
        return grid.each(cells)

    def find(self, piece: Piece | str) -> Spot:
        """Where a piece is, covered or not; 0 if it is not on the board."""
        return find(self._layout, as_piece(piece))

    def top(self, spot: Spot) -> Piece:
        """The top piece of an occupied cell."""
        return top(self._layout, spot)

    def height(self, spot: Spot) -> int:
        """How many pieces a cell holds. The 0 that `spot` gives for a far cell holds none."""
        if spot & spot - 1:
            raise grid.not_a_spot(spot)
        if spot & self.stacked:
            return len(stack(self._layout, spot))
        return 1 if spot & self.occupied else 0

    def tops(self, bug: Bug | str, seat: SupportsIndex) -> Cells:
        """The cells whose top piece is one side's bug of one kind."""
        side = seat if type(seat) is int else to_int(seat)
        if bug not in _SLOTS or side not in (0, 1):
            raise InvalidValue(f"this needs a bug and a seat, not {quoted(bug)} and {quoted(seat)}")
        spots, found = spots_of(self._layout, 1 if side else 0), 0
        for slot in _SLOTS[bug]:
            found |= spots[slot]
        return found

    def neighbours(self, cells: Cells) -> Cells:
        """The cells that touch a set and are not in it."""
        return spread(cells) ^ cells

    def touching(self, spot: Spot) -> list[Piece]:
        """The top pieces next to a cell."""
        return [top(self._layout, other) for other in grid.around(self.occupied, spot)]

    # One hive (H7)

    def is_pinned(self, spot: Spot) -> bool:
        """Whether lifting the top piece of a cell would split the hive."""
        groups = arcs(self.occupied, spot)  # of neighbours that are side by side
        if groups < 2 or spot & self.stacked:
            return False
        if groups == 2 and spot & self.occupied and grid.touches_small_hole(self.occupied, spot):
            return False  # the two are still joined round the hole
        return not self.unpinned(spot)

    def unpinned(self, cells: Cells) -> Cells:
        """Those of some occupied cells whose top piece could be lifted."""
        if self._pinned is None:
            unstacked = self.occupied ^ self.stacked if self.stacked else self.occupied
            self._pinned, self._pockets = grid.pins_and_pockets(self.occupied, unstacked)
        return cells ^ (cells & self._pinned)

    def holds_without(self, first: Spot, second: Spot) -> bool:
        """Whether the hive is in one piece with two different pieces on the ground both lifted."""
        rest = self.occupied ^ first
        one, other = arcs(self.occupied, first), arcs(rest, second)
        return one == other == 1 or grid.is_connected(rest ^ second)

    # Along the ground (H9)

    def slides(self, start: Spot, after: Sequence[Spot] | None = None) -> Cells:
        """Where a piece on the ground gets to in one slide.

        Args:
            start: Where it stands.
            after: The start and the end of another piece's slide, to suppose made first.
        """
        if not after:
            return grid.slides(self.occupied, start)
        return grid.slides(self.occupied ^ _single(after[0]) ^ _single(after[1]), start)

    def walks(self, start: Spot, length: SupportsIndex) -> Cells:
        """Where a piece on the ground gets to in `length` slides, entering no cell twice."""
        slides = length if isinstance(length, int) else to_int(length)
        if slides is None:
            raise InvalidValue(f"a walk's length is a whole number, not {quoted(length)}")
        return grid.walks(self.occupied ^ start, start, slides)

    def roams(self, start: Spot) -> Cells:
        """Where an unpinned piece on the ground gets to in any number of slides."""
        occupied = self.occupied
        exits = grid.exits(occupied, start)
        if not exits:
            return 0
        if self._pockets is None:
            _, self._pockets = grid.pins_and_pockets(occupied, 0)
        rim, pockets = spread(occupied ^ start) ^ occupied, self._pockets
        if not pockets:
            return rim
        # Lifting the piece joins up the regions that its exits lie in, and changes no other.
        inward = exits & pockets
        outside = rim ^ (rim & pockets) if inward != exits else 0
        return outside | grid.slide_region(inward, pockets) & rim if inward else outside

    def jumps(self, start: Spot) -> Cells:
        """The first empty cell in each straight line over one or more occupied ones."""
        return grid.jumps(self.occupied, start)

    # Up, across and down (H9)

    def steps(self, start: Spot, via: Cells | None = None) -> Cells:
        """Where the piece at `start` gets to in one step up, across or down; not by a slide.

        Args:
            start: Where the piece was lifted from. With `via` it may be 0, to lift nothing.
            via: The occupied cells that it may have reached since, to step from any of them.
        """
        if via is None and not self.stacked:
            return grid.ring(start) & self.occupied
        ends = self._steps(start, via)
        return ends if via is not None or start & self.stacked else ends & self.occupied

    def climbs(self, start: Spot, via: Cells | None = None) -> Cells:
        """Those `steps` that end on an occupied cell."""
        lifted = via is not None and not start & self.stacked
        return self._steps(start, via) & (self.occupied ^ start if lifted else self.occupied)

    def _steps(self, start: Spot, via: Cells | None) -> Cells:
        if via is None:
            ends = grid.ring(start)
        else:
            ends = grid.beside(via)
            if start and not grid.is_spot(start):
                raise grid.not_a_spot(start)
        if self._layout.stacks.may_bar:
            return self._unbarred(start, start if via is None else via)
        return ends

    def _unbarred(self, start: Spot, via: Cells) -> Cells:
        """H9: a step is barred when both flanks are higher than both its ends."""
        ends = 0
        for spot in grid.each(via):
            open_ends, stacks = grid.ring(spot), grid.around(self.stacked, spot)
            for number, one in enumerate(stacks):
                for other in stacks[:number]:
                    if end := open_ends & grid.ring(one) & grid.ring(other):  # these flank it
                        heights = [
                            self._height_without(at, start) for at in [one, other, spot, end]
                        ]
                        if min(heights[0], heights[1]) > max(heights[2], heights[3]):
                            open_ends ^= end
            ends |= open_ends
        return ends

    def _height_without(self, spot: Spot, start: Spot) -> int:
        """A cell's height once the top piece of `start` is lifted."""
        return self.height(spot) - 1 if spot == start else self.height(spot)


class UnobstructedBoard(Board):
    """A board without H9: any slide along the edge of the hive is open, and so is any step.

    It serves to explain refusals. If it allows a move that was refused, H9 is the reason.
    """

    __slots__ = ()

    def slides(self, start: Spot, after: Sequence[Spot] | None = None) -> Cells:
        return self.walks(start, 1)

    def walks(self, start: Spot, length: SupportsIndex) -> Cells:
        rim = self.roams(start)
        paths = [(start, start)]  # where each has got to, and the cells that it has entered
        for _ in range(length.__index__()):
            paths = [
                (to, seen | to) for at, seen in paths for to in grid.each(spread(at) & rim & ~seen)
            ]
        return sum({end for end, _ in paths})

    def roams(self, start: Spot) -> Cells:
        return self.neighbours(self.occupied ^ start) & ~start

    def _unbarred(self, start: Spot, via: Cells) -> Cells:
        return grid.beside(via)


def _single(spot: Spot) -> Spot:
    if spot <= 0 or spot.bit_count() != 1:
        raise grid.not_a_spot(spot)
    return spot


def reuse_pins(board: Board, other: Board) -> None:
    """Give a board the pins and pockets that another with the same pieces has worked out."""
    board._pinned, board._pockets = other._pinned, other._pockets


BoardT = TypeVar("BoardT", bound=Board)


def copy_as(board: Board, kind: type[BoardT]) -> BoardT:
    """The same position, on a subclass of `Board`."""
    return kind(board._layout, board.seat)
