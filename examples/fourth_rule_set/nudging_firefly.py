"""A fourth Firefly: it jumps as a Grasshopper (N1), or nudges a neighbour one slide (N2)."""

from collections.abc import Iterator

from fireflies import IllegalAction
from fireflies.hive.firefly import Board, Cells, FireflyRules, Spot


class Nudging(FireflyRules):
    name = "nudging"
    power = "nudge"

    def destinations(self, board: Board, start: Spot) -> Cells:
        return board.jumps(start)

    def sends(self, board: Board, start: Spot) -> Iterator[tuple[Spot, Cells]]:
        # The engine leaves out neighbours that are pinned or resting.
        for target in board.each(board.neighbours(start) & board.occupied & ~board.stacked):
            yield target, board.slides(target)

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        piece = board.top(start)
        if piece.bug == "M":
            return None  # a Mosquito may have meant to copy something else
        return IllegalAction("N1", f"{piece} jumps straight over pieces to the first empty cell")

    def why_not_send(
        self, board: Board, start: Spot, target: Spot, to: Spot
    ) -> IllegalAction | None:
        if not target & board.neighbours(start):
            return None
        return IllegalAction("N2", f"{board.top(start)} nudges an unstacked neighbour one slide")
