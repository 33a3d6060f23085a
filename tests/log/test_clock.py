import copy
import time
from itertools import pairwise

import numpy as np
import pytest

from fireflies import CHANCE, Flashlights, Hive, InvalidValue, Match, Result
from fireflies.log import Clock
from tests.log.helpers import (
    QUICK_WIN,
    Time,
    audited,
    forged,
    hive_match,
    raises,
    rechained,
    refused,
    renumbered,
    without,
)

USUAL = Clock(300, increment=3)
PER_MOVE = Clock(60, per_move=True)
REFUNDS = Clock(300, 3, refunds=True)


def timed(*thinking, clock=USUAL, **keywords):
    """Hive, by default at five minutes and three seconds, after moves that each took so long."""
    now = Time()
    match = Match(Hive(firefly=None), clock=clock, now=now, **keywords)
    for seconds, move in zip(thinking, QUICK_WIN, strict=False):
        now.wait(seconds)
        match.play(move)
    return match, now


def left(match):
    return [match.time_left(seat) for seat in range(len(match.players))]


def test_only_the_actors_clock_runs_and_each_action_earns_the_increment():
    match, now = timed()
    assert (match.clock, left(match)) == (Clock(300, 3), [300, 300])
    now.wait(10.25)
    assert left(match) == [289.75, 300]
    match.play("wS1")
    now.wait(100)
    assert left(match) == [292.75, 200]
    assert match.frames(None)[-1].clocks == (292.75, 300)
    header, entry = without(match.entries, "hash", "events")
    assert header["clock"] == {"ms": 300_000, "increment_ms": 3000, "at": 1_000_000}
    assert entry == {
        "n": 1,
        "actor": 0,
        "action": "wS1",
        "at": 1_010_250,
        "clocks": [292_750, 300_000],
    }


def test_a_match_without_a_clock_never_reads_the_time():
    match = hive_match(QUICK_WIN[:2], now=lambda: 1 / 0)
    assert (match.clock, match.time_left(0), match.frames(0)[0].clocks) == (None, None, None)
    assert "clock" not in match.entries[0]
    match.time_out(1)
    assert match.result == Result((0,), "timeout")


def test_the_default_source_is_the_wall_clock():
    before = time.time()
    started = Match(Hive(), clock=Clock(60)).entries[0]["clock"]["at"]
    assert before - 0.001 <= started / 1000 <= time.time() + 0.001


def test_replay_and_audit_read_no_clock(tmp_path, monkeypatch):
    match, _ = timed(5, 7, 11)
    monkeypatch.setattr(time, "time", lambda: 1 / 0)
    assert audited(tmp_path, match.entries, strict=True).ok
    assert Match.from_entries(match.entries, now=time.time).frames(0) == match.frames(0)


def test_time_runs_while_a_match_is_closed(tmp_path):
    match, now = timed(5, log=tmp_path / "log")
    match.close()
    now.wait(120)
    assert left(Match.from_entries(match.entries, now=now)) == [298, 180]
    with Match.load(tmp_path / "log", append=True, now=now) as match:
        match.play(QUICK_WIN[1])
    assert left(Match.load(tmp_path / "log", now=now)) == [298, 183]


@pytest.mark.parametrize(
    "late",
    [
        lambda m: m.play(QUICK_WIN[1], 1),
        lambda m: m.play("nonsense"),
        lambda m: m.play(QUICK_WIN[2], 0),
        lambda m: m.accept(1),
        lambda m: m.decline(1),
        lambda m: m.offer("undo", 0),
        lambda m: m.undo(),
        lambda m: m.resign(0),
        lambda m: m.agree_draw(),
    ],
)
def test_what_comes_too_late_stores_the_timeout_and_then_raises(tmp_path, late):
    stored, seen = [], []
    match, now = timed(1, sink=stored.extend, players=["Ann", "Bo"])
    match.offer("draw", 0)
    match.watch(seen.append)
    now.wait(300)
    assert refused(late, match) == "Bo's time has run out (clock)"
    assert (match.result, len(match.plies), match.offers) == (Result((0,), "timeout"), 1, ())
    assert (stored[-1]["end"], stored[-1]["actor"], stored) == ("timeout", 1, match.entries)
    assert [frame.sentences for frame in seen] == [("Ann wins (timeout).",)]
    now.wait(50)
    assert left(match) == [302, 0]
    assert audited(tmp_path, stored, strict=True).ok


