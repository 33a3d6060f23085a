"""How good a position looks, without searching. A hundred is about a piece beside a Queen."""

from fireflies.bots.search.tree import spot_of
from fireflies.hive import Bug, HiveState
from fireflies.hive.firefly import Board, Cells
from fireflies.hive.pieces import QUEENS

_CROWDING = (0, 20, 80, 160, 270, 440, 440)  # by how many of a Queen's neighbours are there
_CAN_LEAVE = 45  # off that, for each of them that is her own and free to go
_QUEEN_FREE, _QUEEN_COVERED = 70, 90
_IN_HAND, _FREE = 14, 26  # a piece is worth nothing where it is stuck
_FREE_ANT, _FREE_MOSQUITO = 28, 22  # on top of _FREE
_ON_TOP, _CLOSING_IN = 10, 14  # a climber: up on the hive, and for each ring nearer to the Queen
_ANT, _MOSQUITO, _BEETLE = Bug.ANT, Bug.MOSQUITO, Bug.BEETLE


def judge(state: HiveState, board: Board) -> int:
    """The worth of a position to the side to move."""
    free, seat = board.unpinned(board.occupied), board.seat
    ours, theirs = board.friends, board.occupied ^ board.friends
    hands = state.hands
    return (
        _attack(board, seat, ours, theirs, free)
        - _attack(board, 1 - seat, theirs, ours, free)
        + _IN_HAND * (len(hands[seat]) - len(hands[1 - seat]))
    )


def _attack(board: Board, seat: int, ours: Cells, theirs: Cells, free: Cells) -> int:
    """What one side has against the other's Queen: pieces around her, and pieces to bring."""
    queen = spot_of(board, QUEENS[1 - seat])
    around = board.neighbours(queen)
    ready = ours & free
    ready ^= ready & around & ~board.stacked  # these have done their work
    worth = (
        _FREE * ready.bit_count()
        + _FREE_ANT * (ready & board.tops(_ANT, seat)).bit_count()
        + _FREE_MOSQUITO * (ready & board.tops(_MOSQUITO, seat)).bit_count()
    )
    if not queen:
        return worth

    worth += _CROWDING[(around & board.occupied).bit_count()]
    worth -= _CAN_LEAVE * (around & theirs & free & ~board.stacked).bit_count()
    if queen & board.stacked:
        worth += _QUEEN_COVERED if queen & ours else _QUEEN_FREE // 2
    elif queen & free and board.slides(queen):
        worth -= _QUEEN_FREE

    if climbers := ready & (board.stacked | board.tops(_BEETLE, seat)):
        worth += _ON_TOP * (climbers & board.stacked).bit_count()
        near = queen
        for _ in range(4):
            near |= board.neighbours(near)
            worth += _CLOSING_IN * (climbers & near).bit_count()
    return worth
