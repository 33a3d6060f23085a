"""A host who cheats, and computes the chain again, is caught by a witness or by the log alone."""

from copy import deepcopy
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import CHANCE, Flashlights, Hive, Match
from fireflies.log import Dice
from tests.log.helpers import audited, fault, forged, rechained, renumbered, without
from tests.log.signed import (
    ANN,
    BO,
    CY,
    KEYS,
    SIGNERS,
    do,
    finished,
    legal_texts,
    only,
    play_to,
    receipt_by_formula,
    witness_of,
)

# What a host may then do to the log, so that less of it can be checked.
COVER_UPS = {
    "nothing": lambda entries: entries,
    "no secret": lambda entries: entries[:-1],
    "no hashes": lambda entries: without(entries, "hash"),
    "neither": lambda entries: without(entries[:-1], "hash"),
    "another secret": lambda entries: rechained(
        [*entries[:-1], entries[-1] | {"secret": "0" * 64}]
    ),
    "outside dice": lambda entries: rechained(
        [entries[0] | {"dice": {"source": "outside"}}, *entries[1:-1]]
    ),
}
cover_ups = pytest.mark.parametrize("cover_up", COVER_UPS.values(), ids=list(COVER_UPS))


def as_signed(forgery, honest):
    """A forged log under the honest one's header, with each signature that the seats gave."""
    old = honest.entries
    entries = [old[0], *forgery.entries[1:]]
    for entry, was in zip(entries, old, strict=False):
        if "signature" in was and entry.get("actor") == was["actor"]:
            entry["signature"] = was["signature"]
    return rechained(entries)


# A hiding place that moves


@cache
def sought_at_slot_2(slot, signers):
    """Seat 0, the host, hides at a slot; and seat 1 is the first to turn a tile, at slot 2."""
    for seed in range(50):
        match = Match(Flashlights(), seed, signers=signers)
        do(match, 0, "play", f"hide {slot}")
        while match.state.step != "shine.reveal":
            do(match, match.actor, "play", legal_texts(match)[0])
        if match.actor == 1:
            return match
    raise AssertionError("seat 1 never shines first")


@cache
def moved_hiding_place(signers=()):
    """The match as seat 1 picked its slot, and the log in which the host was never there."""
    honest, forgery = sought_at_slot_2(2, signers).copy(), sought_at_slot_2(3, ()).copy()
    witness, pick = witness_of(honest, 1), len(honest.entries)
    for match in honest, forgery:
        do(match, 1, "play", "reveal 2")
        match.abandon()
    assert honest.entries[pick]["events"] != forgery.entries[pick]["events"]
    return honest, witness, as_signed(forgery, honest)


def test_a_moved_hiding_place_passes_all_but_the_receipts(tmp_path):
    honest, witness, entries = moved_hiding_place()
    seen = only(witness, "commitment", "feed")
    assert audited(tmp_path, entries, head=entries[-1]["hash"], witness=seen, strict=True).ok
    assert audited(tmp_path, honest.entries, witness=witness, strict=True).ok
    assert entries[4]["action"] == "hide 3"
    assert fault(audited(tmp_path, entries, witness=witness)) == (
        "tampered",
        4,
        5,
        "witness",
        "entry 4 does not fit the receipt that seat 1 kept: it was changed",
    )


@cover_ups
def test_a_moved_hiding_place_is_caught_by_receipts_and_by_signatures(tmp_path, cover_up):
    _, witness, entries = moved_hiding_place()
    report = audited(tmp_path, cover_up(deepcopy(entries)), witness=only(witness, "receipts"))
    assert report.verdict == "tampered"
    _, _, entries = moved_hiding_place(signers=(None, BO))
    assert audited(tmp_path, cover_up(deepcopy(entries))).verdict == "tampered"


# Dice that suit the host


@cover_ups
@pytest.mark.parametrize(
    "nonces",
    [[], ["ann"], ["ann", "bo", "host"], ["host", "ann", "bo"], ["bo", "ann"], ["ann", ""]],
)
def test_a_dropped_or_added_nonce_is_caught(tmp_path, cover_up, nonces):
    dice = Dice.from_seed(1)
    match = Match(Flashlights(), dice=dice, nonces=nonces)
    match.abandon()
    assert audited(tmp_path, match.entries, strict=True).ok
    witness = {"seat": 1, "commitment": dice.commitment, "nonce": "bo"}
    report = audited(tmp_path, cover_up(match.entries), witness=witness)
    assert fault(report)[:4] == ("tampered", None, 1, "witness")


