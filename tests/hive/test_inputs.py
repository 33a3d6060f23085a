"""What a game and a board are given: states of other games, sets for cells, numpy's integers."""

import numpy as np
import pytest

from fireflies import Hive, IllegalAction, InvalidValue
from fireflies.hive import Bug, Move, Piece, Setup
from tests.hive.drawn import Drawn, played
from tests.hive.positions import SHUFFLE, THERE_AND_BACK
from tests.support import message

OPENING = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-"


def questions(game, state):
    move = Move("wA1", (9, 9))
    alone = "actor result legal_actions status board key position"
    yield from (lambda name=name: getattr(game, name)(state) for name in alone.split())
    for name in ["apply", "transition", "events", "why_not", "ways", "routes", "format"]:
        yield lambda name=name: getattr(game, name)(state, move)
    yield lambda: game.view(state, 0)
    yield lambda: game.parse(state, "pass")
    yield lambda: game.perft(state, 0)
    yield lambda: game.key(state, symmetric=True)
    yield lambda: game.json.state.dump(state)


@pytest.mark.parametrize(
    ("game", "state", "sign"),
    [
        (Hive(), Hive("M").start(), "has a Mosquito"),
        (Hive("MLP"), Hive("MP").start(), "lacks a Ladybug"),
        (Hive(firefly=None), Hive().start(), "has a Firefly"),
        (Hive(), Hive(fireflies=3).start(), "has wF3"),
        (Hive(), Hive(fireflies=1).start(), "lacks wF2"),
        (Hive("MLP"), Drawn("wQ bQ+bF1", "written").state, "has a Firefly on top of the hive"),
        (Hive("MLP"), Drawn("wQ bQ+bF1+wB1", "written").state, "has a Firefly on top of the hive"),
        (
            Hive("MLP", repetition=False),
            Drawn(SHUFFLE).play(*THERE_AND_BACK * 2).state,
            "is drawn by repetition (H21)",
        ),
        (
            Hive("MLP"),
            played("wQ;bS1 wQ-", queen_first=True)[1],
            "has a Queen that was placed on a first turn (H4)",
        ),
    ],
)
def test_a_state_that_the_options_could_not_have_made_is_refused(game, state, sign):
    assert {message(InvalidValue, ask) for ask in questions(game, state)} == {
        f"this state {sign}, so it belongs to another game than this one"
    }


@pytest.mark.parametrize(
    "other",
    [
        Hive("MLP", "written"),
        Hive("MLP", "alternative"),
        Hive("MLP", queen_first=True),
        Hive("MLP", repetition=False),
    ],
)
def test_one_that_both_could_have_made_is_taken(other):
    (game, ours), theirs = played(OPENING), other.start()
    for text in OPENING.split(";"):
        theirs = other.apply(theirs, other.parse(theirs, text))
    assert theirs == ours
    assert game.legal_actions(theirs) == game.legal_actions(ours)


def test_so_is_one_whose_firefly_has_come_down_or_lies_under_a_beetle():
    board = Drawn("X wQ+wF1 bQ bF1+bB1", "written").play("wF1 X")
    assert Hive("MLP", "diagram").legal_actions(board.state)


@pytest.mark.parametrize(
    ("picture", "moves"),
    [
        ("wQ bQ+wB1+bF1", []),
        ("wQ bQ+bF1+wB1", []),
        ("wQ+wF1 bQ+bB1", []),
        ("wB1 wQ+wF1 bQ+bB1", ["wB1 wQ"]),
    ],
)
def test_a_firefly_off_the_ground_is_noticed_in_any_stack(picture, moves):
    state = Drawn(picture, "written").play(*moves).state
    assert "has a Firefly on top of the hive" in message(InvalidValue, Hive("MLP").actor, state)


@pytest.mark.clause("H21")
@pytest.mark.parametrize("repetition", [True, False])
def test_the_game_that_is_asked_says_whether_repetition_draws(repetition):
    board = Drawn(SHUFFLE, repetition=not repetition)
    board.game = Hive("MLP", repetition=repetition)
    assert bool(board.play(*THERE_AND_BACK * 2).state.result) == repetition


def test_a_move_that_one_game_listed_is_checked_by_another():
    board = Drawn("wF1 wQ bQ \n X", "diagram")
    [slide] = [action for action in board.legal if action == board.action("wF1 X")]
    for move in slide, board.game.parse(board.state, "wF1 /wQ"):
        with pytest.raises(IllegalAction, match="FW3"):
            Hive("MLP", "written").apply(board.state, move)
        with pytest.raises(IllegalAction, match="H10"):
            board.game.apply(Drawn("wF1 wQ bQ", resting="wF1").state, move)


