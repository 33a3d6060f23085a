"""The renderer of Hive, and the JSON of its board in a scene."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from fireflies.core.codec import dumper
from fireflies.core.game import AnyGame
from fireflies.core.registry import register_for
from fireflies.core.schema import Json
from fireflies.hive import Cell, Choice, HiveView, Move, Piece, Share
from fireflies.hive.pieces import SIDES
from fireflies.hive.state import Stack
from fireflies.render.hive import picture, text
from fireflies.render.markup import SvgOptions
from fireflies.render.renderer import Renderer


class MoveGroup(TypedDict):
    """All that one piece can do in one way: it reaches `cells[to[i]]` by `actions[actions[i]]`."""

    piece: Annotated[str, Piece]
    way: Literal["placement", "move", "throw", "attraction"] | str
    by: Annotated[str, Piece]
    to: list[int]
    actions: list[int]


class SharedMove(TypedDict):
    """Two pieces that move in one turn, with the index of that action."""

    action: int
    first: Annotated[Json, Move]
    second: Annotated[Json, Move]


class HiveBoard(TypedDict):
    """A position of Hive, and where the seat's actions lead."""

    type: Literal["hive"]
    turn: int
    to_move: int
    stacks: Annotated[list[Json], list[Stack]]
    hands: Annotated[list[list[str]], tuple[list[Piece], list[Piece]]]
    pinned: Annotated[list[str], list[Piece]]
    resting: Annotated[list[str], list[Piece]]
    came_from: Annotated[list[list[int]], list[Cell]]
    cells: Annotated[list[list[int]], list[Cell]]
    moves: list[MoveGroup]
    shares: list[SharedMove]


@register_for(HiveView)
class HiveRenderer(Renderer[HiveView]):
    """Shows the hive and both hands."""

    def seat_names(self) -> Sequence[str]:
        return SIDES

    def lines(self, names: Sequence[str]) -> list[str]:
        return text.view_lines(self.view, names, self.words)

    def svg(self, names: Sequence[str], options: SvgOptions) -> str:
        return picture.draw(self.view, names, options, self.words)

    def board_and_actions(self, game: AnyGame) -> tuple[HiveBoard, list[str]]:
        view, state = self.view, self.view.state
        choices = view.choices()
        cells, moves = _move_groups(choices)
        board = HiveBoard(
            type="hive",
            turn=state.turn,
            to_move=state.to_move,
            stacks=[dumper(Stack)(stack) for stack in view.stacks],
            hands=[[str(piece) for piece in hand] for hand in view.hands],
            pinned=[str(stuck.piece) for stuck in view.stuck if stuck.reason == "pinned"],
            resting=[str(piece) for piece in state.resting],
            came_from=[list(cell) for cell in state.came_from],
            cells=[list(cell) for cell in cells],
            moves=moves,
            shares=_shared_moves(choices),
        )
        return board, [choice.text for choice in choices]


def _move_groups(choices: Sequence[Choice]) -> tuple[list[Cell], list[MoveGroup]]:
    """Every cell that a single move reaches, and those moves grouped by piece and way."""
    cell_indices: dict[Cell, int] = {}
    groups: dict[tuple[Piece, str, Piece], MoveGroup] = {}
    for index, choice in enumerate(choices):
        move = choice.action
        if not isinstance(move, Move):
            continue
        # A Mosquito may reach one cell as several bugs, which is one way to a player.
        for way, by in dict.fromkeys((way.kind, way.by) for way in choice.ways):
            key = move.piece, way, by
            if key not in groups:
                groups[key] = MoveGroup(
                    piece=str(move.piece), way=way, by=str(by), to=[], actions=[]
                )
            groups[key]["to"].append(cell_indices.setdefault(move.to, len(cell_indices)))
            groups[key]["actions"].append(index)
    return list(cell_indices), list(groups.values())


def _shared_moves(choices: Sequence[Choice]) -> list[SharedMove]:
    dump = dumper(Move)
    return [
        SharedMove(action=index, first=dump(share.first), second=dump(share.second))
        for index, choice in enumerate(choices)
        if isinstance(share := choice.action, Share)
    ]
