"""The best few moves of a position, with their scores and lines."""

import pytest

from fireflies import Hive, InvalidValue
from fireflies.bots import RandomBot
from fireflies.bots.search import WIN, best_lines
from fireflies.bots.search.evaluation import evaluate
from fireflies.hive import Move, Pass, Setup
from fireflies.hive.firefly import RULE_SETS
from tests.bots.helpers import Beckoner, endless_tree, play

ONE_GAP = {(0, 0): "bQ", (1, -1): "bS1", (0, -1): "wQ", (-1, 1): "bS2", (0, 1): "bG1"}
ONE_GAP |= {(-1, 0): "wS1", (0, -2): "wA1"}


def position(rules, plies=12):
    game = Hive(firefly=rules)
    return game, play(game, [RandomBot(5)] * 2, most=plies)[1].state


def worth_after(game, state, actions):
    """The evaluation at the end of a line, for the side that began it."""
    tree = endless_tree(game)
    for action in actions:
        state = game.apply(state, action)
    return (-1) ** len(actions) * evaluate(tree, state, tree.mover(state))


@pytest.mark.parametrize("rules", [*RULE_SETS, Beckoner()])
def test_each_line_is_legal_and_leads_to_its_score(rules):
    game, state = position(rules)
    found = best_lines(game, state, moves=3, nodes=600)
    assert found == best_lines(game, state, moves=3, nodes=600)
    assert found.nodes == 600
    assert len({line.actions[0] for line in found.lines}) == 3
    assert [*found.lines] == sorted(found.lines, key=lambda line: -line.score)
    for line in found.lines:
        assert len(line.actions) >= found.depth
        assert worth_after(game, state, line.actions) == line.score


def test_the_least_budget_still_ranks_every_move():
    game, state = position("diagram")
    scores = [worth_after(game, state, [action]) for action in game.legal_actions(state)]
    found = best_lines(game, state, moves=4, nodes=1)
    assert [line.score for line in found.lines] == sorted(scores, reverse=True)[:4]


def test_a_bad_move_is_scored_if_it_is_asked_for():
    game, state = position("diagram")
    worst = best_lines(game, state, moves=1000, depth=1).lines[-1].actions[0]
    best, other = best_lines(game, state, also=[worst], depth=2).lines
    assert other.actions[0] == worst
    assert best.score > other.score == worth_after(game, state, other.actions)


def test_a_win_and_a_loss_count_their_plies():
    game = Hive(setup=Setup(ONE_GAP))
    win = Move("wA1", (1, 0))
    assert best_lines(game, game.start()).lines == ((WIN - 1, (win,)),)
    assert best_lines(game, game.apply(game.start(), win)).lines == ()

    game = Hive(setup=Setup(ONE_GAP, to_move=1))
    worst = best_lines(game, game.start(), moves=1000, depth=1).lines[-1]
    assert worst.score <= 2 - WIN
    state = game.start()
    for action in worst.actions:
        state = game.apply(state, action)
    assert state.result.winners == (0,)


def test_a_forced_pass_has_a_line():
    game = Hive(setup=Setup({(0, 0): "wQ bB1", (1, 0): "bQ"}))
    (line,) = best_lines(game, game.start(), depth=2).lines
    assert line.actions[0] == Pass()


@pytest.mark.parametrize("limit", ["moves", "nodes", "depth", "seconds"])
def test_a_limit_of_nothing_is_refused(limit):
    with pytest.raises(InvalidValue, match=limit):
        best_lines(Hive(), Hive().start(), **{limit: 0})
