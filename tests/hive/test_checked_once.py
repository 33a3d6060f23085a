"""A rule set may be slow, so the engine does not ask it what is already known."""

import pytest

from fireflies.hive import Move
from tests.hive.drawn import Drawn
from tests.hive.house_rules import Still


class Counting(Still):
    asked = 0

    def destinations(self, board, start):
        self.asked += 1
        return board.slides(start)

    def sends(self, board, start):
        self.asked += 1
        return ()


SLIDE = Move("wF1", (0, 1))
FOUND = {
    "by iterating": lambda board: next(a for a in board.view.legal_actions if a == SLIDE),
    "by index": lambda board: (legal := board.view.legal_actions)[legal.index(SLIDE)],
    "among choices": lambda board: next(
        c.action for c in board.view.choices() if c.action == SLIDE
    ),
    "from text": lambda board: board.game.parse(board.state, "wF1 /wQ"),
}


@pytest.mark.parametrize("found", FOUND)
def test_a_move_that_was_found_legal_is_not_checked_again(found):
    board = Drawn("wF1 wQ bQ", rules := Counting())
    move = FOUND[found](board)
    rules.asked = 0
    after = board.game.apply(board.state, move)
    assert rules.asked == 0
    assert board.game.apply(board.state, SLIDE) == after
    assert rules.asked > 0


def test_a_move_that_a_piece_can_make_by_itself_needs_no_power():
    board = Drawn("wF1 wQ bQ wA1 \n X", rules := Counting())
    assert board.game.why_not(board.state, board.action("wA1 X")) is None
    assert rules.asked == 0
