"""`fireflies compare`. The moves are those that docs/rules.md works out for its position."""

import re
from pathlib import Path

import pytest

from fireflies import Hive
from fireflies.render.hive.comparison import EXAMPLE
from tests.cli.terminal import run
from tests.render.helpers import having, values, words

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")

GAME = Hive(setup=EXAMPLE)
LINE = GAME.position(GAME.start())

HOUSE = """
from fireflies.hive.firefly import Diagram

class Still(Diagram):
    name = "still"

    def sends(self, board, start):
        return ()
"""


def table(output):
    rows = output[output.index("\nmove ") + 1 :].splitlines()
    return {move: cells for move, *cells in (re.split(r"  +", row) for row in rows)}


def test_the_table_has_exactly_the_moves_that_differ():
    legal = []
    for name in "written", "diagram", "alternative":
        game = Hive(firefly=name, setup=EXAMPLE)
        legal.append({choice.text for choice in game.view(game.start(), 0).choices()})
    rows = table(run("compare", LINE).output)
    assert rows.pop("move") == ["written", "diagram", "alternative"]
    assert rows.keys() == set.union(*legal) - set.intersection(*legal)
    for move, cells in rows.items():
        assert [not cell.startswith("no (") for cell in cells] == [move in each for each in legal]
    assert rows["wF1 bB1"] == ["move", "no (FD1)", "no (FA1)"]
    assert rows["bB1 wQ"][1] == "attraction by wF1 or wF2"
    assert rows["wF1 -wQ & wF2 -bA1"][2] == "share"


def test_the_boards_stand_side_by_side_as_far_as_they_fit(monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    assert re.search(r"^written +diagram +alternative$", run("compare", LINE).output, re.M)
    monkeypatch.setenv("COLUMNS", "40")
    assert re.search(r"^diagram$", run("compare", LINE).output, re.M)


def test_a_position_that_a_rule_set_cannot_reach_is_told_so():
    output = run("compare", "Base-F-written_QxF1q_w9").output
    assert "Under diagram, wF1 cannot get on top of the hive (H14)." in output
    picture = run("compare", "Base-F-written_QxF1q_w9", "--svg=-").output
    assert words(picture).count("cannot arise") == 2


@pytest.mark.parametrize("position", ["hive", "Base+MLP;InProgress;Black[1];wS1", "base,QA-aq,w"])
def test_without_a_firefly_on_the_board_no_move_differs(position):
    assert run("compare", position).output.endswith("\nNo move differs.\n")


def test_a_plugins_rule_set_is_compared_too():
    Path("house.py").write_text(HOUSE)
    assert table(run("--plugin=house.py", "compare", LINE).output)["move"][3:] == ["still"]
    rows = table(
        run("--plugin=house.py", "compare", LINE, "--rules=diagram", "--rules=still").output
    )
    assert rows.keys() == {"move", "bB1 wQ", "bB1 wQ\\", "bB1 -bA1"}


def test_a_move_that_only_its_ways_tell_apart_is_listed_on_request():
    Path("house.py").write_text(HOUSE)
    own_beetle = (
        "--plugin=house.py",
        "compare",
        "Base-F_F1QxB1q_w9",
        "--rules=diagram",
        "--rules=still",
    )
    assert (
        "No move differs.\n\nMoves that all allow, but in different ways: 1."
        in run(*own_beetle).output
    )
    assert table(run(*own_beetle, "--ways").output)["wB1 wF1"] == [
        "move, attraction by wF1",
        "move",
    ]


def test_the_picture_has_a_panel_for_each_rule_set_with_its_routes():
    assert run("compare", LINE, "--svg=out").exit_code == 0
    picture = Path("out").read_text("utf-8")
    assert values(picture, "data-rule-set") == {"written", "diagram", "alternative"}
    routed = {
        e.find("{*}title").text.partition(":")[0] for e in having(picture, "data-mark", "route")
    }
    assert routed == table(run("compare", LINE).output).keys() - {"move"}
    assert routed < set(words(picture))
    assert "already exists" in run("compare", LINE, "--svg=out").stderr
    assert run("compare", LINE, "--svg=out", "--force").exit_code == 0


def test_a_variant_that_splits_the_hive_fails_verify():
    Path("house.py").write_text(
        HOUSE + "\n    def destinations(self, board, start):\n"
        "        return board.neighbours(start) & ~board.occupied\n"
    )
    result = run("--plugin=house.py", "verify", "Base-F-still_F1Qq_w9", "--limit=100")
    assert (result.exit_code, "H7" in result.output) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["flashlights"], "this needs a position of Hive"),
        (["Base_Q?q_w"], "row 1 needs a piece"),
        ([LINE, "--rules=nobody"], "there is no Firefly rule set 'nobody'"),
    ],
)
def test_wrong_usage(arguments, told):
    result = run("compare", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert told in result.stderr
