"""What a legal action does to a state, and how a game ends (H20, H21)."""

# Compiled by mypyc.

from typing import Final

from fireflies.core.drafts import draft_of
from fireflies.core.events import Result
from fireflies.hive.actions import Move, halves
from fireflies.hive.chart import CHART, END, HiveStep, step_after_turns, trigger_of_turn
from fireflies.hive.grid import encircle, has_drifted
from fireflies.hive.layout import Layout, find, marked, put, put_together, recentred, spot_of
from fireflies.hive.pieces import BLACK, QUEENS, WHITE, Piece
from fireflies.hive.rules import Rules
from fireflies.hive.sameness import is_same
from fireflies.hive.state import HiveState
from fireflies.hive.trail import Trail, begin, extend, twins

REPETITION: Final = Result((), "repetition")

_EDGES: Final = CHART.table
_PLAY: Final = HiveStep.PLAY
_WHITE_QUEEN: Final = Piece.wQ
_BLACK_QUEEN: Final = Piece.bQ
_StateDraft: Final = draft_of(HiveState)


def advance(rules: Rules, state: HiveState, action: object) -> HiveState:
    """The state after an action that is known to be legal."""
    before = state._trail.layout
    if isinstance(action, Move):
        q, r = action.to
        return arrive(rules, state, put(before, action.piece, spot_of(before, q, r)))
    moves = [(move.piece, spot_of(before, move.to[0], move.to[1])) for move in halves(action)]
    return arrive(rules, state, put_together(before, moves))


def arrive(rules: Rules, state: HiveState, layout: Layout) -> HiveState:
    """The state once the side to move has made a layout of it."""
    if has_drifted(layout.occupied, layout.resting):
        layout = recentred(layout)
    trail, ply, step = state._trail, state.ply + 1, state._other_step
    mover = _EDGES[state.step][trigger(state, layout)]
    result = surrounded(layout)
    if rules.repetition and layout.hands is trail.layout.hands:
        trail = extend(trail, layout)
        if result is None and len(earlier := twins(trail)) > 1:
            result = _repetition(rules, layout, earlier, ply & 1)
    else:
        trail = begin(layout)
    if result is not None:
        step, mover = CHART.after(step, END), CHART.after(mover, END)
    return _state(step, ply, result, mover, trail)


def trigger(state: HiveState, after: Layout) -> str:
    """The trigger that the side to move takes, by making a layout of a state."""
    step = state.step
    if step is _PLAY:
        return "take_turn"
    return trigger_of_turn(step, state.turn, bool(find(after, QUEENS[state.ply & 1])))


def surrounded(layout: Layout) -> Result | None:
    """A side whose Queen has six occupied neighbours loses; both at once is a draw (H20)."""
    white = layout.white_spots[0] or find(layout, _WHITE_QUEEN)
    black = layout.black_spots[0] or find(layout, _BLACK_QUEEN)
    white_lost = white != 0 and encircle(layout.occupied, white)
    black_lost = black != 0 and encircle(layout.occupied, black)
    if white_lost and black_lost:
        return Result((), "both queens surrounded")
    if white_lost or black_lost:
        return Result((BLACK if white_lost else WHITE,), "queen surrounded")
    return None


def _repetition(rules: Rules, now: Layout, earlier: list[Layout], seat: int) -> Result | None:
    """The third occurrence of a position is a draw (H21)."""
    same = [layout for layout in earlier if is_same(rules, now, layout, seat)]
    return REPETITION if len(same) >= 2 else None


def played_on(state: HiveState) -> HiveState:
    """A state that H21 has drawn, as if it had not. It keeps its past, so it may be drawn again."""
    trail, ply = state._trail, state.ply
    step, other = [
        step_after_turns(turns // 2, bool(find(trail.layout, QUEENS[turns & 1])))
        for turns in (ply, ply + 1)
    ]
    return _state(step, ply, None, other, trail)


def as_after_a_pass(state: HiveState) -> HiveState:
    """A state with the other side to move, nothing resting and no past: what a search asks."""
    trail = begin(marked(state._trail.layout, 0, 0))
    return _state(state._other_step, state.ply + 1, state.result, state.step, trail)


def _state(
    step: HiveStep, ply: int, result: Result | None, other_step: HiveStep, trail: Trail
) -> HiveState:
    state = _StateDraft()
    state.step, state.ply, state.result = step, ply, result
    state._other_step, state._trail = other_step, trail
    state.__class__ = HiveState
    made: HiveState = state
    return made
