"""The order of legal moves, on which every seeded bot's games depend, is that of 1.0.0."""

from hashlib import sha256
from random import Random

import pytest

from fireflies import Hive
from fireflies.hive import Move
from tests.hive.drawn import Drawn
from tests.hive.house_rules import Greedy
from tests.support import install_example

# What this test's loop gave under release 1.0.0. `nudging` is the example, written for it.
DIGESTS = {
    None: "2784e04117bda449",
    "written": "ca7b473e276dc833",
    "diagram": "5a745b3e91719600",
    "alternative": "86e7984b759774d2",
    "alternative-strict": "86e7984b759774d2",
    "nudging": "9530dd1da485e14b",
}


@pytest.mark.parametrize("firefly", DIGESTS)
def test_a_random_game_meets_the_same_lists(firefly, tmp_path, monkeypatch):
    install_example("fourth_rule_set", tmp_path, monkeypatch)
    game = Hive("MLP", firefly)
    rng, digest, state = Random(7), sha256(), game.start()
    while state.ply < 120 and (legal := game.legal_actions(state)):
        digest.update(repr(tuple(legal)).encode())
        state = game.apply(state, legal[int(rng.random() * len(legal))])
    assert digest.hexdigest()[:16] == DIGESTS[firefly]


def test_a_mosquito_with_nothing_to_copy_keeps_its_place_when_it_is_sent():
    moved = [
        move.piece for move in Drawn("wM bM wQ bQ wF1 wP", Greedy()).legal if isinstance(move, Move)
    ]
    assert moved.index("wM") < moved.index("wP")
