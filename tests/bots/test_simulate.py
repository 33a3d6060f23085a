"""Simulation and its statistics."""

import json
import math
import statistics
from concurrent.futures import ThreadPoolExecutor

import pytest
from attrs import astuple, evolve

from fireflies import Flashlights, Hive, IllegalAction, InvalidValue, Match, Result, StorageError
from fireflies.bots import Outcome, RandomBot, Simulation, simulate
from fireflies.bots.estimate import mean, rate, ratio
from fireflies.bots.profiles import firefly_use
from fireflies.core.workers import workers
from fireflies.flashlights import FlashlightsStep, Hide
from fireflies.hive import Move, Setup, Share
from tests.bots.helpers import Beckoner, First


@pytest.mark.parametrize(
    ("hits", "tries", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_a_rate_has_wilsons_interval(hits, tries, low, high):
    assert astuple(rate(hits, tries)) == pytest.approx((hits / tries, low, high), abs=5e-5)


def test_a_mean_has_the_normal_interval():
    sample = [31, 45, 28, 60, 39]
    spread = 1.96 * statistics.stdev(sample) / math.sqrt(5)
    assert astuple(mean(sample)) == pytest.approx((40.6, 40.6 - spread, 40.6 + spread), abs=1e-3)
    assert astuple(mean([9])) == (9, 0, math.inf)
    assert mean([0, 0, 0, 1]).low == 0


def test_a_ratio_weighs_long_games_more():
    assert astuple(ratio([10, 40], [1, 4])) == (10, 10, 10)
    assert astuple(ratio([20, 30], [1, 4])) == pytest.approx((10, 10 - 7.84, 10 + 7.84), abs=1e-3)


def test_the_summary_tells_wins_draws_and_cut_games_apart():
    outcomes = (
        Outcome(Result((1,), "queen surrounded"), 20, 10, 20, 400, (("share", 2),)),
        Outcome(Result((1,), "queen surrounded"), 30, 15, 30, 900, (("move", 1), ("share", 4))),
        Outcome(Result((), "repetition"), 50, 25, 50, 700, ()),
        Outcome(None, 100, 50, 100, 4000, ()),
    )
    run = Simulation(Hive(), ("a", "b"), 7, 100, outcomes)
    assert (run.wins, run.draws, run.cut) == ((rate(0, 4), rate(2, 4)), rate(1, 4), rate(1, 4))
    summary = run.summary()
    assert [(s["name"], s["bot"], s["wins"]["count"]) for s in summary["seats"]] == [
        ("White", "a", 0),
        ("Black", "b", 2),
    ]
    assert summary["endings"] == {"queen surrounded": 2, "repetition": 1}
    assert [summary["plies"][key] for key in ("value", "min", "median", "max")] == [50, 20, 40, 100]
    assert (summary["rounds"]["value"], summary["branching"]["value"]) == (25, 30)
    assert {k: v["value"] for k, v in summary["firefly"].items()} == {"move": 0.25, "share": 1.5}


def test_games_are_cut_at_the_limit():
    run = simulate(Hive(firefly=None), 3, "random", seed=1, max_plies=3)
    assert run.outcomes == (Outcome(None, 3, 2, 3, 4 + 24 + 15, ()),) * 3
    assert (run.cut.value, run.draws.value) == (1, 0)


def test_a_game_that_ends_on_its_last_allowed_ply_is_not_cut():
    [whole] = simulate(Flashlights(), 1, seed=1).outcomes
    assert whole.result
    assert whole.decisions < whole.plies
    assert 5 <= whole.rounds < 20
    assert simulate(Flashlights(), 1, seed=1, max_plies=whole.plies).outcomes == (whole,)


def test_one_game_is_valid_json():
    summary = simulate(Flashlights(), 1, seed=1).summary()
    assert json.loads(json.dumps(summary, allow_nan=False))["plies"]["high"] is None


def test_a_game_depends_only_on_the_seed_and_its_number():
    def outcomes(games, seed):
        return simulate(Flashlights(track=1), games, "random", seed=seed).outcomes

    assert outcomes(201, 5)[:20] == outcomes(20, 5) != outcomes(20, 6)
    assert len(set(outcomes(20, 5))) > 5


def test_an_unseeded_run_tells_its_seed():
    run = simulate(Flashlights(), 3)
    assert run == simulate(Flashlights(), 3, seed=run.seed)
    assert run.seed != simulate(Flashlights(), 1).seed


@pytest.mark.parametrize("pool", [lambda: ThreadPoolExecutor(3), lambda: workers(2)])
def test_workers_change_nothing(pool):
    arguments = Hive(firefly=Beckoner()), 5, ["search:nodes=40", RandomBot]
    with pool() as executor:
        run = simulate(*arguments, seed=3, max_plies=60, executor=executor)
    assert run == simulate(*arguments, seed=3, max_plies=60)
    assert run.bots == ("search:nodes=40", "RandomBot")


def test_another_rule_sets_power_is_counted_under_its_name():
    run = simulate(Hive(firefly=Beckoner()), 5, "random", seed=3, max_plies=60)
    assert "beckoning" in run.firefly


def test_progress_counts_up():
    done = []
    simulate(Hive(), 401, "random", max_plies=1, progress=done.append)
    assert done == [*range(3, 401, 3), 401]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "hive"}, "a game, such as Hive"),
        ({"games": 0}, "games is a whole number from 1"),
        ({"games": 2.0}, "games is a whole number"),
        ({"max_plies": 0}, "max_plies is a whole number"),
        ({"opening_plies": -1}, "opening_plies is a whole number from 0"),
        ({"timeout": 0}, "timeout must be a number above 0"),
        ({"bots": "uhp:true"}, "would start a program"),
        ({"seed": "x"}, "a seed is a whole number"),
        ({"bots": ["random"] * 3}, "one bot for all 2 seats or one for each, not 3"),
        ({"bots": []}, "not 0"),
        ({"bots": "odds"}, "does not play hive"),
        ({"bots": RandomBot()}, "a function that makes one"),
    ],
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(InvalidValue, match=message):
        simulate(**{"game": Hive(), "games": 1} | arguments)