# A resignation that nobody made


def resigned_for_seat_1(game):
    honest = play_to(Match(game, 1, signers=[ANN, BO]), 12)
    forgery = play_to(Match(game, 1), 12)
    forgery.resign(1)
    return honest, as_signed(forgery, honest)


@cover_ups
@pytest.mark.parametrize("signature", ["none", "the host's", "an earlier one"])
def test_a_forged_resignation_is_caught(tmp_path, cover_up, signature):
    honest, entries = resigned_for_seat_1(Flashlights())
    if signature == "the host's":
        entries[-2]["signature"] = SIGNERS[0].sign(honest.receipt(), "resign")
    elif signature == "an earlier one":
        entries[-2]["signature"] = next(e for e in entries[1:] if e["actor"] == 1)["signature"]
    assert audited(tmp_path, cover_up(rechained(entries))).verdict == "tampered"


def test_a_host_that_takes_a_seat_s_key_away_shows_in_the_report_and_to_a_witness(tmp_path):
    _, entries = resigned_for_seat_1(Hive())
    assert forged(tmp_path, entries) == (
        "tampered",
        None,
        14,
        "signature",
        "Black has a key, so this needs their signature",
    )
    bare = without(entries, "signature", "signers")
    for header in {}, {"signers": [None, None]}, {"version": 2}, {"version": 1}:
        stripped = rechained([bare[0] | header, *bare[1:]])
        assert audited(tmp_path, stripped).signers == ()
        report = audited(tmp_path, stripped, witness={"seat": 1, "signer": BO})
        assert fault(report)[:4] == ("tampered", None, 1, "witness")
    own = Match(Hive(), signers=[ANN, CY])
    own.resign(1, signature=SIGNERS[2].sign(own.receipt(), "resign"))
    assert audited(tmp_path, own.entries).signers == (ANN, CY)
    assert not audited(tmp_path, own.entries, witness={"seat": 1, "signer": BO}).ok


@pytest.fixture
def entries():
    match = Match(Hive(firefly=None), signers=[ANN, BO])
    do(match, 0, "play", "wS1")
    do(match, 1, "offer", "draw")
    return match.entries


@pytest.mark.parametrize(
    ("header", "verdict"),
    [
        ({"signers": None}, "tampered"),
        ({"signers": [None, BO]}, "tampered"),
        ({"signers": [BO, ANN]}, "tampered"),
        ({"players": ["Eve", None]}, "tampered"),
        ({"version": 2}, "unreadable"),
        ({"signers": [ANN, ANN]}, "unreadable"),
        ({"signers": [ANN, "00" * 32]}, "unreadable"),
        ({"signers": [ANN]}, "unreadable"),
    ],
)
def test_a_signed_log_under_another_header(tmp_path, entries, header, verdict):
    assert forged(tmp_path, [entries[0] | header, *entries[1:]])[0] == verdict


@pytest.mark.parametrize(
    "entry",
    [
        {"action": "bS1 wS1-"},
        {"action": "bS1 wS1-", "actor": None},
        {"action": "pass", "actor": 1},
        {"action": "bS1 wS1-", "actor": 0},
        {"end": "resignation", "actor": 1},
        {"accept": "draw", "actor": 0},
        {"decline": "draw", "actor": 0},
        {"offer": "undo", "actor": 0},
        {"end": "agreement", "offered": True},
        {"end": "agreement", "offered": False},
        {"undo": 1, "actor": 0, "offered": True},
    ],
    ids=str,
)
def test_nothing_passes_for_a_seat_s_without_its_signature(tmp_path, entries, entry):
    for extra in {}, {"signature": entries[1]["signature"]}, {"signature": entries[2]["signature"]}:
        assert forged(tmp_path, [*entries, entry | extra])[:3:2] == ("tampered", 4)


def signed_by(seat, entries, command, argument=""):
    receipt = receipt_by_formula("", entries[-1]["hash"])
    return {"signature": SIGNERS[seat].sign(receipt, command, argument)}


