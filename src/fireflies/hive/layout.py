"""Where every piece is: the compact data inside a state. It is all tuples and numbers.

The functions are not methods, because mypyc compiles no method of a named tuple.
"""

# Compiled by mypyc.

from typing import Final, NamedTuple, TypeAlias

from fireflies.core.drafts import new_tuple
from fireflies.core.errors import InvalidValue
from fireflies.hive import grid
from fireflies.hive.digest import PRIME, after_move, on_grid, weight_of
from fireflies.hive.grid import Cells, Spot, each, place_of, spot_at
from fireflies.hive.pieces import BLACK, PIECES, WHITE, Cell, Piece, Slots, pieces_in

Stacks: TypeAlias = tuple[tuple[Cell, tuple[Piece, ...]], ...]
Facts: TypeAlias = tuple[Stacks, Slots, tuple[Cell, ...], tuple[Cell, ...]]

_WHITES: Final = PIECES[WHITE]
_BLACKS: Final = PIECES[BLACK]


class Corner(NamedTuple):
    """The cell of the grid's first column and row, and its weight in a digest."""

    q: int
    r: int
    weight: int


class Hand(NamedTuple):
    """The pieces that a side has not placed, and those of them that are next in line (H3)."""

    pieces: tuple[Piece, ...]
    ready: tuple[Piece, ...]


class Hands(NamedTuple):
    """Both hands, and all the pieces that the game is played with."""

    white: Hand
    black: Hand
    box: Slots


class Towers(NamedTuple):
    """The cells with two or more pieces."""

    cells: Cells
    covered: tuple[tuple[Spot, Piece], ...]  # those of one cell from the ground up
    raised: Slots  # the pieces, of either side, that are not on the ground


class Layout(NamedTuple):
    """The pieces on a grid. Where the grid lies is no fact of the game: compare by `facts`."""

    corner: Corner
    # The cell of each piece, in the order of PIECES. A piece in hand has 0, and so has a covered
    # one: no move is ever looked for that would start from it (H8).
    white_spots: tuple[Spot, ...]
    black_spots: tuple[Spot, ...]
    hands: Hands
    towers: Towers
    occupied: Cells
    white: Cells  # the cells whose top piece is White's
    resting: Cells  # where the last move ended
    left: Cells  # where it began
    digest: int


_NO_TOWERS: Final = Towers(0, (), 0)


# Questions


def spot_of(layout: Layout, q: int, r: int) -> Spot:
    """A cell's spot; 0 for a cell too far from the hive to have one."""
    corner = layout.corner
    return spot_at(q - corner.q, r - corner.r)


def cell_of(layout: Layout, spot: Spot) -> Cell:
    """The coordinates of a spot."""
    column, row = place_of(spot)
    corner = layout.corner
    return corner.q + column, corner.r + row


def cells_of(layout: Layout, cells: Cells) -> tuple[Cell, ...]:
    """The coordinates of a set of cells, row by row."""
    return tuple([cell_of(layout, spot) for spot in each(cells)])


def hand_of(layout: Layout, seat: int) -> Hand:
    """A side's hand."""
    return layout.hands.black if seat else layout.hands.white


def uncovered(layout: Layout, piece: Piece) -> Spot:
    """The cell that a piece tops; 0 if it tops none."""
    return (layout.black_spots if piece.seat else layout.white_spots)[piece._slot]


def find(layout: Layout, piece: Piece) -> Spot:
    """Where a piece is, covered or not; 0 if it is not on the board."""
    if spot := uncovered(layout, piece):
        return spot
    for spot, covered in layout.towers.covered:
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
    if spot & layout.towers.cells:
        below = [piece for at, piece in layout.towers.covered if at == spot]
        return (*below, top(layout, spot))
    return (top(layout, spot),) if spot & layout.occupied else ()


def stacks_of(layout: Layout) -> Stacks:
    """Every occupied cell with its pieces, row by row."""
    tall = layout.towers.cells
    found: dict[int, tuple[Cell, tuple[Piece, ...]]] = {}
    for pieces, spots in [(_WHITES, layout.white_spots), (_BLACKS, layout.black_spots)]:
        for slot, spot in enumerate(spots):
            if spot:
                here: tuple[Piece, ...] = (
                    stack(layout, spot) if tall and spot & tall else (pieces[slot],)
                )
                found[spot.bit_length()] = cell_of(layout, spot), here
    return tuple([found[place] for place in sorted(found)])


def facts(layout: Layout) -> Facts:
    """All that a layout says, wherever its grid lies. These are the arguments of `lay_out`."""
    resting, left = cells_of(layout, layout.resting), cells_of(layout, layout.left)
    return stacks_of(layout), layout.hands.box, resting, left


# New layouts


def lay_out(
    stacks: Stacks, box: Slots, resting: tuple[Cell, ...], left: tuple[Cell, ...]
) -> Layout:
    """The layout of a connected hive, with the rest of a box in hand."""
    placed = {piece for _, pieces in stacks for piece in pieces}
    white, black = [
        _hand(tuple([piece for piece in pieces_in(box, seat) if piece not in placed]))
        for seat in (WHITE, BLACK)
    ]
    corner, nowhere = _corner([cell for cell, _ in stacks]), (0,) * len(_WHITES)
    layout = Layout(corner, nowhere, nowhere, Hands(white, black, box), _NO_TOWERS, 0, 0, 0, 0, 0)
    for (q, r), pieces in stacks:
        for piece in pieces:
            layout = _restacked(layout, piece, 0, spot_of(layout, q, r))
    ends, starts = [sum({spot_of(layout, q, r) for q, r in cells}) for cells in (resting, left)]
    return marked(layout, ends, starts)


