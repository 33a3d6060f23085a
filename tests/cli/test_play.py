"""`fireflies play`."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from fireflies import Flashlights, Hive, Match, audit
from fireflies.log import Signer
from tests.cli.terminal import ROUND, TWO, actions, play
from tests.log.helpers import QUICK_WIN

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

SCORESHEET = "flashlights-scoresheet"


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
        (["hive", "--human", "0", "--bot=random", "--bot=best", "--log", "new"], "not 2"),
        (["hive", "--dice", "outside", "--log", "new"], "hive has no dice"),
        (["hive", "--clock", "soon", "--log", "new"], "write it like 300, 300+3 or 5m+3"),
        (["hive", "--clock", "0", "--log", "new"], "seconds"),
        (["Base;InProgress;Black[1];bQ", "--log", "new"], "(H1)"),
        (["Base_Q-q_w", "--log", "new"], "the hive is split"),
        (["--resume", "old", "--dice", "outside"], "old was not begun with --dice outside"),
        (["--resume", "old", "--clock", "60"], "old was not begun with that --clock"),
        (["--resume", "missing"], "missing: cannot be read"),
        (["hive", "--name=Ada", "--log", "new"], "1 --name for 0 human seats"),
        (["--resume", "old", "--name=Ada"], "it takes no --name"),
    ],
)
def test_wrong_usage_writes_nothing(arguments, told):
    Match(Flashlights()).save("old")
    before = Path("old").read_bytes()
    result = play(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert told in result.stderr
    assert (Path("old").read_bytes(), Path("new").exists()) == (before, False)


def test_each_seat_has_its_bot_whose_name_is_logged():
    bots = "random", "search:depth=1"
    output = play("Base", *(f"--bot={bot}" for bot in bots), "--seed=1", "--log=log").output
    assert Match.load("log").players == bots
    assert output.startswith("Bots: White (random), Black (search:depth=1)\n")
    assert output.endswith("Result: search:depth=1 wins (queen surrounded).\n")
    play("flashlights", "--players=3", "--human=1", "--bot=odds", "--bot=random", "--log=three")
    assert Match.load("three").players == ("odds", None, "random")


def test_a_resumed_match_has_the_bots_that_its_log_names():
    play("hive", "--human=0", "--bot=random", "--log=log", typed=["wS1"])
    assert "Bots: Black (random)" in play("--resume=log", "--human=0").output
    Match(Hive(), players=["Ann", "Bo"]).save("people")
    assert "Bots: Black (best)" in play("--resume=people", "--human=0").output


def test_a_log_starts_no_program():
    command = shlex.join([sys.executable, "-c", "open('started', 'w')"])
    Match(Hive(), players=[f"uhp:{command}", None]).save("log")
    result = play("--resume=log", "--human=1")
    assert (result.exit_code, Path("started").exists()) == (2, False)
    assert "a log starts no program" in result.stderr


@pytest.mark.process
def test_an_engine_that_dies_loses_the_game():
    engine = "uhp:" + shlex.join([sys.executable, "-c", "print('id short-lived\\nok')"])
    result = play("Base", "--bot=random", f"--bot={engine}", "--log=log")
    assert result.exit_code == 0
    assert re.search(r"Black \(uhp:.*\) forfeits", result.stderr)
    assert (Match.load("log").result.winners, audit("log")[0].ok) == ((0,), True)


def test_a_game_string_is_played_into_the_log_and_a_line_is_set_up():
    play("Base;InProgress;Black[1];wS1", *TWO, "--log=log", typed=["bG1 wS1-"])
    assert actions() == ["wS1", "bG1 wS1-"]
    play("Base;InProgress;White[2];wS2;bQ wS2-", *TWO, "--log=forgiven")
    assert actions("forgiven") == ["wS1", "bQ wS1-"]
    play("Base_QS1q_b3", *TWO, "--log=log", "--force", typed=["bA1 bQ-"])
    assert (actions(), Match.load("log").state.cell_of("bA1")) == (["bA1 bQ-"], (3, 0))


@pytest.mark.parametrize(
    ("position", "piece", "listed"),
    [
        (
            "Base-F-diagram_Qqxb1.F1_w9",
            "wF1",
            ["wF1 moves: 1=wF1 /wQ, 2=wF1 bB1\\", "wF1 stays, and attracts a piece: 3=bB1 wF1"],
        ),
        ("Base-MF-diagram_QF1qxb1.1M_w9", "wM", ["wM stays, and attracts a piece: 5=bB1 wM"]),
        ("Base-P_QPq_w9", "wP", ["wP stays, and throws a piece: 1=wQ "]),
        ("Base-P_QPq_w9", "bQ", ["wP throws bQ: 1=bQ "]),
        ("Base-F-alternative_F1QF2.1q_w9", "wF1", ["wF1 moves: 1=", "wF1 shares its move: 3=wF1 "]),
    ],
)
def test_a_pieces_powers_are_listed_apart_from_its_moves(position, piece, listed):
    output = play(position, *TWO, typed=[f"moves {piece}"]).output
    for start in listed:
        assert f"\n{start}" in output


def test_an_attraction_is_played_by_its_number():
    play("Base-F-diagram_Qqxb1.F1_w9", *TWO, "--log=log", typed=["wF1", "3"])
    assert actions() == ["bB1 wF1"]


def test_the_position_line_is_printed_on_request():
    assert "> Base_S1s1z_w2\n" in play("Base", *TWO, typed=["wS1", "bS1 wS1-", "position"]).output


def test_the_rules_tell_only_of_the_pieces_in_play():
    output = play("Base+PF:written", *TWO, typed=["rules"]).output
    assert re.search(r"P Pillbug .*throws.*\n.*\n  F Firefly .*two steps up", output)
    assert "Ladybug" not in output


def test_the_tile_that_ends_a_round_is_shown():
    match = Match(Flashlights(), dice="outside")
    for action in ROUND[:-1]:
        match.play(action)
    match.save("log")
    output = play("--resume=log", *TWO, typed=ROUND[-1:]).output
    found, sneak, new = output.partition("Round 1: Whoever is not frozen sneaks a step")
    assert found.rstrip().endswith(
        "Seat 1 is frozen for the round. Seat 1 has no fireflies and is skipped."
    )
    assert sneak
    assert new.index("0:[?] 1:[?] 2:[?] 3:PLAYER") < new.index("Round 2 begins")


def test_people_are_named_in_the_order_of_their_seats():
    seats = "--players=4", "--human=3", "--human=0", "--human=2", "--bot=random"
    play("flashlights", *seats, "--name=Ada", "--name=Ben", "--log=log")
    assert Match.load("log").players == ("Ada", "random", "Ben", None)


def test_at_a_real_table_every_seat_is_a_person_and_the_names_count_them():
    names = "Ada", "Ben", "Cleo"
    result = play(SCORESHEET, *(f"--name={name}" for name in names), "--log=log", typed=["roll 2"])
    assert (Match.load("log").players, actions()) == (names, ["roll 2"])
    assert result.stderr == "To go on: fireflies play --resume log\n"
    play("--resume=log", typed=["catch 1"])
    assert actions() == ["roll 2", "catch 1"]


@pytest.mark.parametrize("start", [(SCORESHEET, "--log=new"), ("--resume=old",)])
@pytest.mark.parametrize(
    ("flag", "told"), [("--bot=random", "a bot cannot play it"), ("--seed=0", "takes no --seed")]
)
def test_a_real_table_has_no_bot_and_no_seed(start, flag, told):
    play(SCORESHEET, "--log=old")
    result = play(*start, "--dice=outside", flag)
    assert (result.exit_code, Path("new").exists()) == (2, False)
    assert told in result.stderr


def test_a_match_whose_seats_sign_is_not_resumed():
    pytest.importorskip("cryptography")
    Match(Hive(), signers=[None, Signer().public]).save("log")
    result = play("--resume=log", *TWO, typed=["wS1"])
    assert (result.exit_code, actions()) == (2, [])
    assert "its seats sign their plays" in result.stderr
