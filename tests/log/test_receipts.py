"""Receipts, and a witness held against a log."""

import json
from concurrent.futures import ProcessPoolExecutor

import pytest

from fireflies import Flashlights, Hive, InvalidValue, Match, audit
from fireflies.formats import iter_audit, write
from fireflies.log import Dice, feed_codec, frame_codec, limits
from fireflies.log.witness import as_witness, read_witness
from tests.log.helpers import (
    audited,
    fault,
    hive_match,
    raises,
    rechained,
    renumbered,
    without,
    written,
)
from tests.log.signed import ANN, finished, only, play_to, receipt_by_formula, witness_of

DIGEST = "0f" * 32


@pytest.fixture(scope="module")
def match():
    return finished(Flashlights(), 24, nonces=["ann", "bo"])


# Receipts


def test_a_receipt_is_each_hash_under_the_secret(match):
    expected = [receipt_by_formula(match.dice.secret, entry["hash"]) for entry in match.entries]
    assert [match.receipt(n) for n in range(match.revision + 1)] == expected
    assert match.receipt() == expected[-1]
    assert match.entries[0]["version"] == 2


def test_with_nothing_to_hide_its_key_is_empty():
    match = hive_match(["wS1"], meta={"by": "Zoë"})
    assert [match.receipt(0), match.receipt()] == [
        receipt_by_formula("", entry["hash"]) for entry in match.entries
    ]


def test_there_is_none_with_secrets_and_no_secret_to_key_it(tmp_path):
    assert Match(Flashlights(), dice="outside").receipt() is None
    match = Match(Flashlights())
    assert Match.from_entries(match.entries).receipt(0) is None
    assert Match.from_entries(match.entries, match.dice).receipt() == match.receipt()
    match.save(tmp_path / "log")
    assert Match.load(tmp_path / "log").receipt(1) == match.copy().receipt(1) == match.receipt(1)


@pytest.mark.parametrize("n", [-1, 2, True, "1", 1.0])
def test_a_revision_that_there_is_not(n):
    error = raises(InvalidValue, hive_match(["wS1"]).receipt, n)
    assert error == f"there is no revision {n!r}: they are 0 to 1"


def test_no_feed_or_frame_has_a_receipt(match):
    told = [feed_codec(match.game).dump(item) for item in match.feed(0)]
    told += [frame_codec(match.game).dump(frame) for frame in match.frames(0)]
    text = json.dumps(told)
    assert not any(match.receipt(n) in text for n in range(match.revision + 1))


def test_nonces_are_those_of_the_log_and_their_names_stay_free(match):
    assert match.nonces == Match.from_entries(match.entries).nonces == ("ann", "bo")
    assert Match(Hive(), nonces=["ann", "bo"]).nonces == ()
    own = Match(Hive())
    own.nonces, own.signers, own.receipt = "my", "own", "values"
    own.play("wS1")
    assert (own.nonces, own.signers, own.receipt) == ("my", "own", "values")


# Witnesses


def test_an_honest_log_agrees_with_every_seat(tmp_path):
    match = play_to(Match(Flashlights(3), 1, nonces=["a", "b", "c"]), 20)
    match.offer("draw", 0)
    match.decline(2)
    match.undo(force=True)
    early = witness_of(match, 2)
    match.adjudicate([1], "late")
    for witness in early, {"seat": 0}, *(witness_of(match, seat) for seat in range(3)):
        report = audited(tmp_path, match.entries, witness=witness)
        assert (report.verdict, report.unchecked) == ("ok", ())


def test_python_s_own_forms_and_other_keys_of_a_feed_item_are_taken(tmp_path, match):
    feed = [{**item, "sentences": 5, "mine": 1} for item in witness_of(match, 0)["feed"]]
    witness = {"seat": 0, "receipts": {3: match.receipt(3).upper()}, "feed": (*feed, feed[0])}
    assert audited(tmp_path, match.entries, witness=witness).ok


def test_frames_serve_as_a_feed_if_all_of_an_entry_s_are_there(tmp_path, match):
    frames = [frame_codec(match.game).dump(frame) for frame in match.frames(0)]
    assert audited(tmp_path, match.entries, witness={"seat": 0, "feed": frames}).ok
    frames.remove(lost := next(frame for frame in frames if frame["hop"] and frame["events"]))
    report = audited(tmp_path, match.entries, witness={"seat": 0, "feed": frames})
    assert fault(report)[4] == f"entry {lost['n']} is not what seat 0 saw: its events differ"


