"""`analyse`, and the proofs behind its `win_in`."""

import pickle
from collections import defaultdict
from contextlib import suppress
from functools import cache

import pytest
from attrs import evolve, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import Flashlights, Hive, IllegalAction, InvalidValue
from fireflies.bots import Analysis, RandomBot, SearchBot, analyse
from fireflies.bots.analysis import position
from fireflies.bots.search import WIN, Line
from fireflies.core.events import Result
from fireflies.hive import Move, Pass, Setup, Share
from fireflies.hive.firefly import RULE_SETS
from tests.bots.helpers import Beckoner, play
from tools.benchmarks.puzzles import _has_win, puzzles

# Black's Queen, with gaps to the east and the west.
TWO_GAPS = {(0, 0): "bQ", (1, -1): "bS1", (0, -1): "wQ", (-1, 1): "bS2", (0, 1): "bG1"}
# Only the east is open, and White's Ant can get there.
ONE_GAP = TWO_GAPS | {(-1, 0): "wS1", (0, -2): "wA1"}
# The same gap, and Black can only pass.
LOST = {
    (0, 0): "bQ wB1",
    (1, -1): "wS1",
    (0, -1): "wQ",
    (-1, 0): "wS2",
    (-1, 1): "wG1",
    (0, 1): "wG2",
    (0, -2): "wA1",
}


def successors(game, state):
    for action in game.legal_actions(state):
        with suppress(IllegalAction):
            yield game.apply(state, action)


def wins_within(game, state, seat, plies):
    """The brute force: every move of both sides."""
    if result := game.result(state):
        return result.winners == (seat,)
    if plies == 0:
        return False
    outcomes = (wins_within(game, after, seat, plies - 1) for after in successors(game, state))
    return any(outcomes) if state.to_move == seat else all(outcomes)


def wins_with_hints(game, state, seat, plies):
    if state.to_move == seat or state.result:
        return wins_within(game, state, seat, 0) or _has_win(game, state, plies, defaultdict(list))
    return all(wins_with_hints(game, after, seat, plies - 1) for after in successors(game, state))


def check_claims(game, state, found):
    """Each claim is true, none hides a win in two plies, and each line plays out to its end."""
    seat = state.to_move
    claims = [(state, found.win_in, 0)]
    claims += [(game.apply(state, move.action), move.win_in, 1) for move in found.moves]
    for start, win_in, played in claims:
        if win_in:
            winner, plies = seat if win_in > 0 else 1 - seat, abs(win_in) - played
            if plies <= 3:
                assert wins_within(game, start, winner, plies)
            else:  # too deep to try every attack, so a search suggests them
                assert wins_with_hints(game, start, winner, plies)
            assert not plies or not wins_within(game, start, winner, min(plies - 1, 2))
    for move in found.moves:
        end = state
        for action in move.line:
            end = game.apply(end, action)
        assert (move.score in (0, 1)) == bool(move.win_in)
        if move.win_in:
            assert len(move.line) == abs(move.win_in)
            assert game.result(end).winners == (seat if move.win_in > 0 else 1 - seat,)


@cache
def last_positions(rules, seed):
    """A game that a bot wins against random moves, and its positions from the last backwards."""
    game = Hive("P" if seed % 2 else "", rules)
    turns, _ = play(game, [SearchBot(seed, depth=2, nodes=200), RandomBot(seed)])
    return game, [view.state for view, _ in reversed(turns)]


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*RULE_SETS, Beckoner()], ids=str)
def test_a_brute_force_agrees_with_every_claim(rules):
    claims = set()

    @settings(max_examples=5)
    @given(seed=st.integers(0, 1000))
    def check(seed):
        game, states = last_positions(rules, seed)
        for state in states[:3]:
            found = analyse(game, state, depth=3, nodes=300, moves=2)
            check_claims(game, state, found)
            claims.update(move.win_in for move in found.moves)
            if wins_within(game, state, state.to_move, 1):
                assert found.win_in == 1

    check()
    assert claims >= {1, -2, 3}


def test_a_win_in_one_is_proved_and_other_moves_are_ranked_below_it():
    game = Hive(setup=Setup(ONE_GAP))
    found = analyse(game, game.start(), nodes=50, moves=3)
    assert (found.score, found.win_in, found.line) == (1, 1, (Move("wA1", (1, 0)),))
    assert len({move.action for move in found.moves}) == 3
    assert [move.score for move in found.moves] == sorted(
        (m.score for m in found.moves), reverse=True
    )
    assert found.moves[1].win_in != 1


def test_a_loss_is_negative():
    game = Hive(setup=Setup(LOST, to_move=1))
    found = analyse(game, game.start(), nodes=50, moves=5)
    assert (found.score, found.win_in) == (0, -2)
    assert found.line[0] == Pass()
    check_claims(game, game.start(), found)


