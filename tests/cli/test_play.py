"""`fireflies play`."""

import os
import re
import select
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from fireflies import Flashlights, Match, audit
from fireflies.cli import commands
from tests.log.helpers import QUICK_WIN

TWO = ("--human", "0", "--human", "1")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(*arguments, typed=()):
    stdin = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(commands, ["play", *arguments], stdin, catch_exceptions=False)


def actions(log="log"):
    return [ply.text for ply in Match.load(log).plies]


@pytest.mark.parametrize("game", ["flashlights", "Base+MLPF:written"])
def test_bots_play_a_repeatable_match_whose_log_passes(game):
    runs = [play(game, "--bot", "random", "--seed", "3", "--log", name) for name in ("a", "b")]
    assert (runs[0].exit_code, runs[0].output) == (0, runs[1].output)
    assert Path("a").read_bytes() == Path("b").read_bytes()
    assert audit("a", strict=True)[0].ok
    match = Match.load("a")
    assert match.result.sentence(match.names) in runs[0].output


def test_bots_are_stopped_at_the_ply_limit():
    assert (
        "Nobody wins (abandonment)."
        in play("hive", "--bot", "random", "--max-plies", "7", "--log", "log").output
    )
    assert len(actions()) == 7


def test_two_people_play_to_a_win():
    result = play("Base", *TWO, typed=QUICK_WIN)
    assert (
        "  15. wA3 bS1\\        White moves Ant wA3. White wins (queen surrounded)."
        in result.output
    )


def test_refusals_teach_and_play_goes_on():
    typed = ["wQ", "", "e2 e4", "wS1", "bS1 wS1-", "wS1", "wX", "wA2", "7", "quit", "wQ -wS1"]
    output = play("Base", *TWO, "--log", "log", typed=typed).output
    for told in (
        "No: the Queen may not be placed on a side's first turn (rule H4).",
        "'e2 e4' is no Hive move",
        "No: White moves nothing until wQ is placed (rule H6).",
        "'wx' is no piece",
        "No: like pieces enter in number order: wA1 before wA2 (rule H3).",
        "No move has the number 7",
        "To go on: fireflies play --resume log --human 0 --human 1\n",
    ):
        assert told in output
    assert actions() == ["wS1", "bS1 wS1-"]


def test_a_pieces_moves_are_numbered_on_the_board():
    output = play("Base", *TWO, "--log", "log", typed=["wS1", "bS1 wS1-", "moves wq", "2"]).output
    assert "      (1)    .     .\n   (2)   wS1  [bS1]   .\n      (3)    .     .\n" in output
    assert "Type a number: 1=wQ \\wS1, 2=wQ -wS1, 3=wQ /wS1\n" in output
    assert actions()[2] == "wQ -wS1"


def test_help_moves_board_and_a_hint():
    output = play("Base", *TWO, typed=[*QUICK_WIN[:-1], "help", "moves", "board", "hint"]).output
    assert "wA1 -bQ    bQ    wA1 bQ-" in output
    assert re.search(r"^wB1 .*, wB1 ", output, re.MULTILINE)
    assert output.count("turn 8, White to move") == 2
    assert re.search(r"Try wA3 (bS1\\|/bQ|-bG2)\n", output)


def test_undo_takes_back_the_bots_answer_too():
    play("hive", "--human", "0", "--bot", "random", "--log", "log", typed=["wS1", "undo", "wG1"])
    assert (len(actions()), actions()[0], Match.load("log").revision) == (2, "wG1", 5)
    play("hive", *TWO, "--log", "log", "--force", typed=["wS1", "bS1 wS1-", "undo"])
    assert actions() == ["wS1"]


def test_endings_off_the_board():
    output = play("hive", "--human", "0", typed=["draw", "resign"]).output
    assert "The bot plays on." in output
    assert "Black wins (resignation)." in output
    output = play("hive", *TWO, typed=["draw", "n", "wS1", "draw", "y"]).output
    assert output.index("places") < output.index("The game is drawn (agreement).")


def test_a_lone_player_is_told_only_their_own_tiles():
    output = play(
        "flashlights", "--human", "1", "--seed", "1", "--log", "log", typed=["9", "2"]
    ).output
    assert "No: your row has the slots 0 to 3 (rule HI3)." in output
    assert "Seat 1 hides in slot 2 among 4 tiles." in output
    assert "Seat 0 hides among 4 tiles." in output
    assert not re.search("Seat 0 draws an? (tree|bat|raccoon|opossum)", output)


def test_a_resumed_match_ends_as_the_unbroken_one():
    play("flashlights", "--players", "3", "--seed", "5", "--bot", "random", "--log", "whole")
    whole = Path("whole").read_bytes()
    Match(Flashlights(3), seed=5).save("log")
    Path("log").write_bytes(whole[: len(whole) // 2])
    assert play("--resume", "log", "--bot", "random").exit_code == 0
    assert Path("log").read_bytes() == whole
    assert not Path("log.secret").exists()


def test_outside_dice_are_typed_in():
    Match(Flashlights(), dice="outside").save("log")
    play("--resume", "log", typed=["draw bat", "draw tree", "undo", "draw opossum"])
    assert actions() == ["draw bat", "draw opossum"]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ([], "name a GAME"),
        (["chess"], "'chess' is no game"),
        (["hive", "--players", "3"], "Hive is for 2 players, not 3"),
        (["flashlights", "--players", "7"], "players must be a whole number from 2 to 6, not 7"),
        (["flashlights", "--option", "track"], "an option is written NAME=VALUE"),
        (["flashlights", "--option", "track=far"], "expected a whole number, not 'far'"),
        (["hive", "--human", "2", "--log", "new"], "there is no seat 2"),
        (["hive", "--bot", "odds", "--log", "new"], "the odds bot does not play hive"),
        (["hive", "--log", "old"], "cannot write old: it already exists"),
        (["hive", "--resume", "old"], "old is a match of flashlights"),
        (["--resume", "old", "--log", "new"], "it takes no --log"),
        (["--resume", "missing"], "missing: cannot be read"),
    ],
)
def test_wrong_usage_writes_nothing(arguments, told):
    Match(Flashlights()).save("old")
    before = Path("old").read_bytes()
    result = play(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert told in result.stderr
    assert (Path("old").read_bytes(), Path("new").exists()) == (before, False)


@pytest.mark.process
@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_hot_seat_clears_the_screen_and_waits_between_players():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "fireflies", "play", "flashlights", "--seed", "1", *TWO]

    def until(end):
        shown = ""
        while not shown.endswith(end):
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096).decode()
        return shown

    env = {**os.environ, "TERM": "dumb"}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, env=env) as game:
        try:
            assert "in hand" not in until("nobody else looks. ")
            os.write(ours, b"\n")
            assert re.search(r"Seat 0 \(you\).*\s+in hand: [a-z]", until("Seat 0> "))
            os.write(ours, b"hide 2\n")
            _, cleared, left = until("nobody else looks. ").rpartition("\033[2J\033[3J")
            assert cleared
            assert not re.search("tree|bat|raccoon|opossum|slot", left)
            os.write(ours, b"\n")
            assert "0:[?] 1:[?] 2:[?] 3:[?]" in until("Seat 1> ")
        finally:
            game.kill()
            os.close(ours)
            os.close(theirs)
