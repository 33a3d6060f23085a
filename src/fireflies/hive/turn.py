"""What a legal action does to a state, and how a game ends (H20, H21)."""

from fireflies.core.errors import IllegalAction
from fireflies.core.game import Result
from fireflies.hive.actions import HiveAction, Move, halves
from fireflies.hive.board import Board
from fireflies.hive.chart import CHART, HiveStep, opening_trigger
from fireflies.hive.grid import RING
from fireflies.hive.layout import Layout
from fireflies.hive.moves import Generator
from fireflies.hive.pieces import BLACK, QUEENS, WHITE
from fireflies.hive.state import HiveState
from fireflies.hive.trail import Trail

REPETITION = Result((), "repetition")
_PLAY = HiveStep.PLAY


def advance(rules: Generator, state: HiveState, action: HiveAction) -> HiveState:
    """The state after an action that is known to be legal."""
    before = state._layout
    if type(action) is Move:
        return arrive(rules, state, before.put(action.piece, before.spot(action.to)))
    moves = [(move.piece, before.spot(move.to)) for move in halves(action)]
    return arrive(rules, state, before.put_together(moves))


def arrive(rules: Generator, state: HiveState, layout: Layout) -> HiveState:
    """The state once the side to move has made a layout of it."""
    layout, trail = layout.centred(), state._trail
    ply, step = state.ply + 1, state._other_step
    if state.step is _PLAY:
        trigger = "take_turn"
    else:
        trigger = opening_trigger(bool(layout.find(QUEENS[state.to_move])), state.turn)
    other_step = CHART.after(state.step, trigger)

    result = surrounded(layout)
    if trail:
        trail = Trail(layout, trail if layout.hands is state._layout.hands else None)
        if trail.twin and not result and _is_third(rules, trail, ply % 2, step):
            result = REPETITION
    if result:
        step, other_step = CHART.after(step, "end"), CHART.after(other_step, "end")
    return HiveState(step, ply, result, other_step, layout, trail)


def surrounded(layout: Layout) -> Result | None:
    """A side whose Queen has six occupied neighbours loses; both at once is a draw (H20)."""
    white, black, occupied = layout.where[WHITE][0], layout.where[BLACK][0], layout.occupied
    white_lost = white and occupied >> white.bit_length() - 41 & RING == RING
    black_lost = black and occupied >> black.bit_length() - 41 & RING == RING
    if white_lost and black_lost:
        return Result((), "both queens surrounded")
    if white_lost or black_lost:
        return Result((BLACK if white_lost else WHITE,), "queen surrounded")
    return None


def _is_third(rules: Generator, trail: Trail, seat: int, step: HiveStep) -> bool:
    """The third occurrence of a position is a draw (H21).

    The same position has the same colour and kind of piece at every level of every cell, and
    the same moves open from cell to cell.
    """

    def kinds(layout: Layout) -> object:
        return [(cell, [piece[:2] for piece in stack]) for cell, stack in layout.stacks()]

    def open_moves(layout: Layout) -> object:
        return {
            frozenset((layout.cells(layout.find(move.piece)), move.to) for move in halves(action))
            for action in rules.list_moves(Board(layout, seat), step)
        }

    same = list(trail.twins())
    for facts in kinds, open_moves:
        if len(same) < 2:
            return False
        now = facts(trail.layout)
        same = [layout for layout in same if facts(layout) == now]
    return len(same) >= 2


def game_over(result: Result) -> IllegalAction:
    """The refusal of any action once a game has ended."""
    if result == REPETITION:
        return IllegalAction("H21", "the game is over: a position occurred for the third time")
    return IllegalAction("H20", "the game is over: a Queen is surrounded")
