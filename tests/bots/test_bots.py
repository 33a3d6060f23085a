"""What all bots have in common: names, seeds and refusals."""

from collections import Counter

import pytest

from fireflies import Flashlights, Hive, InvalidValue, Match
from fireflies.bots import OddsBot, RandomBot, SearchBot, make_bot
from fireflies.bots.bot import SeededRandom
from tests.bots.helpers import play, to_move

BOTS = [(Hive(), "random"), (Hive(), "search:nodes=60"), (Flashlights(3), "odds")]


@pytest.mark.parametrize(
    ("name", "game", "kind"),
    [
        ("random", Hive(), RandomBot),
        ("random", Flashlights(), RandomBot),
        ("search", Hive(), SearchBot),
        ("best", Hive(), SearchBot),
        ("best:depth=1,seconds=0.5", Hive(), SearchBot),
        ("odds", Flashlights(), OddsBot),
        ("best", Flashlights(), OddsBot),
    ],
)
def test_names(name, game, kind):
    assert type(make_bot(name, game)) is kind


@pytest.mark.parametrize(
    ("name", "game", "message"),
    [
        ("clever", Hive(), "no bot 'clever'; there are random, search, odds, best"),
        (None, Hive(), "no bot None"),
        ("odds", Hive(), "does not play hive; try search"),
        ("search", Flashlights(), "does not play flashlights; try odds"),
        ("random", "hive", "a game, such as Hive"),
        ("random", Hive, "a game, such as Hive"),
        ("random:depth=2", Hive(), "takes no limits"),
        ("search:", Hive(), "is no limit"),
        ("search:width=2", Hive(), "'width=2' is no limit"),
        ("search:depth=two", Hive(), "is no limit"),
        ("search:depth=1,depth=2", Hive(), "given twice"),
        ("search:depth=0", Hive(), "depth must be a whole number from 1 to 64"),
        ("search:depth=65", Hive(), "depth must be"),
        ("search:nodes=-1", Hive(), "nodes must be"),
        ("search:seconds=nan", Hive(), "seconds must be a number above 0"),
        ("search:seconds=inf", Hive(), "seconds must be"),
    ],
)
def test_wrong_names(name, game, message):
    with pytest.raises(InvalidValue, match=message):
        make_bot(name, game)


@pytest.mark.parametrize("seed", ["7", 1.5, True, 2**5000], ids=type)
def test_wrong_seeds(seed):
    with pytest.raises(InvalidValue, match="a seed is a whole number"):
        RandomBot(seed)


@pytest.mark.parametrize(("game", "name"), BOTS)
def test_a_seed_repeats_a_game_and_another_does_not(game, name):
    def actions(seed):
        turns, _ = play(game, [make_bot(name, game, seed)] * 3, most=20)
        return [action for _, action in turns]

    assert actions(7) == actions(7)
    assert actions(8) != actions(7) != actions(-7)
    assert actions(None) != actions(None)


def test_a_seed_gives_the_same_draws_on_every_python():
    random = SeededRandom(7)
    assert [random.below(1000) for _ in range(4)] == [348, 269, 950, 130]


@pytest.mark.parametrize(("game", "name"), BOTS)
def test_a_bot_needs_the_view_of_the_seat_that_acts(game, name):
    match, bot = Match(game, seed=1), make_bot(name, game)
    for seat in 1, None:
        with pytest.raises(InvalidValue, match="nothing to choose"):
            bot.choose(match.view(seat))
    for wrong in match.state, game:
        with pytest.raises(InvalidValue, match="chooses from a"):
            bot.choose(wrong)


def test_a_specialist_refuses_the_other_games_view():
    with pytest.raises(InvalidValue, match="FlashlightsView"):
        OddsBot().choose(to_move(Hive()))
    with pytest.raises(InvalidValue, match="HiveView"):
        SearchBot().choose(Match(Flashlights(), seed=1).view(0))


def test_random_play_is_even():
    bot, view = RandomBot(1), to_move(Hive())
    counts = Counter(bot.choose(view) for _ in range(2000))
    assert set(counts) == set(view.legal_actions)
    assert all(330 < count < 470 for count in counts.values())


def test_chance_follows_its_weights():
    random = SeededRandom(1)
    counts = Counter(random.weighted([("a", 1), ("b", 6), ("c", 3)]) for _ in range(10_000))
    assert [round(counts[outcome] / 1000) for outcome in "abc"] == [1, 6, 3]
