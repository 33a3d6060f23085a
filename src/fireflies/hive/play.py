"""Playing from a state: listing and checking actions, the next state, and the endings (H20, H21).

These are the rules of Hive itself. `Hive` adds what a subclass overrides.
"""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import Final

from fireflies.core.errors import IllegalAction, InvalidValue, quoted
from fireflies.core.events import Event, GameOver, Result
from fireflies.core.transition import Hop, Transition, from_hops
from fireflies.hive import notation
from fireflies.hive.actions import HiveAction, Move, Way, halves
from fireflies.hive.chart import CHART, END, HiveStep, step_after_turns, trigger_of_turn
from fireflies.hive.engine.grid import encircle, is_connected
from fireflies.hive.engine.history import begin, extend, with_same_hash
from fireflies.hive.engine.layout import (
    Layout,
    find,
    find_uncovered,
    hand_of,
    keep_on_grid,
    put,
    put_all,
    spot_of,
)
from fireflies.hive.engine.movelist import is_proven, with_proof
from fireflies.hive.generator import Generator
from fireflies.hive.keys import is_same_position
from fireflies.hive.options import Rules
from fireflies.hive.pieces import BLACK, QUEENS, WHITE, Piece, PieceMask, in_mask, pieces_in
from fireflies.hive.refusals import explain, game_over
from fireflies.hive.state import REPETITION, HiveState
from fireflies.hive.ways import events_of, ways_of

_EDGES: Final = CHART.table
_SECOND_ROUND: Final = 3  # the first ply at which a Queen may be on the board under H4

# Looking up a member of an enum is slow.
_PLAY: Final = HiveStep.PLAY
_WHITE_QUEEN: Final = Piece.wQ
_BLACK_QUEEN: Final = Piece.bQ


# A caller's state


def checked_layout(rules: Rules, state: HiveState) -> Layout:
    """A state's layout. Raises `InvalidValue` unless a game with these rules could have made it."""
    if type(state) is not HiveState:
        raise InvalidValue(f"{quoted(state)} is no state of Hive")
    layout = state._history.layout
    if sign := _sign_of_another_game(rules, state, layout):
        raise InvalidValue(f"this state {sign}, so it belongs to another game than this one")
    return layout


def _sign_of_another_game(rules: Rules, state: HiveState, layout: Layout) -> str | None:
    if layout.hands.in_play != rules.in_play:
        return _other_pieces(layout.hands.in_play, rules.in_play)
    if (raised := layout.stacks.raised & rules.grounded) and not rules.abilities.lifts_any_bug:
        return f"has a {pieces_in(raised, WHITE)[0].bug.noun} on top of the hive"
    if not rules.repetition and state.result == REPETITION:
        return "is drawn by repetition (H21)"
    if state.ply < _SECOND_ROUND and layout.resting and not (rules.queen_first or rules.has_setup):
        if find(layout, _WHITE_QUEEN) or find(layout, _BLACK_QUEEN):
            return "has a Queen that was placed on a first turn (H4)"
    return None


def _other_pieces(theirs: PieceMask, ours: PieceMask) -> str:
    piece = pieces_in(theirs ^ ours, WHITE)[0]
    name = f"a {piece.bug.noun}" if piece.number == 1 else str(piece)
    return f"has {name}" if in_mask(piece, theirs) else f"lacks {name}"


def in_progress(state: HiveState) -> bool:
    """Whether the side to move may act: there is no result, and the chart has an edge for it."""
    return state.result is None and len(_EDGES[state.step]) > 0


def generator_for(rules: Rules, state: HiveState) -> Generator:
    """A move generator for the side to move."""
    return Generator(rules, checked_layout(rules, state), state.ply & 1, state.step)


# Listing and checking


def legal_moves(rules: Rules, state: HiveState) -> Sequence[HiveAction]:
    """Every legal action."""
    generator = generator_for(rules, state)
    return generator.legal_moves() if in_progress(state) else ()


def why_not(rules: Rules, state: HiveState, action: HiveAction) -> IllegalAction | None:
    """The refusal of an action, or `None` if it is legal."""
    generator = generator_for(rules, state)
    if in_progress(state) and generator.allows(action):
        return None
    return _refusal(rules, state, action)


def _refusal(rules: Rules, state: HiveState, action: HiveAction) -> IllegalAction:
    halves(action)  # which refuses what is no action
    if not in_progress(state):
        return game_over(state.result)
    return explain(generator_for(rules, state), action)


def read(rules: Rules, state: HiveState, text: object) -> HiveAction:
    """The action that a text names, legal or not."""
    layout = checked_layout(rules, state)
    try:
        return notation.read(layout, text)
    except IllegalAction as refusal:
        raise refusal if in_progress(state) else game_over(state.result) from None


def parse(rules: Rules, state: HiveState, text: object) -> HiveAction:
    """The legal action that a text names. `apply` will not check it again."""
    generator = generator_for(rules, state)
    if not in_progress(state):
        raise _refusal(rules, state, read(rules, state, text))
    action = notation.read(generator.layout, text)
    if not generator.allows(action):
        raise _refusal(rules, state, action)
    return with_proof(action, rules, generator.layout) if isinstance(action, Move) else action


