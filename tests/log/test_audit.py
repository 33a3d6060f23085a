import json
from types import MappingProxyType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import (
    FailedAudit,
    Flashlights,
    Hive,
    InvalidValue,
    Match,
    UnreadableRecord,
    UnsupportedRecord,
    audit,
)
from fireflies.log import Finding, Report, Verdict, limits
from fireflies.log.storage.reader import looks_like_a_log
from tests.log.helpers import (
    HEADER,
    QUICK_WIN,
    SAMPLES,
    audited,
    fault,
    forged,
    hive_match,
    play_on,
    raises,
    rechained,
    sample,
    text_of,
    without,
    written,
)

HIVE = {**HEADER, "game": "hive"}
FLASHLIGHTS = {**HEADER, "game": "flashlights"}
names = st.sampled_from(SAMPLES)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("logs")


def test_a_sound_log(folder):
    entries = sample("hive")
    report = audited(folder, entries, head=f" {entries[-1]['hash'].upper()}\n")
    assert report == Report(str(folder / "match.jsonl"), 1, Verdict.OK, 15, "WhiteWins")
    assert report.ok
    assert report.strict() == report
    for name in SAMPLES:
        assert audited(folder, sample(name), strict=True).ok
    assert (report := audited(folder, sample("resigned"))).status == "InProgress"
    assert report.plies == 22


# Edits, without the chain recomputed


@settings(max_examples=100)
@given(names, st.data())
def test_any_changed_character_is_found_at_its_line(folder, name, data):
    lines = text_of(sample(name)).splitlines()
    index = data.draw(st.integers(0, len(lines) - 1))
    at = data.draw(st.sampled_from([at for at, c in enumerate(lines[index]) if c != " "]))
    other = data.draw(st.sampled_from('019az"{}[],:#é').filter(lambda c: c != lines[index][at]))
    lines[index] = lines[index][:at] + other + lines[index][at + 1 :]
    report = audited(folder, lines, head=sample(name)[-1]["hash"])
    commented_out = (at, other) == (0, "#") and index < len(lines) - 1
    assert not report.ok
    assert report.findings[0].line == index + 1 + commented_out


@pytest.mark.parametrize("name", ["hive", "resigned"])
def test_every_dropped_doubled_or_swapped_line_is_found_and_placed(folder, name):
    entries = sample(name)
    for at in range(len(entries)):
        check_moved_line(folder, entries, at)


@given(st.data())
def test_so_too_with_dice(folder, data):
    entries = sample("flashlights")
    check_moved_line(folder, entries, data.draw(st.integers(0, len(entries) - 1)))


def check_moved_line(folder, entries, at):
    before, line, after = entries[:at], entries[at], entries[at + 1 :]
    edits = [(before + after, at + 1), ([*before, line, line, *after], at + 2)]
    if after:
        edits.append(([*before, after[0], line, *after[1:]], at + 1))
    for edited, place in edits:
        verdict, _, found, clause, _ = fault(audited(folder, edited, head=entries[-1]["hash"]))
        assert (verdict, found, clause) == ("tampered", place, "chain")


def test_the_words_for_a_broken_chain(folder):
    entries = sample("hive")

    def told(edited, **keywords):
        return fault(audited(folder, edited, **keywords))[1:]

    assert told(entries[1:]) == (
        None,
        1,
        "chain",
        "the hash does not fit: the header should be here",
    )
    assert told(entries[:3] + entries[4:]) == (
        3,
        4,
        "chain",
        "the hash does not fit: entry 3 should be here",
    )
    changed = "the hash does not fit: this line was changed"
    assert told([{**entries[0], "players": ["a", "b"]}]) == (None, 1, "chain", changed)
    assert told([*entries[:2], {**entries[2], "actor": 0}]) == (2, 3, "chain", changed)
    assert told([*entries[:2], {"n": 2, "undo": 1, "hash": ""}]) == (None, 3, "chain", changed)
    cut = "no line has the hash that was kept: the log was cut or rewritten"
    assert told(entries[:5], head=entries[-1]["hash"]) == (None, 6, "chain", cut)
    assert told(without(entries[:5], "hash"), head=entries[4]["hash"]) == (None, 6, "chain", cut)
    longer = "the log goes on after the hash that was kept"
    grown = audited(folder, entries, head=entries[4]["hash"])
    assert fault(grown) == ("tampered", None, 6, "chain", longer)


