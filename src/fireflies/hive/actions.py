"""What a side can do on its turn."""

from typing import TypeAlias

from attrs import field, frozen

from fireflies.core.errors import InvalidValue, quoted
from fireflies.hive.cells import Cell, as_cell
from fireflies.hive.pieces import Bug, Piece, as_piece


class _Provable:
    """A slot for `engine.movelist`, which is no part of a move's value, its copies or its JSON."""

    __slots__ = ("_proof",)


@frozen
class Move(_Provable):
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


@frozen
class Route:
    """The cells by which one piece travels, when a move is made in one way.

    Attributes:
        way: The way.
        piece: The piece that travels.
        cells: Every cell that it enters or passes over, from its start to its end. A placement
            has one cell. A move of a rule set that tells no route has its two ends.
    """

    way: Way
    piece: Piece
    cells: tuple[Cell, ...]


def halves(action: object) -> tuple[Move, ...]:
    """The moves that an action is made of: none, one or two. Refuses what is no action."""
    if isinstance(action, Move):
        return (action,)
    if isinstance(action, Share):
        return action.first, action.second
    if isinstance(action, Pass):
        return ()
    hint = "; parse() turns text into one" if isinstance(action, str) else ""
    raise InvalidValue(f"{quoted(action)} is no Hive action: a Move, a Share or a Pass{hint}")
