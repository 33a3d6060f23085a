"""C1 to C6: the components, and each option at its limits."""

import pytest

from fireflies import Flashlights, InvalidOptions, InvalidValue
from fireflies.flashlights import MOSQUITO, Tile
from tests.flashlights.script import Script

clause = pytest.mark.clause


def refused(**options):
    with pytest.raises(InvalidOptions) as caught:
        Flashlights(**options)
    return f"{caught.value.clause}: {caught.value.message}"


@clause("C2", "C3", "C4", "C5")
def test_the_assumed_mix():
    assert Flashlights().options == {
        "players": 2,
        "trees": 30,
        "bats": 2,
        "raccoons": 2,
        "opossums": 2,
        "tokens": [9, 5, 2],
        "mosquitoes": 4,
        "die": [1, 1, 2, 2, 3, 3],
        "track": 5,
        "first": 0,
        "lead_passes": True,
    }
    assert [tile for tile in Tile if tile.is_pest] == ["bat", "raccoon", "opossum"]
    assert MOSQUITO == 0


@clause("C2", "C3", "C4")
def test_another_mix():
    mix = {"trees": 5, "bats": 1, "raccoons": 2, "opossums": 3, "mosquitoes": 7}
    script = Script(**mix, tokens=[0, 1, 0, 4], die=[4, 2, 4])
    assert script.chances == {"draw tree": 5, "draw bat": 1, "draw raccoon": 2, "draw opossum": 3}
    assert list(script.hide("Pttt", "Pbro").chances.items()) == [("roll 2", 1), ("roll 4", 2)]
    assert script.play("roll 2").chances == {"catch 2": 1, "catch 4": 4, "catch mosquito": 7}
    assert Flashlights.from_options(script.game.options) == script.game
    assert Flashlights(die=range(1, 4)) == Flashlights(die=(1, 2, 3))


@clause("C1", "C2", "C3", "C5", "R2")
@pytest.mark.parametrize(
    ("name", "words", "least", "most"),
    [
        ("players", "C1: players", 2, 6),
        *((name, f"C2: {name}", 0, 200) for name in ("trees", "bats", "raccoons", "opossums")),
        ("mosquitoes", "C3: a count of tokens", 0, 200),
        ("first", "R2: first", 0, 1),
    ],
)
def test_the_limits_of_each_number(name, words, least, most):
    for value in least, most:
        assert getattr(Flashlights(**{name: value}), name) == value
    for value in least - 1, most + 1, float(most), True, None:
        assert refused(**{name: value}) == (
            f"{words} must be a whole number from {least} to {most}, not {value}"
        )


@clause("C3", "C4", "C5")
def test_the_limits_of_the_tokens_the_die_and_the_track():
    assert Flashlights(tokens=[200] * 9, die=[1, 9] * 50, track=100).track == 100
    assert refused(tokens=[1] * 10) == "C3: a token shows at most 9 fireflies"
    for count in -1, 201:
        assert refused(tokens=[1, count]) == (
            f"C3: a count of tokens must be a whole number from 0 to 200, not {count}"
        )
    for face in 0, 10:
        assert refused(die=[1, face]) == (
            f"C4: a face of the die must be a whole number from 1 to 9, not {face}"
        )
    for track in 101, None, False:
        assert (
            refused(track=track) == f"C5: track must be a whole number from 1 to 100, not {track}"
        )
    lists = "C6: tokens and die are lists of up to 100 numbers, not "
    assert refused(die=range(101)) == lists + "range(0, 101)"
    assert refused(die=range(10**30)).startswith(lists)
    assert refused(tokens="952") == lists + "'952'"
    assert refused(lead_passes=1) == "R2: lead_passes must be True or False, not 1"


@clause("C6")
def test_games_that_could_not_start_or_end():
    assert refused(players=3, tokens=[1], mosquitoes=1) == (
        "C6: there are fewer tokens than players, so a contest could not be drawn"
    )
    alike = "C6: the tokens are all alike, so no contest could be settled"
    assert refused(tokens=[0, 9], mosquitoes=0) == refused(tokens=[]) == alike
    assert refused(players=3, trees=2) == "C6: 3 players need at least 9 woods tiles"
    assert refused(die=[]) == "C6: the die has no face"
    assert refused(track=0) == refused(track=-1) == "C6: home must be at least one step away"
    assert Flashlights(3, trees=3, tokens=[2], mosquitoes=1, die=[1], track=1).players == 3


def test_options_from_json():
    assert Flashlights.from_options({"players": 4}) == Flashlights(4)
    with pytest.raises(InvalidValue, match=r"^this is no set of Flashlights options: unknown key"):
        Flashlights.from_options({"owls": 1})
    with pytest.raises(InvalidOptions, match="C1"):
        Flashlights.from_options({"players": 7})
