"""Commitments, receipts, witnesses and signatures, for a host."""

import hashlib
import hmac
import json
import sys

import pytest

from fireflies import Flashlights, Match
from tests.adapters.calling import PARAMS, REFUSED, Caller, play_at_random, sentences
from tests.adapters.signing import Key, play_signed

SECRET = "5e" * 32
COMMITMENT = hashlib.sha256(bytes.fromhex(SECRET)).hexdigest()


@pytest.fixture
def host():
    return Caller()


def receipts_of(host, seat, **params):
    return host.receipts(match=seat.given["match"], **params)["receipts"]


def report_on(host, seat, **params):
    [report] = host.audit(text=host.log_of(seat)["text"], **params)["reports"]
    return report


def signed_seats(host, game, keys, **setup):
    return host.seats(game, signers=[key and key.public for key in keys], **setup)


# Commitments and receipts


def test_every_view_shows_the_commitment_that_the_host_showed_before_the_nonces(host):
    seats = host.seats("flashlights", secret=SECRET, nonces=["owl", "moth"])
    for seat in *seats, seats[0].at(seat=None):
        view = seat.view()
        assert (view["commitment"], view["nonces"]) == (COMMITMENT, ["owl", "moth"])
        assert view["signers"] == [None, None]
        assert SECRET not in seat.text("frames")


@pytest.mark.parametrize(("game", "key"), [("flashlights", SECRET), ("hive", "")])
def test_each_revision_has_the_receipt_of_the_formula(host, game, key):
    seats = host.seats(game, secret=SECRET)
    updates = play_at_random(seats, most=5)
    hashes = [json.loads(line)["hash"] for line in host.log_of(seats[0])["text"].splitlines()]
    expected = {
        str(n): hmac.new(bytes.fromhex(key), f"receipt {each}".encode(), "sha256").hexdigest()
        for n, each in enumerate(hashes)
    }
    assert receipts_of(host, seats[0]) == expected
    assert receipts_of(host, seats[0], since=3) == dict(list(expected.items())[3:])
    assert receipts_of(host, seats[0], since=len(hashes)) == {}
    for update in updates:
        assert update["view"]["receipt"] == expected[str(update["revision"])]
    assert not any(each in seats[1].text("frames") for each in hashes)


def test_there_are_no_receipts_where_they_would_tell_a_secret(host):
    dealt = host.log_of(host.seats("flashlights")[0])["text"]
    for text in dealt, Match(Flashlights(), dice="outside")._text():
        match = host.load(text=text)["match"]
        assert host.view(match=match, seat=0)["receipt"] is None
        assert host.receipts(match=match) == {"receipts": {}}


# Witnesses


def hidden_at(host, slot, nonces=("owl", "moth")):
    """Seat 1's witness of a match in which seat 0 hides at a slot, and that match's first seat."""
    first, second = host.seats("flashlights", secret=SECRET, nonces=list(nonces))
    hiding = first.play(action=f"hide {slot}")["frames"][0]["n"]
    second.play(action="hide 0")
    witness = {
        "seat": 1,
        "commitment": COMMITMENT,
        "nonce": "moth",
        "receipts": receipts_of(host, second),
        "feed": second.frames()["frames"],
    }
    first.resign()
    return witness, first, hiding


def test_a_witness_shows_where_the_host_moved_its_hiding_place(host):
    witness, honest, hiding = hidden_at(host, 2)
    _, moved, _ = hidden_at(host, 3)
    assert report_on(host, honest, witness=witness)["verdict"] == "ok"
    assert report_on(host, moved)["verdict"] == "ok"
    report = report_on(host, moved, witness=witness)
    assert (report["verdict"], report["findings"][0]["line"]) == ("tampered", hiding + 1)


def test_a_witness_shows_that_its_nonce_was_dropped(host):
    _, first, _ = hidden_at(host, 2, nonces=("owl", "the host's"))
    report = report_on(host, first, witness={"seat": 1, "nonce": "moth"})
    assert report["verdict"] == "tampered"


@pytest.mark.parametrize("game", ["flashlights", "Base+MLPF:alternative"])
def test_a_seats_frames_serve_as_its_feed(host, game):
    seats = host.seats(game, seed=1)
    play_at_random(seats, most=20)
    seats[0].undo(force=True), seats[0].offer(kind="draw"), seats[1].accept()
    for seat in 0, 1:
        feed = seats[0].frames(seat=seat)["frames"]
        assert report_on(host, seats[0], witness={"seat": seat, "feed": feed})["verdict"] == "ok"
    feed[-3]["events"] = []
    assert report_on(host, seats[0], witness={"seat": 1, "feed": feed})["verdict"] == "tampered"


@pytest.mark.parametrize(
    ("witness", "named"),
    [
        ("witness.json", "witness must be object"),
        ({}, "seat"),
        ({"seat": 0, "commitment": "abc"}, "commitment"),
        ({"seat": 0, "signer": 7}, "signer"),
        ({"seat": 0, "receipts": {"first": "0" * 64}}, "receipt"),
        ({"seat": 0, "feed": [3]}, "feed"),
    ],
)
def test_a_malformed_witness_is_named(host, witness, named):
    text = host.log_of(host.seats("hive")[0])["text"]
    error = host.error("audit", text=text, witness=witness)
    assert (error["code"], named in error["message"]) == (PARAMS, True)


# Signatures


