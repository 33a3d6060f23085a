"""The scoresheet at the terminal, where people answer plain questions."""

from pathlib import Path

import pytest

from fireflies import Match, audit
from tests.cli.terminal import actions, at_a_terminal, play, run

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

GAME = "flashlights-scoresheet"
TWO = (GAME, "--name", "Ada", "--name", "Ben")
THREE = (*TWO, "--name", "Cleo Jo")
ADA_LOOKS = ["1", "3", "1", "m", "3", "done"]  # at three of Ben's tiles


def test_plain_answers_become_the_actions_of_every_step():
    answers = {
        "Ada": ["2", "1", "3"],
        "Ben": ["1", "Mosquito"],
        "Cleo": ["1", "0"],
        "aims": ["3 at cleo jo", "B", "done", "Cl", "tree", "T", "cleo jo", "op"],
        "round 2": ["roll 1", "m", "1", "m", "1", "m"],
    }
    result = play(*THREE, "--log", "log", typed=[a for part in answers.values() for a in part])
    assert (result.exit_code, "No:" in result.output) == (0, False)
    assert actions()[:16] == [
        *("roll 2", "catch 1", "catch 3", "roll 1", "catch mosquito", "roll 1", "catch mosquito"),
        *("aim 3 at 2", "aim 1 at 1", "shine", "seek 2"),
        *("show tree", "show tree", "show player", "show opossum", "roll 1"),
    ]
    assert Match.load("log").players == ("Ada", "Ben", "Cleo Jo")


def test_it_says_what_to_do_on_the_table():
    typed = ["3", "1", "1", "2", "1", "m", "2", "done", "found", "1", "m", "2", "3", "2", "1"]
    output = play(*TWO, typed=typed).output
    for words in (
        "counts on 30 trees, 2 bats, 2 raccoons and 2 opossums",
        "Hide: everyone draws 3 woods tiles",
        "Mix the mosquito back into the field",
        "Ada, turn one of Ben's tiles",
        "Sneak: move the pawn of Ada one step",
        "Hide: Ben draws 2 more woods tiles",
        "Tiles in each row: Ben 6, Ada 4",
        "Ada has the tokens (1) (1) (2) (3), but a flashlight holds only three",
        "Ada lets 1 firefly go",
    ):
        output = output[output.index(words) :]
    assert "chance" not in output


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        (["7"], "(rule CA1)"),
        (["bat"], "'bat' is no answer here"),
        (["²"], "is no answer here"),
        (["9" * 5000], "is no answer here"),
        (["undo"], "Nothing has been typed"),
        (["save"], "Say where to keep the game"),
        (["2", "3", "3", "1", "3"], "0 with 3 fireflies"),
        (["2", "1", "2", "1", "1", "1", "1", "1"], "Say at whom, as in 2 at Ben"),
        (["2", "1", "2", "1", "1", "1", "1", "ben"], "Say which token, as in 2 at Ben"),
        (["1", "1", "1", "1", "1", "1", "b", "d", "f", "1 a", "d", "t", "b"], "Ben is already"),
        (["1", "1", "1", "1", "1", "1", "b", "d", "bat", "c", "d", "bat"], "option bats is 1"),
    ],
)
def test_a_wrong_answer_is_explained_and_enters_nothing(typed, told):
    result = play(*THREE, "--option", "bats=1", "--log", "log", typed=typed)
    assert (result.exit_code, len(actions())) == (0, len(typed) - 1)
    assert told in result.output


def test_the_winning_answer_can_be_undone_and_the_audit_has_no_note():
    typed = [*ADA_LOOKS, "found", "undo", "tree", "bat"]
    output = play(*TWO, "--option", "track=1", "--log", "log", typed=typed).output
    assert output.index("Ada wins (home alone)") < output.index("Taken back: Ada turns a tile")
    [report] = audit("log")
    assert (report.verdict, report.notes, report.winners) == ("ok", (), (0,))
    assert "the most tiles face down wins" in output

    play("--resume", "log", typed=["undo", "undo", "found"])
    assert Match.load("log").result.reason == "home alone"


def test_a_contest_goes_on_until_one_draws_most():
    typed = ["1", "m", "1", "m", "2", "2", "m", "1"]
    output = play(*TWO, "--option", "track=1", typed=typed).output
    assert output.count("Mix all the tokens back into the field") == 2
    assert "Ben wins (contest)" in output


def test_a_saved_game_is_kept_up_to_date_and_replaces_no_file():
    Path("taken").write_text("mine", encoding="utf-8")
    output = play(*TWO, typed=["1", "save taken", "save Our Game", "3", "quit"]).output
    assert "Not saved" in output
    assert Path("taken").read_text("utf-8") == "mine"
    assert "fireflies play --resume 'Our Game'" in output
    resumed = play("--resume", "Our Game", typed=["1"]).output
    assert "Set up" not in resumed
    assert actions("Our Game") == ["roll 1", "catch 3", "roll 1"]


@pytest.mark.slow
def test_at_a_terminal_quitting_offers_to_save():
    with at_a_terminal(*TWO) as parent:
        parent.until("Ada> ")
        parent.type("2", until="Ada> ")
        parent.type("quit", until="drop this game: ")
        parent.type("log", until="--resume log\r\n")
    assert actions() == ["roll 2"]


def test_a_replay_tells_the_tiles_and_what_is_remembered():
    play(*TWO, "--log", "log", typed=[*ADA_LOOKS, "tree", "bat"])
    output = run("replay", "log").output
    assert "Ada turns a tile of Ben: a bat." in output
    assert "face down, but seen in an earlier round: 1 tree, 1 bat" in output


@pytest.mark.parametrize(
    "command",
    [("simulate", GAME), ("play", GAME, "--seed", "1"), ("play", GAME, "--bot", "random")],
)
def test_what_needs_odds_is_refused(command):
    result = run(*command)
    assert (result.exit_code, "records a game at a real table" in result.output) == (2, True)
