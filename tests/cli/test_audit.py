"""`fireflies audit`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from fireflies import Hive
from fireflies.cli import commands
from fireflies.formats import write
from tests.formats.samples import LOG, PGN, SGF, UHP, game_string, zipped
from tests.log.signed import ANN, finished, witness_of

ILLEGAL = game_string(["wS1", "pass"])


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def audit(*arguments, stdin=None, **files):
    for name, text in files.items():
        Path(name).write_bytes(text.encode())
    return CliRunner().invoke(commands, ["audit", *arguments], stdin, catch_exceptions=False)


def test_a_line_a_game_and_a_summary():
    result = audit("a", "b", a=SGF, b=ILLEGAL + game_string(["wQ"]))
    assert (result.exit_code, result.stderr) == (1, "")
    assert result.stdout.splitlines() == [
        "a, game 1: ok, 13 plies, BlackWins",
        "  José v Zoë, 1 May 2024: won by Zoë (queen surrounded)",
        "b, game 1: illegal, 1 ply, InProgress",
        "  line 1, ply 2: Black passed with 24 moves open (H19)",
        "b, game 2: ok, 1 ply, InProgress",
        "  note: line 2, ply 1: a Queen was placed on a first turn (H4)",
        "",
        "3 games: 2 ok, 1 illegal",
        "findings: H19 in 1",
        "notes: H4 in 1",
    ]


def test_json():
    result = audit("a", "--json", a=ILLEGAL)
    finding = {"ply": 2, "line": 1, "clause": "H19", "message": "Black passed with 24 moves open"}
    assert json.loads(result.stdout) == {
        "file": "a",
        "game": 1,
        "verdict": "illegal",
        "plies": 1,
        "status": "InProgress",
        "findings": [finding],
        "notes": [],
        "unchecked": [],
        "players": [None, None],
        "date": None,
        "ending": None,
        "winners": None,
        "signers": [],
    }


@pytest.mark.parametrize(
    ("tags", "said", "ending", "winners"),
    [
        ('[Result "Draw"] [Termination "agreement"]', "drawn (agreement)", "agreement", []),
        ('[Result "0-1"] [Termination "time"]', "won by seat 1 (timeout)", "timeout", [1]),
        ('[Termination "abandoned"]', "abandoned", "abandonment", []),
    ],
)
def test_the_players_the_date_and_the_ending(tags, said, ending, winners):
    text = f'[GameType "Base"] [White "Ann"] [Date "2024.05.01"] {tags}\n1. wS1'
    assert audit("a", a=text).stdout.splitlines()[1] == f"  Ann v seat 1, 2024.05.01: {said}"
    told = json.loads(audit("a", "--json").stdout)
    assert (told["players"], told["date"]) == (["Ann", None], "2024.05.01")
    assert (told["status"], told["ending"], told["winners"]) == ("InProgress", ending, winners)


def test_quiet_prints_only_what_has_findings():
    assert audit("a", "-q", a=UHP + game_string(["wQ"])).stdout == "2 games: 2 ok\nnotes: H4 in 1\n"
    result = audit("a", "b", "--quiet", b=ILLEGAL)
    assert (result.exit_code, result.stdout.count(", game ")) == (1, 1)
    assert result.stdout.startswith("b, game 1: illegal")
    assert json.loads(audit("a", "b", "-q", "--json").stdout)["file"] == "b"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("good", 0),
        ("forgiven", 0),
        ("forgiven --strict", 1),
        ("good bad", 1),
        ("missing bad good", 2),
        ("other", 2),
        (f"log --head {json.loads(LOG.splitlines()[-1])['hash']}", 0),
        (f"log --head {'0' * 64}", 1),
        ("log --head 12", 2),
        ("good --jobs 0", 2),
        ("", 2),
    ],
)
def test_the_highest_exit_status_wins(arguments, status):
    files = {"good": PGN, "forgiven": game_string(["wQ"]), "bad": ILLEGAL, "log": LOG}
    result = audit(*arguments.split(), other=SGF.replace("-plm", "-ultimate"), **files)
    assert result.exit_code == status
    assert bool(result.stderr) == (status == 2)


def test_what_was_not_checked_is_said():
    result = audit("-", stdin='{"format":"fireflies-log","version":1,"game":"flashlights"}\n')
    assert "  unchecked: chain, dice" in result.stdout


def test_an_archive_on_standard_input():
    assert audit("-", stdin=zipped({"a": PGN})).stdout.startswith("-/a, game 1: ok")


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_control_characters_never_reach_the_terminal(flags):
    data = zipped({"a\x1b[2J\nforged": "\x1b]0;x\x07\n" + UHP, "b\x9b": "\x1b"})
    result = audit("-", *flags, stdin=data)
    assert result.output.replace("\n", "").isprintable()
    assert "\nforged" not in result.output


def test_jobs_change_nothing():
    alone = audit(".", "--jobs", "1", a=UHP * 70 + ILLEGAL, b="junk", c=UHP * 70)
    assert "142 games: 140 ok, 1 illegal, 1 unreadable" in alone.stdout
    assert audit(".", "--jobs", "2").output == alone.output


if sys.platform != "win32":

    def test_a_terminal_gets_a_progress_bar_and_a_pipe_only_results():
        Path("a").write_bytes(UHP.encode())
        ours, theirs = os.openpty()
        command = [sys.executable, "-m", "fireflies", "audit", "a", "a", "--json"]
        shown = b""
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=theirs, env={**os.environ, "TERM": "xterm"}
        ) as process:
            os.close(theirs)
            while b"2 ok" not in shown:
                shown += (more := os.read(ours, 4096))
                assert more
            assert [json.loads(line)["verdict"] for line in process.stdout] == ["ok", "ok"]
        os.close(ours)
        assert b"100%" in shown


def test_a_witness_is_held_against_a_signed_log():
    match = finished(Hive(), 2, signers=[ANN, None])
    log, witness = write(match, "log"), json.dumps(witness_of(match, 0))
    result = audit("log", "--witness", "w", "--strict", log=log, w=witness)
    assert result.exit_code == 0
    assert f"  seat 0 has the key {ANN}\n  seat 1 has no key\n" in result.stdout
    assert result.stdout.endswith("seat 0 kept its key, 4 receipts and a feed of 3 entries\n")
    assert audit("log", "--witness", "bare", bare='{"seat": 1}').stdout.endswith("kept nothing\n")
    assert "give one --witness" in audit("log", "--witness", "w", "--witness", "bare").stderr
    result = audit("log", "--witness", "w", log="".join(log.splitlines(keepends=True)[:2]))
    assert result.exit_code == 1
    assert "line 3: entry 2 is missing: seat 0 saw the match reach entry 3" in result.stdout
    result = audit("log", "--witness", "w", w='{"seat": 0, "nonce": 1}')
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith('fireflies: the witness w: "nonce" is text')