def perft(rules: Rules, state: HiveState, depth: int) -> int:
    """How many sequences of `depth` legal actions there are, for a depth of one or more."""
    if not in_progress(state):
        return 0
    actions = Generator(rules, state._history.layout, state.ply & 1, state.step).legal_moves()
    if depth == 1:
        return len(actions)
    states = [_next_state(rules, state, after) for after in actions.layouts()]
    return sum([perft(rules, after, depth - 1) for after in states])


# The next state


def apply(rules: Rules, state: HiveState, action: HiveAction) -> HiveState:
    """The state after an action. Raises `IllegalAction` unless it is legal."""
    if type(state) is HiveState and isinstance(action, Move):
        layout = state._history.layout
        if is_proven(action, rules, layout) and in_progress(state):
            return _next_state(rules, state, put(layout, action.piece, spot_of(layout, action.to)))
    if refusal := why_not(rules, state, action):
        raise refusal
    return advance(rules, state, action)


def advance(rules: Rules, state: HiveState, action: HiveAction) -> HiveState:
    """The state after an action that is known to be legal."""
    before = state._history.layout
    if isinstance(action, Move):
        return _next_state(rules, state, put(before, action.piece, spot_of(before, action.to)))
    moves = [(move.piece, spot_of(before, move.to)) for move in halves(action)]
    return _next_state(rules, state, put_all(before, moves))


def _next_state(rules: Rules, state: HiveState, layout: Layout) -> HiveState:
    """The state once the side to move has left the pieces in a layout."""
    layout = keep_on_grid(layout)
    history, ply, source = state._history, state.ply + 1, state.step
    step, other_step = state._other_step, _EDGES[source][_trigger(source, ply - 1, layout)]
    result = surrounded(layout)
    if rules.repetition and layout.hands is history.layout.hands:  # nothing was placed
        history = extend(history, layout)
        if result is None and len(earlier := with_same_hash(history)) > 1:
            result = _repetition(rules, layout, earlier, ply & 1)
    else:
        history = begin(layout)
    if result is not None:
        step, other_step = _EDGES[step][END], _EDGES[other_step][END]
    return HiveState(step, ply, result, other_step, history)


def _trigger(step: HiveStep, ply: int, after: Layout) -> str:
    """The trigger that the side to move at some step and ply fires, by leaving a layout."""
    if step is _PLAY:
        return "take_turn"
    return trigger_of_turn(step, ply // 2 + 1, bool(find(after, QUEENS[ply & 1])))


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
    same = [layout for layout in earlier if is_same_position(rules, now, layout, seat)]
    return REPETITION if len(same) >= 2 else None


def played_on(state: HiveState) -> HiveState:
    """A state that H21 has drawn, as if it had not. It keeps its past, so it may be drawn again."""
    history, ply = state._history, state.ply
    step, other_step = [
        step_after_turns(plies // 2, bool(find(history.layout, QUEENS[plies & 1])))
        for plies in (ply, ply + 1)
    ]
    return HiveState(step, ply, None, other_step, history)


# Transitions


def transition(
    rules: Rules, state: HiveState, action: HiveAction
) -> Transition[HiveState, HiveAction]:
    """An action with its events and hops. Raises `IllegalAction` unless it is legal."""
    generator = generator_for(rules, state)
    ways = ways_of(generator, action) if in_progress(state) else None
    if ways is None:
        raise _refusal(rules, state, action)
    return _transition(state, action, ways, advance(rules, state, action))


def forced_transition(
    rules: Rules, state: HiveState, action: HiveAction
) -> Transition[HiveState, HiveAction]:
    """The transition of an action that a house rule allows, whether Hive's rules do or not.

    It is still refused if no state could hold the outcome, as when it would split the hive.
    """
    generator = generator_for(rules, state)
    if in_progress(state) and _can_be_laid_out(generator.layout, action):
        after = advance(rules, state, action)
        layout = after._history.layout
        if is_connected(layout.occupied) and not _sign_of_another_game(rules, after, layout):
            return _transition(state, action, ways_of(generator, action) or (), after)
    return transition(rules, state, action)


def _can_be_laid_out(layout: Layout, action: HiveAction) -> bool:
    """Whether an action moves uncovered pieces elsewhere, or places one on an empty cell."""
    moves = halves(action)
    for move in moves:
        piece, to = move.piece, spot_of(layout, move.to)
        start = find_uncovered(layout, piece)
        is_placement = len(moves) == 1 and piece in hand_of(layout, piece.seat).ready
        if not to or to == start or not (start or (is_placement and not to & layout.occupied)):
            return False
    return len({move.piece for move in moves}) == len(moves)


def _transition(
    state: HiveState, action: HiveAction, ways: tuple[Way, ...], after: HiveState
) -> Transition[HiveState, HiveAction]:
    side = state.ply & 1
    events = events_of(state._history.layout, side, action, ways)
    trigger = _trigger(state.step, state.ply, after._history.layout)
    hops = [_hop(side, state.step, trigger, events, after)]
    if after.result is not None:
        hops.append(_hop(side, HiveStep(hops[0].target), END, (), after))
        hops.append(_hop(1 - side, state._other_step, END, (GameOver(after.result),), after))
    return from_hops(state, action, hops)


def _hop(
    side: int, source: HiveStep, trigger: str, events: tuple[Event, ...], after: HiveState
) -> Hop[HiveState]:
    return Hop(source, trigger, _EDGES[source][trigger], events, after, side)
