"""Where every piece is: the compact, immutable data inside a state.

The functions are not methods, because mypyc compiles no method of a named tuple.
"""

# Compiled by mypyc.

from typing import Final, NamedTuple, TypeAlias

from fireflies.core.errors import InvalidValue
from fireflies.hive.cells import Cell
from fireflies.hive.engine import grid
from fireflies.hive.engine.grid import Cells, Spot, column_and_row, each, spot_at
from fireflies.hive.engine.hashing import PRIME, ground_change, term, weight_of
from fireflies.hive.pieces import BLACK, PIECES, WHITE, Piece, PieceMask, mask_of, pieces_in

Contents: TypeAlias = tuple[tuple[Cell, tuple[Piece, ...]], ...]
"""Each occupied cell with its pieces from the ground up, row by row."""

_WHITES: Final = PIECES[WHITE]
_BLACKS: Final = PIECES[BLACK]


class Corner(NamedTuple):
    """The coordinates of the grid's column 0 and row 0, and that cell's weight in the hash."""

    q: int
    r: int
    weight: int


class Hand(NamedTuple):
    """The pieces that a side has not placed."""

    mask: PieceMask
    pieces: tuple[Piece, ...]
    ready: tuple[Piece, ...]  # the lowest-numbered of each bug (H3)


class Hands(NamedTuple):
    """Both hands, and all the pieces that the game is played with."""

    white: Hand
    black: Hand
    in_play: PieceMask


class Stacks(NamedTuple):
    """The cells with two or more pieces."""

    cells: Cells
    covered: tuple[tuple[Spot, Piece], ...]  # those of one cell are listed from the ground up
    raised: PieceMask  # the pieces, of either side, that are not on the ground
    may_bar: bool  # whether two of them flank one step, and so may bar it (H9)


class Layout(NamedTuple):
    """The pieces on a grid. Equal positions may have different corners: compare `snapshot`s."""

    corner: Corner
    # The cell of each piece, by its slot. A piece in hand has 0, and so has a covered one, so that
    # no move is ever looked for that would start from it (H8).
    white_spots: tuple[Spot, ...]
    black_spots: tuple[Spot, ...]
    hands: Hands
    stacks: Stacks
    occupied: Cells
    white: Cells  # the cells whose top piece is White's
    resting: Cells  # where the last move ended
    came_from: Cells  # where it began
    hash: int


class Snapshot(NamedTuple):
    """All that a layout holds, in coordinates, which do not depend on where its grid lies."""

    contents: Contents
    in_play: PieceMask
    resting: tuple[Cell, ...] = ()
    came_from: tuple[Cell, ...] = ()


_NO_STACKS: Final = Stacks(0, (), 0, False)
_HANDS: Final[list[dict[PieceMask, Hand]]] = [{}, {}]  # by seat; a few thousand are possible


# Reading a layout


def spot_of(layout: Layout, cell: Cell) -> Spot:
    """A cell's spot; 0 for a cell too far from the hive to have one."""
    corner = layout.corner
    return spot_at(cell[0] - corner.q, cell[1] - corner.r)


def cell_of(layout: Layout, spot: Spot) -> Cell:
    """The coordinates of a spot."""
    column, row = column_and_row(spot)
    corner = layout.corner
    return corner.q + column, corner.r + row


def cells_of(layout: Layout, cells: Cells) -> tuple[Cell, ...]:
    """The coordinates of a set of cells, row by row."""
    return tuple([cell_of(layout, spot) for spot in each(cells)])


def hand_of(layout: Layout, seat: int) -> Hand:
    """A side's hand."""
    return layout.hands.black if seat else layout.hands.white


def spots_of(layout: Layout, seat: int) -> tuple[Spot, ...]:
    """The cell of each of a side's pieces, by its slot; 0 for one that is covered or in hand."""
    return layout.black_spots if seat else layout.white_spots


def find_uncovered(layout: Layout, piece: Piece) -> Spot:
    """Where a piece is; 0 if it is covered or not on the board."""
    return spots_of(layout, piece.seat)[piece._slot]


def find(layout: Layout, piece: Piece) -> Spot:
    """Where a piece is, covered or not; 0 if it is not on the board."""
    if spot := find_uncovered(layout, piece):
        return spot
    for spot, covered in layout.stacks.covered:
        if covered is piece:
            return spot
    return 0


