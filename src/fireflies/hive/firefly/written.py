"""The Firefly of the written description: it climbs."""

from collections.abc import Sequence
from typing import ClassVar

from attrs import frozen

from fireflies.core.errors import IllegalAction
from fireflies.hive.board import Board
from fireflies.hive.engine.grid import Cells, Spot
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.messages import refusal
from fireflies.hive.pieces import Bug
from fireflies.hive.tracing import trace


@frozen
class Written(FireflyRules):
    """Two steps up onto the hive; once there, one step a turn (FW1 to FW4)."""

    name = "written"
    climbers: ClassVar[frozenset[Bug]] = frozenset({Bug.FIREFLY})
    title = "Climbs"
    lesson = (
        "Takes exactly two steps up onto the hive. On top, it moves one space a turn, like a "
        "Beetle. It never slides."
    )
    origin = "From the written description of the piece."

    def destinations(self, board: Board, start: Spot) -> Cells:
        """Two steps along the top of the hive (FW1); once up there, one step as a Beetle (FW2).

        It never slides (FW3). A Mosquito copies from the ground, so it gets FW1 alone (FW4).
        """
        if start & board.stacked:
            return board.steps(start)
        return board.climbs(start, board.climbs(start))

    def route_of_move(self, board: Board, start: Spot, to: Spot) -> Sequence[Spot]:
        return trace(board, self.destinations, start, to)

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        piece = board.top(start)
        if piece.bug is Bug.MOSQUITO:
            if any(other.bug not in (Bug.FIREFLY, piece.bug) for other in board.touching(start)):
                return None
            return refusal("written.mosquito", piece=piece)
        if start & board.stacked:
            return refusal("written.on_top", piece=piece)
        if to & board.neighbours(start) & ~board.occupied:
            return refusal("written.slide", piece=piece)
        return refusal("written.from_ground", piece=piece)
