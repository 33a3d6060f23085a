"""Options, and positions that are set up piece by piece."""

import pytest

from fireflies import Hive, ImpossiblePosition, InvalidOptions, InvalidValue, Result
from fireflies.hive import Piece, Setup, Stack
from tests.hive.drawn import Drawn, played
from tests.support import message

QUEENS = {(0, 0): "wQ", (1, 0): "bQ"}


def row(names):
    return {(q, 0): name.replace("+", " ") for q, name in enumerate(names.split())}


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"expansions": "X"}, "expansions are some of the letters M, L and P, not 'X' (H1)"),
        ({"expansions": "MM"}, "expansions are some of the letters M, L and P, not 'MM' (H1)"),
        ({"expansions": "MF"}, "expansions are some of the letters M, L and P, not 'MF' (H1)"),
        ({"expansions": None}, "expansions are some of the letters M, L and P, not None (H1)"),
        ({"fireflies": 0}, "fireflies must be a whole number from 1 to 3, not 0 (F1)"),
        ({"fireflies": 4}, "fireflies must be a whole number from 1 to 3, not 4 (F1)"),
        ({"fireflies": True}, "fireflies must be a whole number from 1 to 3, not True (F1)"),
        ({"firefly": None, "fireflies": 3}, "a number of Fireflies needs a Firefly rule set (F1)"),
        ({"queen_first": 1}, "queen_first must be True or False, not 1 (H4)"),
        ({"repetition": None}, "repetition must be True or False, not None (H21)"),
        ({"setup": {}}, "setup must be a Setup, not {} (H1)"),
        ({"firefly": 7}, "firefly must be a name, a FireflyRules object or None, not 7 (F3)"),
        (
            {"firefly": "Written"},
            "there is no Firefly rule set 'Written'; there are written, diagram, alternative, "
            "alternative-strict (F3)",
        ),
    ],
)
def test_options_that_are_refused(options, told):
    assert message(InvalidOptions, Hive, **options) == told


def test_expansions_in_any_order_and_case():
    assert Hive("plm").expansions == "MLP"
    assert Hive("PM") == Hive("MP") != Hive("ML")


def test_a_set_up_game_starts_there():
    setup = Setup(
        {(5, -7): "wQ bB1", (6, -7): ["bQ"], (5, -8): [Piece.wA1]}, 1, 9, "wA1", [[4, -7]]
    )
    state = Hive(setup=setup).start()
    assert setup.stacks == state.stacks
    assert state.stacks == (
        Stack((5, -8), ("wA1",)),
        Stack((5, -7), ("wQ", "bB1")),
        Stack((6, -7), ("bQ",)),
    )
    assert (state.to_move, state.turn, state.ply, state.step) == (1, 9, 17, "play")
    assert (state.resting, state.came_from, setup.came_from) == (("wA1",), ((4, -7),), ((4, -7),))
    assert "wA1" not in state.hands[0]
    assert "wA2" in state.hands[0]
    assert Setup(state.stacks, 1, 9, ["wA1"], [(4, -7)]) == setup
    assert Hive(setup=Setup({})).start() == Hive().start()


def test_a_set_up_is_the_position_that_play_reaches():
    _, state = played("wS1;bS1 wS1-;wQ -wS1", "Base+F")
    setup = Setup({(0, 0): "wS1", (1, 0): "bS1", (-1, 0): "wQ"}, 1, resting="wQ")
    assert Hive(setup=setup).start() == state


@pytest.mark.parametrize(
    ("names", "to_move", "turn", "expected"),
    [
        ("wS1", 1, None, (1, "opening.first", "opening.free")),
        ("wQ", 1, None, (1, "opening.first", "play")),
        ("wS1 bS1", 0, None, (2, "opening.free", "opening.free")),
        ("wS1 bS1", 1, None, (2, "opening.free", "opening.free")),
        ("wS1 bS1", 0, 3, (3, "opening.free", "opening.free")),
        ("wS1 bS1", 1, 3, (3, "opening.free", "opening.queen")),
        ("wS1 bS1", 0, 4, (4, "opening.queen", "opening.queen")),
        ("wS1 bQ", 0, 10**9, (10**9, "opening.queen", "play")),
        ("wA1 wA2 wA3 bQ", 0, None, (4, "opening.queen", "play")),
        ("wA1 wA2 wA3 bQ", 1, None, (3, "play", "opening.queen")),
        ("wQ bA1 bA2 bA3", 1, None, (4, "opening.queen", "play")),
    ],
)
def test_the_turn_and_both_sides_steps(names, to_move, turn, expected):
    game = Hive(setup=Setup(row(names), to_move, turn))
    state = game.start()
    after = game.apply(state, game.legal_actions(state)[0])
    assert (state.turn, state.step, after.step) == expected


def test_a_set_up_may_be_over():
    board = Drawn(". bA1 bA2 \n bA3 wQ bQ \n . bG1 bG2")
    assert (board.state.step, board.state.result) == ("over", Result((1,), "queen surrounded"))
    fastest = Drawn(". bA1 bA2 \n bA3 wQ wG3 \n . wG1 wG2", to_move=1, turn=None)
    assert (fastest.state.step, fastest.state.turn) == ("over", 4)