def test_asking_or_a_stale_request_stores_no_timeout_and_a_director_may_still_rule():
    match, now = timed(1)
    now.wait(1000)
    assert str(match.why_not(QUICK_WIN[1], 1)) == "Black's time has run out (clock)"
    assert match.why_not_offer("draw", 1).clause == "clock"
    assert refused(match.play, QUICK_WIN[1], expect=0).endswith("(revision)")
    assert refused(match.play, QUICK_WIN[1], None) == "a spectator has no turn (H1)"
    assert (left(match), match.result) == ([302, 0], None)
    match.adjudicate([], "the server was down")
    assert match.result == Result((), "adjudication")


def test_a_timeout_is_refused_until_it_is_due():
    match, now = timed()
    now.wait(299.999)
    assert refused(match.time_out, 0) == "White's time has not run out (clock)"
    assert match.why_not("wS1", 0) is None
    now.wait(0.001)
    assert refused(match.time_out, 1) == "Black's time has not run out (clock)"
    match.time_out(0)
    assert match.result == Result((1,), "timeout")


def test_clocks_stop_when_the_game_ends():
    match, now = timed(*[1] * 15)
    now.wait(10**4)
    assert left(match) == [300 + 8 * 2, 300 + 7 * 2]
    assert refused(match.time_out, 1) == "the game has already ended on the board (ended)"


def test_a_source_that_jumps_back_gives_nobody_time(tmp_path):
    match, now = timed(10)
    now.wait(20)
    assert left(match) == [293, 280]
    now.wait(-3600)
    assert left(match) == [293, 280]
    now.wait(5)  # nor does the clock stand still for that hour
    match.play(QUICK_WIN[1])
    assert (match.entries[-1]["at"], match.entries[-1]["read"]) == (1_035_000, -2_565_000)
    now.wait(7)
    assert left(match) == left(Match.from_entries(match.entries, now=now)) == [286, 278]
    now.wait(-100)
    match = Match.from_entries(match.entries, now=now)
    match.play(QUICK_WIN[2])
    assert left(match) == [296, 278]
    assert audited(tmp_path, match.entries, strict=True).ok


def test_an_undo_takes_back_the_increments_but_not_the_thinking():
    match, now = timed(10, 20)
    now.wait(1)
    match.undo(0)
    assert left(match) == [289, 280]
    for _ in range(5):
        match.play("wS1")
        match.undo()
    assert left(match) == [289, 280]


def test_no_clock_runs_for_chance_and_a_timeout_loses_to_all(tmp_path):
    now = Time()
    match = Match(Flashlights(3), dice="outside", clock=Clock(60, 1), now=now)
    for _ in range(3):
        now.wait(100)
        match.play("draw tree", CHANCE)
    now.wait(2)
    assert left(match) == [58, 60, 60]
    now.wait(58)
    refused(match.play, "hide 0")
    assert match.result == Result((1, 2), "timeout")
    assert audited(tmp_path, match.entries).ok


def test_a_timeout_reveals_the_dice(tmp_path):
    match = Match(Flashlights(), clock=Clock(1), now=(now := Time()))
    now.wait(1)
    refused(match.play, "hide 0")
    assert without(match.entries, "hash", "n")[-1] == {"actor": None, "secret": match.dice.secret}
    assert audited(tmp_path, match.entries, strict=True).ok
    assert audited(tmp_path, Match.from_entries(without(match.entries, "hash")).entries).ok


