"""What a side can do on its turn."""

from typing import TypeAlias

from attrs import field, frozen

from fireflies.core.errors import InvalidValue, quoted
from fireflies.hive.pieces import Bug, Cell, Piece, as_cell, as_piece


@frozen
class Move:
    """Which piece ends where, whether it is placed, walks, is thrown or is attracted."""

    piece: Piece = field(converter=as_piece)
    to: Cell = field(converter=as_cell)


@frozen
class Share:
    """Two pieces that move in one turn (FA2). The halves are kept in the order of their names."""

    first: Move
    second: Move

    def __attrs_post_init__(self) -> None:
        first, second = self.first, self.second
        for half in (first, second):
            if not isinstance(half, Move):
                raise InvalidValue(f"each half of a Share is a Move, not {quoted(half)}")
        if second.piece < first.piece:
            object.__setattr__(self, "first", second)
            object.__setattr__(self, "second", first)


@frozen
class Pass:
    """The turn of a side that has no move (H19)."""


HiveAction: TypeAlias = Move | Share | Pass
"""Any action of Hive."""

PASS = Pass()


@frozen
class Way:
    """One way in which a move can be made.

    Attributes:
        kind: `"placement"`, `"move"`, `"throw"`, `"attraction"`, `"share"`, or the `power` of
            someone else's rule set.
        by: The piece whose move or power it is.
        bug: The bug that it acts as, which for a Mosquito is the one it copies.
    """

    kind: str
    by: Piece
    bug: Bug


def halves(action: HiveAction) -> tuple[Move, ...]:
    """The moves that an action is made of: none, one or two."""
    if isinstance(action, Move):
        return (action,)
    if isinstance(action, Share):
        return action.first, action.second
    if isinstance(action, Pass):
        return ()
    hint = "; parse() turns text into one" if isinstance(action, str) else ""
    raise InvalidValue(f"{quoted(action)} is no Hive action: a Move, a Share or a Pass{hint}")


_new = object.__new__
_set_piece, _set_to = vars(Move)["piece"].__set__, vars(Move)["to"].__set__


def trusted_move(piece: Piece, to: Cell) -> Move:
    """A `Move` of parts that the engine made itself, without the cost of checking their types."""
    move = _new(Move)
    _set_piece(move, piece)
    _set_to(move, to)
    return move