def test_receipts_are_unchecked_only_while_the_match_goes_on(tmp_path):
    match = play_to(Match(Flashlights(), 1), 10)
    witness = witness_of(match, 0)
    report = audited(tmp_path, match.entries, witness=witness)
    assert (report.verdict, report.unchecked) == ("ok", ("dice", "receipts"))
    assert [finding.clause for finding in report.strict().findings] == ["dice", "receipts"]
    match.resign(0)
    assert audited(tmp_path, match.entries[:-1], witness=only(witness, "feed")).ok
    assert fault(audited(tmp_path, match.entries[:-1], witness=witness)) == (
        "tampered",
        None,
        len(match.entries),
        "dice",
        "the match has ended without the dice's secret, so no receipt or signature can be checked",
    )


@pytest.mark.parametrize("kept", ["receipts", "feed"])
def test_a_log_that_stops_short(tmp_path, match, kept):
    report = audited(tmp_path, match.entries[:9], witness=only(witness_of(match, 1), kept))
    message = f"entry 9 is missing: seat 1 saw the match reach entry {match.revision}"
    assert fault(report) == ("tampered", None, 10, "witness", message)


@pytest.mark.parametrize(
    ("witness", "message"),
    [
        ({"seat": 2, "feed": [{"n": 1, "action": None, "events": []}]}, "only 2 seats"),
        ({"seat": 0, "commitment": DIGEST}, "the commitment that seat 0 was shown"),
        ({"seat": 0, "nonce": "bo"}, "the nonce that seat 0 gave, at that seat"),
        ({"seat": 0, "nonce": ""}, "the nonce that seat 0 gave, at that seat"),
        ({"seat": 0, "signer": ANN}, "seat 0's key among its signers, at that seat"),
        ({"seat": 0, "receipts": {"0": DIGEST}}, "seat 0 kept: it was changed"),
    ],
)
def test_a_header_that_differs(tmp_path, match, witness, message):
    found = fault(audited(tmp_path, match.entries, witness=witness))
    assert found[:4] == ("tampered", None, 1, "witness")
    assert found[4].endswith(message)


def test_receipts_that_are_far_apart_bound_the_change(tmp_path):
    match = hive_match()
    entries = match.entries
    entries[5]["meta"] = {"comment": "added"}
    witness = {"seat": 1, "receipts": {n: match.receipt(n) for n in (2, 4, 7, 9)}}
    assert fault(audited(tmp_path, rechained(entries), witness=witness))[1:] == (
        7,
        8,
        "witness",
        "entry 7 does not fit the receipt that seat 1 kept: "
        "it was changed, or a line before it and after entry 4 was",
    )


def test_a_feed_shows_another_action_other_events_and_an_entry_too_many(tmp_path, match):
    seen = only(witness_of(hive_match(["wS1", "bS1 wS1-"]), 0), "feed")
    report = audited(tmp_path, hive_match(["wS1", "bA1 wS1-"]).entries, witness=seen)
    assert fault(report)[1:] == (
        2,
        3,
        "witness",
        "entry 2 is not what seat 0 saw, which was 'bS1 wS1-'",
    )
    entries = hive_match(["wS1", "bS1 wS1-"]).entries
    entries.insert(2, {"offer": "draw", "actor": 1})
    assert fault(audited(tmp_path, rechained(renumbered(entries)), witness=seen))[2] == 3
    seen = only(witness_of(match, 0), "feed")
    seen["feed"][-2]["events"][0]["result"]["winners"] = [1]
    assert fault(audited(tmp_path, match.entries, witness=seen))[4].endswith("its events differ")


def test_a_seat_is_not_blamed_for_an_illegal_move_that_it_did_not_see(tmp_path):
    match = hive_match(["wS1", "bS1 wS1-", "wQ -wS1"])
    entries = match.entries
    entries[2]["action"] = "pass"
    rechained(entries)
    assert audited(tmp_path, entries, witness={"seat": 0}).verdict == "illegal"
    last = {"seat": 0, "receipts": {3: match.receipt()}}
    for witness in only(witness_of(match, 0), "feed"), last:
        assert fault(audited(tmp_path, entries, witness=witness))[::3] == ("tampered", "witness")


