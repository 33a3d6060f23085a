"""The Hive bot."""

import itertools
from collections import Counter

import pytest

from fireflies import Hive
from fireflies.bots import RandomBot, SearchBot, simulate
from fireflies.bots.search import tree
from fireflies.bots.search.moves import MoveOrdering, MovePicker
from fireflies.bots.search.threats import ThreatSearch
from fireflies.bots.search.tree import Budget, OutOfBudget
from fireflies.hive import Move, Pass, Setup, Share
from fireflies.hive.firefly import RULE_SETS
from tests.bots.helpers import Beckoner, endless_tree, play, to_move
from tools.benchmarks.puzzles import forces_win, puzzles

# Black's Queen, with gaps to the east and the west.
TWO_GAPS = {(0, 0): "bQ", (1, -1): "bS1", (0, -1): "wQ", (-1, 1): "bS2", (0, 1): "bG1"}


def threat_search(game):
    return ThreatSearch(endless_tree(game))


@pytest.fixture
def visits(monkeypatch):
    """The actions that searches have tried."""
    tried, advance = [], tree.advance
    monkeypatch.setattr(tree, "advance", lambda *args: tried.append(args[2]) or advance(*args))
    return tried


@pytest.fixture(scope="module")
def middle_game():
    turns, _ = play(Hive("MLP"), [RandomBot(3)] * 2, most=20)
    return turns[-1][0]


@pytest.mark.parametrize("rules", [None, *RULE_SETS, "alternative-strict", Beckoner()])
def test_it_beats_random_play_from_either_side_under_any_rules(rules):
    game = Hive("MLP", rules)
    assert simulate(game, 2, ["search:depth=1", "random"], seed=1).wins[0].value == 1
    assert simulate(game, 2, ["random", "search:depth=1"], seed=1).wins[1].value == 1


@pytest.mark.parametrize("rules", [*RULE_SETS, Beckoner()])
def test_every_legal_move_is_handed_out_once(rules):
    game = Hive("MLP", rules, fireflies=3)
    ordering = MoveOrdering()
    for view, played in play(game, [RandomBot(2)] * 2, most=80)[0]:
        side = endless_tree(game).mover(view.state)
        moves = MovePicker(side)
        around = side.board.neighbours(side.other_queen)
        parts = [moves.take(played), moves.take(played), moves.take(Move("wQ", (90, 90)))]
        parts += [moves.moving(~around, around), moves.moving(), moves.placing(), side.others()]
        handed = list(itertools.chain(*parts))
        assert len(handed) == len(view.legal_actions)
        assert set(handed) == set(view.legal_actions)

        ordered = [(action, move_id) for action, move_id, _ in ordering.moves(side, 0, played)]
        assert Counter(action for action, _ in ordered) == Counter(view.legal_actions)
        ordering.was_best(0, ordered[-1][0])
        for move_id in filter(None, [move_id for _, move_id in ordered[::2]]):
            ordering.gained(move_id, view.state.ply)


def test_it_fills_two_gaps_with_one_shared_move():
    game = Hive(firefly="alternative", setup=Setup(TWO_GAPS | {(2, -1): "wF1", (-2, 1): "wF2"}))
    win = Share(Move("wF1", (1, 0)), Move("wF2", (-1, 0)))
    assert threat_search(game).win(game.start(), 1) == win
    assert SearchBot(depth=1).choose(to_move(game)) == win


def test_it_wins_by_a_power_that_it_was_never_told_of():
    stacks = TWO_GAPS | {(-1, 0): "bG2", (2, -1): "bB1", (2, -2): "wF1"}
    game = Hive(firefly=Beckoner(), setup=Setup(stacks))
    assert SearchBot(depth=1).choose(to_move(game)) == Move("bB1", (1, 0))