def top(layout: Layout, spot: Spot) -> Piece:
    """The top piece of an occupied cell."""
    try:
        if spot & layout.white:
            return _WHITES[layout.white_spots.index(spot)]
        if spot:
            return _BLACKS[layout.black_spots.index(spot)]
    except ValueError:
        pass
    raise InvalidValue(f"no piece is on the cell {cell_of(layout, spot)}")


def stack(layout: Layout, spot: Spot) -> tuple[Piece, ...]:
    """The pieces on a cell, from the ground up."""
    if spot & layout.stacks.cells:
        return (*_covered_on(layout, spot), top(layout, spot))
    return (top(layout, spot),) if spot & layout.occupied else ()


def _covered_on(layout: Layout, spot: Spot) -> list[Piece]:
    return [piece for at, piece in layout.stacks.covered if at == spot]


def contents_of(layout: Layout) -> Contents:
    """Every occupied cell with its pieces, row by row."""
    stacked = layout.stacks.cells
    found: dict[int, tuple[Cell, tuple[Piece, ...]]] = {}
    for pieces, spots in [(_WHITES, layout.white_spots), (_BLACKS, layout.black_spots)]:
        for slot, spot in enumerate(spots):
            if spot:
                here: tuple[Piece, ...] = (
                    stack(layout, spot) if stacked and spot & stacked else (pieces[slot],)
                )
                found[spot.bit_length()] = cell_of(layout, spot), here
    return tuple([found[order] for order in sorted(found)])


def snapshot(layout: Layout) -> Snapshot:
    """A layout in the form that is compared and pickled. `lay_out` is the inverse."""
    return Snapshot(
        contents=contents_of(layout),
        in_play=layout.hands.in_play,
        resting=cells_of(layout, layout.resting),
        came_from=cells_of(layout, layout.came_from),
    )


# Making layouts


def lay_out(position: Snapshot) -> Layout:
    """The layout of a connected hive, with all other pieces in hand."""
    placed = [piece for _, pieces in position.contents for piece in pieces]
    white, black = [
        _hand(seat, position.in_play & ~mask_of([piece for piece in placed if piece.seat == seat]))
        for seat in (WHITE, BLACK)
    ]
    layout = Layout(
        corner=_corner([cell for cell, _ in position.contents]),
        white_spots=(0,) * len(_WHITES),
        black_spots=(0,) * len(_BLACKS),
        hands=Hands(white, black, position.in_play),
        stacks=_NO_STACKS,
        occupied=0,
        white=0,
        resting=0,
        came_from=0,
        hash=0,
    )
    for cell, pieces in position.contents:
        for piece in pieces:
            layout = _restack(layout, piece, 0, spot_of(layout, cell))
    resting = sum({spot_of(layout, cell) for cell in position.resting})
    came_from = sum({spot_of(layout, cell) for cell in position.came_from})
    return with_last_move(layout, resting, came_from)


def _corner(cells: list[Cell]) -> Corner:
    q, r = grid.corner_for(cells)
    return Corner(q, r, weight_of((q, r)))


def _hand(seat: int, mask: PieceMask) -> Hand:
    """The hand that holds some pieces. Each is made once, and shared by all games."""
    hand = _HANDS[seat].get(mask)
    if hand is None:
        pieces = pieces_in(mask, seat)
        ready = [p for at, p in enumerate(pieces) if at == 0 or pieces[at - 1].bug is not p.bug]
        hand = _HANDS[seat][mask] = Hand(mask, pieces, tuple(ready))
    return hand


def put(layout: Layout, piece: Piece, to: Spot) -> Layout:
    """The layout once a piece has been placed on a cell, or has moved there."""
    seat, slot = piece.seat, piece._slot
    spots, occupied = list(spots_of(layout, seat)), layout.occupied
    start, hands, stacks = spots[slot], layout.hands, layout.stacks
    if not start:
        hands = _take_from_hand(hands, seat, slot)
    elif to & occupied or (stacks.covered and start & stacks.cells):
        return _restack(layout, piece, start, to)

    spots[slot], changed = to, start | to if start else to
    white_spots, black_spots, white = layout.white_spots, layout.black_spots, layout.white
    if seat:
        black_spots = tuple(spots)
    else:
        white_spots, white = tuple(spots), white ^ changed
    corner, occupied = layout.corner, occupied ^ changed
    hash = (layout.hash + ground_change(piece, start, to) * corner.weight) % PRIME
    return Layout(corner, white_spots, black_spots, hands, stacks, occupied, white, to, start, hash)


