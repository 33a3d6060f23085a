import hashlib
import hmac
import json
from collections import Counter

import pytest

from fireflies import CHANCE, Flashlights, Hive, InvalidValue, Match
from fireflies.log import Dice
from fireflies.log.canonical import canonical, chained, same
from tests.log.helpers import SAMPLES, drawn, play_on, raises, rechained, sample

SECRET = bytes(range(32)).hex()


def test_the_commitment_is_the_hash_of_the_secret():
    # SHA-256 of 32 zero bytes, a published value.
    zeros = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    assert Dice("00" * 32).commitment == zeros


def test_new_dice_differ_and_do_not_show_their_secret():
    one, other = Dice(), Dice()
    assert one != other
    assert len(bytes.fromhex(one.secret)) == 32
    assert one.secret not in repr(one)
    assert Match(Flashlights()).commitment != Match(Flashlights()).commitment


@pytest.mark.parametrize("seed", [0, 7, -1, 2**4096 - 1], ids=["0", "7", "-1", "largest"])
def test_a_seed_is_hashed(seed):
    assert Dice.from_seed(seed).secret == hashlib.sha256(b"fireflies seed %d" % seed).hexdigest()


def test_what_is_no_seed_or_secret_is_refused():
    told = "a seed is a whole number of up to 4096 bits, not '7'"
    assert raises(InvalidValue, Dice.from_seed, "7") == told
    for seed in True, 1.5, 2**4096:
        raises(InvalidValue, Dice.from_seed, seed)
    for secret in "abc", SECRET.upper(), bytes(32), SECRET + "\n":
        told = "the dice's secret is 64 hexadecimal digits, in small letters"
        assert raises(InvalidValue, Dice, secret) == told


def test_every_draw_of_a_match_is_the_documented_one():
    game, nonces = Flashlights(3), ["north", "süd"]
    match = play_on(Match(game, dice=Dice(SECRET), nonces=nonces))
    draws = [ply for ply in match.plies if ply.actor is CHANCE]
    assert len(draws) > 50
    for ply in draws:
        assert ply.action == drawn(SECRET, nonces, ply.number, game.chances(ply.before))


def test_draws_follow_their_weights():
    dice, chances = Dice(SECRET), [("a", 1), ("b", 2), ("c", 3)]
    counts = Counter(dice.draw([], n, chances) for n in range(6000))
    chi_square = sum((counts[name] - 1000 * w) ** 2 / (1000 * w) for name, w in chances)
    assert chi_square < 13.8  # two degrees of freedom, p = 0.001


def test_a_number_that_would_bias_a_draw_is_drawn_again():
    half = 2**254 + 1  # so that nearly half of all numbers are thrown away
    attempts = set()
    for n in range(40):
        for attempt in range(99):
            message = b"[[],%d,%d]" % (n, attempt)
            number = int.from_bytes(hmac.digest(bytes.fromhex(SECRET), message, "sha256"))
            if number < 2 * half:
                break
        attempts.add(attempt)
        due = "low" if number < half else "high"
        assert Dice(SECRET).draw([], n, [("low", half), ("high", half)]) == due
    assert {0, 1, 2} <= attempts


def test_a_nonce_may_be_any_text():
    assert Dice(SECRET).draw(["\ud800"], 1, [("only", 1)]) == "only"


def test_a_forced_undo_does_not_bring_the_same_draws_back():
    match = Match(Flashlights(), dice=Dice(SECRET))
    rolls = set()
    match.play("hide 0")
    for _ in range(12):
        rolls.add(
            next(i.action for i in match.play("hide 0") if (i.action or "").startswith("roll"))
        )
        match.undo(force=True)
    assert rolls == {"roll 1", "roll 2", "roll 3"}


def test_hive_has_no_dice():
    match = Match(Hive(), seed=1)
    assert (match.dice, match.commitment, match.entries[0]["dice"]) == (None, None, None)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_chain_is_the_documented_one(name):
    assert rechained(sample(name)) == sample(name)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (
            {"b": [1, None], "a": {"d": True, "c": "é\n"}},
            '{"a":{"c":"é\\n","d":true},"b":[1,null]}',
        ),
        ([1.0, -0.0, 0.5, 1e-7, 1.5e21, 10.0], "[1,0,0.5,0.0000001,1500000000000000000000,10]"),
        ([[], {}], "[[],{}]"),
    ],
)
def test_canonical_json(value, text):
    assert canonical(value) == text


def test_a_number_hashes_the_same_however_it_is_written():
    due = hashlib.sha256(b'ab{"meta":{"clock":30},"n":1}').hexdigest()
    assert chained("ab", {"n": 1, "meta": {"clock": 30.0}, "hash": "x"})[0] == due


@pytest.mark.parametrize("name", ["Zoë", "rub\x7fout", "new\x85line"])
def test_a_line_holds_nothing_that_a_terminal_might_obey(tmp_path, name):
    match = Match(Hive(), players=[name, None])
    match.adjudicate([0], reason=name)
    match.save(path := tmp_path / "log")
    lines = path.read_text("utf-8").split("\n")[:-1]
    assert [(line.isprintable(), name in line) for line in lines] == [(True, name == "Zoë")] * 2
    assert Match.load(path).entries == match.entries


def test_canonical_json_is_the_same_without_the_encoder_in_c(monkeypatch):
    monkeypatch.setattr(json.encoder, "c_make_encoder", None)
    assert canonical({"b": ["Zoë", 1], "a": None}) == '{"a":null,"b":["Zoë",1]}'


class Coin(Flashlights):
    """Its outcomes of chance are strings, and not the text that they are written as."""

    def chances(self, state):
        return [(f"<{self.format(state, a)}>", weight) for a, weight in super().chances(state)]

    def format(self, state, action):
        return action[1:-1] if isinstance(action, str) else super().format(state, action)


def test_an_outcome_that_is_a_string_is_not_taken_for_its_own_text():
    assert Match(Coin(), seed=1).state == Match(Flashlights(), seed=1).state


def test_such_an_outcome_is_spelt_in_the_state_that_it_was_drawn_in():
    class Mindful(Coin):
        def format(self, state, action):
            assert self.actor(state) is CHANCE
            return super().format(state, action)

    assert Match(Mindful(), seed=1).actor == 0


def test_a_weight_below_nothing_is_refused():
    told = "the weights of chances are whole numbers, not [('a', -1)]"
    assert raises(InvalidValue, Dice(SECRET).draw, [], 1, [("a", -1)]) == told


def test_the_line_of_an_empty_entry_is_its_hash_alone():
    due = hashlib.sha256(b"ab{}").hexdigest()
    assert chained("ab", {}) == (due, f'{{"hash":"{due}"}}')


def test_a_key_that_is_missing_is_not_one_that_is_null():
    assert same({"tile": None}, {"tile": None})
    assert not same({"other": None}, {"tile": None})