@pytest.mark.parametrize("bare", [[0], [3], [15], range(1, 16), range(15)])
def test_a_log_with_some_hashes_removed_is_tampered(folder, bare):
    entries = sample("hive")
    for at in bare:
        del entries[at]["hash"]
    told = "this line has no hash, though others have"
    assert fault(audited(folder, entries)) == ("tampered", None, bare[0] + 1, "chain", told)


# Forgeries, with the chain recomputed


@given(st.integers(3, 15))
def test_an_illegal_move(folder, n):
    entries = sample("hive")
    entries[n]["action"] = "pass"
    assert forged(folder, entries)[:4] == ("illegal", n, n + 1, "H19")
    report = audited(folder, entries)
    assert (report.plies, report.status) == (n - 1, "InProgress")


@given(names, st.data())
def test_a_false_actor_or_event(folder, name, data):
    entries = sample(name)
    entry = data.draw(st.sampled_from([e for e in entries[:15] if "action" in e]))
    n, actor = entry["n"], entry["actor"]
    entry["actor"] = 1 if actor == 0 else 0
    assert forged(folder, entries)[:4] == (
        "illegal",
        n,
        n + 1,
        "R1" if name == "flashlights" else "H1",
    )
    entry["actor"], events = actor, entry["events"]
    seat = events[0]["seat"]
    lies = [
        [],
        events * 2,
        None,
        [1],
        [{**events[0], "seat": 1 - seat}],
        [{**events[0], "seat": bool(seat)}, *events[1:]],
        [{**events[0], "seat": float(seat)}, *events[1:]],
    ]
    entry["events"] = data.draw(st.sampled_from(lies))
    told = "the recorded events are not the action's"
    assert forged(folder, entries) == ("tampered", n, n + 1, "events", told)


@given(st.data())
def test_a_chosen_die(folder, data):
    entries = sample("flashlights")
    entry = data.draw(
        st.sampled_from([e for e in entries if e.get("action", "").startswith("roll")])
    )
    rolled, n = entry["action"], entry["n"]
    face = int(rolled[-1]) % 3 + 1
    entry["action"], entry["events"][0]["face"] = f"roll {face}", face
    told = f"the dice give '{rolled}', not 'roll {face}'"
    assert forged(folder, entries) == ("tampered", n, n + 1, "dice", told)
    assert audited(folder, rechained(entries[: n + 1])).unchecked == ("dice",)


@pytest.mark.parametrize(("name", "at"), [("hive", -1), ("flashlights", -2)])
def test_a_false_result_on_the_board(folder, name, at):
    entries = sample(name)
    result, n = entries[at]["events"][-1]["result"], entries[at]["n"]
    result["winners"] = [1 - result["winners"][0]]
    told = "the recorded result is not the board's"
    assert forged(folder, entries) == ("tampered", n, n + 1, "result", told)
    entries[3]["events"].append(entries[at]["events"][-1])
    assert forged(folder, entries) == ("tampered", 3, 4, "result", told)


def test_a_false_result_off_the_board(folder):
    entries = sample("resigned")
    entries[-1]["winners"] = [1]
    told = "those are not the winners of that resignation"
    assert forged(folder, entries) == ("tampered", None, len(entries), "result", told)
    told = "the game has already ended on the board"
    late = [*sample("hive"), {"end": "resignation", "actor": 0}]
    assert forged(folder, late) == ("tampered", None, 17, "result", told)
    told = "those are not the winners of that agreement"
    assert forged(folder, [dict(HIVE), {"end": "agreement", "winners": [0]}])[4] == told


def test_a_false_or_misplaced_secret(folder):
    entries = sample("flashlights")
    last, secret = len(entries), entries[-1]["secret"]
    for false in "00" * 32, "xyz", 5:
        entries[-1]["secret"] = false
        told = "this is not the secret that the header commits to"
        assert forged(folder, entries) == ("tampered", None, last, "dice", told)
    told = "the secret is revealed before the match has ended"
    assert forged(folder, [*entries[:4], {"secret": secret}]) == ("tampered", None, 5, "dice", told)
    more = [*sample("flashlights"), {"secret": "00" * 32}]
    assert forged(folder, more) == (
        "tampered",
        None,
        last + 1,
        "dice",
        "nothing may follow the secret",
    )


