"""Clocks, draw offers and take-backs in `fireflies play`."""

import re
import time
from pathlib import Path

import pytest

from fireflies import Hive, Match, Result, audit
from fireflies.log import Clock
from tests.cli.terminal import TWO, actions, at_a_terminal, play
from tests.log.helpers import Time
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

OPENING = ["wS1", "bS1 wS1-"]


@pytest.mark.parametrize(
    ("text", "clock"),
    [("300", Clock(300)), ("5m+2.5", Clock(300, 2.5)), ("1.5h+1m", Clock(5400, 60))],
)
def test_a_clock_is_logged(text, clock):
    play("hive", *TWO, "--clock", text, "--log=log")
    assert Match.load("log").clock == clock


def test_the_flags_of_a_clock_are_logged_and_need_one():
    play("hive", *TWO, "--clock=3d", "--per-move", "--refunds", "--log=log")
    assert Match.load("log").clock == Clock(3 * 86400, per_move=True, refunds=True)
    assert "Black 72:00:00" in play("--resume=log", *TWO).output
    assert "--refunds needs a --clock" in play("hive", "--refunds").output
    assert "takes no increment" in play("hive", "--clock=5+1", "--per-move").output


def test_a_take_back_that_is_granted_too_late_is_declined():
    now = Time(time.time() - 4000)
    match = Match(Hive(), clock=Clock(3600, 36000), now=now)
    for move in OPENING:
        match.play(move)
    match.offer("undo", 0)
    match.save("log")
    output = play("--resume=log", *TWO, typed=["y"]).output
    assert "No: taking that back would leave White no time." in output
    assert (actions(), Match.load("log").offers) == (OPENING, ())


def test_the_clocks_are_shown_and_go_on_after_a_resume():
    output = play("hive", *TWO, "--clock=1h+1h", "--log=log", typed=["wS1"]).output
    assert "The clock keeps running" in output
    output = play("--resume=log", *TWO).output
    assert re.search(r"Time left: White (2:00:00|1:5.:..), Black (1:00:00|5.:..)\n", output)


def test_time_that_ran_out_while_the_match_was_closed_is_lost():
    Match(Hive(), clock=Clock(60), now=lambda: time.time() - 61).save("log")
    output = play("--resume=log", *TWO, typed=["wS1"]).output
    assert "Base+F:diagram: Black wins (timeout)." in output
    assert (actions(), audit("log", strict=True)[0].ok) == ([], True)


@pytest.mark.parametrize("seats", [TWO, ("--bot=random",)])
def test_an_action_that_comes_too_late_loses(seats, monkeypatch):
    play_on = Match.play

    def slowly(match, *arguments):
        time.sleep(match.time_left(0) + 0.01)
        return play_on(match, *arguments)

    monkeypatch.setattr(Match, "play", slowly)
    result = play("hive", *seats, "--clock=0.1", "--log=log", typed=["wS1"])
    assert (result.exit_code, Match.load("log").result) == (0, Result((1,), "timeout"))


@pytest.mark.process
def test_a_flag_falls_while_the_prompt_waits():
    with at_a_terminal("hive", *TWO, "--clock=1") as you:
        assert "Black wins (timeout)." in you.until("White 0:00, Black 0:01\r\n")


def test_an_offer_stands_after_a_resume():
    play("hive", *TWO, "--log=log", typed=[*OPENING, "draw", "perhaps", "quit"])
    assert [(offer.kind, offer.seat) for offer in Match.load("log").offers] == [("draw", 0)]
    output = play("--resume=log", *TWO, typed=["yes"]).output
    assert "Black, do you agree to a draw? [y/N]" in output
    assert (Match.load("log").result.reason, audit("log", strict=True)[0].ok) == ("agreement", True)


def test_a_draw_needs_every_seat():
    three = ("flashlights", "--players=3", *TWO, "--log=log", "--force")
    play(*three, "--human=2", typed=["draw", "y", "n"])
    assert Match.load("log").result is None
    play(*three, "--human=2", typed=["draw", "y", "y"])
    assert Match.load("log").result.reason == "agreement"
    assert "agree" not in play(*three, typed=["draw"]).output  # the bot has already refused


@pytest.mark.parametrize(("answer", "kept"), [("y", []), ("n", OPENING)])
@pytest.mark.parametrize(("flags", "word"), [((), "takeback"), (("--clock=1h",), "undo")])
def test_a_take_back_is_asked_of_the_other_player(flags, word, answer, kept):
    output = play("hive", *TWO, *flags, "--log=log", typed=[*OPENING, word, answer]).output
    assert "Black, may White take back their last action? [y/N]" in output
    assert actions() == kept


def test_a_bot_allows_a_take_back_and_plies_keep_their_numbers():
    typed = ["takeback", "wS1", "takeback", "wG1"]
    output = play("hive", "--human=0", "--bot=random", "--log=log", typed=typed).output
    assert "No: there is nothing to take back." in output
    assert "   1. wG1 " in output
    assert actions()[0] == "wG1"


def test_a_log_of_format_1_is_drawn_without_an_offer():
    stored = (ROOT / "tests/promises/format-1/hive-base.jsonl").read_text().splitlines(True)
    for name in "log", "alone":
        Path(name).write_text("".join(stored[:3]))
    assert "The bot plays on." in play("--resume=alone", "--human=0", typed=["draw"]).output
    play("--resume=log", *TWO, typed=["draw", "y"])
    assert Match.load("log").result.reason == "agreement"