def _hand(pieces: tuple[Piece, ...]) -> Hand:
    ready = [piece for at, piece in enumerate(pieces) if not at or pieces[at - 1].bug != piece.bug]
    return Hand(pieces, tuple(ready))


def _corner(cells: list[Cell]) -> Corner:
    q, r = grid.corner_for(cells)
    return Corner(q, r, weight_of((q, r)))


def put(layout: Layout, piece: Piece, to: Spot) -> Layout:
    """The layout once a piece that is ready in a hand, or tops a cell, has gone to a cell."""
    corner, white_spots, black_spots, hands, towers, occupied, white, _, _, digest = layout
    seat, slot = piece.seat, piece._slot
    spots = list(black_spots if seat else white_spots)
    start = spots[slot]
    if not start:
        hands = _without(hands, piece)
    elif to & occupied or (towers.covered and start & towers.cells):
        return _restacked(layout, piece, start, to)
    spots[slot], change = to, start | to
    if seat:
        black_spots = tuple(spots)
    else:
        white_spots, white = tuple(spots), white ^ change
    occupied, digest = occupied ^ change, after_move(digest, corner.weight, piece, start, to)
    return new_tuple(
        Layout,
        (corner, white_spots, black_spots, hands, towers, occupied, white, to, start, digest),
    )


def _without(hands: Hands, piece: Piece) -> Hands:
    pieces, ready = hands.black if piece.seat else hands.white
    at, place = pieces.index(piece), ready.index(piece)
    later = pieces[at + 1 :]
    heir = later[:1] if later and later[0].bug is piece.bug else ()
    hand = new_tuple(Hand, (pieces[:at] + later, ready[:place] + heir + ready[place + 1 :]))
    white, black = (hands.white, hand) if piece.seat else (hand, hands.black)
    return new_tuple(Hands, (white, black, hands.box))


def _restacked(layout: Layout, piece: Piece, start: Spot, to: Spot) -> Layout:
    """`put`, for a piece that may cover or uncover another. A start or an end of 0 is the air."""
    corner, white_spots, black_spots, hands, towers, occupied, white, _, _, digest = layout
    spots = [list(white_spots), list(black_spots)]
    below, under = stack(layout, start)[:-1], stack(layout, to)
    covered, tall = list(towers.covered), towers.cells
    white ^= white & (start | to)
    if below:
        freed = below[-1]
        covered.remove((start, freed))
        spots[freed.seat][freed._slot] = start
        white |= 0 if freed.seat else start
        tall ^= start if len(below) == 1 else 0
    else:
        occupied ^= start
    if under:
        covered.append((to, under[-1]))
        spots[under[-1].seat][under[-1]._slot] = 0
        tall |= to
    spots[piece.seat][piece._slot] = to
    occupied, white = occupied | to, white if piece.seat else white | to
    change = on_grid(piece, to, len(under)) - on_grid(piece, start, len(below))
    digest = (digest + change * corner.weight) % PRIME
    white_spots, black_spots = tuple(spots[WHITE]), tuple(spots[BLACK])
    towers = _towers(tall, covered, white_spots, black_spots)
    return new_tuple(
        Layout,
        (corner, white_spots, black_spots, hands, towers, occupied, white, to, start, digest),
    )


def _towers(
    tall: Cells,
    covered: list[tuple[Spot, Piece]],
    white_spots: tuple[Spot, ...],
    black_spots: tuple[Spot, ...],
) -> Towers:
    raised, seen = 0, 0
    for spot, piece in covered:
        if spot & seen:
            raised |= 1 << piece._slot
        else:
            raised |= 1 << (white_spots if spot in white_spots else black_spots).index(spot)
            seen |= spot
    return new_tuple(Towers, (tall, tuple(covered), raised)) if tall else _NO_TOWERS


def put_together(layout: Layout, moves: list[tuple[Piece, Spot]]) -> Layout:
    """The layout after a turn that moves any number of pieces. After a pass nothing rests."""
    resting = left = 0
    for piece, to in moves:
        resting, left = resting | to, left | uncovered(layout, piece)
    if resting & left:  # one takes the other's cell, so both are lifted first
        for piece, _ in moves:
            layout = _restacked(layout, piece, uncovered(layout, piece), 0)
    for piece, to in moves:
        layout = _restacked(layout, piece, 0, to) if resting & left else put(layout, piece, to)
    return marked(layout, resting, left)


def marked(layout: Layout, resting: Cells, left: Cells) -> Layout:
    """The same pieces, with another last move."""
    corner, whites, blacks, hands, towers, occupied, white, _, _, digest = layout
    return new_tuple(
        Layout, (corner, whites, blacks, hands, towers, occupied, white, resting, left, digest)
    )


def recentred(layout: Layout) -> Layout:
    """The same layout on a new grid, with the hive well inside it."""
    old, towers = layout.corner, layout.towers
    corner = _corner(list(cells_of(layout, layout.occupied)))
    columns, rows = old.q - corner.q, old.r - corner.r
    sets = [towers.cells, layout.occupied, layout.white, layout.resting, layout.left]
    tall, occupied, white, resting, left = [grid.shifted(cells, columns, rows) for cells in sets]
    if tall:
        covered = [(grid.shifted(spot, columns, rows), piece) for spot, piece in towers.covered]
        towers = Towers(tall, tuple(covered), towers.raised)
    whites = grid.shifted_spots(layout.white_spots, columns, rows)
    blacks = grid.shifted_spots(layout.black_spots, columns, rows)
    hands, digest = layout.hands, layout.digest
    return Layout(corner, whites, blacks, hands, towers, occupied, white, resting, left, digest)