def test_the_earlier_of_a_broken_chain_and_a_difference_is_the_finding(tmp_path):
    match = hive_match()
    witness, entries = witness_of(match, 0), match.entries
    entries[3]["meta"] = {"comment": "added"}
    assert fault(audited(tmp_path, entries, witness=witness))[2:4] == (4, "chain")
    rechained(entries)[8]["meta"] = {"comment": "added"}
    assert fault(audited(tmp_path, entries, witness=witness))[2:4] == (4, "witness")


def test_receipts_need_hashes_and_the_committed_dice(tmp_path, match):
    witness = only(witness_of(match, 0), "receipts")
    report = audited(tmp_path, without(match.entries, "hash"), witness=witness)
    assert fault(report)[4] == "the log has no hashes, though seat 0 has receipts for them"
    entries = match.entries[:-1]
    entries[0]["dice"] = {"source": "outside"}
    report = audited(tmp_path, rechained(entries), witness=witness)
    assert fault(report)[4].startswith("the header commits to no dice")


def test_another_format_is_no_answer_to_a_witness(tmp_path):
    match = hive_match()
    report = audited(tmp_path, write(match, "pgn").encode(), witness=witness_of(match, 0))
    assert fault(report)[::3] == ("tampered", "witness")


@pytest.mark.slow
def test_a_witness_travels_to_other_processes(tmp_path, match):
    log, witness = written(tmp_path, match.entries[:9]), witness_of(match, 0)
    with ProcessPoolExecutor(1) as pool:
        assert audit(log, witness=witness, executor=pool) == audit(log, witness=witness)


ITEM = {"n": 1, "action": None, "events": []}


@pytest.mark.parametrize(
    ("witness", "named"),
    [
        ("witness.json", 'an object with a "seat"'),
        ([], 'an object with a "seat"'),
        ({}, '"seat"'),
        *(({"seat": seat}, '"seat"') for seat in (None, -1, True, "0", 1.0, 10**5000)),
        ({"seat": 0, "reciepts": {}}, "'reciepts' is none of its keys"),
        ({"seat": 0, "commitment": "0f"}, '"commitment" is 64 hexadecimal digits'),
        ({"seat": 0, "signer": 5}, '"signer" is 64 hexadecimal digits'),
        ({"seat": 0, "nonce": 5}, '"nonce" is text'),
        ({"seat": 0, "receipts": [DIGEST]}, '"receipts" is an object'),
        *(({"seat": 0, "receipts": {n: DIGEST}}, "a revision") for n in ("x", "-1", "01", "²", -1)),
        ({"seat": 0, "receipts": {"3": None}}, "that of revision 3 is 64 hexadecimal digits"),
        ({"seat": 0, "receipts": {"3": DIGEST, 3: DIGEST}}, "revision 3 twice"),
        ({"seat": 0, "feed": ITEM}, '"feed" is a list'),
        ({"seat": 0, "feed": [ITEM, 5]}, 'item 2 of "feed"'),
        *(({"seat": 0, "feed": without([ITEM], key)}, 'item 1 of "feed"') for key in ITEM),
        *(
            ({"seat": 0, "feed": [ITEM | bad]}, 'item 1 of "feed"')
            for bad in ({"n": 0}, {"n": True}, {"action": 1}, {"events": "none"})
        ),
        ({"seat": 0, "feed": [ITEM | {"events": [Dice()]}]}, "cannot be written as JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_witness_is_named_before_any_log_is_read(witness, named):
    error = raises(InvalidValue, iter_audit, "no such log", witness=witness)
    assert error.startswith("the witness: ")
    assert named in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_witness_is_read_however_it_was_saved(tmp_path, encoding):
    witness = {"seat": 1, "nonce": "Zoë's café", "receipts": {"0": DIGEST}}
    text = json.dumps(witness, indent=2, ensure_ascii=False)
    (tmp_path / "w").write_text(text, encoding, newline="\r\n")
    assert read_witness(tmp_path / "w") == as_witness(witness)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, "cannot be read"),
        ("", "line 1 is not JSON"),
        ('{\n"seat": 0,\n}', "is not JSON"),
        ('{"seat": 0, "seat": 1}', "a key is given twice"),
        ('{"seat": "one"}', '"seat" is'),
        ("[" * 2**20, "nested deeper"),  # past what the json of any Python can nest
        ('{"seat": ' + "1" * 5000 + "}", "a number is longer"),
        (" " * (2**20 + 1), "larger than the limit of 1 MiB"),
    ],
    ids=range(8),
)
def test_a_bad_file_of_a_witness_is_named(tmp_path, monkeypatch, text, cause):
    monkeypatch.setattr(limits, "WITNESS_BYTES", 2**20)
    if text is not None:
        (tmp_path / "w").write_text(text)
    error = raises(InvalidValue, read_witness, tmp_path / "w")
    assert error.startswith(f"the witness {tmp_path / 'w'}: ")
    assert cause in error


