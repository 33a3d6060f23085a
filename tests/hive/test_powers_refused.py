"""`why_idle(piece, by)`: the rule against a throw or an attraction, with no cell named."""

import random

import pytest

from fireflies import Hive
from fireflies.hive import Move, Setup

AROUND = [(1, 0), (-1, 0), (0, 1), (-1, 1), (1, -1), (0, -1)]
THROWS = {(0, 0): "wP", (-1, 0): "wQ", (1, 0): "bA1", (2, 0): "bQ"}
BETWEEN_STACKS = {(0, 0): "wP", (1, 0): "bA1", (1, -1): "wQ wB1", (0, 1): "bQ bB1"}
ATTRACTS = {(0, 0): "wF1", (-1, 0): "wQ", (1, 0): "bQ"}


def white_view(stacks, resting=()):
    game = Hive(firefly="diagram", expansions="MP", setup=Setup(stacks, resting=resting))
    return game.view(game.start(), 0)


@pytest.mark.parametrize(
    ("stacks", "resting", "by", "target", "clause", "named"),
    [
        (THROWS, (), "wP", "bA1", "H7", "bA1"),
        (THROWS | {(1, 0): "bA1 bB1"}, (), "wP", "bB1", "H17", "bB1"),
        (THROWS | {(0, 1): "bS1"}, ("bS1",), "wP", "bS1", "H10", "bS1"),
        (THROWS | {(0, 1): "bS1", (-1, 1): "wS1"}, ("wP",), "wP", "bS1", "H10", "wP"),
        (BETWEEN_STACKS, (), "wP", "bA1", "H9", "bA1"),
        (ATTRACTS, (), "wF1", "bQ", "FD2", "bQ"),
        (ATTRACTS | {(2, 0): "bA1", (3, 0): "bS1 bB1"}, (), "wF1", "bB1", "FD2", "bB1"),
        (ATTRACTS | {(2, 0): "bA1 bB1"}, ("bB1",), "wF1", "bB1", "FD4", "bB1"),
        (ATTRACTS | {(0, 1): "wM", (2, 0): "bA1 bB1"}, ("bB1",), "wM", "bB1", "FD4", "bB1"),
    ],
)
def test_the_rule_is_the_powers_own(stacks, resting, by, target, clause, named):
    refusal = white_view(stacks, resting).why_idle(target, by)
    assert (refusal.clause, refusal.params["piece"]) == (clause, named)


@pytest.mark.parametrize(
    ("by", "target"), [("wP", "wQ"), ("wP", "bQ"), ("wQ", "wP"), ("wP", "bS1"), ("wM", "bA1")]
)
def test_there_is_none_if_the_throw_is_legal_or_nobody_could_mean_one(by, target):
    assert white_view(THROWS).why_idle(target, by) is None


@pytest.mark.parametrize(
    ("game", "letters", "expected"),
    [
        (Hive(firefly=None, expansions="P"), "P", {"H7", "H10"}),
        (Hive(firefly="diagram", fireflies=1), "F1", {"H7", "FD2"}),
    ],
)
def test_it_is_a_rule_that_why_not_names_for_some_cell(game, letters, expected):
    state, choose, clauses = game.start(), random.Random(3).choice, set()
    while state.turn < 60 and not state.result:
        view = game.view(state, state.to_move)
        for stack in view.stacks:
            target, (q, r) = stack.pieces[-1], stack.cell
            refusal = view.why_idle(target, "wb"[state.to_move] + letters)
            if refusal and target.seat != state.to_move:
                named = [game.why_not(state, Move(target, (q + x, r + y))) for x, y in AROUND]
                assert refusal.clause in {each.clause for each in named}
                clauses.add(refusal.clause)
        state = game.apply(state, choose(view.legal_actions))
    assert expected <= clauses


def test_a_seat_that_is_not_due_is_told_none():
    view = white_view(THROWS)
    for seat in 1, None:
        assert view.game.view(view.state, seat).why_idle("bA1", "wP") is None
