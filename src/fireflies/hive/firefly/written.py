"""The Firefly of the written description: it climbs."""

from typing import ClassVar

from attrs import frozen

from fireflies.core.errors import IllegalAction
from fireflies.hive.board import Board
from fireflies.hive.firefly.interface import FireflyRules
from fireflies.hive.grid import Cells, Spot
from fireflies.hive.pieces import Bug


@frozen
class Written(FireflyRules):
    """Two steps up onto the hive; once there, one step a turn (FW1 to FW4)."""

    name = "written"
    climbers: ClassVar[frozenset[Bug]] = frozenset({Bug.FIREFLY})

    def destinations(self, board: Board, start: Spot) -> Cells:
        """Two steps along the top of the hive (FW1); once up there, one step as a Beetle (FW2).

        It never slides (FW3). A Mosquito copies from the ground, so it gets FW1 alone (FW4).
        """
        if start & board.stacked:
            return board.steps(start)
        return board.climbs(start, board.climbs(start))

    def why_not_move(self, board: Board, start: Spot, to: Spot) -> IllegalAction | None:
        piece = board.top(start)
        if piece.bug is Bug.MOSQUITO:
            if any(other.bug not in (Bug.FIREFLY, piece.bug) for other in board.touching(start)):
                return None
            return IllegalAction(
                "FW4", f"{piece} copies a Firefly on the ground: exactly two steps up onto the hive"
            )
        if start & board.stacked:
            return IllegalAction("FW2", f"on top of the hive, {piece} moves exactly one cell")
        if to & board.neighbours(start) & ~board.occupied:
            return IllegalAction("FW3", f"{piece} never slides: it climbs onto the hive")
        return IllegalAction(
            "FW1", f"from the ground, {piece} takes exactly two steps, each onto another piece"
        )
