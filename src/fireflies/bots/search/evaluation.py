"""How good a position looks without searching: a weighted sum of each side's features.

Nearly all features are read from the moves that the side has. So a Firefly counts for what its rule
set says that it can do here, whoever wrote that: fill a gap, cover a Queen, send a piece to one
Queen or away from the other, or fill two gaps at once.
"""

# Compiled by mypyc.

from functools import cache
from operator import mul
from typing import Final, NamedTuple

from fireflies.bots.search.moves import Side
from fireflies.bots.search.tree import Tree
from fireflies.bots.search.weights import TEMPO, WEIGHTS
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells
from fireflies.hive.pieces import QUEENS, Bug, Piece, PieceMask, in_mask
from fireflies.hive.state import HiveState


class Features(NamedTuple):
    """One side's prospects. *Gaps* are the empty cells round the other side's Queen."""

    # The other Queen
    one_gap: int
    two_gaps: int
    three_gaps: int
    four_gaps: int
    five_gaps: int
    shut_gaps: int  # of the last three, those that no piece can slide into
    besiegers: int  # this side's pieces round her
    loose_besiegers: int  # those of them that can move
    covers_queen: int
    # What it can do to her now
    fillers: int  # other pieces that can reach a gap
    fillable: int  # the gaps that those and the powers can fill, one each
    fillable_of_three: int
    fillable_of_two: int
    fillable_of_one: int
    can_fill_all: int
    can_enter_in_gap: int
    can_cover_queen: int
    sends_to_gaps: int  # the other side's pieces, by a power
    can_send_queen: int
    can_share_into_gap: int
    can_share_into_two: int
    # What it has to bring
    moves: int  # up to six a piece
    roamers: int  # pieces with ten moves or more
    entries: int  # cells to place on, up to four
    stranded: int  # pieces in hand, where there is no such cell
    on_top: int
    climbers_nearness: int
    # Its own Queen, who is *pressed* with three neighbours or more
    can_flee: int
    can_flee_pressed: int
    leavers: int  # its pieces that can leave her side
    leavers_pressed: int
    sends_from_queen: int  # the other side's pieces on or round her, by a power
    covers_own_queen: int
    pillbug_guard: int


_KINDS: Final = (*(bug.name.lower() for bug in Bug), "climbing_firefly")
NAMES: Final = (
    *(f"free_{kind}" for kind in _KINDS),  # it can move, and is not yet a besieger
    *(f"held_{kind}" for kind in _KINDS),
    *Features._fields,
)
_HELD: Final = len(_KINDS)
_PILLBUGS: Final = (Piece.wP, Piece.bP)
_WEIGHTS: Final = [
    TEMPO,
    *[WEIGHTS[name][0] for name in NAMES],
    *[-WEIGHTS[name][1] for name in NAMES],
]


def evaluate(tree: Tree, state: HiveState, mover: Side) -> int:
    """The value of a position to the side to move. Each 200 multiplies its odds of winning by e."""
    value: int = sum(map(mul, _WEIGHTS, counts(tree, state, mover)))
    return value


def counts(tree: Tree, state: HiveState, mover: Side) -> list[int]:
    """What the weights multiply: a 1 for having the move, the mover's counts and the waiter's."""
    hands, seat, kinds = state.hands, state.ply & 1, _kinds(tree.grounded)
    return [
        1,
        *_count(mover, hands[seat], kinds),
        *_count(tree.waiter(state), hands[1 - seat], kinds),
    ]


@cache
def _kinds(grounded: PieceMask) -> dict[Piece, int]:
    """Each piece's index in `_KINDS`. A Firefly that can climb is a kind of its own."""
    indexes = {bug: index for index, bug in enumerate(Bug)}
    if not in_mask(Piece.wF1, grounded):
        indexes[Bug.FIREFLY] = _KINDS.index("climbing_firefly")
    return {piece: indexes[piece.bug] for piece in Piece}