def test_a_win_of_three_plies_is_proved_with_the_smallest_budget():
    stacks = {cell: pieces for cell, pieces in LOST.items() if cell != (0, 1)} | {(1, -3): "wA2"}
    game = Hive(setup=Setup(stacks))
    found = analyse(game, game.start(), nodes=1)
    assert found.win_in == 3
    check_claims(game, game.start(), found)


def test_a_shared_move_and_a_strangers_power_win():
    game = Hive(firefly="alternative", setup=Setup(TWO_GAPS | {(2, -1): "wF1", (-2, 1): "wF2"}))
    found = analyse(game, game.start(), nodes=1)
    assert (found.win_in, found.line) == (1, (Share(Move("wF1", (1, 0)), Move("wF2", (-1, 0))),))
    stacks = TWO_GAPS | {(-1, 0): "bG2", (2, -1): "bB1", (2, -2): "wF1"}
    game = Hive(firefly=Beckoner(), setup=Setup(stacks))
    assert analyse(game, game.start(), nodes=1).line == (Move("bB1", (1, 0)),)


@pytest.mark.parametrize("repetition", [True, False])
def test_a_defence_that_draws_by_repetition_spoils_the_proof(repetition):
    game = Hive(setup=Setup(LOST), repetition=repetition)
    state = game.start()
    for action in [Move("wA1", (1, -2)), Pass(), Move("wA1", (0, -2)), Pass()] * 2:
        before, state = state, game.apply(state, action)
    # Black can only pass, which brings the first position about for the third time.
    found = analyse(game, before, nodes=50)
    assert (found.score, found.win_in) == ((0.5, None) if repetition else (0, -2))


@frozen
class NoWinByAnts(Hive):
    def apply(self, state, action):
        after = super().apply(state, action)
        if after.result and action.piece.bug == "A":
            raise IllegalAction("house", "an Ant may not end the game")
        return after


@frozen
class FirstClimbWins(Hive):
    def result(self, state):
        climbers = [stack.pieces[-1] for stack in state.stacks if len(stack.pieces) > 1]
        return Result((climbers[0].seat,), "climbed") if climbers else super().result(state)


def test_house_rules_take_wins_away_and_give_them():
    game = NoWinByAnts(setup=Setup(ONE_GAP))
    assert analyse(game, game.start(), depth=1).win_in is None
    game = FirstClimbWins(setup=Setup({(0, 0): "bQ", (1, 0): "wQ", (2, 0): "wB1"}))
    found = analyse(game, game.start(), depth=1)
    assert (found.win_in, found.line) == (1, (Move("wB1", (1, 0)),))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_search_cannot_vouch_for_a_win(monkeypatch, sign):
    honest = position.best_lines

    def boastful(*arguments, **keywords):
        ranking = honest(*arguments, **keywords)
        lines = [Line(sign * (WIN - 3), line.actions) for line in ranking.lines]
        return type(ranking)(tuple(lines), ranking.depth, ranking.nodes)

    monkeypatch.setattr(position, "best_lines", boastful)
    game, state = Hive.from_game_string("Base;InProgress;White[2];wS1;bS1 wS1-")
    found = analyse(game, state, nodes=20)
    assert found.win_in is None
    assert 0 < found.score < 1


def test_equal_states_get_equal_answers():
    game = Hive("MLP")
    states = [view.state for view, _ in play(game, [RandomBot(3)] * 2, most=30)[0]]
    found = analyse(game, states[-1], nodes=150, moves=2)
    assert (
        analyse(evolve(game), pickle.loads(pickle.dumps(states[-1])), nodes=150, moves=2) == found
    )


def test_a_finished_game_has_its_result_and_no_moves():
    game = Hive(setup=Setup(ONE_GAP))
    end = game.apply(game.start(), Move("wA1", (1, 0)))
    assert analyse(game, end) == Analysis(0, (), None, ())


def test_seconds_alone_limit_it():
    game = Hive()
    assert analyse(game, game.start(), seconds=1e-6).line[0] in game.legal_actions(game.start())


@pytest.mark.parametrize(
    "limits", [{"nodes": 0}, {"depth": 65}, {"seconds": -1}, {"moves": 0}, {"moves": True}]
)
def test_bad_limits_are_refused(limits):
    with pytest.raises(InvalidValue, match=f"{next(iter(limits))} must be"):
        analyse(Hive(), Hive().start(), **limits)


def test_another_game_or_its_state_is_refused():
    other = Flashlights(2)
    with pytest.raises(InvalidValue, match="needs a game of Hive"):
        analyse(other, other.start())
    with pytest.raises(InvalidValue, match="no state of Hive"):
        analyse(Hive(), other.start())


@pytest.mark.slow
def test_real_puzzles_are_proved_at_their_length(records):
    for game, state, plies in list(puzzles(records))[::15]:
        assert analyse(game, state).win_in == plies