ROW = {(0, 0): "wF1", (1, 0): "wQ", (2, 0): "bQ"}
SHARE = Share(Move("wF1", (1, -1)), Move("wF2", (3, -1)))


@pytest.mark.parametrize(
    ("rules", "stacks", "action", "use"),
    [
        ("diagram", ROW, Move("wF2", (-1, 0)), "placement"),
        ("diagram", ROW, Move("wA1", (-1, 0)), None),
        ("diagram", ROW, Move("wF1", (1, -1)), "move"),
        ("diagram", ROW | {(-1, 0): "wM"}, Move("wM", (0, -1)), "move by Mosquito"),
        ("diagram", ROW | {(1, -1): "wM"}, Move("wM", (0, -1)), None),  # as a Queen too
        ("diagram", ROW | {(2, 0): "bQ bB1"}, Move("bB1", (1, 0)), "attraction"),
        ("diagram", ROW | {(2, 0): "bQ wB1"}, Move("wB1", (1, 0)), None),  # it can walk there
        ("written", ROW, Move("wF1", (2, 0)), "climb"),
        ("written", {(1, 0): "wQ wF1", (2, 0): "bQ"}, Move("wF1", (2, 0)), "move"),
        ("alternative", ROW | {(3, 0): "wF2"}, SHARE, "share"),
    ],
)
def test_uses_of_the_firefly(rules, stacks, action, use):
    game = Hive("M", rules, setup=Setup(stacks))
    assert game.why_not(game.start(), action) is None
    assert firefly_use(game, game.start(), action) == use


def test_a_plot_replaces_a_file_only_when_told_to(tmp_path):
    pytest.importorskip("matplotlib")
    run, path = simulate(Hive(), 1, "random", seed=1, max_plies=30), tmp_path / "run.svg"
    path.write_bytes(b"mine")
    with pytest.raises(StorageError, match="already exists"):
        run.plot(path)
    assert path.read_bytes() == b"mine"
    run.plot(path, overwrite=True)
    assert b"White (random)" in path.read_bytes()
    assert b"placement" in path.read_bytes()


class NoAnts(Hive):
    def why_not(self, state, action):
        if isinstance(action, Move) and action.piece.bug == "A":
            return IllegalAction("X1", "no Ants")
        return super().why_not(state, action)


def test_what_a_subclass_refuses_is_played_by_no_bot_and_no_opening(tmp_path):
    def ants_played(game, folder):
        bots = ["random", "search:nodes=30"]
        run = simulate(game, 4, bots, seed=1, max_plies=16, opening_plies=4, logs=folder)
        assert not any(outcome.forfeit for outcome in run.outcomes)
        matches = [Match.load(path, game=game) for path in folder.iterdir()]
        return sum(ply.text[1] == "A" for match in matches for ply in match.plies)

    assert ants_played(Hive(), tmp_path / "plain") > 0
    assert ants_played(NoAnts(), tmp_path / "house") == 0


def test_a_bot_that_plays_what_a_subclass_refuses_forfeits():
    class Ant(First):
        def choose(self, view):
            return Move("wA1", (0, 0))

    [outcome] = simulate(NoAnts(), 1, Ant).outcomes
    assert (outcome.plies, outcome.forfeit.cause) == (0, "illegal")
    assert "no Ants (X1)" in outcome.forfeit.message


def _won(state):
    return evolve(state, step=FlashlightsStep.OVER, result=Result((1,), "house rule"))


class WonInApply(Flashlights):
    def apply(self, state, action):
        after = super().apply(state, action)
        return _won(after) if isinstance(action, Hide) else after


class WonInTransition(Flashlights):
    def transition(self, state, action):
        played = super().transition(state, action)
        return evolve(played, after=_won(played.after)) if isinstance(action, Hide) else played


@pytest.mark.parametrize("game", [WonInApply(), WonInTransition()], ids=type)
def test_what_a_subclass_makes_of_an_action_holds(game):
    [outcome] = simulate(game, 1, "random", seed=1).outcomes
    assert (outcome.result, outcome.decisions) == (Result((1,), "house rule"), 1)


@pytest.mark.parametrize("method", ["apply", "transition"])
@pytest.mark.parametrize("base", [Hive, Flashlights])
def test_an_override_is_called_once_for_each_ply(base, method):
    calls = []

    def counted(game, state, action):
        calls.append(action)
        return getattr(base, method)(game, state, action)

    simulate(type("Counted", (base,), {method: counted})(), 1, "random", seed=1, max_plies=20)
    assert len(calls) == 20
