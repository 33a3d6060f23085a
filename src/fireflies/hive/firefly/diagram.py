"""The Firefly of the rules diagram: it attracts."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from fireflies.core.errors import IllegalAction
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.messages import refusal
from fireflies.hive.pieces import Bug
from fireflies.hive.tracing import trace


@frozen
class Diagram(FireflyRules):
    """One slide, or it draws a piece on top of the hive one step nearer (FD1 to FD7).

    The engine's rules for every power give FD5 (the attracted piece rests), FD6 (a pinned
    Firefly attracts, a covered or resting one does not) and FD7 (a Mosquito copies both).
    """

    name = "diagram"
    title = "Attracts"
    lesson = (
        "Slides one space, or attracts: a piece on top of the hive, up to two spaces away, is "
        "pulled one step nearer."
    )
    origin = "From the diagram of its rules."

    def destinations(self, board: Board, start: Spot) -> Cells:
        """One slide (FD1)."""
        return board.slides(start)

    def sends(self, board: Board, start: Spot) -> Iterable[tuple[Spot, Cells]]:
        """Each target that is not resting (FD4) makes one step to a cell one nearer (FD3)."""
        targets = board.stacked and board.stacked & _in_range(board, start)
        if not targets:
            return ()
        return [
            (target, board.steps(target) & _nearer(board, start, target))
            for target in board.each(targets & ~board.resting)
        ]

    def route_of_move(self, board: Board, start: Spot, to: Spot) -> Sequence[Spot]:
        return trace(board, self.destinations, start, to)

    def route_of_send(self, board: Board, start: Spot, target: Spot, to: Spot) -> Sequence[Spot]:
        return target, to

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        piece = board.top(start)
        if piece.bug is Bug.MOSQUITO:
            return None
        return refusal("diagram.slide", piece=piece)

    def why_not_send(
        self, board: Board, start: Spot, target: Spot, to: Spot
    ) -> IllegalAction | None:
        firefly, piece = board.top(start), board.top(target)
        in_range = target & _in_range(board, start)
        if not target & board.stacked:
            if in_range and to & _nearer(board, start, target):
                return refusal("diagram.on_ground", by=firefly, piece=piece)
            return None
        if not in_range:
            return refusal("diagram.too_far", by=firefly, piece=piece)
        if target & board.resting:
            return refusal("diagram.resting", piece=piece)
        return refusal("diagram.not_nearer", by=firefly, piece=piece)


def _in_range(board: Board, firefly: Spot) -> Cells:
    """At a distance of one or two cells, whatever the gaps and heights (FD2)."""
    next_door = board.neighbours(firefly)
    return next_door | board.neighbours(next_door | firefly)


def _nearer(board: Board, firefly: Spot, target: Spot) -> Cells:
    """The cells beside the target that are one nearer; from next door, the Firefly's own (FD3)."""
    next_door = board.neighbours(firefly)
    return firefly if target & next_door else next_door & board.neighbours(target)
