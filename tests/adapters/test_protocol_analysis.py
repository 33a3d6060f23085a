"""The method `analyse`, for a host."""

import pytest

from fireflies import Hive, Match
from fireflies.hive import Setup
from tests.adapters.calling import PARAMS, Caller

# White's Ant can close the last gap round the black Queen.
NEARLY_WON = {(0, 0): "bQ", (1, 0): "wQ", (-1, 0): "wS1", (0, 1): "wS2", (-1, 1): "wG1"}
NEARLY_WON |= {(1, -1): "wG2", (2, -1): "wA1"}


@pytest.fixture
def host():
    return Caller()


def test_a_position_and_a_match_of_it_get_the_same_win_which_can_be_played(host):
    game = Hive(firefly=None, setup=Setup(NEARLY_WON))
    position = game.position(game.start())
    white, _ = host.seats(position)
    found = host.analyse(position=position, nodes=50, moves=2)
    assert found == host.analyse(match=white.given["match"], nodes=50, moves=2)
    assert (found["score"], found["win_in"], len(found["moves"])) == (1, 1, 2)
    [action] = found["line"]
    assert white.play(action=action)["view"]["result"]["winners"] == [0]


@pytest.mark.parametrize(
    ("params", "words"),
    [
        ({}, "either a position or a match"),
        ({"position": "Base", "match": "m1"}, "either a position or a match"),
        ({"position": "flashlights"}, "needs a position of Hive"),
        ({"match": "m1"}, "needs a game of Hive"),
        ({"position": "Base", "nodes": 0}, "nodes"),
        ({"position": "Base", "seconds": 0}, "seconds"),
        ({"position": "Base", "moves": 0}, "moves"),
    ],
)
def test_what_cannot_be_analysed_is_named(host, params, words):
    host.new(game="flashlights")
    error = host.error("analyse", **params)
    assert (error["code"], words in error["message"]) == (PARAMS, True)


def test_no_request_names_a_position_in_a_file(host, tmp_path):
    match = Match(Hive())
    match.play("wS1")
    match.save(tmp_path / "game.jsonl")
    for method, param in ("analyse", "position"), ("new", "game"), ("chart", "game"):
        error = host.error(method, **{param: f"{tmp_path / 'game.jsonl'}:1"})
        assert (error["code"], "is no game" in error["message"]) == (PARAMS, True)
