"""Parsing a log: what counts as torn, and how much of a heavy log is ever parsed at once."""

import io
import json
import subprocess
import sys
import tracemalloc
import zipfile

import pytest

from fireflies import Flashlights, Hive, Match, UnreadableRecord, audit
from fireflies.log import Finding, limits
from fireflies.log.storage import files, reader
from fireflies.log.storage.reader import parse_log

HEADER = '{"format": "fireflies-log", "version": 1, "game": "hive"}\n'
RICH = {"n": 1, "meta": {"a": [True, False, None, -1.5e-7, 'Zoë 😀 "}\\\n', {}, []]}, "b": 10}


def hold_at_most(monkeypatch, characters, values):
    """Lowers what the reader keeps and looks ahead at, so that a short log counts as heavy."""
    monkeypatch.setattr(reader, "_KEPT_CHARACTERS", characters)
    monkeypatch.setattr(reader, "_VALUES_AHEAD", values)


def empties(count):
    return f"[{','.join(['{}'] * count)}]"


@pytest.mark.parametrize("escaped", [False, True])
def test_every_cut_of_a_line_is_torn(escaped):
    line = json.dumps(RICH, ensure_ascii=escaped, separators=(",", ":"))
    for cut in range(1, len(line)):
        for zeros in "", "\0\0\0":
            found = parse_log(HEADER + line[:cut] + zeros)
            assert (found.torn.line, found.broken, len(list(found))) == (2, None, 1)


@pytest.mark.parametrize(
    "line",
    [
        '{"action": wQ -wS1}',
        '{"action": "wQ -wS1}',
        '{"action": "wQ -wS1} ',
        '{"undo": 1X',
        '{"action": "wS1",}',
        '{"action" "wS1',
        "{action: ",
        "{'action': 'wS1'",
        '{"action": "wS1"]',
        '{"undo": 01',
        '{"undo": 1.e',
        '{"forced": True',
        '{"forced": tx',
        '{"action": "wQ \\w',
        '{"action": "\\u12g',
        '["action"',
        '"action',
        "wQ -wS1",
        "t",
    ],
)
def test_a_malformed_last_line_is_not(tmp_path, line):
    (log := tmp_path / "typed").write_text(HEADER + line)
    (report,) = audit(log)
    assert (report.verdict, report.findings[0].line, report.notes) == ("unreadable", 2, ())
    assert report.findings[0].message.startswith("this is not JSON")


@pytest.mark.parametrize("line", ['{"action": "wQ -w', '{"action": ', '{"meta": {"a": 1}'])
def test_another_programs_line_can_be_torn_too(line):
    assert parse_log(HEADER + line).torn


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("gap", ["\n", " ", "\n# a comment\n\n"])
def test_a_log_reads_the_same_however_little_is_kept_or_seen_at_once(monkeypatch, indent, gap):
    match = Match(Flashlights(), seed=1, meta={"text": "[{," * 99, **RICH})
    match.play("hide 0")
    match.resign(1)
    texts = [json.dumps(entry, indent=indent) + gap for entry in match.entries]
    lines = [2 + "".join(texts[:count]).count("\n") for count in range(len(texts))]
    hold_at_most(monkeypatch, characters=0, values=0)
    for values in range(60, 200, 7):
        monkeypatch.setattr(limits, "ENTRY_VALUES", values)
        found = parse_log("A title\n" + "".join(texts) + '\n{"n":')
        assert (found.hashed, found.secret) == (True, match.dice.secret)
        assert list(found) == list(found) == list(zip(lines, match.entries, strict=True))
        assert (found.broken, bool(found.torn), len(found.notes)) == (None, True, 1)


def test_a_hash_beyond_what_was_looked_at_is_still_noticed(monkeypatch):
    hold_at_most(monkeypatch, characters=0, values=0)
    found = parse_log(HEADER + "{}\n" * 3 + '{"hash": ""}\n')
    assert (len(list(found)), found.hashed) == (4, True)
    assert found.broken == Finding(None, 5, "chain", "this line has a hash, and others none")


@pytest.mark.parametrize(
    ("entry", "limit"),
    [
        ('{"events": ' + empties(60_000) + "}", "100,000 values"),
        ('{"meta": [' + "0,\n" * 100_000 + "0]}", "100,000 values"),
        ('{"meta": [' + ('"' + "x" * 2**20 + '",\n') * 4 + "0]}", "4,194,304 characters"),
    ],
    ids=["objects", "lines", "texts"],
)
def test_an_entry_is_limited_over_however_many_lines(entry, limit):
    refusal = parse_log(HEADER + entry + "\n").fatal
    assert (refusal.line, refusal.message) == (2, f"an entry has more than the limit of {limit}")


