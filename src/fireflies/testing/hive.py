"""What the conformance check does for Hive alone."""

from collections.abc import Iterable
from random import Random

from fireflies.core.errors import ImpossiblePosition, InvalidOptions
from fireflies.core.registry import register_for
from fireflies.hive import Cell, Hive, HiveAction, HiveState, Move, Pass, Piece, Share
from fireflies.hive.actions import halves
from fireflies.hive.cells import DIRECTIONS
from fireflies.testing.contract import GameChecks, Violation, require

_MISTAKES_OF_A_KIND = 20


@register_for(Hive)
class HiveChecks(GameChecks[Hive, HiveState, HiveAction]):
    """Holds a Firefly rule set to the rules that bind every piece."""

    def rebuild(self, game: Hive) -> Hive:
        try:
            return super().rebuild(game)
        except InvalidOptions as error:
            if error.clause != "F3":
                raise
            return game  # its rule set is not installed, so its logs are loaded with `game=`

    def check_state(self, game: Hive, state: HiveState) -> None:
        _check_moves(game, state)

    def likely_mistakes(self, state: HiveState, random: Random) -> list[HiveAction]:
        return _likely_mistakes(state, random)


def _check_moves(game: Hive, state: HiveState) -> None:
    """Every legal action moves top pieces elsewhere, and leaves a hive that could be stored."""
    stacks = {stack.cell: stack.pieces for stack in state.stacks}
    cells = {pieces[-1]: cell for cell, pieces in stacks.items()}
    checked_climbers: set[Piece] = set()
    for action in game.legal_actions(state):
        moves = [move for move in halves(action) if move.piece in cells]
        if not moves:
            continue
        for move in moves:
            stays = move.to == cells[move.piece]
            require(not stays, "invariant", f"{action} leaves {move.piece} where it is")
        vacated = {cells[move.piece] for move in moves if len(stacks[cells[move.piece]]) == 1}
        after = stacks.keys() - vacated | {move.to for move in moves}
        require(_is_connected(after), "invariant", f"{action} splits the hive")
        climbers = {move.piece for move in moves if move.to in stacks}
        if not climbers <= checked_climbers:
            checked_climbers |= climbers
            _check_climb(game, state, action)


def _check_climb(game: Hive, state: HiveState, action: HiveAction) -> None:
    """A position with a piece on top of the hive loads only if its bug is known to climb."""
    codec = game.json.state
    try:
        codec.load(codec.dump(game.apply(state, action)) | {"history": None})
    except ImpossiblePosition as error:
        raise Violation(
            "invariant",
            f"the state after {action} could not be loaded: {error}; see FireflyRules.climbers",
        ) from None


def _neighbours(cell: Cell) -> list[Cell]:
    return [(cell[0] + dq, cell[1] + dr) for dq, dr in DIRECTIONS]


def _is_connected(cells: Iterable[Cell]) -> bool:
    unreached = set(cells)
    reached = [unreached.pop()]
    for cell in reached:
        touching = unreached.intersection(_neighbours(cell))
        unreached -= touching
        reached += touching
    return not unreached


def _likely_mistakes(state: HiveState, random: Random) -> list[HiveAction]:
    """Passes, placements, single steps and shares, with the Firefly and Mosquito favoured."""
    cells = {piece: stack.cell for stack in state.stacks for piece in stack.pieces}
    occupied = [stack.cell for stack in state.stacks] or [(0, 0)]
    near = [neighbour for cell in occupied for neighbour in _neighbours(cell)]
    fireflies = [piece for piece in cells if piece.bug in "FM" and piece.seat == state.to_move]

    def step(piece: Piece) -> Move:
        return Move(piece, random.choice(_neighbours(cells[piece])))

    actions: list[HiveAction] = [Pass()]
    for _ in range(_MISTAKES_OF_A_KIND):
        actions.append(Move(random.choice([*Piece, *fireflies * 8]), random.choice(near)))
        if cells:
            actions.append(step(random.choice(list(cells))))
    if len(fireflies) > 1:
        actions += [
            Share(*map(step, random.sample(fireflies, 2))) for _ in range(_MISTAKES_OF_A_KIND)
        ]
    return actions
