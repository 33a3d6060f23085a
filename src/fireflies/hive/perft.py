"""Counting sequences of moves, the usual check of one move generator against another."""

from fireflies.hive.board import Board
from fireflies.hive.moves import Generator
from fireflies.hive.state import HiveState
from fireflies.hive.turn import arrive


def perft(rules: Generator, state: HiveState, depth: int) -> int:
    """How many sequences of `depth` legal actions there are, for a depth of one or more."""
    if state.result:
        return 0
    actions = rules.list_moves(Board(state._layout, state.ply & 1), state.step)
    if depth == 1:
        return len(actions)
    return sum(perft(rules, arrive(rules, state, after), depth - 1) for after in actions.layouts())