def test_forced_undos_are_listed_and_cannot_be_hidden(folder):
    match = Match(Flashlights(), seed=1)
    match.play("hide 0")
    match.undo(force=True)
    entries = play_on(match).entries
    report = audited(folder, entries)
    note = Finding(4, 12, "undo", "a forced undo took back 7 plies, past a die or a turned tile")
    assert (report.verdict, report.notes) == ("ok", (note,))
    assert (report.strict().verdict, report.strict().findings) == ("tampered", (note,))
    assert audited(folder, without(entries, "hash", "forced")).notes == (note,)
    entries[11]["forced"] = False
    assert forged(folder, entries)[:4] == ("illegal", None, 12, "undo")


# Minimal logs


def test_a_minimal_log_says_what_was_not_checked(folder):
    moves = [{"action": move} for move in QUICK_WIN]
    report = audited(
        folder, [{**HIVE, "game": "Hive"}, *moves, {"undo": 2}, {"end": "timeout", "actor": 1}]
    )
    assert (report.verdict, report.plies, report.unchecked) == ("ok", 13, ("chain", "events"))
    report = audited(
        folder, [{**FLASHLIGHTS, "dice": {"source": "outside"}}, {"action": "draw bat"}]
    )
    assert report.to_json() == {
        "file": str(folder / "match.jsonl"),
        "game": 1,
        "verdict": "ok",
        "plies": 1,
        "status": "InProgress",
        "findings": [],
        "notes": [],
        "unchecked": ["chain", "events", "dice"],
        "players": [None, None],
        "date": None,
        "ending": None,
        "winners": None,
        "signers": [],
    }
    strict = report.strict()
    assert (strict.verdict, strict.ok) == ("tampered", False)
    assert [tuple(finding.values()) for finding in strict.to_json()["findings"]] == [
        (None, None, "chain", "the log has no hashes, so an edit would not show"),
        (None, None, "events", "the log does not record every action's events"),
        (
            None,
            None,
            "dice",
            "the dice cannot be checked: they were rolled outside, or their secret is not revealed",
        ),
    ]


def test_strictness_keeps_a_verdict_and_calls_a_forgiven_rule_illegal():
    note, finding = Finding(1, 2, "H4", "early"), Finding(None, 3, "format", "torn")
    assert Report("f", 1, Verdict.OK, notes=(finding, note)).strict().verdict == "illegal"
    report = Report("f", 1, Verdict.UNREADABLE, findings=(finding,), notes=(note,))
    assert report.strict() == Report("f", 1, Verdict.UNREADABLE, findings=(finding, note))
    assert report.to_json()["notes"] == [{"ply": 1, "line": 2, "clause": "H4", "message": "early"}]
    assert type(report.to_json()["verdict"]) is str


@pytest.mark.parametrize("name", SAMPLES)
def test_a_stripped_log_never_passes_for_a_checked_one(folder, name):
    entries = without(sample(name), "hash")
    entries[0]["meta"], entries[1]["meta"] = {"event": "cup"}, {"clock": 3}
    assert audited(folder, entries).unchecked == ("chain",)
    match = Match.load(written(folder, without(entries, "events", "n")))
    report = audited(folder, match.entries)
    made = "made from a log without hashes: the chain shows only what was changed after that"
    assert (report.verdict, report.notes) == ("ok", (Finding(None, 1, "chain", made),))
    assert report.unchecked == (("dice",) if name == "flashlights" else ())
    assert without(match.entries, "hash")[1:] == [e for e in entries[1:] if "secret" not in e]
    assert match.meta == {"event": "cup", "converted_from": "log without hashes"}
    assert (match.dice, match.commitment) == (None, None)
    assert len(match.feed(0)) == match.revision == len(match.entries) - 1


COMMITTED = {"source": "committed", "commitment": "00" * 32, "nonces": []}
BEGINS = 'a log begins with a header: "format":"fireflies-log","version":2'
NEEDS = 'the header needs a "game" that is text and "options" that are an object'


