"""Every refusal has a key, and params that are names and numbers."""

import re
from random import Random

import pytest

from fireflies import MESSAGES, Hive, IllegalAction, Match
from fireflies.hive import Pass
from tests.hive.drawn import Drawn, played
from tests.hive.harness import FIREFLIES, built, candidates, random_setup
from tests.hive.positions import NO_ROOM, SHUFFLE, THERE_AND_BACK


def check(refusal):
    assert refusal.key.startswith("hive.")
    assert MESSAGES[refusal.key].format(**refusal.params) == refusal.message
    assert set(refusal.params) - {"option", "rules"} <= set(
        re.findall(r"{(\w+)}", MESSAGES[refusal.key])
    )
    for value in refusal.params.values():
        assert type(value) is int or (type(value) is str and re.fullmatch(r"[\w-]+", value))


@pytest.mark.parametrize("shape", ["towers", "tree", "sponge"])
@pytest.mark.parametrize("firefly", FIREFLIES)
def test_refusals_and_stuck_pieces_are_keyed(firefly, shape):
    rng = Random(f"messages {firefly} {shape}")
    pair = random_setup(rng, firefly, shape)
    for action in rng.sample(candidates(pair.position), 200):
        if refusal := pair.game.why_not(pair.state, built(action)):
            check(refusal)
    for stuck in pair.game.view(pair.state, None).stuck:
        check(stuck)


def refused(game, state, text):
    with pytest.raises(IllegalAction) as caught:
        game.parse(state, text)
    check(caught.value)
    return caught.value


@pytest.mark.parametrize(
    ("moves", "text", "key", "params"),
    [
        ("", "wS2", "out_of_order", {"piece": "wS2", "other": "wS1"}),
        ("", "pass", "pass_with_moves", {"side": "White", "count": 8}),
        ("", "wS1 bQ-", "reference_in_hand", {"piece": "wS1", "reference": "bQ"}),
        ("wS1", "bS1", "no_reference", {"piece": "bS1"}),
        ("wS1;bS1 wS1-", "wQ bS1-", "touches_enemy", {"piece": "wQ", "other": "bS1"}),
        ("wS1;bS1 wS1-", "wS1 bS1/", "queen_in_hand", {"side": "White", "queen": "wQ"}),
        ("wS1;bS1 wS1-;wQ -wS1;bQ bS1-", "wS1 bQ-", "pinned", {"piece": "wS1"}),
    ],
)
def test_some_keys_and_params(moves, text, key, params):
    refusal = refused(*played(moves), text)
    assert (refusal.key, refusal.params) == (f"hive.{key}", params)


@pytest.mark.parametrize(
    ("options", "text", "option", "value"),
    [
        ({}, "wQ", "queen_first", True),
        ({}, "wL", "expansions", "L"),
        ({"firefly": None}, "wF1", "firefly", "diagram"),
    ],
)
def test_a_refusal_names_the_option_that_lifts_it(options, text, option, value):
    game, lenient = Hive(**options), Hive(**{option: value})
    refusal = refused(game, game.start(), text)
    assert refusal.params["option"] == option
    assert lenient.parse(lenient.start(), text)


def test_so_does_a_firefly_too_many():
    assert refused(*played("", "Base+F1"), "wF2").params["option"] == "fireflies"


def test_so_does_a_draw_by_repetition():
    board = Drawn(SHUFFLE).play(*THERE_AND_BACK * 2)
    assert board.game.why_not(board.state, Pass()).params == {"option": "repetition"}


@pytest.mark.parametrize(
    ("picture", "options", "text", "told"),
    [
        ("wQ wF1 bQ", {"resting": "bQ"}, "bQ wF1", "H10: bQ is resting: it was played last turn"),
        (
            "wQ wP bQ X",
            {"resting": "wP"},
            "bQ X",
            "H17: a thrown piece lands on another empty cell next to wP",
        ),
        (
            "wM bF1 wQ bQ wF1 \n . X . Y",
            {"firefly": "alternative"},
            "wM X wF1 Y",
            "FA2: in a shared move wM slides exactly one cell",
        ),
    ],
)
def test_where_several_rules_bear_on_a_move_the_nearest_is_named(picture, options, text, told):
    assert Drawn(picture, **options).refusal(text) == told


@pytest.mark.clause("H9")
def test_black_too_is_told_of_a_gap_that_is_too_narrow():
    board = Drawn(". wQ wA1 \n bQ X wA2 \n . wA3 wG1 bA1", to_move=1)
    assert board.refusal("bA1 X") == f"H9: bA1 {NO_ROOM}"


def test_a_match_tells_of_a_reference_that_is_in_hand():
    with pytest.raises(IllegalAction) as caught:
        Match(Hive()).play("wS1 bQ-")
    assert caught.value.key == "hive.reference_in_hand"


@pytest.mark.clause("H21")
def test_once_a_game_is_drawn_that_comes_first():
    board = Drawn(SHUFFLE).play(*THERE_AND_BACK * 2)
    assert refused(board.game, board.state, "wQ bA3-").key == "hive.over_repetition"
