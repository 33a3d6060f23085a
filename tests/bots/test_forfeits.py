"""A bot that fails loses one game, and nothing else is lost."""

import sys
import threading

import pytest

from fireflies import Flashlights, Hive, Result
from fireflies.bots import Forfeit, registry, simulate
from fireflies.hive import Pass
from tests.bots.helpers import Beckoner, First, install


def doing(choose):
    return type("Faulty", (First,), {"choose": lambda self, view: choose()})


@pytest.mark.parametrize(
    ("bot", "cause", "words"),
    [
        (doing(lambda: 1 / 0), "died", "died of ZeroDivisionError: division by zero (test_forf"),
        (doing(sys.exit), "died", "died of SystemExit"),
        (lambda seed: {}["\x1b[2J"], "died", "died of KeyError: '\\x1b[2J'"),
        (lambda seed: None, "died", "no attribute 'choose'"),
        (doing(Pass), "illegal", "(H19)"),
        (doing(lambda: None), "illegal", "chose None, which is no action of hive"),
    ],
)
@pytest.mark.parametrize("timeout", [None, 600])
def test_it_forfeits_and_the_run_goes_on(bot, cause, words, timeout):
    run = simulate(Hive(), 2, ["random", bot], timeout=timeout)
    for outcome in run.outcomes:
        assert (outcome.result, outcome.plies) == (Result((0,), "forfeit"), 1)
        assert (outcome.forfeit.seat, outcome.forfeit.cause) == (1, cause)
        assert words in outcome.forfeit.message
    assert [(each["game"], each["seat"]) for each in run.summary()["forfeits"]] == [(1, 1), (2, 1)]


def test_a_bot_that_spins_for_ever_is_stopped():
    def spin():
        while True:
            pass

    before = set(threading.enumerate())
    [outcome] = simulate(Hive(), 1, doing(spin), timeout=0.05).outcomes
    words = "gave no answer within 0.05 s, which --timeout can raise"
    assert outcome.forfeit == Forfeit(0, "hung", words)
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()


def test_an_installed_bot_has_a_timeout_unasked(monkeypatch):
    monkeypatch.setattr(registry, "DEFAULT_TIMEOUT", 0.01)
    release = threading.Event()
    install(monkeypatch, "asleep", doing(release.wait))
    [outcome] = simulate(Hive(), 1, ["search:depth=2", "asleep"]).outcomes
    release.set()
    assert (outcome.forfeit.seat, outcome.forfeit.cause) == (1, "hung")


def test_all_the_other_seats_win_and_the_bot_is_named_wherever_it_sat():
    run = simulate(Flashlights(3), 3, ["random", "odds", doing(sys.exit)], paired=True)
    assert [outcome.result.winners for outcome in run.outcomes] == [(0, 1), (1, 2), (0, 2)]
    assert {each["bot"] for each in run.summary()["forfeits"]} == {"Faulty"}
    assert [share.value for share in run.scores] == [0.5, 0.5, 0]


def test_ctrl_c_is_no_forfeit():
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(Hive(), 1, doing(interrupt))


@pytest.mark.parametrize("bot", ["random", "search:depth=2"])
def test_a_fault_in_the_rules_is_no_forfeit(bot):
    class Broken(Beckoner):
        def destinations(self, board, start):
            raise ArithmeticError

    with pytest.raises(ArithmeticError):
        simulate(Hive(firefly=Broken()), 5, bot, seed=1)