def test_every_edited_number_is_found_and_placed(tmp_path):
    now = Time()
    match = Match(Flashlights(), seed=1, clock=Clock(300, 3), now=now)
    for step in lambda: match.offer("draw", 1), lambda: match.play("hide 0"), match.abandon:
        now.wait(4)
        step()
    entries = match.entries
    for line, entry in enumerate(entries[1:-1], 2):
        for edit in (
            {"at": entry["at"] + 1},
            {"at": entry["at"] - 1},
            {"read": entry["at"] + 1},
            {"clocks": [entry["clocks"][0] + 1, entry["clocks"][1]]},
            {"clocks": [entry["clocks"][0], entry["clocks"][1] - 1]},
            {"clocks": None},
        ):
            edited = copy.deepcopy(entries)
            edited[line - 1] |= edit
            verdict, _, found, clause, _ = forged(tmp_path, edited)
            assert (verdict, found, clause) == ("tampered", line, "clock"), edit
    for key, line in ("ms", 2), ("at", 2), ("increment_ms", 6):
        edited = copy.deepcopy(entries)
        edited[0]["clock"][key] += 1
        assert forged(tmp_path, edited)[2:4] == (line, "clock")
    assert forged(tmp_path, without(entries, "clock"))[2:4] == (2, "clock")


def test_the_words_for_false_clocks(tmp_path):
    entries = timed(10, 20)[0].entries

    def told(**keys):
        return forged(tmp_path, renumbered([*entries[:2], keys]))

    move, timeout = without(entries, "hash")[2], {"end": "timeout", "actor": 1}
    wrong = "the clocks should be [293000, 283000], not [293000, 300000]"
    assert told(**move | {"clocks": [293_000, 300_000]}) == ("tampered", 2, 3, "clock", wrong)
    early = "this entry's time is too early to follow the one before it"
    assert told(**move | {"at": 1_000_000, "clocks": [293_000, 313_000]})[3:] == ("clock", early)
    late = move | {"at": 1_310_000, "clocks": [293_000, 3000]}
    assert told(**late) == ("tampered", 2, 3, "clock", "Black's time has run out")
    for clocks in [293_000, 1], [293_000, 0]:
        not_due = ("tampered", None, 3, "clock", "Black's time has not run out")
        assert told(**timeout, at=1_309_999, clocks=clocks) == not_due
    for at in None, 1.5, True, 2**60:
        assert told(**move | {"at": at})[::3] == ("unreadable", "format")
    for clock in 5, {"ms": 1}, {"ms": 0, "increment_ms": 0, "at": 0}:
        assert forged(tmp_path, [entries[0] | {"clock": clock}])[::3] == ("unreadable", "format")
    old = forged(tmp_path, [entries[0] | {"version": 1}])
    assert old[4] == "the header has an unknown key, 'clock'"


def test_bad_clocks_and_sources():
    told = "a clock's time is a number of seconds from 0.001 to 1,000,000,000, not 0"
    assert raises(InvalidValue, Clock, 0) == told
    for bad in -1, "5", True, None, float("nan"), float("inf"), 10**400:
        raises(InvalidValue, Clock, bad)
        raises(InvalidValue, Clock, 5, bad)
    assert repr(Clock(np.int64(300), np.float32(0.5))) == "Clock(seconds=300, increment=0.5)"
    told = "a clock is a Clock, such as Clock(300), not 300"
    assert raises(InvalidValue, Match, Hive(), clock=300) == told
    told = "now is a function such as time.time, not 5.0"
    assert raises(InvalidValue, Match, Hive(), now=5.0) == told
    match, now = timed()
    for now.seconds in float("nan"), None, 1e30:
        assert raises(InvalidValue, match.play, "wS1").startswith("the time that `now` gives is")
    now.seconds = 1001
    assert (match.revision, left(match)) == (0, [299, 300])
    raises(InvalidValue, match.time_left, 2)


def test_a_clock_per_move_gives_each_action_the_whole_time_and_no_more():
    match, now = timed(59, 1, 59, clock=PER_MOVE)
    assert left(match) == [60, 60]
    now.wait(40)
    match.offer("draw", 1)  # which is no action
    assert left(match) == [60, 20]
    match.undo(0)
    assert left(match) == [60, 60]
    now.wait(60)
    assert refused(match.play, QUICK_WIN[2]) == "White's time has run out (clock)"


def test_a_seat_that_acts_twice_running_has_the_whole_time_twice():
    now, actors = Time(), []
    match = Match(Flashlights(track=1), seed=1, clock=PER_MOVE, now=now)
    while (actor := match.actor) is not None:
        now.wait(59)
        match.play(match.view(actor).legal_actions[0])
        actors.append(actor)
    assert match.result.reason != "timeout"
    assert any(one == other for one, other in pairwise(actors))


