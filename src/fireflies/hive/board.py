"""The questions that a rule may ask of a position."""

from collections.abc import Sequence

from fireflies.hive import grid
from fireflies.hive.grid import (
    ARCS,
    EXIT_RING,
    NEIGHBOUR_OFFSETS,
    OFFSETS,
    RING,
    SLIDE_OFFSETS,
    SLIDE_RING,
    SPOTS,
    Cells,
    Spot,
    spread,
)
from fireflies.hive.layout import Layout
from fireflies.hive.pieces import PIECES, Bug, Cell, Piece
from fireflies.hive.shape import slide_region, survey

_SLOTS = {bug: [piece._slot for piece in PIECES[0] if piece.bug is bug] for bug in Bug}


class Board:
    """A position, as the rules see it. `Hive.board(state)` makes one.

    Its cells are `Spot`s and sets of them, `Cells`, which mean nothing on another turn's board;
    `cell` and `spot` convert. A question about moving from `start` is answered with the top
    piece of `start` lifted off.

    Attributes:
        seat: The side to move.
        occupied: The cells that hold a piece.
        stacked: The cells that hold two or more; their top pieces are *on top of the hive*.
        friends: The cells whose top piece belongs to the side to move.
        resting: The cells whose top piece is resting (H10).
    """

    __slots__ = ("_layout", "_shape", "friends", "occupied", "resting", "seat", "stacked")

    def __init__(self, layout: Layout, seat: int) -> None:
        self._layout = layout
        self._shape: tuple[Cells, Cells, Cells] | None = None
        self.seat = seat
        self.occupied = layout.occupied
        self.stacked = layout.tall
        self.friends = layout.occupied ^ layout.white if seat else layout.white
        self.resting = layout.resting

    # Cells and pieces

    def cell(self, spot: Spot) -> Cell:
        """The coordinates of a spot."""
        return self._layout.cell(spot)

    def spot(self, cell: Cell) -> Spot:
        """The spot at some coordinates. More than two cells from the hive it may be 0, for none."""
        return self._layout.spot(cell)

    def each(self, cells: Cells) -> Sequence[Spot]:
        """The spots of a set, row by row."""
        return grid.each(cells)

    def top(self, spot: Spot) -> Piece:
        """The top piece of an occupied cell."""
        return self._layout.top(spot)

    def height(self, spot: Spot) -> int:
        """How many pieces a cell holds."""
        if spot & self.stacked:
            return len(self._layout.towers[spot])
        return 1 if spot & self.occupied else 0

    def tops(self, bug: Bug, seat: int) -> Cells:
        """The cells whose top piece is one side's bug of one kind."""
        layout, found = self._layout, 0
        spots = layout.where[seat]
        for slot in _SLOTS[bug]:
            spot = spots[slot]
            if spot and (not spot & self.stacked or layout.towers[spot][-1] is PIECES[seat][slot]):
                found |= spot
        return found

    def neighbours(self, cells: Cells) -> Cells:
        """The cells that touch a set and are not in it."""
        return spread(cells) ^ cells

    def touching(self, spot: Spot) -> list[Piece]:
        """The top pieces next to a cell."""
        index, top, pieces = spot.bit_length() - 1, self._layout.top, []
        for offset in NEIGHBOUR_OFFSETS[self.occupied >> index - 40 & RING]:
            pieces.append(top(SPOTS[index + offset]))
        return pieces

    # One hive (H7)

    def is_pinned(self, spot: Spot) -> bool:
        """Whether lifting the top piece of a cell would split the hive."""
        arcs = ARCS[self.occupied >> spot.bit_length() - 41 & RING]
        return arcs > 1 and not self.unpinned(spot)

    def unpinned(self, cells: Cells) -> Cells:
        """Those of some occupied cells whose top piece could be lifted."""
        joints, holes, _ = self._shape or self._survey()
        joints &= cells
        if self.stacked:
            joints ^= joints & self.stacked
        free = cells ^ joints
        if holes and joints:
            # A joint is free if every gap between its neighbours opens on a different region.
            joints &= spread(holes)
            while joints:
                shift = joints.bit_length() - 41
                joint = SPOTS[shift + 40]
                joints ^= joint
                gaps, inward = ARCS[self.occupied >> shift & RING], ARCS[holes >> shift & RING]
                if gaps - inward < 2 and (inward == 1 or grid.is_connected(self.occupied ^ joint)):
                    free |= joint
        return free

    def holds_without(self, first: Spot, second: Spot) -> bool:
        """Whether the hive is in one piece with two different pieces on the ground both lifted."""
        rest = self.occupied ^ first
        if (
            ARCS[self.occupied >> first.bit_length() - 41 & RING] == 1
            and ARCS[rest >> second.bit_length() - 41 & RING] == 1
        ):
            return True
        return grid.is_connected(rest ^ second)

    def _survey(self) -> tuple[Cells, Cells, Cells]:
        shape = self._shape = survey(self.occupied)
        return shape

    # Along the ground (H9)

    def slides(self, start: Spot, after: tuple[Spot, Spot] | None = None) -> Cells:
        """Where a piece on the ground gets to in one slide.

        Args:
            start: Where it stands.
            after: The start and the end of another piece's slide, to suppose made first.
        """
        shift = start.bit_length() - 41
        occupied = self.occupied ^ after[0] ^ after[1] if after else self.occupied
        return SLIDE_RING[occupied >> shift & RING] << shift

    def walks(self, start: Spot, length: int) -> Cells:
        """Where a piece on the ground gets to in `length` slides, entering no cell twice."""
        rest, shift = self.occupied ^ start, start.bit_length() - 41
        if length == 3:
            return _three_slides(rest, shift) & ~start
        return _walk(rest, shift, length, start) if length > 0 else start

    def roams(self, start: Spot) -> Cells:
        """Where an unpinned piece on the ground gets to in any number of slides."""
        shift = start.bit_length() - 41
        exits = EXIT_RING[self.occupied >> shift & RING] << shift
        if not exits:
            return 0
        rim = spread(self.occupied ^ start) ^ self.occupied
        pockets = (self._shape or self._survey())[2]
        if not pockets:
            return rim
        # Lifting the piece joins up the regions that its exits lie in, and changes no other.
        inward = exits & pockets
        outside = rim ^ (rim & pockets) if inward != exits else 0
        return outside | slide_region(inward, pockets) & rim if inward else outside

    def jumps(self, start: Spot) -> Cells:
        """The first empty cell in each straight line over one or more occupied ones."""
        occupied, index, ends = self.occupied, start.bit_length() - 1, 0
        for offset in NEIGHBOUR_OFFSETS[occupied >> index - 40 & RING]:
            at = index + offset + offset
            while occupied & SPOTS[at]:
                at += offset
            ends |= SPOTS[at]
        return ends

    # Up, across and down (H9)

    def steps(self, start: Spot, via: Cells | None = None) -> Cells:
        """Where the piece at `start` gets to in one step up, across or down; not by a slide.

        Args:
            start: Where the piece was lifted from.
            via: The occupied cells that it may have reached since, to step from any of them.
        """
        ends = self._steps(start, start if via is None else via)
        return ends & self.occupied if via is None and not start & self.stacked else ends

    def climbs(self, start: Spot, via: Cells | None = None) -> Cells:
        """Those `steps` that end on an occupied cell."""
        rest = self.occupied if start & self.stacked else self.occupied ^ start
        return self._steps(start, start if via is None else via) & rest

    def _steps(self, start: Spot, via: Cells) -> Cells:
        # Only two stacks that face each other can bar such a step.
        if len(self._layout.towers) > 1:
            stacked = self.stacked
            if stacked & (stacked >> 38 | stacked >> 41 | stacked >> 79):
                return self._unbarred(start, via)
        pairs = via | via << 1
        return via << 1 | via >> 1 | pairs << 39 | pairs >> 40

    def _unbarred(self, start: Spot, via: Cells) -> Cells:
        """H9: a step is barred when both flanks are higher than both its ends."""
        ends = 0
        for spot in grid.each(via):
            ring = [SPOTS[spot.bit_length() - 1 + offset] for offset in OFFSETS]
            here, *heights = (self.height(cell) - (cell == start) for cell in (spot, *ring))
            for side, end in enumerate(ring):
                if min(heights[side - 1], heights[side - 5]) <= max(here, heights[side]):
                    ends |= end
        return ends


