"""Signatures in a match, and wherever a match goes."""

import copy
import json
import pickle
import re
import sys

import pytest
from attrs import frozen

from fireflies import (
    Clock,
    FailedAudit,
    Flashlights,
    Hive,
    IllegalAction,
    InvalidValue,
    Match,
    MissingExtra,
    audit,
    read,
)
from fireflies.formats import write
from fireflies.formats.writing import losses
from fireflies.log import Signer, feed_codec, frame_codec
from fireflies.render import html
from tests.log.helpers import Time, audited, fault, raises, rechained, without, written
from tests.log.signed import (
    ANN,
    BO,
    KEYS,
    SIGNERS,
    do,
    finished,
    legal_texts,
    play_to,
    receipt_by_formula,
    sign,
    signature_by_formula,
)
from tests.support import ROOT

JUNK = "0f" * 64


def hive(*moves, signers=(ANN, BO), **keywords):
    match = Match(Hive(firefly=None), signers=signers, **keywords)
    for move in moves:
        do(match, match.actor, "play", move)
    return match


def refusal(match, call, *args, **keywords):
    """The key of a refusal, which must change nothing."""
    before = match.entries
    with pytest.raises(IllegalAction) as caught:
        call(*args, **keywords)
    assert match.entries == before
    return caught.value.key


# The formula


def test_a_signer_gives_the_public_key_of_rfc_8032():
    secret = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
    signer = Signer(secret)
    assert signer.public == "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"
    assert secret not in repr(signer)
    assert pickle.loads(pickle.dumps(signer)) == signer != Signer() != Signer()


def test_each_command_is_stored_with_the_signature_of_the_formula(tmp_path):
    match = Match(Flashlights(), 1, signers=[ANN, BO])
    commands = [
        (0, "offer", "draw"),
        (1, "decline", "draw"),
        (0, "play", "hide 2"),
        (0, "offer", "draw"),
        (1, "accept", "draw"),
    ]
    expected = {}
    for seat, command, argument in commands:
        receipt = receipt_by_formula(match.dice.secret, match.head)
        signature = signature_by_formula(SIGNERS[seat].secret, receipt, command, argument)
        expected[match.revision + 1] = signature
        do(match, seat, command, argument)
    header, *entries = match.entries
    assert (header["version"], header["signers"]) == (3, [ANN, BO])
    assert {entry["n"]: entry["signature"] for entry in entries if "signature" in entry} == expected
    report = audited(tmp_path, match.entries, strict=True)
    assert (report.verdict, report.ending, report.signers) == ("ok", "agreement", (ANN, BO))
    assert report.to_json()["signers"] == [ANN, BO]


def test_the_vectors_in_the_docs_follow_from_the_formulas():
    page = (ROOT / "docs/logs.md").read_text("utf-8")
    values = dict(re.findall(r"^\| ([^|]+) \| `([0-9a-f]{64,})` \|$", page, re.M))
    log = re.search(r'title="signed.jsonl"\n(.*?)```', page, re.S)[1]
    header, play, resignation = entries = [json.loads(line) for line in log.splitlines()]
    secret = values.pop("seat 0's private key")
    receipts = [receipt_by_formula("", entry["hash"]) for entry in entries]
    assert entries == rechained(copy.deepcopy(entries))
    assert play["signature"] == signature_by_formula(secret, receipts[0], "play", "wS1")
    assert resignation["signature"] == signature_by_formula(secret, receipts[1], "resign", "")
    assert values == {
        "its public key": header["signers"][0],
        "the receipt of revision 0": receipts[0],
        "the receipt of revision 1": receipts[1],
        "the same hash's receipt under the dice's secret above": receipt_by_formula(
            bytes(range(32)).hex(), play["hash"]
        ),
    }


# What is refused


@pytest.mark.parametrize("signers", [None, [], [None, None]])
def test_a_match_without_keys_writes_format_2(signers):
    match = hive("wS1", signers=signers)
    assert (match.signers, match.entries) == ((), hive("wS1", signers=None).entries)
    assert match.entries[0]["version"] == 2
    assert refusal(match, match.resign, 0, signature=JUNK) == "signature.unexpected"


@pytest.mark.parametrize(
    ("signers", "message"),
    [
        (ANN, "signers must be a list"),
        ([ANN], "signers must be a list"),
        *(([key, None], "key is 64 hexadecimal") for key in ("", ANN[1:], "g" * 64, 5, SIGNERS[0])),
        ([ANN + "\n", None], "key is 64 hexadecimal"),
        ([ANN, ANN.upper()], f"two signers have the key {ANN}"),
        (["00" * 32, None], "is weak"),
        (["01" + "00" * 31, None], "is weak"),
        (["ee" + "ff" * 31, None], "is weak"),
        (["c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa", None], "is weak"),
        (["26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05", None], "is weak"),
    ],
)
def test_bad_signers_make_no_match(tmp_path, signers, message):
    assert message in raises(InvalidValue, Match, Hive(), signers=signers, log=tmp_path / "log")
    assert not list(tmp_path.iterdir())


