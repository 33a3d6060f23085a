"""Bad input to a match, and bad lines of a log, are told their cause in full."""

import asyncio

import pytest

from fireflies import Flashlights, Hive, InvalidValue, Match, UnreadableRecord, UnsupportedRecord
from fireflies.core.registry import GAMES
from fireflies.log import Clock, async_sink, frame_codec, limits
from fireflies.log.storage.files import read_file
from fireflies.log.storage.reader import decode_log
from tests.log.helpers import (
    HEADER,
    QUICK_WIN,
    Time,
    audited,
    fault,
    forged,
    hive_match,
    raises,
    rechained,
    refused,
    sample,
    written,
)

HIVE = HEADER | {"version": 2, "game": "hive"}
CLOCK = {"ms": 9000, "increment_ms": 0, "at": 0}
SIGNED = HIVE | {"version": 3, "signers": ["0f" * 32, None]}
TIMED = HIVE | {"clock": CLOCK}
AT_ONCE = {"at": 0, "clocks": [9000, 9000]}
AGREED = [{"offer": "draw", "actor": 0}, {"accept": "draw", "actor": 1}]
DRAW = {"end": "agreement", "offered": True}
NOT_THE_DRAW = "the draw that every seat accepted should be here"


@pytest.mark.parametrize(
    ("entries", "clause", "message"),
    [
        (
            [HIVE, {"action": "wS1", "at": 0, "read": 0, "clocks": [1, 1]}],
            "clock",
            "this entry tells the time, but the header has no clock",
        ),
        (
            [HIVE | {"version": 1}, {"action": "wS1", "at": 0}],
            "format",
            "the entry has an unknown key, 'at'",
        ),
        (
            [TIMED, {"action": "wS1"}],
            "format",
            'with a clock, an entry has its time in "at", in whole milliseconds',
        ),
        (
            [TIMED, {"secret": "0" * 64, **AT_ONCE}],
            "format",
            "the entry has an unknown key, 'at'",
        ),
        (
            [TIMED, *(e | AT_ONCE for e in AGREED), DRAW | {"at": 1, "clocks": [8999, 9000]}],
            "clock",
            "this entry follows at once on the last, but its time differs",
        ),
        ([HIVE, DRAW], "offer", "this entry carries out an offer that not every seat has accepted"),
        ([HIVE, *AGREED, {"action": "wS1"}], "offer", NOT_THE_DRAW),
        ([HIVE, *AGREED, DRAW | {"actor": 0}], "offer", NOT_THE_DRAW),
        (
            [HIVE, AGREED[0], {"decline": "undo", "actor": 1}],
            "offer",
            "no request to take back awaits Black's answer",
        ),
        (
            [HIVE, {"end": "adjudication", "winners": [], "reason": 5}],
            "format",
            "a reason is text of up to 1,000 characters, not 5",
        ),
        (
            [HIVE, {"action": "wS1", "actor": 2}],
            "format",
            "there is no seat 2: the seats are 0 to 1",
        ),
        ([HIVE | {"clock": 5}], "format", 'the header\'s "clock" cannot be 5'),
    ],
)
def test_a_bad_line(tmp_path, entries, clause, message):
    assert fault(audited(tmp_path, entries))[2:] == (len(entries), clause, message)


@pytest.mark.parametrize("edit", [{"at": 0.5}, {"at": 2**60}, {"moves": 40}])
def test_a_clock_has_three_whole_numbers(tmp_path, edit):
    assert "cannot be" in forged(tmp_path, [HIVE | {"clock": CLOCK | edit}])[4]


def test_an_offer_is_carried_out_in_the_fewest_keys(tmp_path):
    assert audited(tmp_path, [HIVE, *AGREED, DRAW]).ending == "agreement"


def test_an_undo_among_the_dice_of_format_1_is_noted(tmp_path):
    match = Match(Flashlights(), seed=1)
    match.play("hide 0")
    header, *entries = match.entries[:4]
    undone = [{"action": "hide 0"}, {"undo": 1}]
    [note] = audited(tmp_path, rechained([header | {"version": 1}, *entries, *undone])).notes
    assert note.message == (
        "in a log of format 1 an undo changes the dice that follow, "
        "so the host could have steered them"
    )


def test_a_game_whose_package_fails_to_load_is_unsupported(tmp_path, monkeypatch):
    def fail():
        raise InvalidValue("jam failed to load")

    monkeypatch.setitem(GAMES._loaders, "jam", fail)
    path = written(tmp_path, ["# a title", HIVE | {"game": "jam"}])
    assert raises(UnsupportedRecord, Match.load, path) == f"{path}, line 2: jam failed to load"


def test_a_file_that_is_missing_or_too_large_is_named(tmp_path, monkeypatch):
    path = tmp_path / "log"
    told = f"{path}: cannot be read: No such file or directory"
    assert raises(UnreadableRecord, read_file, path) == told
    monkeypatch.setattr(limits, "FILE_BYTES", 2**21)
    path.write_bytes(b" " * 2**21)
    assert len(read_file(path)) == 2**21
    path.write_bytes(b" " * (2**21 + 1))
    assert raises(UnreadableRecord, read_file, path) == f"{path}: larger than the limit of 2 MiB"


def test_too_many_entries(tmp_path, monkeypatch):
    entries = sample("hive")
    monkeypatch.setattr(limits, "PLIES", 3)
    assert fault(audited(tmp_path, entries))[2:] == (
        5,
        "format",
        "more entries than the limit of 3",
    )


