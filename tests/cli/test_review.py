"""`fireflies analyse` and `review`, and FILE:PLY."""

import json
from pathlib import Path

import pytest

from fireflies import Flashlights, Hive, Match
from fireflies.cli.options import parse_game, parse_opening
from fireflies.formats import read, write
from tests.bots.positions import OPEN_QUEEN, match_of
from tests.cli.terminal import run

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

QUICK = ("--nodes=60", "--jobs=1")
OPENING = "Base+F:diagram;InProgress;White[3];wF1;bS1 wF1-;wQ -wF1;bQ bS1-"


@pytest.fixture
def lost(in_an_empty_folder):
    match = match_of(Hive(setup=OPEN_QUEEN), "bA1 /bS2", "wA1 bQ-")
    Path("lost.pgn").write_text(write(match, "pgn"), encoding="utf-8")
    return next(read("lost.pgn"))


def test_analyse_tells_a_win_in_words_and_in_json(lost):
    told = run("analyse", "lost.pgn:1", "--nodes=20").output
    assert "White is to move, and wins by force in 1 ply." in told
    assert f"win in 1  {lost.actions[1]}\n" in told
    found = json.loads(run("analyse", "lost.pgn:1", "--nodes=20", "--moves=1", "--json").output)
    win = {"score": 1, "line": [lost.actions[1]], "win_in": 1}
    position = lost.game.position(lost.plies[0].after)
    assert found == {**win, "moves": [{"action": lost.actions[1], **win}], "position": position}
    assert "White has won" in run("analyse", "lost.pgn:2").output


def test_review_prints_rows_or_a_table_and_writes_files(lost):
    rows = [
        json.loads(row) for row in run("review", "lost.pgn", "--json", *QUICK).stdout.splitlines()
    ]
    assert all(row.keys() >= {"ply", "move", "score", "mark", "best", "win_in"} for row in rows)
    assert [(row["ply"], row["score"], row["win_in"]) for row in rows] == [(1, 1, None), (2, 1, 1)]
    assert [row["position"] for row in rows] == [lost.game.position(p.after) for p in lost.plies]
    result = run("review", "lost.pgn", "--pgn=out.pgn", "--html=out.html", *QUICK)
    assert result.exit_code == 0
    assert f"Black  {rows[0]['move']} {rows[0]['mark']}" in result.output
    assert f"| {rows[0]['comment']}\n" in result.output
    assert "White: 0 inaccuracies, 0 mistakes, 0 blunders" in result.output
    assert next(read("out.pgn")).annotated().children[0].marks == (rows[0]["mark"],)
    assert '"score":1.0' in Path("out.html").read_text("ascii")
    assert '"score":1.0' in run("replay", "out.pgn", "--html=-").output


def test_review_replaces_no_file_unless_forced(lost):
    before = Path("lost.pgn").read_bytes()
    result = run("review", "lost.pgn", "--pgn=lost.pgn", *QUICK)
    assert (result.exit_code, result.stdout, Path("lost.pgn").read_bytes()) == (2, "", before)
    assert run("review", "lost.pgn", "--pgn=lost.pgn", "--force", *QUICK).exit_code == 0
    assert b"[%score" in Path("lost.pgn").read_bytes()


def test_an_illegal_game_is_reviewed_to_its_fault_and_exits_1():
    result = run("review", "-", "--json", *QUICK, stdin=f"{OPENING};wA1 bQ-;bA1 bQ/")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 4)
    assert "ply 5" in result.stderr


def test_a_ply_of_a_file_serves_wherever_a_position_does():
    Path("a:b.txt").write_text(f"{OPENING};wA1 -wQ")
    for command, *rest in ["compare"], ["perft", "2"], ["find", "a:b.txt"]:
        named, spelt = (run(command, position, *rest) for position in ("a:b.txt:4", OPENING))
        assert (named.exit_code, named.output) == (0, spelt.output)
    assert parse_game("a:b.txt:4") == parse_game(OPENING)
    assert parse_opening("a:b.txt:4") == parse_opening(OPENING)
    game, state = Hive.from_game_string(OPENING)
    assert f"\nposition: {game.position(state)}\n" in run("replay", "a:b.txt", "--to=4").output


def test_a_ply_keeps_the_past_that_h21_needs():
    shuffle = "wQ \\wF1;bQ bS1/;wQ -wF1;bQ bS1-"
    Path("game").write_text(
        f"{OPENING};{shuffle};{shuffle}".replace("InProgress;White[3]", "Draw;White[7]")
    )
    assert "It is drawn: repetition" in run("analyse", "game:12").output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["analyse", "one:5"], "one has no ply 5: its plies are 0 to 4"),
        (["analyse", "one:-1"], "one has no ply -1"),
        (["analyse", "bad:5"], "0 to 4, since ply 5 is illegal"),
        (["analyse", "one"], "add a ply's number, as in one:12"),
        (["analyse", "one:last"], "add a ply's number"),
        (["analyse", "none:1"], "none: "),
        (["analyse", "two:1"], "two has several games: name one, as in two:1:1"),
        (["analyse", "two:3:1"], "two has no game 3"),
        (["analyse", "dice:1"], "names a position of Hive"),
        (["analyse", "flashlights"], "needs a position of Hive"),
        (["analyse", "Base", "--nodes=0"], "nodes must be"),
        (["review", "dice"], "a review needs a game of Hive"),
        (["review", "two"], "choose one of two with --game"),
        (["review", "one", "--json", "--pgn=-"], "only one of"),
    ],
)
def test_bad_input_gets_a_clear_error(arguments, words):
    Path("one").write_text(OPENING)
    Path("two").write_text(f"{OPENING}\n{OPENING}\n")
    Path("bad").write_text(f"{OPENING};wA1 bQ-")
    Path("dice").write_text(write(Match(Flashlights(2), 1), "log"), encoding="utf-8")
    result = run(*arguments)
    assert result.exit_code == 2
    assert words in result.stderr
