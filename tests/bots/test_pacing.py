"""Our bots in a match with a clock."""

import time

import pytest

from fireflies import Hive, Match
from fireflies.adapters.protocol import Dispatcher
from fireflies.adapters.protocol.table import TableSettings
from fireflies.bots import SearchBot, make_bot
from fireflies.bots.pacing import seconds_to_think
from fireflies.bots.registry import make_match_bot
from fireflies.cli.bots import BotFlags, BotSeats
from fireflies.log import Clock
from fireflies.web.tables import Folder
from tests.adapters.calling import Caller
from tests.bots.helpers import Ticker

BASE = Hive(firefly=None)


@pytest.fixture
def now(monkeypatch):
    """One time for matches and searches, in which a position takes 10 ms."""
    ticker = Ticker(0.01)
    assert SearchBot.__init__.__kwdefaults__["clock"] is time.monotonic
    monkeypatch.setitem(SearchBot.__init__.__kwdefaults__, "clock", ticker)
    return lambda: ticker.now


@pytest.mark.parametrize("clock", [Clock(3), Clock(60), Clock(0.5, 0.1), Clock(1, 30), Clock(3600)])
def test_a_seat_that_takes_its_time_and_a_little_more_lasts_a_long_game(clock):
    left = clock.seconds
    for _ in range(100):
        match = Match(BASE, clock=Clock(left, clock.increment), now=lambda: 0)
        left -= seconds_to_think(match) + 0.005
        assert left > 0
        left += clock.increment


def test_most_of_a_clock_is_there_to_be_used():
    assert seconds_to_think(Match(BASE)) is None
    assert 5 < seconds_to_think(Match(BASE, clock=Clock(300), now=lambda: 0)) < 15
    assert 10 < seconds_to_think(Match(BASE, clock=Clock(60, 10), now=lambda: 0)) < 15


def test_a_clock_per_move_is_not_saved_for_later(now):
    match = Match(BASE, clock=Clock(1, per_move=True), now=now)
    bot = make_match_bot("search:seconds=60", match, 1)
    for _ in range(4):
        assert 0.4 < seconds_to_think(match) < 0.5
        action = bot.choose(match.view(match.actor))
        assert match.time_left(match.actor) >= 0.5
        match.play(action)


@pytest.mark.parametrize(
    "name", ["best", "search:seconds=60", "search:depth=9", "search:nodes=9999"]
)
def test_a_search_does_not_lose_on_time(now, name):
    match = Match(BASE, clock=Clock(5), now=now)
    bot = make_match_bot(name, match, 1)
    for _ in range(10):
        match.play(bot.choose(match.view(match.actor)))
    assert 4 < match.time_left(0) < 4.8


def test_nor_does_one_at_a_hosts_table(now):
    host = Caller(Dispatcher(now=now).handle)
    white, _ = host.seats("Base", bots=["strong", "search:seconds=60"], clock={"seconds": 5})
    for _ in range(10):
        view = white.advance()["view"]
    assert (view["revision"], view["result"]) == (10, None)


def test_nor_does_one_at_the_servers(now, tmp_path):
    folder = Folder(tmp_path, now)
    name, _ = folder.create(TableSettings(BASE, [None, None], ["strong", "best"], Clock(5)))
    table = folder.load(name)
    with table.match as match:
        for revision in range(10):
            table.play_bot(revision)
    assert (len(match.plies), match.result) == (10, None)


def test_nor_does_one_at_the_terminal(now):
    match = Match(BASE, clock=Clock(5), now=now)
    with BotSeats(BASE, BotFlags(("search:seconds=60",)), humans=()) as seats:
        for _ in range(10):
            seats.play(match, 1)
    assert (len(match.plies), match.result) == (10, None)


@pytest.mark.parametrize("name", ["best", "search:depth=1", "search:seconds=0.5", "random"])
def test_a_clock_with_time_to_spare_changes_no_choice(now, name):
    def play(make):
        match, began = Match(BASE, clock=Clock(10**6), now=now), now()
        bot = make(match)
        for _ in range(3):
            match.play(bot.choose(match.view(match.actor)))
        return [ply.text for ply in match.plies], now() - began

    moves, seconds = play(lambda match: make_match_bot(name, match, 1))
    assert moves == play(lambda match: make_bot(name, BASE, 1))[0]
    assert seconds < 3 * 16  # the default of 1,500 positions still holds