@pytest.mark.parametrize(
    ("header", "verdict", "message"),
    [
        ({"action": "wS1"}, "unreadable", BEGINS),
        ({**HIVE, "format": "other", "version": 2}, "unreadable", BEGINS),
        ({**HIVE, "version": True}, "unreadable", '"version" is a whole number, 1 to 3, not True'),
        ({**HIVE, "version": "2"}, "unreadable", "\"version\" is a whole number, 1 to 3, not '2'"),
        ({**HIVE, "version": 0}, "unreadable", '"version" is a whole number'),
        (
            {**HIVE, "version": 4, "hash": "x"},
            "unsupported",
            "this log is of format version 4, and this release reads up to version 3: upgrade",
        ),
        (
            {**HIVE, "rules_version": 2},
            "unsupported",
            "this log follows rules version 2, and this release has version 1",
        ),
        ({**HIVE, "game": "go"}, "unsupported", "the game 'go' is not one of flashlights, hive"),
        (
            {**HIVE, "options": {"firefly": "os"}},
            "unsupported",
            "there is no Firefly rule set 'os'",
        ),
        (HEADER, "unreadable", NEEDS),
        ({**HIVE, "options": []}, "unreadable", NEEDS),
        ({**HIVE, "z": 1, "date": 1}, "unreadable", "the header has an unknown key, 'date'"),
        (
            {**HIVE, "options": {"fireflies": 9}},
            "unreadable",
            "fireflies must be a whole number from 1 to 3, not 9 (F1)",
        ),
        ({**HIVE, "players": ["a"]}, "unreadable", "players must be a list of 2 names"),
        ({**HIVE, "meta": 1}, "unreadable", "metadata is a mapping, not 1"),
        ({**HIVE, "dice": 1}, "unreadable", 'the header\'s "dice" cannot be 1 in this game'),
        ({**HIVE, "dice": COMMITTED}, "unreadable", 'the header\'s "dice" cannot be'),
        ({**FLASHLIGHTS, "dice": {**COMMITTED, "commitment": "0"}}, "unreadable", "the header's"),
        ({**FLASHLIGHTS, "dice": {**COMMITTED, "x": 1}}, "unreadable", "the header's"),
        ({**FLASHLIGHTS, "dice": {"source": "outside", "x": 1}}, "unreadable", "the header's"),
        ({**FLASHLIGHTS, "dice": {**COMMITTED, "nonces": [1]}}, "unreadable", "a nonce is text"),
    ],
)
def test_bad_headers(folder, header, verdict, message):
    report = audited(folder, ["", header])
    assert fault(report)[:4] == (verdict, None, 2, "format")
    assert fault(report)[4].startswith(message)
    assert (report.game, report.plies, report.status, report.unchecked) == (1, 0, None, ())
    kind = UnsupportedRecord if verdict == "unsupported" else UnreadableRecord
    assert raises(kind, Match.load, report.file) == f"{report.file}, line 2: {fault(report)[4]}"


ONE_KEY = "an entry has exactly one of the keys action, undo, end, secret"
UNDO = '"undo" is a number of plies, and "forced" is true or false'


@pytest.mark.parametrize(
    ("line", "ply", "message"),
    [
        ({}, None, ONE_KEY),
        ({"action": "pass", "undo": 1}, 2, ONE_KEY),
        ({"undo": 1, "winners": [], "events": []}, None, "the entry has an unknown key, 'events'"),
        ({"action": 5}, 2, "an action is text, not 5"),
        ({"action": "pass", "actor": "0"}, 2, "there is no seat '0': the seats are 0 to 1"),
        ({"undo": 1, "actor": "chance"}, None, "there is no seat 'chance': the seats are 0 to 1"),
        ({"action": "e4"}, 2, "'e4' is no Hive move: write it like wS1, bA1 wS1-, wB1 bQ or pass"),
        ({"undo": True}, None, UNDO),
        ({"undo": 1, "forced": 1}, None, UNDO),
        (
            {"end": "tea"},
            None,
            "an ending is one of resignation, timeout, agreement, abandonment, adjudication, "
            "not 'tea'",
        ),
        ({"end": "timeout"}, None, "there is no seat None: the seats are 0 to 1"),
        ({"undo": 1, "meta": 1}, None, "metadata is a mapping, not 1"),
        ("[1]", None, "each line of a log is a JSON object"),
        ("wS1", None, "this is not JSON: Expecting value"),
        ('{"undo":1,"undo":1}', None, "a key is given twice, so readers could disagree about it"),
        ('{"undo":NaN}', None, "the number nan is out of range"),
    ],
)
def test_bad_entries(folder, line, ply, message):
    report = audited(folder, [HIVE, {"action": "wS1"}, line, {"undo": 1}])
    assert (*fault(report), report.plies) == ("unreadable", ply, 3, "format", message, 1)


