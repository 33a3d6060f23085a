"""The game in a replay's link."""

import pytest

from fireflies import Flashlights, Hive, InvalidValue, Result
from fireflies.formats.links import can_be_linked, unpack
from tests.formats.links import encoded, packed
from tests.render.helpers import played


@pytest.mark.parametrize("game", [Hive("MLP", "diagram"), Flashlights(3, track=2)])
def test_a_link_gives_its_game_back(game):
    match = played(game, 1, 40)
    actions, players = [ply.text for ply in match.plies], list(match.players)
    tree = unpack(packed(game=game.name, options=game.options, players=players, actions=actions))
    assert (tree.game, tree.end().state, tree.result) == (game, match.state, match.result)


def test_it_keeps_the_names_and_an_ending_off_the_board():
    tree = unpack(packed(actions=["wS1"], ending={"winners": [0], "reason": "resignation"}))
    assert (tuple(tree.players), tree.result) == (("Ada", None), Result((0,), "resignation"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("", "damaged", id="empty"),
        pytest.param("ü", "damaged", id="not ASCII"),
        pytest.param(packed()[:-20], "cut short", id="cut"),
        pytest.param(encoded("[" * 100_000), "damaged", id="deep"),
        pytest.param(encoded(" " * 2**21 + "{}"), "damaged", id="bomb"),
        pytest.param(packed(actions=[1]), "damaged", id="no text"),
        pytest.param("A" * 8001, "at most 8000 characters", id="long"),
        pytest.param(packed(actions=["pass"] * 5001), "at most 5000 actions", id="many"),
        pytest.param(packed(game="chess"), "'chess', which is not installed", id="unknown"),
        pytest.param(packed(players=["Ada"]), "2 names", id="players"),
        pytest.param(packed(actions=["wS1", "wS2"]), "move 2 of this link", id="illegal"),
        pytest.param(packed(ending={"winners": [2], "reason": "timeout"}), "result", id="who"),
        pytest.param(packed(ending={"winners": [0], "reason": "contest"}), "result", id="why"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(text, cause):
    with pytest.raises(InvalidValue, match=cause):
        unpack(text)


def test_house_rules_get_no_link_since_it_would_open_under_others():
    class House(Hive):
        pass

    assert can_be_linked(Hive())
    assert not can_be_linked(House())