def test_signers_need_receipts():
    error = raises(InvalidValue, Match, Flashlights(), dice="outside", signers=[ANN, None])
    assert error.endswith("only with committed dice")


def test_a_signer_names_what_it_cannot_sign():
    receipt, signer = "0f" * 32, SIGNERS[0]
    assert "a receipt is 64" in raises(InvalidValue, signer.sign, None, "resign")
    assert "not 'undo'" in raises(InvalidValue, signer.sign, receipt, "undo")
    assert "is text" in raises(InvalidValue, signer.sign, receipt, "play", 5)
    assert raises(InvalidValue, Signer, "0f" * 31) == "a signer's secret is 64 hexadecimal digits"


@pytest.mark.parametrize(
    ("command", "args", "argument"),
    [
        ("play", ("bS1 wS1-", 1), "bS1 wS1-"),
        ("play", ("bS1 wS1-",), "bS1 wS1-"),
        ("offer", ("draw", 1), "draw"),
        ("accept", (1, "undo"), "undo"),
        ("accept", (1,), "undo"),
        ("decline", (1,), "undo"),
        ("resign", (1,), ""),
    ],
)
def test_a_seat_with_a_key_needs_its_own_signature_of_just_that(command, args, argument):
    match = hive("wS1")
    stale = sign(match, 1, command, argument)
    do(match, 0, "offer", "undo")
    call, before = getattr(match, command), match.entries
    assert refusal(match, call, *args) == "signature.missing"
    other = "decline" if command == "accept" else "accept"
    for wrong in (
        JUNK,
        stale,
        sign(match, 0, command, argument),
        sign(match, 1, other, argument),
        sign(match, 1, command, "" if argument else "draw"),
    ):
        assert refusal(match, call, *args, signature=wrong) == "signature.wrong"
    for malformed in "", JUNK[2:], "x" * 128, bytes(64), 5:
        error = raises(InvalidValue, call, *args, signature=malformed)
        assert error.startswith("a signature is 128 hexadecimal digits")
    assert match.entries == before
    signature = sign(match, 1, command, argument)
    call(*args, signature=signature.upper())
    assert match.entries[len(before)]["signature"] == signature


def test_a_seat_without_a_key_signs_nothing_and_cannot_play_for_one():
    match = hive(signers=[ANN, None])
    assert refusal(match, match.play, "wS1", 1) == "turn.other_seat"
    assert refusal(match, match.play, "wS1", "chance") == "turn.seat_is_due"
    assert refusal(match, match.play, "wS1", None) == "match.spectator"
    assert refusal(match, match.resign, 1, signature=JUNK) == "signature.unexpected"
    assert match.why_not("wS1", 0) is None
    match.resign(1)
    assert refusal(match, match.play, "wS1", 0) == "match.over.resignation"


def test_a_signed_move_that_is_illegal_gets_its_rule():
    match = hive("wS1")
    assert refusal(match, do, match, 1, "play", "pass").startswith("hive.")
    assert refusal(match, do, match, 0, "play", "wQ wS1-") == "turn.other_seat"


@pytest.mark.parametrize(("game", "loose"), [(Hive(), " wS1 "), (Flashlights(), " hide  2")])
def test_an_action_is_signed_as_the_game_spells_it(game, loose):
    match = Match(game, signers=[ANN, BO])
    text, twin = " ".join(loose.split()), match.copy()
    assert refusal(match, do, match, 0, "play", loose) == "signature.spelling"
    signature = sign(match, 0, "play", text)
    match.play(loose, signature=signature)
    twin.play(game.parse(twin.state, text), signature=signature)
    assert match.entries == twin.entries


class Plain(Hive):
    """It reads an action with `parse` alone, as another package's game does."""

    _read_for_transition = property()


@pytest.mark.parametrize("game", [Hive(), Plain()], ids=["ours", "another's"])
def test_with_no_secrets_it_is_spelt_for_the_present_position(game):
    match = Match(game, signers=[None, BO])
    match.play("wS1")
    match.play(" bS1 wS1- ", signature=sign(match, 1, "play", "bS1 wS1-"))
    assert match.entries[-1]["action"] == "bS1 wS1-"


def test_a_logged_move_out_of_turn_is_the_fault_of_the_seat_that_signed_it(tmp_path):
    match = hive()
    move = {"actor": 1, "action": "wS1", "signature": sign(match, 1, "play", "wS1")}
    assert fault(audited(tmp_path, rechained([*match.entries, move])))[::3] == ("illegal", "H1")


