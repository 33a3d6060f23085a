"""What a game asks of the generator, for a state that it is given: list, check, count."""

# Compiled by mypyc.

from collections.abc import Sequence
from typing import Any, Final

from fireflies.core.errors import InvalidValue, quoted
from fireflies.hive.actions import HiveAction, Move, halves
from fireflies.hive.chart import CHART
from fireflies.hive.generator import Generator
from fireflies.hive.layout import Layout, find, put, spot_of
from fireflies.hive.movelist import MoveList
from fireflies.hive.notation import read
from fireflies.hive.pieces import QUEENS, WHITE, pieces_in
from fireflies.hive.rules import Rules
from fireflies.hive.state import HiveState
from fireflies.hive.turn import REPETITION, advance, arrive

_EDGES: Final[Any] = CHART.table
_set_proof: Final = getattr(Move, "_proof").__set__  # noqa: B009
_set_spot: Final = getattr(Move, "_spot").__set__  # noqa: B009
_SECOND_ROUND: Final = 3  # the first ply at which a Queen may be down under H4


def layout_under(rules: Rules, state: Any) -> Layout:
    """The layout of a state, once it is seen to be one that a game's options could have made."""
    if type(state) is not HiveState:
        raise InvalidValue(f"{quoted(state)} is no state of Hive")
    layout: Layout = state._trail.layout
    if layout.hands.box != rules.box:
        raise _of_another_game(_other_pieces(layout.hands.box, rules.box))
    # Someone else's rule set may lift a piece that it has not listed among its `climbers`.
    if (raised := layout.towers.raised & rules.grounded) and not rules.foreign:
        raise _of_another_game(f"has a {pieces_in(raised, WHITE)[0].bug.noun} on top of the hive")
    if not rules.repetition and state.result == REPETITION:
        raise _of_another_game("is drawn by repetition (H21)")
    if state.ply < _SECOND_ROUND and layout.resting and not (rules.queen_first or rules.has_setup):
        if find(layout, QUEENS[0]) or find(layout, QUEENS[1]):
            raise _of_another_game("has a Queen that was placed on a first turn (H4)")
    return layout


def _other_pieces(theirs: int, ours: int) -> str:
    piece = pieces_in(theirs ^ ours, WHITE)[0]
    name = f"a {piece.bug.noun}" if piece.number == 1 else str(piece)
    return f"has {name}" if theirs >> piece._slot & 1 else f"lacks {name}"


def _of_another_game(sign: str) -> InvalidValue:
    return InvalidValue(f"this state {sign}, so it belongs to another game than this one")


def goes_on(state: HiveState) -> bool:
    """Whether the side to move may act at all: only where the chart has an edge for it."""
    return len(_EDGES[state.step]) > 0 and state.result is None


def generator_for(rules: Rules, state: Any) -> Generator:
    """A generator for the side to move."""
    layout = layout_under(rules, state)
    ply: int = state.ply
    return Generator(rules, layout, ply & 1, state.step)


def legal_moves(rules: Rules, state: Any) -> Sequence[HiveAction]:
    """Every legal action."""
    layout = layout_under(rules, state)
    ply: int = state.ply
    return MoveList(Generator(rules, layout, ply & 1, state.step)) if goes_on(state) else ()


def allows(rules: Rules, state: Any, action: object) -> bool:
    """Whether an action is legal."""
    generator = generator_for(rules, state)
    if goes_on(state):
        return generator.allows(action)
    halves(action)  # which refuses what is no action
    return False


def play(rules: Rules, state: Any, action: Any) -> HiveState | None:
    """The state after an action, or `None` if it is illegal.

    A move that was listed or parsed for this very game and position is not checked again.
    """
    proof = getattr(action, "_proof", None)
    if proof is not None and type(state) is HiveState and proof[0] is rules:
        layout = state._trail.layout
        if proof[1] is layout and goes_on(state):
            return arrive(rules, state, put(layout, action.piece, action._spot))
    return advance(rules, state, action) if allows(rules, state, action) else None


def read_legal(rules: Rules, state: Any, text: object) -> HiveAction | None:
    """The action that a text names, with the proof that it is legal; `None` if it is not."""
    generator = generator_for(rules, state)
    layout = generator.layout
    if not goes_on(state) or not generator.allows(action := read(layout, text)):
        return None
    if isinstance(action, Move):  # which `read` has just made, so that nobody else holds it
        q, r = action.to
        _set_proof(action, (rules, layout))
        _set_spot(action, spot_of(layout, q, r))
    return action


def perft(rules: Rules, state: HiveState, depth: int) -> int:
    """How many sequences of `depth` legal actions there are, for a depth of one or more."""
    if not goes_on(state):
        return 0
    actions = MoveList(Generator(rules, state._trail.layout, state.ply & 1, state.step))
    if depth == 1:
        return len(actions)
    return sum(
        [perft(rules, arrive(rules, state, after), depth - 1) for after in actions.layouts()]
    )
