"""`--plugin`: a file's rule sets, bots and games count as installed, for one run."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from fireflies.cli import commands
from tests.support import ROOT

HOUSE = """
from fireflies.hive.firefly import Diagram

class Base(Diagram):
    pass

class Lazy(Base):
    name = "lazy"

    def destinations(self, board, start):
        return 0

class First:
    name = "first"

    def choose(self, view):
        return view.legal_actions[0]
"""
JAR = ROOT / "examples/third_game/moth_jar.py"


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line, source=HOUSE, encoding="utf-8"):
    Path("house.py").write_text(source, encoding)
    done = CliRunner().invoke(commands, shlex.split(line), catch_exceptions=False)
    return done.exit_code, done.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_what_it_defines_is_installed_for_that_run_alone(encoding):
    play = "--plugin house.py play Base+F:lazy --bot first --max-plies 12 --log a.jsonl"
    assert run(play, encoding=encoding)[0] == 0
    assert run("--plugin house.py audit a.jsonl")[0] == 0
    status, said = run("audit a.jsonl")
    assert (status, "unsupported" in said) == (2, True)
    assert run("play hive --bot first")[0] == 2


@pytest.mark.process
def test_workers_have_it_too():
    Path("house.py").write_text(HOUSE, "utf-8")
    start = [sys.executable, "-m", "fireflies", "--plugin", "house.py", "--plugin", JAR]
    for line in (
        "simulate Base+F:lazy --bot first --games 4 --max-plies 9 --jobs 2 --logs logs",
        "simulate jar --games 4 --jobs 2 --logs logs/jar",
        "audit logs --jobs 2",
    ):
        done = subprocess.run([*start, *line.split()], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
    assert "8 ok" in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x = (\n", "house.py, line 1: '(' was never closed"),
        ("\n1 / 0\n", "house.py, line 2: ZeroDivisionError: division by zero"),
        ("raise SystemExit(0)", "house.py, line 1: SystemExit: 0"),
        ("\nraise SyntaxError('bad')", "house.py, line 2: SyntaxError: bad"),
        ("\n\neval('1 +')", "house.py, line 3: SyntaxError: invalid syntax"),
        pytest.param("x = " + "-" * 100_000 + "1", "house.py: the code is nested too", id="deep"),
        ("x = 1", "house.py defines no rule set, bot or game"),
        (HOUSE.replace('name = "lazy"', ""), "the name diagram is taken"),
        (HOUSE.replace('"lazy"', '"My Rules"'), "a rule set's name is small letters"),
        (HOUSE.replace('"first"', '"search"'), "the name search is taken, so give First its own"),
        (HOUSE.replace("return 0", "return nothing"), "house.py, line 11: NameError: name 'noth"),
    ],
)
def test_a_broken_plugin_gets_its_cause_and_place(source, cause):
    moves = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-;wF1 -wQ;bA1 bQ-"
    position = f"'Base+F:lazy;InProgress;White[4];{moves}'"
    status, said = run(f"--plugin house.py perft {position} 1", source)
    assert status == 2
    assert cause in said


@pytest.mark.parametrize(
    ("source", "encoding"),
    [
        (HOUSE, "utf-16"),
        (HOUSE, "utf-16-le"),
        (HOUSE, "utf-16-be"),
        (HOUSE, "utf-32"),
        ("# coding: klingon" + HOUSE, "utf-8"),
        ("# coding: ascii\n# Zoë" + HOUSE, "utf-8"),
    ],
)
def test_a_plugin_that_python_cannot_decode_is_told_how_to_be_saved(source, encoding):
    status, said = run("--plugin house.py chart hive", source, encoding)
    assert status == 2
    assert said.startswith("fireflies: house.py: Python cannot read this file's encoding (")
    assert said.endswith("): save it as UTF-8\n")


def test_a_coding_line_is_obeyed():
    source = "# coding: koi8-r" + HOUSE + "print('жук')"
    status, said = run("--plugin house.py chart hive", source, "koi8-r")
    assert (status, said.splitlines()[0]) == (0, "жук")


def test_a_plugin_that_is_refused_leaves_nothing_installed():
    assert run("--plugin house.py chart hive", HOUSE.replace('"first"', '"search"'))[0] == 2
    status, said = run("perft Base+F:lazy 1")
    assert status == 2
    assert "there is no Firefly rule set 'lazy'" in said


def test_a_missing_file():
    assert run("--plugin nowhere.py chart hive") == (
        2,
        "fireflies: cannot read the plugin nowhere.py: No such file or directory\n",
    )