def test_refunds_put_each_clock_back_to_when_the_position_arose():
    match, now = timed(10, 20, 30, clock=REFUNDS)
    now.wait(5)
    match.offer("undo", 1)
    now.wait(40)
    match.accept(0)
    assert left(match) == [293, 300]
    now.wait(7)
    match.undo()
    assert (left(match), match.frames(0)[-1].clocks) == ([300, 300], (300, 300))


@pytest.mark.parametrize(("refunds", "seconds"), [(False, 21), (True, 61)])
def test_the_seat_that_grants_a_take_back_pays_for_it_only_without_refunds(refunds, seconds):
    match, now = timed(1, 0, 1, clock=Clock(60, 1, refunds=refunds))
    match.offer("undo", 0)
    now.wait(40)
    match.accept(1)
    assert match.time_left(1) == seconds


NO_TIME = "taking that back would leave White no time (undo)"


def test_a_take_back_that_would_leave_no_time_is_neither_offered_nor_accepted():
    match, now = timed(1, 1, clock=Clock(10, 30))
    now.wait(8.999)
    assert match.why_not_offer("undo", 0) is None
    asked = match.copy()
    asked.offer("undo", 0)
    asked.offer("draw", 0)
    now.wait(0.001)
    assert refused(match.offer, "undo", 0) == str(match.why_not_offer("undo", 0)) == NO_TIME
    assert refused(asked.accept, 1, "undo") == NO_TIME
    assert (match.revision, asked.revision, match.result, asked.result) == (2, 4, None, None)
    assert asked.copy().decline(1, "undo")
    asked.accept(1, "draw")
    match.offer("undo", 1)  # Black has time, and it is White's own choice to be left none
    assert timed(1, 1, clock=Clock(10, 30, refunds=True))[0].offer("undo", 0)


def test_but_a_host_may_make_one_and_a_log_may_hold_one(tmp_path):
    match, now = timed(1, 1, clock=Clock(10, 30))
    now.wait(20)
    stamp = {"at": 1_022_000, "clocks": [19_000, 39_000]}
    asked = [{"offer": "undo", "actor": 0, **stamp}, {"accept": "undo", "actor": 1, **stamp}]
    undo = {"undo": 2, "actor": 0, "offered": True, "at": 1_022_000, "clocks": [0, 9000]}
    for more in asked, [*asked, undo]:
        entries = rechained(renumbered([*match.entries, *more]))
        assert audited(tmp_path, entries).ok
        assert left(Match.from_entries(entries, now=now)) == [0, 9]
    match.undo(0)
    assert left(match) == [0, 9]


def test_the_deadline_is_in_the_sources_time_and_stands_still():
    match, now = timed(10)
    assert match.deadline == 1310
    now.wait(100)
    match.offer("draw", 0)
    assert match.deadline == Match.from_entries(match.entries, now=now).deadline == 1310
    now.wait(-1000)
    assert (match.deadline, match.time_left(1)) == (310, 200)
    now.wait(199.999)
    assert not match.time_out_if_due()
    now.wait(5000)
    assert match.deadline == 310
    assert [match.time_out_if_due(), match.time_out_if_due()] == [True, False]
    assert (match.result, match.deadline) == (Result((0,), "timeout"), None)


def test_a_timeout_that_another_thread_stores_first_is_no_error(monkeypatch):
    match, now = timed()
    now.wait(300)

    def overtaken(seat, expect, time_out=match.time_out):
        time_out(seat)
        time_out(seat, expect=expect)

    monkeypatch.setattr(match, "time_out", overtaken)
    assert (match.time_out_if_due(), match.result) == (False, Result((1,), "timeout"))


def test_but_one_that_another_worker_beat_is_a_lost_race():
    def sink(batch):
        raise batch.lost_race()

    match, now = timed()
    match = Match.from_entries(match.entries, sink=sink, now=now)
    now.wait(300)
    for late in match.time_out_if_due, lambda: match.play("wS1"):
        assert refused(late) == "another change reached the match first (revision)"
    assert match.result is None