def test_entries_that_break_the_match(folder):
    def told(*entries):
        return fault(audited(folder, [HIVE, {"action": "wS1", "n": 1}, *entries]))

    assert told({"undo": 1, "n": 3}) == (
        "tampered",
        None,
        3,
        "chain",
        "entry 2 should be here, not 3",
    )
    for plies in 0, 2:
        assert told({"undo": plies}) == (
            "illegal",
            None,
            3,
            "undo",
            "there is nothing to take back",
        )
    assert told({"end": "adjudication"}, {"action": "bS1 wS1-"})[:4] == ("illegal", 2, 4, "H22")
    assert told({"action": "bS1 wS1-", "actor": "chance"})[:4] == ("illegal", 2, 3, "H1")
    assert told({"action": "bQ wS1-"})[:4] == ("illegal", 2, 3, "H4")
    cause = "the Queen may not be placed on a side's first turn (H4)"
    path = folder / "match.jsonl"
    assert raises(FailedAudit, Match.load, path) == f"{path}, line 3: {cause}"


def test_a_garbled_line_among_hashes_is_tampering(folder):
    entries = sample("hive")
    entries[4] = '{"n":4'
    assert fault(audited(folder, entries))[:4] == ("tampered", None, 5, "format")


def test_the_callers_game_must_be_the_logs(folder):
    game, path = Hive(firefly=None), written(folder, sample("hive"))
    assert Match.load(path, game=game).game is game
    assert Match.from_entries([HIVE], game=game).game is game
    for other in Hive(), Flashlights():
        told = "the log is not of the game that was given, or has other options"
        assert raises(UnreadableRecord, Match.load, path, game=other) == f"{path}, line 1: {told}"
    raises(UnreadableRecord, Match.from_entries, [FLASHLIGHTS], game=game)


# Files as people save them

RESAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "two joined marks": lambda text: text.replace("\n", "\n\ufeff", 1).encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be, marked": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32-be": lambda text: f"\ufeff{text}".encode("utf-32-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines and spaces": lambda text: text.replace("\n", " \t\n\n  ").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "comments": lambda text: ("# a\n" + text.replace("\n", "\n// b\n")).encode(),
    "sorted and indented": lambda text: "\n".join(
        json.dumps(json.loads(line), indent=2, sort_keys=True) for line in text.splitlines()
    ).encode(),
}


@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_log_reads_and_grows_like_a_clean_one(tmp_path, how):
    clean = hive_match(QUICK_WIN[:4], players=["Zoë €", "O\u2019Neill"])
    due = audited(tmp_path, clean.entries)
    path = written(tmp_path, RESAVED[how](text_of(clean.entries)))
    assert audit(path) == [due]
    with Match.load(path, append=True) as match:
        for each in match, clean:
            each.play(QUICK_WIN[4], meta={"note": "名人"})
    assert Match.load(path).entries == clean.entries


def test_latin_1_that_is_not_windows_1252_is_refused_with_the_remedy(folder):
    path = written(folder, text_of([{**HIVE, "players": ["é\x81", None]}]).encode("latin-1"))
    assert raises(UnreadableRecord, Match.load, path).endswith("Windows-1252: save it as UTF-8")


def test_a_title_is_passed_over_with_a_note(folder):
    report = audited(folder, ["Club night ", *sample("hive")])
    note = Finding(None, 1, "format", "passed over as a title: 'Club night'")
    assert (report.verdict, report.notes) == ("ok", (note,))
    assert audited(folder, ["Club night", {"a": 1}]).notes == (note,)
    assert audited(folder, ["XI", HIVE]).notes[0].message.endswith("'XI'")
    assert audited(folder, ["title"] * 20 + [HIVE]).ok
    assert fault(audited(folder, ["title"] * 21 + [HIVE]))[:3] == ("unreadable", None, 21)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"meta":' + "[" * 33 + "]" * 33 + "}", "nested deeper than the limit of 32"),
        ('{"meta":' + "[" * 200_000, "nested deeper than the limit of 32"),
        ('{"undo":' + "9" * 5000 + "}", "a number is longer than the limit"),
        (" " * (2**22 + 1), "longer than the limit of 4,194,304 characters"),
    ],
    ids=["deep", "bottomless", "number", "line"],
)
def test_input_past_a_limit_is_refused_before_any_replay(folder, line, message):
    report = audited(folder, [*sample("hive")[:2], line])
    assert (*fault(report), report.plies) == ("unreadable", None, 3, "format", message, 0)


def test_the_limits_on_entries_lines_and_files(folder, monkeypatch):
    assert audited(folder, [HIVE, " " * 2**22, " " * 2**22, {"action": "wS1"}]).plies == 1
    monkeypatch.setattr(limits, "PLIES", 14)
    assert audited(folder, sample("hive")[:15]).ok
    told = "more entries than the limit of 14"
    assert fault(audited(folder, sample("hive"))) == ("unreadable", None, 16, "format", told)
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    header = text_of([HIVE]).encode()
    assert Match.load(written(folder, header.ljust(2**20))).revision == 0
    path = written(folder, header.ljust(2**20 + 1))
    for append in False, True:
        told = f"{path}: larger than the limit of 1 MiB"
        assert raises(UnreadableRecord, Match.load, path, append=append) == told