def test_each_command_of_a_seat_with_a_key_needs_its_signature(host):
    keys = [Key(), Key()]
    seats = signed_seats(host, "hive", keys)
    script = [
        (0, "play", {"action": "wS1"}),
        (0, "offer", {"kind": "undo"}),
        (1, "accept", {"kind": "undo"}),
        (1, "offer", {"kind": "draw"}),
        (0, "decline", {"kind": "draw"}),
        (1, "resign", {}),
    ]
    for number, command, params in script:
        seat, own, other = seats[number], keys[number], keys[1 - number]
        before, said = seat.view(), [command, *params.values()]
        for wrong in None, other.sign(seat, *said), own.sign(seat, command, "else"), "0f", "":
            assert "signature" in seat.error(command, **params, signature=wrong)["message"]
        assert seat.view() == before
        seat.call(command, **params, signature=own.sign(seat, *said))
    report = report_on(host, seats[0])
    assert (report["verdict"], report["notes"], report["unchecked"]) == ("ok", [], [])
    assert report["signers"] == seats[0].view()["signers"] == [key.public for key in keys]


def test_an_action_that_is_sent_as_json_is_signed_as_the_view_spells_it(host):
    key = Key()
    first, _ = signed_seats(host, "flashlights", [key, None])
    signature = key.sign(first, "play", "hide 1")
    assert first.play(action={"type": "hide", "slot": 1}, signature=signature)["view"]["actor"] == 1


def test_questions_need_no_signature_and_say_what_a_signed_command_would_get(host):
    key = Key()
    white, black = signed_seats(host, "hive", [key, None])
    assert white.why_not(action="wS1") == {"refusal": None}
    assert white.why_not(action="wQ")["refusal"]["clause"] == "H4"
    assert white.routes(action="wS1")["routes"][0]["piece"] == "wS1"
    assert white.view()["may_offer"] == ["draw"]
    black.offer(kind="draw")
    assert white.view()["may_offer"] == []
    crossing = white.error("offer", kind="draw", signature=key.sign(white, "offer", "draw"))
    assert (crossing["code"], white.view()["result"]) == (REFUSED, None)


def test_a_signed_match_that_lacks_its_secret_lists_no_offer_that_it_would_refuse(host):
    first, _ = signed_seats(host, "flashlights", [Key(), None])
    match = host.load(text=host.log_of(first)["text"])["match"]
    for seat in 0, 1:
        assert host.view(match=match, seat=seat)["may_offer"] == []
        assert host.error("offer", match=match, seat=seat, kind="draw")["data"]["clause"] == "dice"


def test_a_signed_match_goes_on_against_a_bot_after_log_and_load(host):
    key = Key()
    ours, _ = signed_seats(host, "flashlights", [key, None], bots=[None, "random"])
    ours.play(action="hide 0", signature=key.sign(ours, "play", "hide 0"))
    log = host.log_of(ours)
    loaded = host.at(match=host.load(**log, bots=[None, "random"])["match"], seat=0)
    assert loaded.view() == ours.view()
    assert loaded.advance()["frames"][0]["actor"] == 1
    told = sentences(loaded.offer(kind="draw", signature=key.sign(loaded, "offer", "draw")))
    assert told == ["Seat 0 offers a draw.", "Seat 1 declines the draw."]
    assert loaded.error("resign")["code"] == REFUSED
    loaded.resign(signature=key.sign(loaded, "resign"))
    assert report_on(host, loaded)["verdict"] == "ok"
    assert "a bot cannot sign" in host.error("load", **log, bots=["random", None])["message"]


@pytest.mark.parametrize("game", ["flashlights", "Base+MLPF:alternative"])
def test_every_listed_action_is_spelt_as_it_must_be_signed(host, game):
    keys = [Key(), Key()]
    seats = signed_seats(host, game, keys, seed=1)
    assert len(play_signed(seats, keys, most=16)) == 16


KEY = Key().public


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"signers": [KEY]}, "signers must be for each of the 2 seats"),
        ({"signers": ["", None]}, "64 hexadecimal digits"),
        ({"signers": [KEY[1:], None]}, "64 hexadecimal digits"),
        ({"signers": [KEY, KEY]}, "seat"),
        ({"signers": [None, KEY], "bots": [None, "random"]}, "a bot cannot sign, so seat 1"),
        ({"nonces": ["a", "b", "the host's"]}, "nonces must be for each of the 2 seats"),
        ({"secret": "abc"}, "secret is 64 hexadecimal digits"),
        ({"secret": SECRET, "seed": 1}, "not both"),
    ],
)
def test_a_bad_set_up_is_named_and_opens_no_match(host, setup, words):
    error = host.error("new", game="flashlights", **setup)
    assert (error["code"], words in error["message"]) == (PARAMS, True)
    assert host.new(game="hive")["match"] == "m1"


def test_signers_without_the_extra_get_its_name(host, monkeypatch):
    monkeypatch.setitem(sys.modules, "cryptography", None)
    error = host.error("new", game="hive", signers=[KEY, None])
    assert (error["code"], "fireflies[signing]" in error["message"]) == (PARAMS, True)


def test_no_rematch_has_a_key_of_any_earlier_match_even_after_log_and_load(host):
    first, second = Key(), Key()
    _, black = signed_seats(host, "hive", [first, None])
    black.resign()
    assert "make a new key" in black.error("rematch", signers=[None, first.public])["message"]
    assert black.view()["rematch"] is False

    unsigned = host.at(match=black.rematch()["match"], seat=0)
    assert unsigned.view()["signers"] == [None, None]
    assert black.error("rematch", signers=[None, second.public])["code"] == REFUSED
    unsigned.resign()

    loaded = host.at(match=host.load(**host.log_of(unsigned))["match"], seat=0)
    for spelt in first.public, first.public.upper():
        assert loaded.error("rematch", signers=[spelt, None])["code"] == PARAMS
    third = loaded.rematch(signers=[second.public, None])["match"]
    assert host.view(match=third, seat=0)["signers"] == [second.public, None]