NO_ITEM = 'item 1 of "feed" needs "n", "action" and "events", as feed_codec dumps them: it is'


@pytest.mark.parametrize(
    ("witness", "message"),
    [
        ([], 'it must be an object with a "seat", not []'),
        ({"seat": 2**53}, '"seat" is a seat\'s number, from 0, not 9007199254740992'),
        ({"seat": 0, "signer": 5}, '"signer" is 64 hexadecimal digits, not 5'),
        ({"seat": 0, "receipts": 5}, '"receipts" is an object of receipts by revision, not 5'),
        (
            {"seat": 0, "receipts": {2**53: DIGEST}},
            'a key of "receipts" is a revision, from 0, not 9007199254740992',
        ),
        ({"seat": 0, "feed": 5}, '"feed" is a list of feed items, not 5'),
        (
            {"seat": 0, "feed": [ITEM | {"n": 2**53}]},
            f"{NO_ITEM} {{'n': 9007199254740992, 'action': None, 'events': []}}",
        ),
    ],
    ids=range(7),
)
def test_the_value_at_fault_in_a_witness_is_quoted(witness, message):
    assert raises(InvalidValue, as_witness, witness) == f"the witness: {message}"


def test_a_witness_may_hold_any_number_that_javascript_can():
    most = 2**53 - 1
    witness = as_witness({"seat": most, "receipts": {most: DIGEST}, "feed": [ITEM | {"n": most}]})
    assert (witness.seat, list(witness.receipts), list(witness.feed)) == (most, [most], [most])


def test_a_number_that_python_will_not_read_is_told_in_our_words(tmp_path):
    (path := tmp_path / "w").write_text("1" * 5000)
    told = f"the witness {path}: a number is longer than the limit"
    assert raises(InvalidValue, read_witness, path) == told


def test_a_log_of_a_header_alone_agrees_with_its_receipt(tmp_path):
    match = Match(Hive())
    assert audited(tmp_path, match.entries, witness=witness_of(match, 0)).ok


@pytest.mark.parametrize(
    ("fitting", "wrong", "where", "cause"),
    [
        ([], 0, "the header", "it was changed"),
        ([], 2, "entry 2", "it was changed, or a line before it was"),
        ([0], 2, "entry 2", "it was changed, or a line before it and after the header was"),
    ],
)
def test_a_change_may_go_back_to_the_header(tmp_path, fitting, wrong, where, cause):
    match = hive_match(["wS1", "bS1 wS1-"])
    witness = {"seat": 1, "receipts": {n: match.receipt(n) for n in fitting} | {wrong: DIGEST}}
    told = f"{where} does not fit the receipt that seat 1 kept: {cause}"
    assert fault(audited(tmp_path, match.entries, witness=witness))[4] == told


def test_an_action_that_a_seat_was_not_shown_is_a_difference(tmp_path):
    report = audited(tmp_path, hive_match(["wS1"]).entries, witness={"seat": 1, "feed": [ITEM]})
    told = "entry 1 is not what seat 1 saw, which was no action that it could see"
    assert fault(report) == ("tampered", 1, 2, "witness", told)


def test_an_entry_that_does_not_replay_is_compared_by_its_text(tmp_path):
    entries = rechained([*Match(Hive()).entries, {"action": "pass"}])

    def found(seen):
        witness = {"seat": 1, "feed": [ITEM | {"action": seen}]}
        return fault(audited(tmp_path, entries, witness=witness))

    assert found("pass")[0] == found(None)[0] == "illegal"
    assert found("wS1")[::4] == ("tampered", "entry 1 is not what seat 1 saw, which was 'wS1'")


def test_on_one_line_a_broken_chain_comes_before_a_difference(tmp_path):
    match = hive_match(["wS1"])
    header, move = match.entries
    report = audited(tmp_path, [header, move | {"action": "wA1"}], witness=witness_of(match, 0))
    assert fault(report)[2:4] == (2, "chain")
