"""The Firefly of the alternative diagram: it shares its move."""

from collections.abc import Iterator

from attrs import frozen

from fireflies.core.errors import IllegalAction
from fireflies.hive.board import Board
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.grid import Cells, Spot
from fireflies.hive.pieces import Bug

_FIREFLY = Bug.FIREFLY


@frozen
class Alternative(FireflyRules):
    """Two slides, or one each for it and another Firefly (FA1 to FA6).

    The engine makes one move of a share, whoever gave, and rests both pieces (FA4).
    """

    name = "alternative"

    def destinations(self, board: Board, start: Spot) -> Cells:
        """Exactly two slides, not back to its start (FA1); for a Mosquito too (FA6)."""
        return board.walks(start, 2)

    def shares(self, board: Board, start: Spot) -> Iterator[tuple[Spot, Spot, Spot]]:
        """It and a Firefly of its colour each make one slide (FA2); a Mosquito gives (FA5)."""
        fireflies = board.tops(_FIREFLY, board.seat)
        for friend in board.each(fireflies):
            if start & fireflies and friend <= start:
                continue  # a pair has the same moves whichever gives (FA4), so the first does
            if not board.is_pinned(friend) and board.holds_without(start, friend):
                yield from _in_either_order(board, start, friend)

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        piece = board.top(start)
        if piece.bug is _FIREFLY:
            return IllegalAction(
                "FA1", f"{piece} slides exactly two cells, or one when it shares its move"
            )
        return None

    def why_not_share(
        self, board: Board, first: tuple[Spot, Spot], second: tuple[Spot, Spot]
    ) -> IllegalAction:
        bugs = {board.top(first[0]).bug, board.top(second[0]).bug}
        if bugs - {Bug.MOSQUITO} != {_FIREFLY}:
            return IllegalAction("FA2", "only a Firefly shares its move, and only with a Firefly")
        for start, to in first, second:
            piece = board.top(start)
            if piece.bug is Bug.MOSQUITO and (
                start & board.stacked or all(p.bug is not _FIREFLY for p in board.touching(start))
            ):
                return IllegalAction(
                    "FA5", f"{piece} shares only from the ground, and when it touches a Firefly"
                )
            if not to & board.neighbours(start) & ~(board.occupied ^ first[0] ^ second[0]):
                return IllegalAction("FA2", f"in a shared move {piece} slides exactly one cell")
        if not board.holds_without(first[0], second[0]):
            return IllegalAction("FA3", "lifting both pieces at once would split the hive")
        for (start, to), other in (first, second), (second, first):
            near = board.neighbours(start) & (other[0] | other[1])
            if not near and not to & board.slides(start):
                return IllegalAction("H9", f"{board.top(start)} is not free to slide there")
        return IllegalAction(
            "FA3",
            "the two slides must be legal in either order: neither piece may take the other's "
            "cell, lean on it alone or squeeze past it",
        )


@frozen
class StrictAlternative(Alternative):
    """The option of FA6."""

    name = "alternative-strict"

    def destinations(self, board: Board, start: Spot) -> Cells:
        """A Mosquito only shares, and has no two slides of its own."""
        return super().destinations(board, start) if board.top(start).bug is _FIREFLY else 0

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        piece = board.top(start)
        if piece.bug is not _FIREFLY and to & super().destinations(board, start):
            return IllegalAction(
                "FA6", f"under the strict rules {piece} only shares a Firefly's move"
            )
        return super().why_not_move(board, start, to)


def _in_either_order(board: Board, one: Spot, other: Spot) -> Iterator[tuple[Spot, Spot, Spot]]:
    """The pairs of slides that are legal whichever is made first (FA3)."""
    other_ends = board.each(board.slides(other))
    apart = not board.neighbours(one) & board.neighbours(other)
    for to in board.each(board.slides(one)):
        for other_to in other_ends:
            if apart or (
                other_to & board.slides(other, after=(one, to))
                and to & board.slides(one, after=(other, other_to))
            ):
                yield to, other, other_to