@pytest.mark.parametrize(
    ("setup", "told"),
    [
        (Setup({(0, 0): ""}), "the cell (0, 0) needs exactly one stack (H2)"),
        (
            Setup([Stack((0, 0), ("wQ",)), Stack((0, 0), ("bQ",))]),
            "the cell (0, 0) needs exactly one stack (H2)",
        ),
        (Setup(row("wQ bQ wL")), "this game is played without wL (H1)"),
        (Setup(row("wQ bQ wQ")), "wQ is on the board twice (H1)"),
        (Setup(row("wQ bQ wA2")), "wA2 is on the board, so wA1 must be too (H3)"),
        (Setup(row("wQ bQ bA1 bA3")), "bA3 is on the board, so bA2 must be too (H3)"),
        (Setup(row("bQ wA1 wA2 wA3 wG1")), "White has placed four pieces and not its Queen (H5)"),
        (Setup(row("wQ bA1 bA2 bA3 bG1")), "Black has placed four pieces and not its Queen (H5)"),
        (Setup(row("wQ+bB1")), "Black cannot climb before its Queen is placed (H6)"),
        (Setup(row("bQ+wB1")), "White cannot climb before its Queen is placed (H6)"),
        (Setup(row("wQ+wA1 bQ")), "wA1 cannot get on top of the hive (H14)"),
        (Setup(row("wQ+wF1+wB1 bQ")), "wF1 cannot get on top of the hive (H14)"),
        (
            Setup({(0, 0): "wQ wB1", (1, 1): "bQ bB1"}),
            "the hive is split: bB1 is not joined to wB1 (H7)",
        ),
        (Setup(QUEENS | {(3, 0): "wA1"}), "the hive is split: wA1 is not joined to wQ (H7)"),
        (Setup(QUEENS, 2), "to_move is 0 or 1, not 2 (H1)"),
        (Setup(QUEENS, True), "to_move is 0 or 1, not True (H1)"),
        (Setup(QUEENS, 0, 1), "with these pieces placed it is turn 2 or later, not 1 (H1)"),
        (Setup(QUEENS, 0, "3"), "with these pieces placed it is turn 2 or later, not '3' (H1)"),
        (
            Setup(QUEENS, 0, 10**9 + 1),
            "with these pieces placed it is turn 2 or later, not 1000000001 (H1)",
        ),
        (Setup(row("wQ")), "Black has had a turn, but has no piece on the board (H1)"),
        (Setup({}, 1), "White has had a turn, but has no piece on the board (H1)"),
        (Setup(QUEENS, resting="wA1"), "wA1 cannot be resting: it tops no cell (H10)"),
        (Setup(row("wQ+bB1 bQ"), resting="wQ"), "wQ cannot be resting: it tops no cell (H10)"),
        *(
            (setup, "one turn moves at most two pieces, each from one cell (H10)")
            for setup in [
                Setup(row("wQ bQ wA1"), resting="wQ bQ wA1"),
                Setup(QUEENS, resting="wQ wQ"),
                Setup(QUEENS, came_from=[(0, 1)]),
            ]
        ),
        *(
            (
                Setup(QUEENS, resting="wQ", came_from=[cell]),
                f"no piece can have come from {cell}, off the hive (H7)",
            )
            for cell in [(4, 0), (-3, 0), (0, 3), (0, -3)]
        ),
    ],
)
def test_impossible_positions(setup, told):
    assert message(ImpossiblePosition, Hive, "M", setup=setup) == told


def test_possible_positions_at_the_limits():
    assert Hive(firefly="written", setup=Setup(row("wQ+wF1 bQ"))).start().step == "play"
    assert "H14" in message(ImpossiblePosition, Hive, firefly=None, setup=Setup(row("wQ+bQ")))
    assert Hive(setup=Setup(row("wA1+bB1 bQ"))).start().step == "opening.free"
    far = {(10**6, -(10**6)): "wQ", (10**6 + 1, -(10**6)): "bQ"}
    left = ((10**6 - 2, -(10**6)), (10**6 + 1, 2 - 10**6))
    assert Hive(setup=Setup(far, resting="wQ bQ", came_from=left)).start().came_from == left


@pytest.mark.parametrize(
    ("stacks", "told"),
    [
        (7, "stacks map cells to pieces, like {(0, 0): 'wQ bB1'}, not 7"),
        (["wQ"], "stacks map cells to pieces, like {(0, 0): 'wQ bB1'}, not ['wQ']"),
        ({(0, 0): 7}, "stacks map cells to pieces, like {(0, 0): 'wQ bB1'}, not {(0, 0): 7}"),
        ({(0, 0): "wZ"}, "'wZ' is no piece: names are like wQ and bA1"),
        ({0: "wQ"}, "0 is no cell: a cell is two whole numbers, (q, r)"),
    ],
)
def test_stacks_that_are_none(stacks, told):
    assert message(InvalidValue, Setup, stacks) == told


def test_a_last_move_that_is_none():
    assert message(InvalidValue, Setup, QUEENS, resting=7) == "resting lists pieces, not 7"
    assert message(InvalidValue, Setup, QUEENS, came_from=7) == "came_from lists cells, not 7"


@pytest.mark.clause("H7")
def test_two_pieces_apart_are_a_split_hive():
    with pytest.raises(ImpossiblePosition, match="the hive is split"):
        Hive(setup=Setup({(0, 0): "wQ", (2, 0): "bQ"}))


def test_the_order_in_which_cells_are_given_does_not_matter():
    assert Setup({(1, 0): "bQ", (0, 0): "wQ"}) == Setup({(0, 0): "wQ", (1, 0): "bQ"})


@pytest.mark.clause("H4")
def test_a_set_up_may_have_a_queen_that_was_placed_first():
    game = Hive(setup=Setup({(0, 0): "wQ"}, 1, resting="wQ"))
    assert game.actor(game.start()) == 1