def test_a_true_signature_serves_for_nothing_else(tmp_path, entries):
    resigns = signed_by(0, entries, "resign")
    declines = signed_by(0, entries, "decline", "draw")
    for entry in (
        {"end": "timeout", "actor": 0} | resigns,
        {"end": "adjudication", "actor": 0, "winners": [1]} | resigns,
        {"end": "resignation", "actor": 1} | resigns,
        {"undo": 1, "actor": 0} | resigns,
        {"accept": "draw", "actor": 0} | declines,
        {"action": " bS1 wS1-"} | signed_by(1, entries, "play", "bS1 wS1-"),
        {"action": " bS1 wS1-"} | signed_by(1, entries, "play", " bS1 wS1-"),
    ):
        assert forged(tmp_path, [*entries, entry])[2:4] == (4, "signature")
    for entry in {"action": "bS1 wS1-", "actor": "chance"}, {"action": 5}, {"end": "resignation"}:
        assert not audited(tmp_path, rechained([*entries, entry])).ok
    for malformed in None, "", 5, ["0f"]:
        found = forged(tmp_path, [*entries, {"action": "bS1 wS1-", "signature": malformed}])
        assert found[4].startswith("a signature is 128 hexadecimal digits")


def test_a_seat_answers_for_an_illegal_move_only_if_it_signed_it(tmp_path, entries):
    entry = {"action": "pass"} | signed_by(1, entries, "play", "pass")
    assert forged(tmp_path, [*entries, entry])[::3] == ("illegal", "H19")


def test_a_draw_that_is_cut_short_of_its_secret_has_ended_too(tmp_path):
    match = Match(Flashlights(), 1, signers=[ANN, BO])
    do(match, 0, "offer", "draw")
    do(match, 1, "accept", "draw")
    assert fault(audited(tmp_path, match.entries[:-2]))[::3] == ("tampered", "dice")


# Any rewriting at all

GAMES = {"hive": Hive(), "two": Flashlights(), "three": Flashlights(3)}


@cache
def honest_match(name, seed, signed):
    game = GAMES[name]
    signers = KEYS[: len(game.seat_names)] if signed else None
    return finished(game, 10 if name == "hive" else 26, seed, signers=signers)


def played_otherwise(match, n):
    """The same dice, and the same choices before entry `n`; `None` if it is not a choice."""
    entries = match.entries
    if "action" not in entries[n] or entries[n]["actor"] == CHANCE:
        return None
    forgery = Match(match.game, dice=match.dice)
    while forgery.revision < n - 1:
        forgery.play(entries[forgery.revision + 1]["action"])
    others = [text for text in legal_texts(forgery) if text != entries[n]["action"]]
    if not others:
        return None
    forgery.play(others[0])
    while forgery.actor is not None and forgery.revision < match.revision - 2:
        same = entries[forgery.revision + 1].get("action")
        forgery.play(same if same in legal_texts(forgery) else legal_texts(forgery)[0])
    if not forgery.result:
        forgery.resign(1)
    return as_signed(forgery, match)


def rewritten(match, n, how):
    """A finished match's log, changed at entry `n`, with its chain computed again."""
    entries = match.entries
    if how == "play" and (other := played_otherwise(match, n)):
        return other
    if how == "insert" and n:
        entries.insert(n, {"offer": "draw", "actor": 0})
    elif how == "drop" and n:
        del entries[n]
    else:
        entries[n]["meta"] = {"comment": "added"}
    return rechained(renumbered(entries))


def check_rewriting(folder, name, seed, place, how):
    for signed in False, True:
        match = honest_match(name, seed, signed)
        entries = rewritten(match, place % (match.revision + 1), how)
        # To drop one of several equal draws first shows at the last of them.
        n = sum(one == other for one, other in zip(entries, match.entries, strict=False))
        for seat in range(len(match.players)):
            witness = witness_of(match, seat)
            assert fault(audited(folder, entries, witness=witness))[:3:2] == ("tampered", n + 1)
            one = {"seat": seat, "receipts": {n: witness["receipts"][str(n)]}}
            assert audited(folder, entries, witness=one).verdict == "tampered"
        if any("signature" in entry for entry in match.entries[n + 1 :]):
            assert not audited(folder, entries).ok


HOW = ["play", "comment", "insert", "drop"]


@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(list(GAMES)), st.integers(0, 1), st.integers(0, 40), st.sampled_from(HOW))
def test_a_rewritten_match_is_caught(tmp_path_factory, name, seed, place, how):
    check_rewriting(tmp_path_factory.getbasetemp(), name, seed, place, how)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("how", HOW)
def test_so_is_a_match_that_is_rewritten_at_each_entry_in_turn(tmp_path, name, how):
    for n in range(honest_match(name, 2, True).revision + 1):
        check_rewriting(tmp_path, name, 2, n, how)