def test_an_offer_with_its_answers_is_signed_and_answers_for_no_seat_with_a_key():
    match = hive()
    offer, signature = match._offer_and_answer, sign(match, 0, "offer", "draw")
    assert refusal(match, offer, "draw", 0, {1: True}, signature=signature) == "signature.missing"
    match = hive(signers=[ANN, None])
    signature = sign(match, 0, "offer", "draw")
    match._offer_and_answer("draw", 0, {1: True}, signature=signature)
    assert (match.entries[1]["signature"], match.result.reason) == (signature, "agreement")


def test_one_signature_makes_one_entry():
    match = hive("wS1")
    do(match, 0, "offer", "draw")
    assert refusal(match, do, match, 1, "offer", "draw") == "offer.draw.stands"
    assert match.why_not_offer("draw", 1).key == "offer.draw.stands"
    do(match, 0, "offer", "undo")
    signature = sign(match, 1, "decline", "draw")
    assert refusal(match, match.decline, 1, signature=signature) == "offer.which"
    match.decline(1, "draw", signature=signature)
    assert [offer.kind for offer in match.offers] == ["undo"]


def test_a_seat_without_a_key_still_accepts_by_offering():
    match = hive("wS1", signers=[ANN, None])
    do(match, 0, "offer", "draw")
    match.offer("draw", 1)
    assert match.result.reason == "agreement"


def test_a_signature_is_spent_even_when_its_move_is_taken_back():
    match = hive()
    signature = sign(match, 0, "play", "wS1")
    match.play("wS1", signature=signature)
    match.undo()
    assert refusal(match, match.play, "wS1", signature=signature) == "signature.wrong"


def test_only_a_signed_command_brings_the_timeout_down():
    match = hive(clock=Clock(10), now=(time := Time()))
    time.wait(11)
    assert refusal(match, match.play, "wS1", signature=JUNK) == "signature.wrong"
    assert "run out" in raises(IllegalAction, do, match, 0, "play", "wS1")
    assert match.entries[-1]["end"] == "timeout"
    assert "signature" not in match.entries[-1]


# Secrets

ASKED = []


@frozen
class Watched(Flashlights):
    """Tells of each state in which its rules are asked about an action."""

    def parse(self, state, text):
        ASKED.append(state)
        return super().parse(state, text)

    def why_not(self, state, action):
        ASKED.append(state)
        return super().why_not(state, action)

    def format(self, state, action):
        ASKED.append(state)
        return super().format(state, action)


def test_no_rule_sees_a_hidden_tile_before_the_signature_fits():
    match = play_to(Match(Watched(), 1, signers=[ANN, BO]), 20)
    guesses = [*legal_texts(match), "hide 0", "reveal 9", "lay bat", "nonsense"]
    ASKED.clear()
    for signature in None, JUNK:
        errors = {raises(IllegalAction, match.play, text, signature=signature) for text in guesses}
        assert len(errors) == 1
    assert ASKED
    assert all(state == match.game.start() for state in ASKED)


def test_no_signature_is_in_a_feed_a_frame_or_a_page():
    match = Match(Flashlights(), 1, signers=[ANN, BO])
    told = []
    match.watch(told.append, 1)
    told.append(do(match, 0, "play", "hide 2"))
    play_to(match, 16)
    do(match, 0, "offer", "draw")
    for seat in 0, 1, None:
        told += [match.view(seat), match.feed(seat), match.frames(seat)]
        told += map(feed_codec(match.game).dump, match.feed(seat))
        told += map(frame_codec(match.game).dump, match.frames(seat))
    text = repr(told) + html(match, seat=1)
    signatures = [entry["signature"] for entry in match.entries if "signature" in entry]
    assert len(signatures) > 2
    assert not any(signature[:32] in text for signature in signatures)


# Wherever a match goes


def test_a_signed_match_goes_on_from_a_file_a_sink_a_copy_and_a_pickle(tmp_path):
    game, path, rows = Flashlights(3), tmp_path / "log", []
    whole = play_to(Match(game, 1, signers=KEYS), 30).entries
    with Match(game, 1, signers=KEYS, log=path) as first:
        play_to(first, 15)
    play_to(Match(game, 1, signers=KEYS, sink=rows.extend), 15)
    for match in (
        next(read(path)).to_match(),
        Match.load(path, append=True),
        Match.from_entries(rows, first.dice, sink=rows.extend),
        first.copy(),
        copy.deepcopy(first),
        pickle.loads(pickle.dumps(first)),
    ):
        with match:
            assert refusal(match, match.resign, 2) == "signature.missing"
            assert play_to(match, 30).entries == whole
    assert Match.load(path).entries == rows == whole


def test_converting_keeps_the_signatures_or_says_that_it_cannot(tmp_path):
    finished(Hive(), 4, signers=[ANN, None]).save(path := tmp_path / "log")
    [record] = read(path)
    assert write(record, "log") == path.read_text("utf-8")
    assert "the signatures" in losses(record, "pgn")


