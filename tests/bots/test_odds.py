"""The Flashlights bot."""

import pytest
from attrs import evolve

from fireflies import Flashlights
from fireflies.bots import OddsBot, simulate
from fireflies.flashlights import (
    Aim,
    Beam,
    Discard,
    FlashlightsStep,
    Player,
    Seek,
    Shine,
    Tile,
)
from tests.bots.helpers import play, to_move


def hider(trees=3, **facts):
    woods = (Tile.TREE,) * trees
    return Player(woods, (*woods, Tile.PLAYER), **facts)


def choices(step, *players, options=None, **facts):
    """What seat 0 does, over several seeds."""
    game = Flashlights(len(players), **(options or {}))
    view = to_move(game, evolve(game.start(), step=step, players=players, **facts))
    return {OddsBot(seed).choose(view) for seed in range(12)}


def test_it_discards_its_dimmest_token():
    own = hider(flashlight=(1, 2, 3, 3))
    assert choices(FlashlightsStep.CATCH_DISCARD, own, hider()) == {Discard(1)}


@pytest.mark.parametrize(
    ("one", "two"),
    [
        (hider(position=1), hider(position=2)),
        (hider(), hider(face_up=(0, 1))),
        (hider(trees=6), hider()),
        (hider(position=3), hider(trees=6, position=4)),
    ],
    ids=["the leader", "half searched", "a short row", "nearly home"],
)
def test_it_aims_at_the_better_target(one, two):
    assert choices(FlashlightsStep.SHINE_AIM, hider(flashlight=(2,)), one, two) == {Aim(2, 2)}


def test_it_has_no_favourite_among_like_targets():
    aims = choices(FlashlightsStep.SHINE_AIM, hider(flashlight=(2,)), hider(), hider())
    assert aims == {Aim(2, 1), Aim(2, 2)}


def test_it_keeps_a_token_that_would_add_nothing():
    players = hider(flashlight=(1,)), hider(face_up=(0, 1))
    facts = {"beams": (Beam(0, 1, 2),), "waiting": (1,)}
    assert choices(FlashlightsStep.SHINE_AIM, *players, **facts) == {Shine()}


def test_it_keeps_its_token_from_a_wood_full_of_pests():
    players = hider(flashlight=(3,)), hider(trees=5)
    assert choices(FlashlightsStep.SHINE_AIM, *players) == {Aim(3, 1)}
    assert choices(FlashlightsStep.SHINE_AIM, *players, options={"bats": 200}) == {Shine()}


def test_it_looks_first_where_no_pest_can_be():
    players = hider(), hider(position=2), hider(face_up=(0, 1, 2))
    facts = {"beams": (Beam(0, 1, 3), Beam(0, 2, 1)), "waiting": (1, 2)}
    assert choices(FlashlightsStep.SHINE_PICK, *players, **facts) == {Seek(2)}


def test_it_hides_anywhere():
    assert len(choices(FlashlightsStep.HIDE_CHOOSE, Player((Tile.TREE,) * 2), Player())) == 3


@pytest.mark.parametrize(
    "game",
    [
        Flashlights(6),
        Flashlights(2, trees=0, track=3),
        Flashlights(3, trees=9, bats=0, raccoons=0, opossums=0, tokens=(0,) * 8 + (9,), track=2),
    ],
)
def test_it_plays_any_mix_to_the_end(game):
    _, match = play(game, [OddsBot(seat) for seat in range(6)], most=5000)
    assert match.result


@pytest.mark.parametrize("seat", [0, 1])
def test_it_beats_random_play_beyond_doubt(seat):
    bots = ["odds" if other == seat else "random" for other in (0, 1)]
    assert simulate(Flashlights(), 80, bots, seed=1).wins[seat].low > 0.5