def test_bad_arguments():
    match = Match(Hive())
    for call, told in [
        (lambda: Clock(5, -1), "a clock's increment is a number of seconds from 0 to"),
        (lambda: match.adjudicate([], reason=5), "a reason is text of up to 1,000 characters"),
        (lambda: Match(Hive(), sink=5), "a sink is a function that takes entries, not 5"),
        (lambda: async_sink(5), "async_sink takes an async function, not 5"),
    ]:
        assert raises(InvalidValue, call).startswith(told)
    old = Match.from_entries(rechained([HIVE | {"version": 1}]))
    assert raises(InvalidValue, old.adjudicate, [], 5).startswith("a reason is text")


@pytest.mark.parametrize(
    ("expect", "told"), [(7, 7), (2**53 - 1, 2**53 - 1), (2**53, str(2**53)), ("0", "'0'")]
)
def test_a_stale_revision_is_a_param_that_javascript_can_hold(expect, told):
    with pytest.raises(Exception, match="the match is at revision 0") as caught:
        Match(Hive()).play("wS1", expect=expect)
    assert caught.value.params == {"revision": 0, "expected": told}


def test_an_answer_to_two_offers_must_say_which():
    match = hive_match(QUICK_WIN[:2], clock=Clock(60), now=Time())
    for kind in "draw", "undo":
        match.offer(kind, 0)
    told = "a draw and a take-back both await Black's answer: say which is meant (offer)"
    assert refused(match.accept, 1) == told
    match.offer("draw", 1)
    assert match.result.reason == "agreement"


class Later:
    async def __call__(self, batch): ...


async def _yielding(batch):
    yield batch


@pytest.mark.parametrize("sink", [Later(), _yielding])
def test_a_sink_that_would_never_run_is_refused_before_it_is_needed(sink):
    entries = hive_match(QUICK_WIN[:1]).entries
    assert "async_sink" in raises(InvalidValue, Match.from_entries, entries, sink=sink)


@pytest.mark.parametrize("sink", [lambda batch: (e for e in batch), lambda batch: _yielding(batch)])
def test_so_is_one_that_hands_back_its_work_undone(sink):
    match = Match.from_entries(Match(Hive()).entries, sink=sink)
    assert "async_sink" in raises(InvalidValue, match.play, "wS1")
    assert match.revision == 0


def test_a_sink_that_plays_is_told_where_to():
    match = Match.from_entries(Match(Hive()).entries, sink=lambda _: match.resign(0))
    assert raises(InvalidValue, match.play, "wS1") == (
        "a sink may not change the match whose entries it is storing: "
        "play from a listener, which is called once they are stored"
    )


@pytest.mark.parametrize("wrap", [lambda inner: [inner], lambda inner: {"in": inner}])
def test_what_a_match_takes_as_metadata_is_just_what_a_log_may_hold(tmp_path, wrap):
    value = 0
    for _ in range(limits.NESTING - 2):
        value = wrap(value)
    match = Match(Hive(), meta={"deep": value})
    assert Match.from_entries(match.entries).entries == match.entries
    assert audited(tmp_path, match.entries).ok
    told = "nested deeper than the limit of 32"
    assert raises(InvalidValue, Match, Hive(), meta={"deep": wrap(value)}) == told


def test_the_longest_clock_is_allowed(tmp_path):
    assert audited(tmp_path, Match(Hive(), clock=Clock(10**9, 10**9), now=Time()).entries).ok


def test_a_long_line_is_placed_after_many_short_ones(monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 5)
    assert decode_log(b"12345\n1\n1\n12345\n") == "12345\n1\n1\n12345\n"
    told = "line 3: longer than the limit of 5 characters"
    assert raises(UnreadableRecord, decode_log, b"1\n1\n123456\n") == told


def test_a_play_on_the_event_loop_is_told_how_to_wait():
    async def serve():
        match = Match.from_entries(Match(Hive()).entries, sink=async_sink(Later()))
        return raises(InvalidValue, match.play, "wS1")

    assert asyncio.run(serve()).endswith(
        ": call it as in `await asyncio.to_thread(match.play, action)`"
    )


def test_a_frame_is_named_when_it_cannot_be_loaded():
    assert raises(InvalidValue, frame_codec(Hive()).load, 5).startswith("this is no frame:")


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ([SIGNED], "the log has signers, but no hashes for them to sign"),
        (
            rechained([SIGNED | {"game": "flashlights"}]),
            "the log has signers, but its header commits to no dice",
        ),
        (
            [HIVE, {"action": "wS1", "signature": "0f" * 64}],
            "this entry is signed, but the header has no signers",
        ),
    ],
)
def test_signers_and_signatures_without_what_they_need(tmp_path, entries, message):
    told = ("tampered", len(entries), "signature", message)
    verdict, _, *rest = fault(audited(tmp_path, entries))
    assert (verdict, *rest) == told


def test_the_time_that_was_read_is_a_whole_number_too(tmp_path):
    report = audited(tmp_path, [TIMED, {"action": "wS1", **AT_ONCE, "read": "noon"}])
    assert fault(report)[::3] == ("unreadable", "format")
    assert fault(report)[4].endswith("in whole milliseconds")


@pytest.mark.parametrize(("at", "verdict"), [(2**53, "ok"), (2**53 + 1, "unreadable")])
def test_a_time_goes_up_to_where_javascript_rounds(tmp_path, at, verdict):
    assert audited(tmp_path, [HIVE | {"clock": CLOCK | {"at": at}}]).verdict == verdict


def test_no_other_text_stands_for_chance_or_for_outside_dice():
    told = "there is no seat 'White': the seats are 0 to 1"
    assert raises(InvalidValue, Match(Hive()).why_not, "wS1", "White") == told
    assert raises(InvalidValue, Match, Flashlights(), dice="real") == "dice are a Dice, not a str"
