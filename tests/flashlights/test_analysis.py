"""Keys, samples, folds, and which game a state belongs to."""

import copy
import hashlib
import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from fireflies import Flashlights, Hive, InvalidValue, Result
from fireflies.flashlights import Aim, Draw, Hide, Tile
from tests.flashlights.script import SMALL, Script, random_states, shining
from tests.support import message

games = st.builds(
    Flashlights,
    st.integers(2, 5),
    trees=st.sampled_from([9, 30]),
    track=st.integers(1, 3),
    lead_passes=st.booleans(),
)


def states_of(game, seed):
    return [state for state, _ in random_states(game, Random(seed))]


def test_the_order_of_aiming_and_the_round_do_not_count_in_a_key():
    one = shining("12", "m").play("aim 1 at 1", "aim 2 at 1")
    other = shining("21", "m").play("aim 2 at 1", "aim 1 at 1")
    key = one.game.key
    assert one.state != other.state
    assert key(one.state) == key(other.state) == key(evolve(one.state, round=3))


def test_all_else_counts_in_a_key():
    game = Flashlights(3, **SMALL)
    states = {state for seed in range(20) for state in states_of(game, seed)}
    positions = {evolve(s, round=1, beams=frozenset(Counter(s.beams).items())) for s in states}
    assert len({game.key(state) for state in states}) == len(positions) > 1000


def test_a_key_is_the_same_in_every_release():
    player = "/ ([], [], 0, False, 3)"
    text = f"hide.draw|0|0|None|0|[]|[30, 2, 2, 2]|[4, 9, 5, 2]|[]|[]|[]|{player}|{player}"
    digest = hashlib.blake2b(text.encode(), digest_size=8).digest()
    assert Flashlights().key(Flashlights().start()) == int.from_bytes(digest, "big")


def test_a_key_with_a_half_laid_row_is_the_same_in_every_release():
    script = Script().play("draw tree", "draw tree", "draw bat", "hide 1", "lay bat")
    players = "tree tree bat / bat player - - ([], [], 0, False, 0)|/ ([], [], 0, False, 3)"
    text = f"hide.mix|0|0|None|0|[]|[28, 1, 2, 2]|[4, 9, 5, 2]|[]|[]|[]|{players}"
    digest = hashlib.blake2b(text.encode(), digest_size=8).digest()
    assert script.game.key(script.state) == int.from_bytes(digest, "big")


@given(games, st.integers(0, 999))
def test_a_sample_gives_the_view_that_it_came_from(game, seed):
    rng, codec = Random(seed), game.json.state
    for state in rng.choices(states_of(game, seed), k=25):
        seat = rng.choice([None, *range(game.players)])
        sample = game.view(state, seat).sample(rng)
        assert game.view(sample, seat) == game.view(state, seat)
        assert codec.load(codec.dump(sample)) == sample
        if any(state.pile):
            assert [p.owed for p in sample.players] == [p.owed for p in state.players]
        assert game.open_view(state).sample(rng).pile == state.pile


def test_samples_follow_the_odds():
    script, rng = (
        shining("1", "m", trees=5, bats=1, raccoons=0, opossums=0, rows=["Pttt", "tPbt"]),
        Random(0),
    )
    rows = Counter(
        script.game.view(script.state, 0).sample(rng).players[1].row for _ in range(1200)
    )
    assert len(rows) == 12  # four slots for the player, and then three for the bat
    assert all(65 < count < 135 for count in rows.values())


def test_a_sample_of_a_match_that_was_resigned_can_be_played_on():
    script = Script().hide("Pttt")
    view = script.game.view(script.state, 1, Result((0,), "resignation"))
    assert view.sample(np.random.default_rng(0)).result is None
    assert message(InvalidValue, view.sample, 7) == "a sample needs a random.Random, not 7"


@given(games, st.integers(0, 999))
def test_a_folded_state_is_sound_and_differs_only_in_its_round(game, seed):
    for state in Random(seed).sample(states_of(game, seed), 10):
        late = evolve(state, round=state.round + 60)
        folded = game.fold(late)
        assert folded == game.fold(state) == evolve(state, round=folded.round)
        assert game.json.state.load(game.json.state.dump(folded)) == folded


def questions(game):
    action = Draw(Tile.TREE)
    for ask in game.actor, game.result, game.legal_actions, game.chances, game.status, game.key:
        yield ask
    for ask in game.apply, game.events, game.transition, game.why_not, game.format:
        yield lambda state, ask=ask: ask(state, action)
    yield lambda state: game.parse(state, "draw tree")
    yield lambda state: game.view(state, 0)
    yield game.open_view


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (Flashlights(5), "this game has 5 players"),
        (Flashlights(trees=10), "the woods tiles do not add up"),
        (Flashlights(tokens=(9, 5)), "the tokens do not add up"),
        (Flashlights(first=1), "seat 1 leads round 1"),
    ],
)
@pytest.mark.parametrize(
    "moved", [lambda s: s, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_state_that_the_options_could_not_have_made_is_refused(other, cause, moved):
    state = moved(Flashlights().start())
    for ask in questions(other):
        with pytest.raises(InvalidValue, match=f"belongs to another game than this one: {cause}"):
            ask(state)


def test_a_sample_and_a_state_that_needs_no_folding_still_belong_to_their_game():
    game = Flashlights()
    for state in game.view(game.start(), 0).sample(Random(0)), game.fold(game.start()):
        assert message(InvalidValue, Flashlights(trees=10).actor, state) == (
            "this state belongs to another game than this one: the woods tiles do not add up (C2)"
        )


def test_a_state_that_both_games_could_have_made_is_taken():
    script, short = Script(track=9).idle_round(), Flashlights(track=2, die=(1, 2))
    assert short.legal_actions(script.state) == script.game.legal_actions(script.state)
    with pytest.raises(InvalidValue, match="seat 0 cannot be at 2"):
        short.actor(script.idle_round().state)


def test_a_state_that_is_built_by_hand_needs_only_the_outline():
    game = Flashlights()
    assert game.actor(evolve(game.start(), pile=(1, 0, 0, 0))) == "chance"
    with pytest.raises(InvalidValue, match="this game has 3 players"):
        Flashlights(3).actor(evolve(game.start(), round=1))
    with pytest.raises(InvalidValue, match="is no state of Flashlights"):
        game.actor(Hive().start())


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (Flashlights(3), "this game has 3 players (C1)"),
        (Flashlights(tokens=(9, 5)), "the tokens do not add up (C3)"),
        (Flashlights(track=2), "home is 2 steps away (C5)"),
    ],
)
def test_a_state_that_is_built_by_hand_must_have_the_seats_tokens_and_track(other, cause):
    start = Flashlights().start()
    state = evolve(start, players=tuple(evolve(player, position=3) for player in start.players))
    assert message(InvalidValue, other.actor, state) == (
        f"this state belongs to another game than this one: {cause}"
    )


def test_numpy_integers_serve_as_seats_slots_and_options():
    game = Flashlights(np.int64(3), track=np.int8(2), die=list(np.arange(1, 3)))
    assert game == Flashlights(3, track=2, die=(1, 2))
    assert repr((Hide(np.int64(1)), Aim(*np.arange(2)))) == "(Hide(slot=1), Aim(token=0, at=1))"
    assert type(game.view(game.start(), np.uint8(2)).seat) is type(game.options["track"]) is int
    for wrong in np.True_, np.float64(1), True:
        with pytest.raises(InvalidValue, match="there is no seat"):
            game.view(game.start(), wrong)