def _take_from_hand(hands: Hands, seat: int, slot: int) -> Hands:
    if seat:
        return Hands(hands.white, _hand(seat, hands.black.mask ^ 1 << slot), hands.in_play)
    return Hands(_hand(seat, hands.white.mask ^ 1 << slot), hands.black, hands.in_play)


def _restack(layout: Layout, piece: Piece, start: Spot, to: Spot) -> Layout:
    """`put`, for a piece that may cover or uncover another. A spot of 0 is off the board."""
    spots = [list(layout.white_spots), list(layout.black_spots)]
    under_start, under_end = _covered_on(layout, start), stack(layout, to)
    covered, stacked = list(layout.stacks.covered), layout.stacks.cells
    occupied, white = layout.occupied, layout.white ^ (layout.white & (start | to))

    if under_start:
        freed = under_start[-1]
        covered.remove((start, freed))
        spots[freed.seat][freed._slot] = start
        if freed.seat == WHITE:
            white |= start
        if len(under_start) == 1:
            stacked ^= start
    else:
        occupied ^= start

    if under_end:
        buried = under_end[-1]
        covered.append((to, buried))
        spots[buried.seat][buried._slot] = 0
        stacked |= to
    spots[piece.seat][piece._slot] = to
    occupied |= to
    if piece.seat == WHITE:
        white |= to

    corner, hands = layout.corner, layout.hands
    white_spots, black_spots = tuple(spots[WHITE]), tuple(spots[BLACK])
    stacks = _stacks(stacked, covered, spots) if stacked else _NO_STACKS
    change = term(piece, to, len(under_end)) - term(piece, start, len(under_start))
    hash = (layout.hash + change * corner.weight) % PRIME
    return Layout(corner, white_spots, black_spots, hands, stacks, occupied, white, to, start, hash)


def _stacks(cells: Cells, covered: list[tuple[Spot, Piece]], spots: list[list[Spot]]) -> Stacks:
    raised, seen = 0, 0  # a stack's top piece is raised, and all its covered ones but the lowest
    for spot, piece in covered:
        if spot & seen:
            raised |= 1 << piece._slot
        else:
            raised |= 1 << spots[WHITE if spot in spots[WHITE] else BLACK].index(spot)
            seen |= spot
    return Stacks(cells, tuple(covered), raised, len(covered) > 1 and grid.flank_a_step(cells))


def put_all(layout: Layout, moves: list[tuple[Piece, Spot]]) -> Layout:
    """The layout after a turn that moves any number of pieces. After a pass nothing rests."""
    ends = starts = 0
    for piece, to in moves:
        ends, starts = ends | to, starts | find_uncovered(layout, piece)
    if ends & starts:  # one takes the other's cell, so both are lifted first
        for piece, _ in moves:
            layout = _restack(layout, piece, find_uncovered(layout, piece), 0)
    for piece, to in moves:
        layout = _restack(layout, piece, 0, to) if ends & starts else put(layout, piece, to)
    return with_last_move(layout, ends, starts)


def with_last_move(layout: Layout, resting: Cells, came_from: Cells) -> Layout:
    """The same pieces, with other cells as the end and the start of the last move."""
    return Layout(
        layout.corner,
        layout.white_spots,
        layout.black_spots,
        layout.hands,
        layout.stacks,
        layout.occupied,
        layout.white,
        resting,
        came_from,
        layout.hash,
    )


def keep_on_grid(layout: Layout) -> Layout:
    """The same position, on a new grid if the last move took the hive near an edge of this one."""
    if not grid.has_drifted(layout.occupied, layout.resting):
        return layout
    corner, stacks = _corner(list(cells_of(layout, layout.occupied))), layout.stacks
    columns, rows = layout.corner.q - corner.q, layout.corner.r - corner.r
    if stacks.cells:
        covered = [(grid.shifted(spot, columns, rows), piece) for spot, piece in stacks.covered]
        stacks = stacks._replace(
            cells=grid.shifted(stacks.cells, columns, rows), covered=tuple(covered)
        )
    return Layout(
        corner=corner,
        white_spots=grid.shifted_spots(layout.white_spots, columns, rows),
        black_spots=grid.shifted_spots(layout.black_spots, columns, rows),
        hands=layout.hands,
        stacks=stacks,
        occupied=grid.shifted(layout.occupied, columns, rows),
        white=grid.shifted(layout.white, columns, rows),
        resting=grid.shifted(layout.resting, columns, rows),
        came_from=grid.shifted(layout.came_from, columns, rows),
        hash=layout.hash,
    )