def _count(side: Side, hand: tuple[Piece, ...], kinds: dict[Piece, int]) -> list[int]:
    """A number for each of `NAMES`."""
    board = side.board
    seat, occupied, stacked, friends = board.seat, board.occupied, board.stacked, board.friends
    queen, own_queen = side.find(QUEENS[1 - seat]), side.find(QUEENS[seat])
    ring, own_ring = board.neighbours(queen), board.neighbours(own_queen)
    gaps = ring ^ (ring & occupied)
    siege, guard = ring ^ (ring & stacked), own_ring ^ (own_ring & stacked)  # at ground level

    counts = [0] * (2 * _HELD)
    for piece in hand:
        counts[_HELD + kinds[piece]] += 1
    entries = reach = climbers = moves = roamers = loose = fillers = leavers = 0
    sends_to = sends_from = sends_queen = covers = flees = 0
    for piece, cells in side.targets.items():
        if not cells:
            continue
        start = side.find(piece)
        if not start:
            entries = cells
        elif piece.seat != seat:  # so it goes by a power
            if start == queen:
                sends_queen = 1
            elif cells & gaps and not start & siege:
                sends_to, reach = sends_to + 1, reach | cells
            if start & (own_ring | own_queen):
                sends_from += 1
        else:
            if cells & queen:
                covers = 1
            if start == own_queen and piece is QUEENS[seat]:
                flees = 1
            elif start & guard and cells & own_ring != cells:
                leavers += 1
            if start & siege:
                loose += 1
                continue
            counts[kinds[piece]] += 1
            choices = cells.bit_count()
            moves, roamers = moves + min(choices, 6), roamers + (choices >= 10)
            if cells & gaps:
                fillers, reach = fillers + 1, reach | cells
            if start & stacked or cells & occupied:
                climbers |= start

    left, shared = gaps.bit_count(), side.most_shared_into(gaps)
    fillable = min(fillers + sends_to, (reach & gaps).bit_count())
    pressed = (own_ring & occupied).bit_count() >= 3
    counts += Features(
        one_gap=left == 1,
        two_gaps=left == 2,
        three_gaps=left == 3,
        four_gaps=left == 4,
        five_gaps=left == 5,
        shut_gaps=_shut(board, gaps) if left <= 3 else 0,
        besiegers=(ring & friends).bit_count(),
        loose_besiegers=loose,
        covers_queen=queen & stacked & friends != 0,
        fillers=fillers,
        fillable=fillable,
        fillable_of_three=fillable if left == 3 else 0,
        fillable_of_two=fillable if left == 2 else 0,
        fillable_of_one=fillable if left == 1 else 0,
        can_fill_all=1 < left == fillable,
        can_enter_in_gap=entries & gaps != 0,
        can_cover_queen=covers,
        sends_to_gaps=sends_to,
        can_send_queen=sends_queen,
        can_share_into_gap=shared > 0,
        can_share_into_two=shared > 1,
        moves=moves,
        roamers=roamers,
        entries=min(entries.bit_count(), 4),
        stranded=0 if entries else len(hand),
        on_top=(stacked & friends).bit_count(),
        climbers_nearness=_nearness(board, queen, climbers) if climbers and queen else 0,
        can_flee=flees,
        can_flee_pressed=flees if pressed else 0,
        leavers=leavers,
        leavers_pressed=leavers if pressed else 0,
        sends_from_queen=sends_from,
        covers_own_queen=own_queen & stacked & friends != 0,
        pillbug_guard=side.find(_PILLBUGS[seat]) & guard != 0,
    )
    return counts


def _shut(board: Board, gaps: Cells) -> int:
    """How many of some gaps no piece can slide into."""
    shut = 0
    for gap in board.each(gaps):
        shut += (board.neighbours(gap) & board.occupied).bit_count() > 4
    return shut


def _nearness(board: Board, queen: Cells, climbers: Cells) -> int:
    """For each climber, how many of the four rings round a Queen it is within."""
    nearness, near = 0, queen
    for _ in range(4):
        near |= board.neighbours(near)
        nearness += (climbers & near).bit_count()
    return nearness
