"""What differs on Windows, through stand-ins for its name and for its `readline`."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fireflies import Flashlights, Hive, Match
from fireflies.adapters.uhp import command_line
from fireflies.adapters.uhp.command_line import join_command, split_command
from fireflies.cli.terminal.keyboard import ask, enable_line_editing
from tests.cli.terminal import TWO, play


@pytest.fixture(scope="module", autouse=True)
def on_windows():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(command_line, "os", SimpleNamespace(name="nt"))
        yield


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (r'engine --book="C:\My Books\a.txt"', ["engine", r"--book=C:\My Books\a.txt"]),
        (r'"C:\Program Files\e.exe"  \\host\a ""', [r"C:\Program Files\e.exe", r"\\host\a", ""]),
        (r"e C:\O'Neil\#1", ["e", r"C:\O'Neil\#1"]),
        ("e C:\\a\u3000b\tc", ["e", "C:\\a\u3000b", "c"]),
        # The examples of Microsoft's "Parsing C command-line arguments"
        ('"a b c" d e', ["a b c", "d", "e"]),
        (r'"ab\"c" "\\" d', ['ab"c', "\\", "d"]),
        (r'a\\\b d"e f"g h', [r"a\\\b", "de fg", "h"]),
        (r"a\\\"b c d", [r"a\"b", "c", "d"]),
        (r'a\\\\"b c" d e', [r"a\\b c", "d", "e"]),
        ('a"b"" c d"', ['ab" c d']),
    ],
)
def test_a_command_is_split_as_windows_does(line, words):
    assert split_command(line) == words


def test_an_open_quotation_is_refused():
    with pytest.raises(ValueError, match="No closing quotation"):
        split_command(r'engine "C:\My Books\"')


@given(st.lists(st.text("a \t\\\"'&^", max_size=6), max_size=4))
def test_splitting_undoes_our_quoting_and_pythons(words):
    assert split_command(join_command(words)) == words
    assert split_command(subprocess.list2cmdline(words)) == words


def test_cmd_finds_none_of_its_operators_outside_quotes():
    words = ["a&b.jsonl", r'uhp:"C:\R&D\e.exe"']
    assert join_command(words) == '"a&b.jsonl" ' + r'"uhp:""C:\R&D\e.exe"""'


@pytest.mark.usefixtures("in_an_empty_folder")
def test_the_line_to_go_on_is_quoted_for_windows():
    assert play("hive", *TWO, "--log=Ada's game", "--engine-depth=0").stderr == (
        'To go on: fireflies play --resume "Ada\'s game" --human 0 --human 1 --engine-depth 0\n'
    )


@pytest.mark.parametrize(("game", "kept"), [(Hive(), ["typed"]), (Flashlights(), [])])
def test_pyreadline3_keeps_a_history_only_of_a_game_without_secrets(monkeypatch, game, kept):
    history = []
    monkeypatch.setitem(sys.modules, "readline", SimpleNamespace(clear_history=history.clear))
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr("builtins.input", lambda prompt: history.append("typed") or "typed")
    enable_line_editing(game)
    assert (ask(Match(game), "> "), history) == ("typed", kept)