def test_a_list_vouches_only_for_what_it_holds():
    drawn = Drawn("wQ bQ X")
    move = drawn.legal.move(Piece.wQ, drawn.game.board(drawn.state).spot(drawn["X"]))
    with pytest.raises(IllegalAction, match="H11"):
        drawn.game.apply(drawn.state, move)


def test_nor_for_a_piece_that_has_no_moves():
    drawn = Drawn("wQ bQ \n X")
    move = drawn.legal.move(Piece.bQ, drawn.game.board(drawn.state).spot(drawn["X"]))
    with pytest.raises(IllegalAction, match="H1"):
        drawn.game.apply(drawn.state, move)


ONE_CELL = {
    name: lambda board, spot, name=name: getattr(board, name)(spot)
    for name in "cell top touching is_pinned slides roams jumps steps climbs".split()  # noqa: SIM905
} | {
    "walks": lambda board, spot: board.walks(spot, 2),
    "holds_without first": lambda board, spot: board.holds_without(spot, board.find("wA1")),
    "holds_without second": lambda board, spot: board.holds_without(board.find("wA1"), spot),
    "slides after": lambda board, spot: board.slides(board.find("wQ"), after=(spot, spot)),
}


@pytest.mark.parametrize("question", ONE_CELL)
def test_a_board_refuses_several_cells_or_none_where_it_needs_one(question):
    drawn = Drawn("wQ bQ+bB1 bA1 wA1")
    board, ask = drawn.game.board(drawn.state), ONE_CELL[question]
    for cells, told in (board.occupied, "4 cells"), (board.friends, "2 cells"), (0, "none"):
        assert message(InvalidValue, ask, board, cells) == f"this needs one cell, not {told}"
    assert message(InvalidValue, ask, board, ~board.occupied).endswith("not an endless set")


def test_what_else_a_board_refuses():
    drawn = Drawn("wQ bQ X")
    board = drawn.game.board(drawn.state)
    assert (board.height(0), board.each(0), board.neighbours(0), board.unpinned(0)) == (0, [], 0, 0)
    assert "2 cells" in message(InvalidValue, board.height, board.occupied)
    assert "2 cells" in message(InvalidValue, board.steps, board.occupied, board.occupied)
    assert "endless" in message(InvalidValue, board.each, ~board.occupied)
    assert message(InvalidValue, board.top, board.spot((2, 0))) == "no piece is on the cell (2, 0)"
    assert "no cell" in message(InvalidValue, board.spot, "wQ")
    assert "no piece" in message(InvalidValue, board.find, "Q")
    assert "whole number" in message(InvalidValue, board.walks, board.find("wQ"), 1.5)
    for bug, seat in ("Z", 0), (Bug.QUEEN, 2), (Bug.QUEEN, -1):
        assert "a bug and a seat" in message(InvalidValue, board.tops, bug, seat)


def test_numpys_integers_serve_as_plain_ones():
    one, two = np.int64(1), np.uint8(2)
    setup = Setup({(np.int32(0), np.int8(0)): "wQ", (one, 0): "bQ"}, one, np.int16(5))
    game = Hive(fireflies=two, setup=setup)
    twin = Hive(setup=Setup({(0, 0): "wQ", (1, 0): "bQ"}, 1, 5))
    assert repr(game) == repr(twin)
    assert game.options == twin.options
    state, board = game.start(), game.board(game.start())
    for cell in (two, np.int64(0)), np.array([2, 0]):
        assert repr(Move("bA1", cell)) == "Move(piece=Piece.bA1, to=(2, 0))"
        assert board.spot(cell) == board.spot((2, 0))
        assert game.view(state, 1).choices(to=cell) == game.view(state, 1).choices(to=(2, 0))
    assert state.pieces_at((one, 0)) == ("bQ",)
    assert repr(game.view(state, one).seat) == "1"
    assert game.perft(state, two) == game.perft(state, 2)
    assert game.legal_actions(state)[two] == game.legal_actions(state)[2]
    queen = board.tops("Q", one)
    assert board.walks(queen, two) == board.walks(board.find("bQ"), 2)
    for cell in np.array([2.0, 0.0]), np.array([True, False]), np.array([[1, 2], [3, 4]]):
        assert "no cell" in message(InvalidValue, Move, "wQ", cell)


def test_one_of_numpys_integers_is_no_cell():
    assert "no cell" in message(InvalidValue, Move, "wQ", np.int64(3))


def test_whatever_can_index_a_tuple_can_index_the_legal_actions():
    class Second:
        def __index__(self):
            return 1

    assert Hive().legal_actions(Hive().start())[Second()] == Move("wB1", (0, 0))
