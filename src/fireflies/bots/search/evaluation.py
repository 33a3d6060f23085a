"""How good a position looks, without searching."""

# Compiled by mypyc.

from operator import mul
from typing import Final

from fireflies.bots.search.features import NAMES, count, kinds_of
from fireflies.bots.search.side import Side
from fireflies.bots.search.tree import Tree
from fireflies.bots.search.weights import TEMPO, WEIGHTS
from fireflies.hive import HiveState

_KINDS: Final = (kinds_of(False), kinds_of(True))
_WEIGHTS: Final = [
    TEMPO,
    *[WEIGHTS[name][0] for name in NAMES],
    *[-WEIGHTS[name][1] for name in NAMES],
]


def evaluate(tree: Tree, state: HiveState, mover: Side) -> int:
    """The worth of a position to the side to move. Each 200 multiplies its odds of winning by e."""
    worth: int = sum(map(mul, _WEIGHTS, counts(tree, state, mover)))
    return worth


def counts(tree: Tree, state: HiveState, mover: Side) -> list[int]:
    """What the weights multiply: a 1 for having the move, the mover's counts and the waiter's."""
    hands, seat, kinds = state.hands, state.ply & 1, _KINDS[tree.firefly_climbs]
    return [
        1,
        *count(mover, hands[seat], kinds),
        *count(tree.waiter(state), hands[1 - seat], kinds),
    ]
