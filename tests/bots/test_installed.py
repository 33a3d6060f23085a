"""Other people's bots, by name."""

import subprocess

import pytest
from attrs import frozen

from fireflies import Flashlights, Hive, InvalidValue
from fireflies.bots import RandomBot, SearchBot, make_bot, simulate
from fireflies.bots.registry import BotSpec, bounded_bots
from tests.bots.helpers import First, install


@frozen
class Lanterns(Flashlights):
    name = "lanterns"


class Specialist(First):
    plays = ("lanterns", "hive")


class Deep:
    def __init__(self, depth=1, *, seed=None):
        self.given = depth, seed


def test_a_factory_gets_the_seed_however_it_asks_for_it(monkeypatch):
    install(monkeypatch, "named", First)
    install(monkeypatch, "placed", lambda number: First(number))
    install(monkeypatch, "keyword", Deep)
    install(monkeypatch, "none", lambda: First("unseeded"))
    assert make_bot("named", Hive(), 7).seed == make_bot("placed", Hive(), 7).seed == 7
    assert make_bot("keyword", Hive(), 7).given == (1, 7)
    assert make_bot("keyword:depth=3", Hive(), 7).given == (3, 7)
    assert make_bot("none", Hive(), 7).seed == "unseeded"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("other", "there are random, search, odds, best, deep, needy, number, special"),
        ("deep:nodes=5", "unexpected keyword argument 'nodes'"),
        ("deep:path=x", "is no limit"),
        ("needy:depth=1", "takes no limits"),
        ("special", "does not play flashlights; try odds"),
        ("needy", "missing a required argument: 'weights'"),
        ("number", "cannot make a bot"),
    ],
)
def test_wrong_names(monkeypatch, name, message):
    install(monkeypatch, "deep", Deep)
    install(monkeypatch, "needy", lambda seed, weights: None)
    install(monkeypatch, "number", 7)
    install(monkeypatch, "special", Specialist)
    with pytest.raises(InvalidValue, match=message):
        make_bot(name, Flashlights())


def test_a_games_best_bot_is_the_first_that_was_made_for_it(monkeypatch):
    install(monkeypatch, "plain", First)
    assert type(make_bot("best", Lanterns())) is RandomBot
    install(monkeypatch, "special", Specialist)
    assert type(make_bot("best", Lanterns())) is Specialist
    assert type(make_bot("best", Hive())) is SearchBot


def test_a_variant_is_counted_as_its_parent_is():
    runs = [simulate(game, 2, "random", seed=1) for game in (Lanterns(), Flashlights())]
    assert runs[0].outcomes == runs[1].outcomes


def test_of_two_limits_the_tighter_holds(monkeypatch):
    install(monkeypatch, "deep", Deep)
    spec = BotSpec("deep:depth=3", Hive())
    assert [spec.make(None, depth=n, seconds=9).given[0] for n in (2, 4)] == [2, 3]


@pytest.mark.parametrize("name", ["uhp:true", "uhp:", "UHP:true", "uhp", "os:system", "a/b.py"])
def test_no_name_starts_a_program(monkeypatch, name):
    monkeypatch.delattr(subprocess, "Popen")
    with pytest.raises(InvalidValue, match=r"would start a program|there is no bot"):
        make_bot(name, Hive())


@pytest.mark.parametrize(
    ("game", "names"),
    [
        (Hive(), ["random", "easy", "search", "strong", "best"]),
        (Flashlights(), ["random", "odds", "best"]),
        (Lanterns(), ["random", "best"]),
    ],
)
def test_a_stranger_gets_only_our_bots_and_two_seconds(monkeypatch, game, names):
    install(monkeypatch, "special", Specialist)
    offered = bounded_bots(game)
    assert list(offered) == names
    for spec in (BotSpec(name, game) for name in offered.values()):
        assert spec.is_builtin
        assert not spec.takes("seconds") or spec.limits["seconds"] <= 2