@pytest.mark.parametrize("seed", range(3))
def test_it_stops_a_win_in_one(seed):
    stacks = TWO_GAPS | {(-1, 0): "wS1", (0, -2): "wA1", (-1, 2): "bA1"}
    game = Hive(setup=Setup(stacks, to_move=1))

    def loses(action):
        after = game.apply(game.start(), action)
        return after.result or any(forces_win(game, after, a, 1) for a in game.legal_actions(after))

    actions = game.legal_actions(game.start())
    assert sum(map(bool, map(loses, actions))) > len(actions) / 2
    assert not loses(SearchBot(seed, depth=1).choose(to_move(game)))


def test_it_does_not_take_surrounding_both_queens_for_a_win():
    full = [(-1, 0), (-1, 1), (0, 1), (0, -1), (2, -1), (2, -2), (1, -2)]
    stacks = dict(zip(full, ["bS1", "bS2", "bG1", "bG2", "bG3", "bA1", "bA2"], strict=True))
    game = Hive(setup=Setup(stacks | {(0, 0): "bQ", (1, -1): "wQ", (1, 1): "wB1"}))
    assert game.apply(game.start(), Move("wB1", (1, 0))).result.winners == ()
    assert threat_search(game).win(game.start(), 1) is None


@pytest.mark.slow
def test_the_wins_that_the_threat_search_claims_are_forced():
    game, claims = Hive("MLP", "alternative"), []
    for seed in range(40):
        turns, _ = play(game, [SearchBot(seed, depth=1), RandomBot(seed)])
        for view, _ in turns[-7:]:
            if not threat_search(game).win(view.state, 1) and (
                win := threat_search(game).win(view.state, 2)
            ):
                claims.append(forces_win(game, view.state, win, 3))
        if len(claims) >= 3:
            break
    assert len(claims) >= 3
    assert all(claims)


def test_the_puzzle_checker_tells_a_win_from_a_mere_threat():
    game = Hive(setup=Setup(TWO_GAPS | {(0, -2): "wA1", (-1, -1): "wA2"}))
    threat = Move("wA1", (1, 0))
    assert not forces_win(game, game.start(), threat, 1)
    assert not forces_win(game, game.start(), threat, 3)


def test_it_passes_when_it_must():
    game = Hive(setup=Setup({(0, 0): "wQ bB1", (1, 0): "bQ"}))
    assert SearchBot().choose(to_move(game)) == Pass()


@pytest.mark.parametrize(("limits", "nodes"), [({"nodes": 1}, 1), ({"nodes": 77}, 77), ({}, 1500)])
def test_it_keeps_to_its_nodes(middle_game, visits, limits, nodes):
    assert SearchBot(1, **limits).choose(middle_game) in middle_game.legal_actions
    assert len(visits) == nodes


@pytest.mark.parametrize("seconds", [0.0001, 0.05, 1])
def test_it_keeps_to_its_time(middle_game, visits, seconds):
    def clock():
        return len(visits) / 1000

    assert (
        SearchBot(1, seconds=seconds, clock=clock).choose(middle_game) in middle_game.legal_actions
    )
    assert seconds <= clock() <= seconds + 0.001


def test_it_keeps_to_its_depth(middle_game, visits):
    SearchBot(1, depth=1, seconds=1000, nodes=10**6).choose(middle_game)
    assert set(visits) == set(middle_game.legal_actions)


@pytest.mark.parametrize(("nodes", "seconds"), [(90, None), (None, 90)])
def test_a_third_of_a_budget_leaves_the_rest(nodes, seconds):
    spent = []
    budget = Budget(nodes, seconds, lambda: len(spent))

    def spend_all():
        while True:
            spent.append(budget.spend())

    with budget.third():
        spend_all()
    assert len(spent) == 30
    with pytest.raises(OutOfBudget):
        spend_all()
    assert len(spent) == 90


@pytest.mark.slow
@pytest.mark.parametrize(("plies", "every"), [(1, 1), (3, 1), (5, 5)])
def test_it_solves_real_puzzles(records, plies, every):
    chosen = [puzzle for puzzle in puzzles(records) if puzzle[2] == plies][::every]
    assert len(chosen) > 10
    for game, state, _ in chosen:
        action = SearchBot(0, nodes=200_000).choose(to_move(game, state))
        assert forces_win(game, state, action, plies)
