"""However a file was saved it gives the same game, and no damage raises a foreign error."""

import contextlib
import json
import random
import re

import pytest

from fireflies import FirefliesError, Hive, Result
from fireflies.formats import write
from fireflies.formats.reading import FAILED
from tests.formats.samples import (
    LOG,
    MOVES,
    SAMPLES,
    SAVED,
    actions_of,
    audit_bytes,
    record,
    records_in,
    report,
    reports,
    zipped,
)

TITLES = ["Club night", "1. Runde (Finale)", "Base game; White vs Black: Draw", "[Hive] 2024-05-01"]


def check(found, format):
    assert (found.format, found.report.verdict) == (format, "ok")
    assert [ply.action for ply in found.plies] == actions_of(Hive("MLP", None), MOVES)
    assert found.game == Hive("MLP", None)
    assert (found.result, found.stated_result) == (Result((1,), "queen surrounded"), "BlackWins")
    assert found.names == (("White", "Black") if format == "uhp" else ("José", "Zoë"))


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("saved", SAVED)
def test_however_it_was_saved(format, saved):
    found = record(SAVED[saved](SAMPLES[format]))
    check(found, format)
    assert not found.report.notes


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_passed_over_and_told_of(format, title):
    found = record(f"\n{title}\n{SAMPLES[format]}")
    check(found, format)
    assert [(note.line, title in note.message) for note in found.report.notes] == [(2, True)]


@pytest.mark.parametrize("format", ["uhp", "pgn", "sgf"])
@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_other_letter_case(format, case):
    text = re.sub("josé", "José", case(SAMPLES[format]), flags=re.IGNORECASE)
    check(record(re.sub("zoë", "Zoë", text, flags=re.IGNORECASE)), format)


@pytest.mark.parametrize("format", SAMPLES)
def test_a_markdown_fence(format):
    check(record(f"```text\n{SAMPLES[format]}```\n"), format)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_log_made_into_an_array_is_told_so_and_not_called_tampered(indent):
    found = report(json.dumps([json.loads(line) for line in LOG.splitlines()], indent=indent))
    assert (found.verdict, found.findings[0].line) == ("unreadable", 1)
    assert found.findings[0].message == "this is a JSON array, and a log has one object a line"


def test_a_log_respaced_and_reordered():
    entries = map(json.loads, LOG.splitlines())
    check(record("\n".join(json.dumps(e, indent=2, sort_keys=True) for e in entries)), "log")


@pytest.mark.parametrize("format", ["uhp", "pgn", "sgf"])
def test_a_damaged_first_game_is_no_title(format):
    text = SAMPLES[format]
    for lost in range(1, len(text) - 40, 7):
        first, *_, last = reports(text[lost:] + text)
        assert (last.ok, last.plies, last.game > 1) == (True, 13, True), text[lost:]
        assert not first.ok or first.plies == 13


@pytest.mark.parametrize("format", ["uhp", "pgn", "sgf"])
def test_a_game_that_is_cut_short_costs_no_other_game(format):
    text = SAMPLES[format]
    for kept in range(60, len(text), 7):
        last = reports(f"{text[:kept]}\n{text}")[-1]
        assert (last.ok, last.plies, last.game) == (True, 13, 2), text[:kept]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b" \n\n", "empty"), (b"\x89PNG\r\n\x1a\n\0\0", "no log, game string")],
)
def test_what_is_no_record(data, cause):
    assert report(data).verdict == "unreadable"
    assert cause in report(data).findings[0].message


def mangled(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(data) + 1), chance.randrange(len(data) + 1)
        length = chance.choice([0, 1, 1, 2, 8, 40])
        data[at : at + chance.choice([0, length])] = chance.choice(
            [
                b"",
                data[other : other + length],
                chance.randbytes(length),
                bytes(chance.choices(b'()[]{};"\\\n/-&.:09 wbQFAZ', k=length)),
                "\u017f\u0663\u00b2\u0130\u212a\u2028"[chance.randrange(6)].encode(),
            ]
        )
    return bytes(data)


@pytest.mark.parametrize("format", [*SAMPLES, "zip"])
@pytest.mark.parametrize("rounds", [300, pytest.param(5_000, marks=pytest.mark.slow)])
def test_no_mangling_raises_a_foreign_error(format, rounds):
    sample = zipped(SAMPLES) if format == "zip" else SAMPLES[format].encode()
    chance = random.Random(rounds)
    for _ in range(rounds):
        data = mangled(sample, chance)
        for found in audit_bytes(data):
            assert found.ok != bool(found.findings)
            said = "".join(finding.message for finding in found.findings + found.notes)
            assert FAILED not in said, data
            assert not re.search(r"[\x00-\x1f\x7f-\x9f]", said), data
        for found in records_in(data):
            with contextlib.suppress(FirefliesError):
                text = write(found, chance.choice(["log", "uhp", "pgn"]))
                break
        else:
            continue
        assert record(text).actions == found.actions, data
