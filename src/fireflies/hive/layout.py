"""Where every piece is: the compact, unchanging data inside a state."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from fireflies.hive.grid import MARGIN, ROWS, SPOTS, STRIDE, Cells, Spot, each
from fireflies.hive.pieces import BLACK, PIECES, WHITE, Cell, Piece

Stacks = tuple[tuple[Cell, tuple[Piece, ...]], ...]

_FIRST_ROW = MARGIN + 2  # where a hive is put; few rows below it keep the integers short
_SAFE_ROW = SPOTS[STRIDE - MARGIN] - SPOTS[MARGIN]
_SAFE = sum(_SAFE_ROW << STRIDE * row for row in range(MARGIN, ROWS))
_HOME = _SAFE & (SPOTS[STRIDE * 17] - 1)  # a move to these cells never calls for a new grid
_LOW_ROWS = SPOTS[STRIDE * 9] - 1


class Hand(NamedTuple):
    """The pieces that a side has not placed, and those of them that are next in line (H3)."""

    pieces: tuple[Piece, ...]
    ready: tuple[Piece, ...]


def _hand(pieces: Iterable[Piece]) -> Hand:
    held = tuple(pieces)
    ready = [piece for at, piece in enumerate(held) if not at or held[at - 1].bug is not piece.bug]
    return Hand(held, tuple(ready))


class Layout:
    """The pieces on a grid. No method changes one, and equality ignores where the grid lies."""

    __slots__ = (
        "corner",
        "hands",
        "left",
        "occupied",
        "resting",
        "tall",
        "towers",
        "where",
        "white",
    )

    def __init__(
        self,
        corner: Cell,  # the cell of bit 0
        where: tuple[tuple[Spot, ...], tuple[Spot, ...]],  # as PIECES; 0 for one not placed
        hands: tuple[Hand, Hand],
        occupied: Cells,
        white: Cells,  # the cells whose top piece is White's
        tall: Cells,  # the cells with two or more pieces
        towers: Mapping[Spot, tuple[Piece, ...]],  # those cells' pieces, from the ground up
        resting: Cells,  # where the last move ended
        left: Cells,  # where it began
    ) -> None:
        self.corner = corner
        self.where = where
        self.hands = hands
        self.occupied = occupied
        self.white = white
        self.tall = tall
        self.towers = towers
        self.resting = resting
        self.left = left

    def spot(self, cell: Cell) -> Spot:
        """A cell's bit; 0 for a cell too far from the hive to have one."""
        column, row = cell[0] - self.corner[0], cell[1] - self.corner[1]
        return SPOTS[column + STRIDE * row] if 0 <= column < STRIDE and 0 < row < ROWS - 1 else 0

    def cell(self, spot: Spot) -> Cell:
        """The coordinates of a bit."""
        row, column = divmod(spot.bit_length() - 1, STRIDE)
        return self.corner[0] + column, self.corner[1] + row

    def cells(self, cells: Cells) -> tuple[Cell, ...]:
        """The coordinates of a set of cells, row by row."""
        return tuple(map(self.cell, each(cells)))

    def find(self, piece: Piece) -> Spot:
        """Where a piece is, covered or not; 0 if it is not on the board."""
        return self.where[piece.seat][piece._slot]

    def top(self, spot: Spot) -> Piece:
        """The top piece of an occupied cell."""
        if spot & self.tall:
            return self.towers[spot][-1]
        seat = WHITE if spot & self.white else BLACK
        return PIECES[seat][self.where[seat].index(spot)]

    def stack(self, spot: Spot) -> tuple[Piece, ...]:
        """The pieces on a cell, from the ground up."""
        if spot & self.tall:
            return self.towers[spot]
        return (self.top(spot),) if spot & self.occupied else ()

    def stacks(self) -> Stacks:
        """Every occupied cell with its pieces, row by row."""
        return tuple((self.cell(spot), self.stack(spot)) for spot in each(self.occupied))

    def put(self, piece: Piece, to: Spot) -> "Layout":
        """The layout once a piece from the hand or the top of a stack has gone to a cell."""
        seat, where, hands = piece.seat, self.where, self.hands
        spots = list(where[seat])
        start, spots[piece._slot] = spots[piece._slot], to
        where = (where[WHITE], tuple(spots)) if seat else (tuple(spots), where[BLACK])
        if not start:
            hand = _hand([held for held in hands[seat].pieces if held is not piece])
            hands = (hands[WHITE], hand) if seat else (hand, hands[BLACK])
        if to & self.occupied or start & self.tall:
            occupied, white, tall, towers = self._restacked(piece, start, to)
            return Layout(self.corner, where, hands, occupied, white, tall, towers, to, start)
        change = start | to
        occupied = self.occupied ^ change
        white = self.white if seat else self.white ^ change
        return Layout(self.corner, where, hands, occupied, white, self.tall, self.towers, to, start)

    def _restacked(
        self, piece: Piece, start: Spot, to: Spot
    ) -> tuple[Cells, Cells, Cells, Mapping[Spot, tuple[Piece, ...]]]:
        change = start | to
        occupied, white, tall = (self.occupied | change) ^ change, self.white, self.tall
        white, tall, towers = white ^ (white & change), tall ^ (tall & change), dict(self.towers)
        for spot, stack in (start, self.stack(start)[:-1]), (to, (*self.stack(to), piece)):
            towers.pop(spot, None)
            if stack:
                occupied |= spot
                if stack[-1].seat == WHITE:
                    white |= spot
                if len(stack) > 1:
                    tall |= spot
                    towers[spot] = stack
        return occupied, white, tall, towers

    def put_together(self, moves: Iterable[tuple[Piece, Spot]]) -> "Layout":
        """The layout after a turn that moves any number of pieces. After a pass nothing rests."""
        layout, resting, left = self, 0, 0
        for piece, to in moves:
            layout = layout.put(piece, to)
            resting, left = resting | to, left | layout.left
        return layout.marked(resting, left)

    def marked(self, resting: Cells, left: Cells) -> "Layout":
        """The same pieces, with another last move."""
        pieces = self.where, self.hands, self.occupied, self.white, self.tall, self.towers
        return Layout(self.corner, *pieces, resting, left)

    def centred(self) -> "Layout":
        """The layout itself or, if the last move came near the grid's edge, one on a new grid."""
        ends = self.resting
        if ends & _HOME == ends or (ends & _SAFE == ends and self.occupied & _LOW_ROWS):
            return self
        spots = self.where[WHITE] + self.where[BLACK]
        corner = _corner([self.cell(spot) for spot in spots if spot])
        shift = self.corner[0] - corner[0] + STRIDE * (self.corner[1] - corner[1])

        def moved(cells: Cells) -> Cells:
            return cells << shift if shift > 0 else cells >> -shift

        white, black = (
            tuple([spot and SPOTS[spot.bit_length() - 1 + shift] for spot in spots])
            for spots in self.where
        )
        towers = {moved(spot): stack for spot, stack in self.towers.items()}
        sets = moved(self.occupied), moved(self.white), moved(self.tall)
        return Layout(
            corner, (white, black), self.hands, *sets, towers, moved(ends), moved(self.left)
        )

    def _facts(self) -> tuple[Stacks, tuple[Piece, ...], tuple[Cell, ...], tuple[Cell, ...]]:
        in_hand = self.hands[WHITE].pieces + self.hands[BLACK].pieces
        return self.stacks(), in_hand, self.cells(self.resting), self.cells(self.left)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Layout) and self._facts() == other._facts())

    def __hash__(self) -> int:
        return hash(self._facts())

    def __reduce__(self) -> tuple[Any, ...]:
        return lay_out, self._facts()


def _corner(cells: list[Cell]) -> Cell:
    columns, rows = zip(*cells or [(0, 0)], strict=True)
    return (min(columns) + max(columns) + 1 - STRIDE) // 2, min(rows) - _FIRST_ROW


def lay_out(
    stacks: Stacks,
    in_hand: Iterable[Piece],
    resting: Iterable[Cell] = (),
    left: Iterable[Cell] = (),
) -> Layout:
    """The layout of a connected hive."""
    held = {*in_hand, *(piece for _, stack in stacks for piece in stack)}
    white, black = (_hand(piece for piece in side if piece in held) for side in PIECES)
    nowhere = (0,) * len(PIECES[WHITE])
    corner = _corner([cell for cell, _ in stacks])
    layout = Layout(corner, (nowhere, nowhere), (white, black), 0, 0, 0, {}, 0, 0)
    for cell, stack in stacks:
        for piece in stack:
            layout = layout.put(piece, layout.spot(cell))
    return layout.marked(sum(map(layout.spot, set(resting))), sum(map(layout.spot, set(left))))