def test_there_is_no_deadline_while_no_clock_runs():
    for match in Match(Hive()), Match(Flashlights(), dice="outside", clock=USUAL):
        assert (match.deadline, match.time_out_if_due()) == (None, False)


def test_a_program_may_have_its_own_deadline():
    match, _ = timed()
    match.deadline = "Friday"
    assert (match.deadline, match.copy().deadline) == ("Friday", "Friday")


def test_a_sink_is_told_the_deadline_that_its_batch_brings():
    batches = []
    match, _ = timed(10, 20, sink=batches.append)
    match.resign(0)
    told = [(batch.first, batch.deadline) for batch in batches]
    assert told == [(0, 1300), (1, 1310), (2, 1323), (3, None)]


def test_only_a_new_clock_writes_format_3():
    headers = [timed(clock=clock)[0].entries[0] for clock in (USUAL, PER_MOVE, REFUNDS)]
    assert [(header["version"], header["clock"]) for header in headers] == [
        (2, {"ms": 300_000, "increment_ms": 3000, "at": 1_000_000}),
        (3, {"ms": 60_000, "increment_ms": 0, "at": 1_000_000, "per_move": True}),
        (3, {"ms": 300_000, "increment_ms": 3000, "at": 1_000_000, "refunds": True}),
    ]


@pytest.mark.parametrize(
    ("clock", "flag", "line"), [(PER_MOVE, "per_move", 2), (REFUNDS, "refunds", 4)]
)
def test_an_edited_new_clock_is_found(tmp_path, clock, flag, line):
    def played(clock):
        match, _ = timed(10, 20, clock=clock)
        match.undo()
        return match.entries

    entries = played(clock)
    assert audited(tmp_path, entries, strict=True).ok
    assert Match.from_entries(entries).clock == clock
    for n in 1, 2, 3:
        for seat in 0, 1:
            edited = played(clock)
            edited[n]["clocks"][seat] -= 1
            assert forged(tmp_path, edited)[2:4] == (n + 1, "clock")
    plain = played(Clock(clock.seconds, clock.increment))
    for header, rest in (plain[0], entries[1:]), (entries[0], plain[1:]):
        verdict, _, found, clause, _ = forged(tmp_path, [header, *rest])
        assert (verdict, found, clause) == ("tampered", line, "clock")
    stated = entries[0]["clock"]
    for edit in {"version": 2}, {"clock": stated | {flag: 1}}, {"clock": stated | {"delay": True}}:
        assert forged(tmp_path, [entries[0] | edit])[::3] == ("unreadable", "format")


def test_the_flags_of_a_clock():
    assert repr(REFUNDS) == "Clock(seconds=300, increment=3, refunds=True)"
    assert Clock(60) != PER_MOVE
    told = "a clock's refunds is true or false, not 'no'"
    assert raises(InvalidValue, Clock, 60, refunds="no") == told
    told = "a clock per move takes no increment, since each action has the whole time"
    assert raises(InvalidValue, Clock, 60, 1, per_move=True) == told


def test_a_clock_shows_both_its_flags():
    shown = "Clock(seconds=60, increment=0, per_move=True, refunds=True)"
    assert repr(Clock(60, per_move=True, refunds=True)) == shown


@pytest.mark.parametrize("sign", [1, -1])
def test_a_source_may_give_just_the_times_that_a_log_can_hold(sign):
    now = Time(sign * 9_007_199_254_740)  # the whole seconds in 2**53 milliseconds
    match = Match(Hive(), clock=USUAL, now=now)
    assert Match.from_entries(match.entries, now=now).time_left(0) == 300
    now.wait(sign)
    assert raises(InvalidValue, Match, Hive(), clock=USUAL, now=now) == (
        "the time that `now` gives is a number of seconds "
        f"from -9,007,199,254,740 to 9,007,199,254,740, not {now.seconds}"
    )


def test_a_seat_whose_time_has_run_out_cannot_win_by_a_resignation():
    match, now = timed()
    now.wait(300)
    assert refused(match.resign, 1) == "White's time has run out (clock)"
    assert match.result == Result((1,), "timeout")
