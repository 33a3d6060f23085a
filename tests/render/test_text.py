import pytest

from fireflies import Flashlights, Hive, InvalidValue, Match
from fireflies.hive import Setup
from fireflies.render import text


def test_a_hive_with_a_stack_and_a_last_move():
    stacks = {(0, 0): "wQ", (1, 0): "bQ wB1", (1, -1): "bA1", (0, 1): "wA1"}
    game = Hive(firefly=None, setup=Setup(stacks, to_move=1, turn=5, resting="wB1"))
    assert text(game.view(game.start(), 0), ["Ann", "Bo"]).splitlines() == [
        "Base: turn 5, Black (Bo) to move",
        "",
        "          .     .",
        "       .    bA1    .",
        "    .    wQ   [wB1^]  .",
        "       .    wA1    .",
        "          .     .",
        "",
        "^ wB1 on bQ",
        "White's hand: wS1 wS2 wB2 wG1 wG2 wG3 wA2 wA3",
        "Black's hand: bS1 bS2 bB1 bB2 bG1 bG2 bG3 bA2 bA3",
    ]


def test_flashlights_while_tiles_are_turned():
    match = Match(Flashlights(), dice="outside")
    script = (
        "draw bat,draw tree,draw tree,hide 0,lay tree,lay bat,lay tree,"
        "draw tree,draw tree,draw tree,hide 3,lay tree,lay tree,lay tree,"
        "roll 2,catch 1,catch 2,roll 1,catch 3,aim 2 at 1,shine,reveal 1"
    )
    for action in script.split(","):
        match.play(action)
    assert text(match.view(0), ["Ann\n", "Seat 1"]).splitlines() == [
        "Round 1: Ann\\n looks for Seat 1, with 1 tile left to turn",
        "",
        "Seat 0, Ann\\n (you)  |  start @..... home  |  flashlight (1)",
        "    0:[player] 1:[tree] 2:[bat] 3:[tree]",
        "Seat 1  |  start @..... home  |  flashlight (3)  |  aimed at with (2)",
        "    0:[?] 1:TREE 2:[?] 3:[?]",
        "",
        "30 tiles in the woods, 17 tokens in the field",
    ]


def test_what_is_no_view_is_refused():
    with pytest.raises(InvalidValue, match="is no view"):
        text(Hive().start())
    with pytest.raises(InvalidValue, match="needs 2 names"):
        text(Match(Hive()).view(0), ["Ann"])