def test_without_its_secret_a_signed_match_is_unchecked_and_cannot_even_be_ended(tmp_path):
    entries = play_to(Match(Flashlights(), 1, signers=[ANN, None]), 10).entries
    report = audited(tmp_path, entries)
    assert (report.verdict, report.unchecked) == ("ok", ("dice", "signatures"))
    match = Match.from_entries(entries)
    assert refusal(match, match.abandon) == "dice.missing"
    assert refusal(match, match.resign, 1) == "dice.missing"
    assert refusal(match, match.resign, 0, signature=JUNK) == "dice.missing"


def test_loading_with_the_secret_checks_the_signatures_of_an_unfinished_log():
    match = Match(Flashlights(), 1, signers=[ANN, BO])
    do(match, 0, "play", "hide 2")
    entries = [
        entry | {"signature": JUNK} if "signature" in entry else entry for entry in match.entries
    ]
    assert "signature" in raises(FailedAudit, Match.from_entries, rechained(entries), match.dice)


def test_a_crash_just_before_the_secret_is_mended_by_resuming(tmp_path):
    match = finished(Flashlights(), 10, signers=[ANN, BO])
    path = written(tmp_path, match.entries[:-1])
    assert "without the dice's secret" in raises(FailedAudit, Match.load, path)
    Match.load(path, append=True, dice=match.dice).close()
    assert audit(path, head=match.head, strict=True)[0].ok


def test_without_the_extra_a_signed_log_opens_and_says_what_is_unchecked(tmp_path, monkeypatch):
    match = hive("wS1")
    signature = sign(match, 1, "resign")
    monkeypatch.setitem(sys.modules, "cryptography", None)
    report = audited(tmp_path, match.entries)
    assert (report.verdict, report.unchecked, report.signers) == ("ok", ("signatures",), (ANN, BO))
    assert "fireflies[signing]" in fault(report.strict())[4]
    assert audited(tmp_path, rechained(without(match.entries, "signature"))).verdict == "tampered"
    loaded = Match.from_entries(match.entries)
    assert (loaded.state, loaded.receipt()) == (match.state, match.receipt())
    for needs_it in Signer, hive, lambda: loaded.resign(1, signature=signature):
        assert "fireflies[signing]" in raises(MissingExtra, needs_it)
    assert loaded.entries == match.entries


@pytest.mark.parametrize(
    ("act", "what"),
    [
        (lambda match: match.undo(), "an undo with no offer"),
        (lambda match: match.undo(0), "an undo with no offer"),
        (lambda match: match.agree_draw(), "a draw with no offer"),
        (lambda match: match.time_out(1), "a timeout"),
        (lambda match: match.adjudicate([0]), "an adjudication"),
        (lambda match: match.abandon(), "an abandonment"),
    ],
)
def test_what_the_host_did_alone_gets_a_note(tmp_path, act, what):
    signed, plain = hive("wS1"), hive("wS1", signers=None)
    act(signed), act(plain)
    report = audited(tmp_path, signed.entries)
    assert [(note.line, note.message) for note in report.notes] == [
        (3, f"{what} is the host's word alone: no seat signed it")
    ]
    assert (report.verdict, report.strict().verdict) == ("ok", "tampered")
    assert audited(tmp_path, plain.entries, strict=True).ok


def test_an_undo_that_was_offered_and_accepted_gets_none(tmp_path):
    match = hive("wS1")
    do(match, 0, "offer", "undo")
    do(match, 1, "accept", "undo")
    assert not match.plies
    assert audited(tmp_path, match.entries, strict=True).ok


# The words of an error


def test_what_cannot_be_signed_or_be_a_key_is_told_in_full():
    receipt, signer = "0f" * 32, SIGNERS[0]
    told = "a command to sign is one of play, offer, accept, decline, resign, not 'undo'"
    assert raises(InvalidValue, signer.sign, receipt, "undo") == told
    told = "an argument to sign is text, as game.format gives it, not 5"
    assert raises(InvalidValue, signer.sign, receipt, "play", 5) == told
    told = "a signer's key is 64 hexadecimal digits: give the Signer's `public`"
    assert raises(InvalidValue, hive, signers=[signer, None]) == told
    told = "signers must be a list with a key or none for each of 2 seats, not 5"
    assert raises(InvalidValue, hive, signers=5) == told


def test_a_refusal_names_the_signer_and_the_revision_or_the_spelling():
    match = hive("wS1", players=["Ann", "Bo"])
    told = "the signature is not Bo's for this command and the receipt of revision 1 (signature)"
    assert raises(IllegalAction, match.resign, 1, signature=JUNK) == told
    told = "an action is signed as the game spells it: bS1 wS1- (signature)"
    assert raises(IllegalAction, do, match, 1, "play", " bS1 wS1- ") == told
