"""Encodings outside an environment, Hive's planes, and their symmetries."""

import pickle
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import Flashlights, Hive, InvalidValue, Match
from fireflies.hive import Move, Pass, Setup, Share
from tests.hive.drawn import Drawn
from tests.hive.harness import FIREFLIES, SHAPES, random_setup
from tests.hive.positions import FAR_APART

np = pytest.importorskip("numpy")
encodings = pytest.importorskip("fireflies.adapters.encodings")

HIVE = Hive("MLP", "alternative")
MAKERS = {
    "hive": (HIVE, encodings.HiveEncoding),
    "planes": (HIVE, encodings.HivePlanes),
    "flashlights": (Flashlights(3), encodings.FlashlightsEncoding),
    "plain": (Flashlights(3), encodings.PlainEncoding),
}
every_encoding = pytest.mark.parametrize(("game", "make"), MAKERS.values(), ids=MAKERS)


@every_encoding
def test_any_view_is_encoded_and_its_actions_go_both_ways(game, make):
    encoding, match, rng = make(game), Match(game, seed=1), Random(1)
    for ply in range(25):
        if ply == 24:
            match.resign(0)
        for seat in None, *range(len(game.seat_names)):
            view = game.json.view.load(game.json.view.dump(match.view(seat)))
            seen, legal = encoding.observe(view), encoding.legal_actions(view)
            assert (seen.shape, seen.dtype) == (encoding.shape, np.int16)
            assert 0 <= seen.min() <= seen.max() <= encoding.highest
            assert list(legal.values()) == list(view.legal_actions)
            assert encoding.mask(view).nonzero()[0].tolist() == sorted(legal)
            if legal:
                index, action = rng.choice(list(legal.items()))
                assert encoding.index(view, action) == index
                assert encoding.action(view, np.int64(index)) == action
        if not match.result:
            match.play(action)


@every_encoding
def test_what_is_not_legal_or_no_view_is_refused(game, make):
    encoding, view = make(game), Match(game).view(1)
    for call in [
        lambda: encoding.action(view, 0),
        lambda: encoding.index(view, Pass()),
        lambda: encoding.mask(game.start()),
        lambda: encoding.observe(None),
        lambda: make("a game"),
    ]:
        with pytest.raises(InvalidValue):
            call()


@pytest.mark.parametrize("name", ["hive", "planes", "flashlights"])
@pytest.mark.parametrize("other", [Hive(), Flashlights(2)], ids=lambda game: game.name)
def test_so_is_a_view_with_other_components(name, other):
    game, make = MAKERS[name]
    for call in make(game).observe, make(game).mask:
        with pytest.raises(InvalidValue, match="same components"):
            call(Match(other).view(0))


def test_an_encoding_carries_no_secret_away():
    encoding = encodings.encoding_of(Flashlights())
    before = pickle.dumps(encoding)
    encoding.observe(Match(Flashlights()).view(0))
    assert pickle.dumps(encoding) == before


def test_a_spectator_has_the_seat_after_the_last():
    board = Drawn("wQ bQ")
    white, spectator = (
        encodings.encoding_of(board.game).observe(board.game.view(board.state, seat)).tolist()
        for seat in (0, None)
    )
    assert spectator == [2, 0, *white[2:]]
    seen = encodings.encoding_of(Flashlights(3)).observe(Match(Flashlights(3)).view(None))
    assert (seen[:2].tolist(), seen[11:15].tolist()) == ([3, 0], [0, 0, 0, 0])


def test_a_game_finds_its_encoding_by_its_name_or_its_bases(monkeypatch):
    class Renamed(Hive):
        name = "renamed"

    assert type(encodings.encoding_of(Renamed())) is encodings.HiveEncoding
    monkeypatch.setitem(
        encodings.encoding.ENCODINGS._loaders, "renamed", lambda: encodings.HivePlanes
    )
    assert type(encodings.encoding_of(Renamed())) is encodings.HivePlanes


def test_no_package_replaces_the_encoding_of_our_own_game(monkeypatch):
    monkeypatch.setitem(encodings.encoding.ENCODINGS._loaders, "hive", lambda: encodings.HivePlanes)
    assert type(encodings.encoding_of(Hive())) is encodings.HiveEncoding


def test_the_plain_encoding_says_when_it_is_too_small():
    small = encodings.PlainEncoding(Flashlights(), actions=3, size=10)
    for call, advice in (small.mask, "more actions"), (small.observe, "a larger size"):
        with pytest.raises(InvalidValue, match=advice):
            call(Match(Flashlights()).view(0))