def test_a_log_is_edited_only_as_it_is_read():
    edited = parse_log(HEADER + "\n{}\n{}").edited(lambda number, _: {"n": 2 // (2 - number)})
    entries = iter(edited)
    assert (next(entries), next(entries)) == ((1, {"n": 1}), (3, {"n": 2}))
    with pytest.raises(ZeroDivisionError):
        next(entries)


@pytest.mark.parametrize(
    "line",
    [
        '{"n":1,"n":1}',
        '{"events":[{"a":1,"a":1}]}',
        '{"events":["a"],"n":1,"n":1}',
        '{"meta":{"a":{"b":1,"b":1}}}',
        '{"a":' * 34 + "1" + "}" * 34,
        '{"events":[{"a":' + "[" * 31 + "]" * 31 + "}]}",
        '{"n":NaN}',
        '{"n":1' + "0" * 301 + "}",
        '{"n":1} x',
        "[]",
    ],
    ids=range(10),
)
def test_a_line_that_is_no_sound_object_stops_the_parsing(line):
    found = parse_log(f"{HEADER}{line}\n{{}}\n")
    assert found.broken.line == 2
    assert (3, {}) not in list(found)


def test_a_limit_beyond_what_was_looked_at_still_holds(monkeypatch, tmp_path):
    hold_at_most(monkeypatch, characters=0, values=0)
    with Match(Hive(), log=tmp_path / "log") as match:
        for _ in range(3):
            match.play("wS1"), match.undo()
    monkeypatch.setattr(limits, "PLIES", 5)
    (report,) = audit(tmp_path / "log")
    assert (report.verdict, report.findings[0].line) == ("unreadable", 7)


def test_up_to_the_limit_it_is_read():
    assert len(list(parse_log(HEADER + '{"meta": [' + "0," * 99_998 + "0]}"))) == 2


@pytest.mark.parametrize("value", ["NaN", "-Infinity", "1e300", "1" + "0" * 301])
def test_numbers_out_of_range_are_refused(value):
    assert "out of range" in parse_log(f'{HEADER}{{"meta": [{value}]}}').broken.message


@pytest.mark.parametrize(("depth", "refused"), [(31, False), (32, True)])
def test_nesting_is_counted_exactly(depth, refused):
    entry = '{"meta":' + "[" * depth + "[]" + "]" * depth + "}"
    assert bool(parse_log(HEADER + entry).fatal) == refused


def test_a_heavy_log_is_parsed_only_as_far_as_it_is_asked_for(monkeypatch):
    text = HEADER + f'{{"events": {empties(1000)}}}\n' * 2000
    hold_at_most(monkeypatch, characters=10_000, values=10_000)
    parsed, at = [], reader._object_at
    monkeypatch.setattr(reader, "_object_at", lambda *args: parsed.append(1) or at(*args))
    tracemalloc.start()
    try:
        parse_log(text)
        assert tracemalloc.get_traced_memory()[1] < len(text) / 4
    finally:
        tracemalloc.stop()
    assert len(parsed) < 20


IN_1_GB = """
import resource, sys
import fireflies
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for report in fireflies.audit(sys.argv[1]):
    print(report.verdict, *(finding.line for finding in report.findings))
"""
HEAVY = {
    "events": lambda: f'{{"action": "wS1", "events": {empties(1_390_000)}}}\n' * 30,
    "short events": lambda: f'{{"action": "wS1", "events": {empties(40_000)}}}\n' * 1000,
    "meta": lambda: f'{{"action": "wQ", "meta": {{"a": {empties(16_000)}}}}}\n' * 2500,
    "fractions": lambda: f'{{"events": [{"0.5," * 99_000}0]}}\n' * 300,
    "one entry": lambda: '{"meta": [' + "{},\n" * 30_000_000 + "{}]}",
    "wide text": lambda: ('{"action": "😀' + "x" * 4_000_000 + '"}\r\n') * 30,
    "no UTF-8": lambda: "caf\udce9\n" * 12_000_000,
    "noise": lambda: "\udcff\n" * 30_000_000,
}


@pytest.mark.slow
@pytest.mark.process
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
@pytest.mark.parametrize("kind", HEAVY)
def test_a_heavy_log_is_refused_in_1_gb_and_its_folder_goes_on(tmp_path, kind):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("log", (HEADER + HEAVY[kind]()).encode(errors="surrogateescape"))
    Match(Hive()).save(tmp_path / "b")
    done = subprocess.run(
        [sys.executable, "-c", IN_1_GB, tmp_path], capture_output=True, check=True
    )
    verdict, line, beside = done.stdout.split()
    # A file has one encoding, so noise spoils the reading of its header too.
    bad_line = b"1" if kind == "noise" else b"2"
    assert (verdict != b"ok", line, beside) == (True, bad_line, b"ok")


def test_every_whole_line_is_read_with_or_without_its_newline():
    text = HEADER + '{"action": "wS1"}\n{"undo": 1}\n{"action": "wA1"}'
    assert list(parse_log(text)) == list(enumerate(map(json.loads, text.splitlines()), 1))


def test_zeros_alone_after_the_last_line_are_torn():
    assert parse_log(HEADER + "\0" * 8).torn.line == 2


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["Ann", "Ж" * 200, "\u4e00" * 200])
def test_a_log_in_utf_16_is_read_without_a_mark(encoding, name):
    text = HEADER.replace("}", f', "players": ["{name}", null]}}')
    assert reader.decode_log(text.encode(encoding)) == text


def test_a_stream_without_end_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    stream = io.BytesIO(bytes(2**23))
    with pytest.raises(UnreadableRecord, match="larger than the limit of 1 MiB"):
        files.read_stream(stream)
    assert stream.tell() <= 2**21


def test_an_unfinished_line_that_was_ended_is_not_torn():
    found = parse_log(HEADER + '{"action":\n')
    assert (found.torn, found.broken.line) == (None, 2)


def test_a_vast_whole_number_is_refused_whatever_its_digits():
    assert "out of range" in parse_log(f'{HEADER}{{"n": {"123456789" * 40}}}\n').broken.message


@pytest.mark.parametrize("witness", [None, {"seat": 0}])
def test_a_limit_that_is_met_late_is_named_with_or_without_a_witness(
    monkeypatch, tmp_path, witness
):
    hold_at_most(monkeypatch, characters=0, values=0)
    monkeypatch.setattr(limits, "PLIES", 3)
    (log := tmp_path / "log").write_text(HEADER + '{"action": "wS1"}\n{"undo": 1}\n' * 2)
    (report,) = audit(log, witness=witness)
    assert report.findings == (Finding(None, 5, "format", "more entries than the limit of 3"),)


@pytest.mark.parametrize(("values", "after", "read"), [(10, "\n{}", 3), (11, "", 1)])
def test_values_are_counted_exactly_and_for_each_entry_alone(monkeypatch, values, after, read):
    monkeypatch.setattr(limits, "ENTRY_VALUES", 10)
    entry = json.dumps({"meta": [0] * (values - 1)})  # the list is a value too
    assert len(list(parse_log(HEADER + entry + after))) == read


def test_a_text_in_place_of_an_entry_is_limited_too(monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 100)
    refusal = parse_log(f'{HEADER}"{"x" * 100}"\n').fatal
    assert refusal.message == "an entry has more than the limit of 100 characters"


def test_a_small_log_is_parsed_only_once():
    found = parse_log(HEADER + "{}\n")
    assert list(found)[1][1] is list(found)[1][1]
    assert (found.fatal, found.broken) == (None, None)


def test_the_secret_of_a_heavy_log_is_not_looked_for_in_its_metadata(monkeypatch):
    hold_at_most(monkeypatch, characters=0, values=0)
    entries = '{"meta": {"secret": "mine"}}\n' * 3 + json.dumps({"secret": "0f" * 32})
    assert parse_log(HEADER + entries).secret == "0f" * 32


def test_a_last_comment_in_windows_1252_is_no_torn_entry_after_any_number_of_lines():
    text = HEADER + '{"action": "wS1"}\n# adjourned at the café'
    assert reader.decode_log(text.encode("cp1252")) == text


def test_long_texts_count_towards_how_far_a_log_is_looked_through(monkeypatch):
    hold_at_most(monkeypatch, characters=0, values=50)
    for length, reached in (10, True), (1000, False):
        entries = f'{{"action": "{"x" * length}"}}\n' * 2 + '{"hash": ""}\n'
        assert parse_log(HEADER + entries).hashed == reached