def _walk(rest: Cells, here: int, length: int, seen: Cells) -> Cells:
    """The ends of the walks from a cell. Cells go by the shift that finds their rings."""
    ring = rest >> here & RING
    if length == 1:
        ends = SLIDE_RING[ring] << here
        return ends ^ (ends & seen)
    ends = 0
    for offset in SLIDE_OFFSETS[ring]:
        to = SPOTS[here + offset + 40]
        if not to & seen:
            ends |= _walk(rest, here + offset, length - 1, seen | to)
    return ends


def _three_slides(rest: Cells, start: int) -> Cells:
    """The Spider's `_walk`, unrolled. A slide can always be reversed, so that is taken out."""
    ends = 0
    for first in SLIDE_OFFSETS[rest >> start & RING]:
        for second in SLIDE_OFFSETS[rest >> start + first & RING]:
            if second != -first:
                here = start + first + second
                ends |= (SLIDE_RING[rest >> here & RING] ^ SPOTS[40 - second]) << here
    return ends


class LooseBoard(Board):
    """A board without H9. A refused move that this board allows was refused by H9."""

    __slots__ = ()

    def slides(self, start: Spot, after: tuple[Spot, Spot] | None = None) -> Cells:
        return self.walks(start, 1)

    def walks(self, start: Spot, length: int) -> Cells:
        rim = self.roams(start)
        paths = [(start, start)]
        for _ in range(length):
            paths = [
                (to, seen | to) for at, seen in paths for to in grid.each(spread(at) & rim & ~seen)
            ]
        return sum({end for end, _ in paths})

    def roams(self, start: Spot) -> Cells:
        return self.neighbours(self.occupied ^ start) & ~start

    def _unbarred(self, start: Spot, via: Cells) -> Cells:
        ends = 0
        for spot in grid.each(via):
            ends |= self.neighbours(spot)
        return ends