@pytest.mark.parametrize(
    ("data", "line"),
    [(b"x" * 41, 1), (b"\n" + b"x" * 41, 2), (b"\n\n\n" + b"x" * 40 + b"\n" + b"x" * 41, 5)],
)
def test_a_line_past_the_limit_is_placed(folder, monkeypatch, data, line):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 40)
    report = audited(folder, data)
    assert (report.file, report.game) == (str(folder / "match.jsonl"), 1)
    told = "longer than the limit of 40 characters"
    assert fault(report) == ("unreadable", None, line, "format", told)
    assert "limit" not in fault(audited(folder, data[:-1]))[-1]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("lines", "line", "message"),
    [
        (["", "[", HIVE, "]"], 2, "this is a JSON array, and a log has one object a line"),
        ([HIVE, "", '[{"action": "wS1"}]'], 3, "each line of a log is a JSON object"),
        ([HIVE, "", "wS1", ""], 3, "this is not JSON: Expecting value"),
    ],
)
def test_what_is_no_entry_is_placed_whatever_ends_the_lines(folder, newline, lines, line, message):
    data = text_of(lines).replace("\n", newline).encode()
    assert fault(audited(folder, data)) == ("unreadable", None, line, "format", message)


def test_a_false_event_beside_the_true_result_is_no_false_result(folder):
    entries = sample("hive")
    del entries[-1]["events"][0]
    assert forged(folder, entries)[:4] == ("tampered", 15, 16, "events")


def test_an_undo_keeps_its_seat(folder):
    match = Match.load(written(folder, [HIVE, {"action": "wS1"}, {"undo": 1, "actor": 0}]))
    assert (match.entries[-1]["actor"], match.feed(1)[-1].actor) == (0, 0)


def test_a_stripped_log_keeps_no_secret_and_may_be_taken_back():
    match = Match.from_entries(without(sample("flashlights"), "hash"))
    assert match.undo(force=True)[0].n == len(sample("flashlights")) - 1


def test_a_log_is_told_from_other_formats():
    for text in text_of([HIVE]), "# a\n" * 50_000 + '{ "action": "wS1"}', "x" * 10**5 + '\n{"n":1':
        assert looks_like_a_log(text)
    for text in "", "{ a comment }\n1. wS1", "Base;NotStarted;White[1]", "x" * 2**17 + '\n{"n":1':
        assert not looks_like_a_log(text)


@pytest.mark.parametrize(("at", "lie"), [(1, False), (1, 0.0), (2, True), (2, 1.0)])
def test_a_truth_value_or_a_fraction_is_no_whole_number(folder, at, lie):
    entries = sample("hive")
    entries[at]["events"][0]["seat"] = lie
    assert forged(folder, entries)[:4] == ("tampered", at, at + 1, "events")
    raises(FailedAudit, Match.from_entries, entries)
    assert fault(audited(folder, without(entries, "hash")))[3] == "events"


def test_entries_from_a_database_may_be_any_mappings_of_json_values():
    entries = sample("hive")
    proxies = [MappingProxyType(entry) for entry in entries]
    assert Match.from_entries(iter(proxies)).entries == entries
    entries[1]["events"] = tuple(entries[1]["events"])
    assert Match.from_entries(entries).entries == sample("hive")
    loop = []
    loop.append(loop)
    for value, told in ({1}, "{1} cannot be written as JSON"), (loop, "nested deeper than"):
        entries[1]["events"] = value
        assert raises(InvalidValue, Match.from_entries, entries).startswith(told)


def test_a_report_tells_the_players_the_date_and_the_ending(folder):
    match = hive_match(QUICK_WIN[:2], players=["Ann", None], meta={"date": "2027-01-15"})
    facts = {"players": ["Ann", None], "date": "2027-01-15", "ending": None, "winners": None}
    assert audited(folder, match.entries).to_json().items() >= facts.items()
    match.resign(0)
    facts |= {"ending": "resignation", "winners": [1], "status": "InProgress"}
    assert audited(folder, match.entries).to_json().items() >= facts.items()
    report = audited(folder, sample("hive"))
    assert (report.date, report.ending, report.winners) == (None, "queen surrounded", (0,))