def test_planes_are_as_documented():
    setup = Setup({(3, 4): "wQ bB1", (4, 3): "bQ", (5, 3): "wA1"}, resting="bB1")
    game = Hive(firefly=None, setup=setup)
    planes, view = encodings.HivePlanes(game), game.view(game.start(), 0)
    seen = planes.observe(view)
    assert (seen.shape, planes.actions) == ((30, 24, 24), 22 * 24 * 24 + 1)
    assert {tuple(at): seen[tuple(at)] for at in np.argwhere(seen[:27]).tolist()} == {
        (0, 12, 12): 1, (8, 11, 14): 1, (11, 11, 13): 1, (14, 12, 12): 2,  # wQ, wA1, bQ, bB1
        (22, 11, 14): 1, (23, 11, 13): 1, (23, 12, 12): 1,  # on top
        (24, 11, 13): 1, (24, 11, 14): 1, (24, 12, 12): 2,  # heights
        (25, 11, 13): 1, (26, 12, 12): 1,  # pinned, resting
    }  # fmt: skip
    assert [np.unique(plane).tolist() for plane in seen[27:]] == [[0], [1], [3]]
    assert planes.index(view, Move("wA1", (2, 4))) == (8 * 24 + 12) * 24 + 11


def test_there_are_twelve_symmetries_and_each_has_its_inverse():
    planes = encodings.HivePlanes(HIVE)
    assert len({each.cell((2, 1)) for each in planes.symmetries}) == 12
    assert [planes.symmetries[n].cell((0, 1)) for n in (0, 1, 6)] == [(0, 1), (-1, 1), (1, -1)]
    batch, policy = np.arange(2 * 34 * 34).reshape(2, 1, 34, 34), np.arange(planes.actions)
    for each in planes.symmetries:
        assert (each.inverse.observation(each.observation(batch)) == batch).all()
        assert (each.inverse.policy(each.policy(policy)) == policy).all()
    for call in each.observation, each.policy, each.index:
        with pytest.raises(InvalidValue):
            call(-1)


def moved(action, place):
    if isinstance(action, Share):
        return Share(moved(action.first, place), moved(action.second, place))
    return Move(action.piece, place(action.to)) if isinstance(action, Move) else action


def check_symmetries(game, shift):
    """The rules, given the turned position, must agree with the maps."""
    planes, state = encodings.HivePlanes(game), game.start()
    view = game.view(state, state.to_move)
    seen, mask, legal = planes.observe(view), planes.mask(view), planes.legal_actions(view)
    assert len(legal) == len(view.legal_actions)
    for each in planes.symmetries:

        def place(cell, each=each):
            return tuple(map(sum, zip(each.cell(cell), shift, strict=True)))

        stacks = {place(stack.cell): stack.pieces for stack in state.stacks}
        other = evolve(game, setup=Setup(stacks, state.to_move, state.turn, state.resting))
        turned = other.view(other.start(), state.to_move)
        assert (planes.observe(turned) == each.observation(seen)).all()
        assert (planes.mask(turned) == each.policy(mask)).all()
        expected = {each.index(index): moved(action, place) for index, action in legal.items()}
        assert planes.legal_actions(turned) == expected


@settings(max_examples=15)
@given(
    st.integers(0, 10**6),
    st.sampled_from(FIREFLIES),
    st.sampled_from(SHAPES),
    st.tuples(*[st.integers(-500, 500)] * 2),
)
def test_a_turned_position_has_the_turned_planes_and_mask(seed, firefly, shape, shift):
    check_symmetries(random_setup(Random(seed), firefly, shape).game, shift)


def test_also_with_shared_moves_and_in_the_longest_hive():
    board = Drawn(FAR_APART.replace("bQ", "bQ+wM"), "alternative")
    assert board.shares
    check_symmetries(board.game, (0, 0))
    pieces = [piece for hand in HIVE.start().hands for piece in hand]
    pieces.sort(key=lambda piece: piece == "wA3")  # at the end, to walk all round
    line = Setup({(q, -q): piece for q, piece in enumerate(pieces)}, turn=30)
    check_symmetries(evolve(HIVE, setup=line), (0, 0))


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")  # advice against Dict observations
@pytest.mark.parametrize("name", ["planes", "plain"])
def test_an_environment_takes_another_encoding(name):
    api_test = pytest.importorskip("pettingzoo.test").api_test
    from fireflies.adapters.pettingzoo import GameEnv

    game, make = MAKERS[name]
    api_test(GameEnv(game, max_steps=20, encoding=make(game)), num_cycles=20)
