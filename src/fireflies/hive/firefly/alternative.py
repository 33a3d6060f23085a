"""The Firefly of the alternative diagram: it shares its move."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from fireflies.core.errors import IllegalAction
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.messages import refusal
from fireflies.hive.pieces import Bug
from fireflies.hive.tracing import trace

_FIREFLY = Bug.FIREFLY  # looking up a member of an enum is slow


@frozen
class Alternative(FireflyRules):
    """Two slides, or one each for it and another Firefly (FA1 to FA6).

    The engine makes one move of a share, whoever gave, and rests both pieces (FA4).
    """

    name = "alternative"
    title = "Shares"
    lesson = (
        "Slides exactly two spaces, or shares its move: it and your other Firefly each slide one."
    )
    origin = "From a second diagram, which gives alternative rules."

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

    def route_of_move(self, board: Board, start: Spot, to: Spot) -> Sequence[Spot]:
        return trace(board, self.destinations, start, to)

    def route_of_share(self, board: Board, start: Spot, to: Spot) -> Sequence[Spot]:
        return start, to

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        piece = board.top(start)
        if piece.bug is _FIREFLY:
            return refusal("alternative.slides", piece=piece)
        return None

    def why_not_share(
        self, board: Board, first: tuple[Spot, Spot], second: tuple[Spot, Spot]
    ) -> IllegalAction:
        bugs = {board.top(first[0]).bug, board.top(second[0]).bug}
        if bugs - {Bug.MOSQUITO} != {_FIREFLY}:
            return refusal("alternative.no_firefly")
        for start, to in first, second:
            piece = board.top(start)
            if piece.bug is Bug.MOSQUITO and (
                start & board.stacked or all(p.bug is not _FIREFLY for p in board.touching(start))
            ):
                return refusal("alternative.mosquito", piece=piece)
            if not to & board.neighbours(start) & ~(board.occupied ^ first[0] ^ second[0]):
                return refusal("alternative.one_slide", piece=piece)
        if not board.holds_without(first[0], second[0]):
            return refusal("alternative.split")
        for (start, to), other in (first, second), (second, first):
            near = board.neighbours(start) & (other[0] | other[1])
            if not near and not to & board.slides(start):
                return refusal("no_room_to_slide", piece=board.top(start))
        return refusal("alternative.either_order")


@frozen
class StrictAlternative(Alternative):
    """`Alternative`, with the option of FA6: a Mosquito only shares."""

    name = "alternative-strict"
    title = "Shares, strictly"
    lesson = f"{Alternative.lesson} A Mosquito copies only the sharing."

    def destinations(self, board: Board, start: Spot) -> Cells:
        """A Mosquito only shares, and has no two slides of its own."""
        return super().destinations(board, start) if board.top(start).bug is _FIREFLY else 0

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        piece = board.top(start)
        if piece.bug is not _FIREFLY and to & super().destinations(board, start):
            return refusal(
                "alternative.strict", piece=piece, option="firefly", rules=Alternative.name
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
