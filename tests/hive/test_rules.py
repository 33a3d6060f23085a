"""H1 to H22, with what a player is told who breaks them."""

import pytest

from fireflies import Hive, IllegalAction, Match, Result
from fireflies.hive import Move, Pass, Setup
from tests.hive.drawn import Drawn, played, refusal
from tests.hive.positions import GATE, NO_ROOM, RINGED, SHUFFLE, THERE_AND_BACK, THREE_EACH

clause = pytest.mark.clause
SIX = {(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)}


def placeable(game, state):
    hand = state.hands[state.to_move]
    return {action.piece for action in game.legal_actions(state) if action.piece in hand}


@clause("H1")
@pytest.mark.parametrize("expansions", ["", "M", "L", "P", "ML", "MP", "LP", "MLP"])
def test_each_side_has_its_pieces(expansions):
    names = ["Q", "S1", "S2", "B1", "B2", "G1", "G2", "G3", "A1", "A2", "A3", *expansions]
    hands = tuple(tuple(colour + name for name in names) for colour in "wb")
    assert Hive(expansions, None).start().hands == hands


@clause("H1")
def test_white_starts_and_turns_alternate():
    game = Hive()
    state, turns = game.start(), []
    for _ in range(5):
        turns.append((game.actor(state), state.to_move, state.turn, state.ply))
        state = game.apply(state, game.legal_actions(state)[0])
    assert turns == [(0, 0, 1, 0), (1, 1, 1, 1), (0, 0, 2, 2), (1, 1, 2, 3), (0, 0, 3, 4)]
    assert game.seat_names == ("White", "Black")


@clause("H1")
def test_only_your_own_pieces_and_only_those_in_the_game():
    assert refusal(*played(""), "bA1") == "H1: it is White's turn, and bA1 is Black's piece"
    assert refusal(*played("wS1"), "wA1 wS1-") == (
        "H1: it is Black's turn, and wA1 is White's piece"
    )
    assert refusal(*played("wS1;bS1 wS1-"), "bS1 -wS1") == (
        "H1: it is White's turn, and bS1 is Black's piece"
    )
    assert Drawn("X wQ bQ").refusal("bQ X") == "H1: it is White's turn, and bQ is Black's piece"
    for piece in "wM", "bL", "wF1":
        assert refusal(*played("", "Base+P"), piece) == f"H1: this game is played without {piece}"


@clause("H1")
def test_a_match_refuses_the_seat_that_is_not_to_move():
    assert Match(Hive()).why_not("bS1", 1) == IllegalAction("H1", "it is White's turn, not Black's")


@clause("H1")
@pytest.mark.parametrize("firefly", [None, "written", "diagram"])
def test_a_turn_moves_one_piece(firefly):
    board = Drawn("wA1 wQ bQ wA2 \n X . . Y", firefly)
    assert board.refusal("wA1 X wA2 Y") == "H1: in this game a turn moves one piece, not two"


@clause("H2")
def test_the_first_two_pieces():
    game, state = played("")
    assert {action.to for action in game.legal_actions(state)} == {(0, 0)}
    assert refusal(game, state, Move("wA1", (1, 0))) == (
        "H2: the first piece goes on the origin, (0, 0)"
    )
    game, state = played("wS1")
    assert {action.to for action in game.legal_actions(state)} == SIX
    assert refusal(game, state, Move("bA1", (2, 0))) == (
        "H2: the second piece goes next to the first"
    )
    assert refusal(game, state, "bB1 wS1") == "H2: bB1 must be placed on an empty cell, not on wS1"


@clause("H2")
def test_later_pieces_touch_their_own_colour_only():
    board = Drawn("""
        .   *   *   X   .
          *   wA1 wQ  bQ  Y
        .   *   *   .   .   Z
    """)
    assert board.ends("wG1") == board.stars
    assert board.refusal("wG1 X") == (
        "H2: wG1 would touch bQ: a new piece may not touch the other colour"
    )
    assert board.refusal("wG1 Y") == board.refusal("wG1 X")
    assert board.refusal("wG1 Z") == "H2: wG1 must be placed next to a piece of its own colour"
    assert board.refusal("wB1 wA1") == "H2: wB1 must be placed on an empty cell, not on wA1"
    far = Move("wG1", (10**6, -(10**6)))
    assert refusal(board.game, board.state, far) == board.refusal("wG1 Z")


@clause("H2", "H8")
def test_the_top_piece_gives_a_stack_its_colour():
    board = Drawn("""
        .   .      .   .   *   .
          .   wQ+bB1 bQ  bA1+wB1 *
        .   .      .   .   *   .
    """)
    assert board.ends("wG1") == board.stars


@clause("H3")
def test_like_pieces_enter_in_number_order():
    game, state = played("wA1;bS1 wA1-", "Base")
    assert placeable(game, state) == {"wQ", "wS1", "wB1", "wG1", "wA2"}
    assert refusal(game, state, "wA3 -wA1") == (
        "H3: like pieces enter in number order: wA2 before wA3"
    )
    assert refusal(*played("wA1"), "bG2 wA1-") == (
        "H3: like pieces enter in number order: bG1 before bG2"
    )


@clause("H4")
@pytest.mark.parametrize(("moves", "queen"), [("", "wQ"), ("wS1", "bQ wS1-")])
def test_no_queen_on_a_first_turn_unless_chosen(moves, queen):
    assert refusal(*played(moves), queen) == (
        "H4: the Queen may not be placed on a side's first turn"
    )
    game, state = played(moves, queen_first=True)
    assert game.parse(state, queen) in game.legal_actions(state)


@clause("H5")
def test_the_queen_is_due_on_the_fourth_turn():
    game, state = played(THREE_EACH)
    assert (state.step, placeable(game, state)) == ("opening.queen", {"wQ"})
    due = "H5: White must place wQ now: it is due by the fourth turn"
    assert refusal(game, state, "wG1 -wA2") == due
    assert refusal(game, state, "wG2 -wA2") == due
    assert refusal(game, state, "wA2 bA2-") == due
    assert refusal(game, state, "wQ bA2-") == (
        "H2: wQ would touch bA2: a new piece may not touch the other colour"
    )
    assert refusal(*played(THREE_EACH + ";wQ -wA2"), "bG1 bA2-") == (
        "H5: Black must place bQ now: it is due by the fourth turn"
    )


@clause("H6")
def test_nothing_moves_before_the_queen():
    game, state = played("wA1;bA1 wA1-")
    assert refusal(game, state, "wA1 bA1-") == "H6: White moves nothing until wQ is placed"
    game, state = played("wA1;bA1 wA1-;wQ -wA1")
    assert refusal(game, state, "bA1 -wQ") == "H6: Black moves nothing until bQ is placed"


@clause("H6")
def test_no_power_before_the_queen():
    board = Drawn("wP bQ \n X", turn=3)
    assert board.ends("bQ") == set()
    assert board.refusal("bQ X") == "H6: White moves nothing until wQ is placed"


@clause("H7")
def test_a_pinned_piece_stays_and_that_is_said_before_too_far():
    board = Drawn("wQ wA1 bQ \n X . . . Y")
    assert board.ends("wA1") == set()
    pinned = "H7: wA1 is pinned: lifting it would split the hive"
    assert board.refusal("wA1 X") == board.refusal("wA1 Y") == pinned


@clause("H7")
def test_no_piece_of_a_ring_is_pinned_nor_is_one_on_top():
    board = Drawn("""
        .   wQ  wG1 .
          bQ  .   wG2 bA2+wB1 bA3
        .   bA1 wG3 .
    """)
    pinned = {each.piece for each in board.view.stuck if each.reason == "pinned"}
    assert pinned == {"wG2"}
    assert board.ends("wG1")
    assert len(board.ends("wB1")) == 6


@clause("H7")
@pytest.mark.parametrize("cell", ["X", "Y"])
def test_no_move_ends_off_the_hive(cell):
    board = Drawn("bQ wQ X . Y")
    assert board.refusal(f"wQ {cell}") == "H7: wQ would be cut off from the hive there"


@clause("H7")
def test_a_wide_lake_is_a_hole_even_when_the_hive_also_has_a_gate():
    ring = [(q, r) for q in range(-5, 6) for r in range(-5, 6) if max(map(abs, (q, r, q + r))) == 5]
    pieces = Hive("MLP", fireflies=3).start().hands
    pieces = [piece for pair in zip(*pieces, strict=True) for piece in pair]
    stacks = dict(zip([*ring, (6, -3), (7, -3), (6, -1)], ([p] for p in pieces), strict=False))
    game = Hive("MLP", fireflies=3, setup=Setup(stacks))
    pinned = {game.start().cell_of(each.piece) for each in game.view(game.start(), 0).stuck}
    assert pinned == {(6, -3)}


@clause("H8")
def test_a_covered_piece_neither_moves_nor_throws():
    board = Drawn("""
        wQ  wP+bB1  bQ
          .   X
    """)
    assert board.ends("wP") == board.ends("bQ") == set()
    assert board.refusal("wP X") == "H8: wP is covered by bB1"
    no_power = "H8: wP is covered by bB1, so it has no power"
    assert board.refusal("bQ X") == board.refusal("wQ X") == no_power
    assert board.refusal("bQ wQ") == no_power
    assert Drawn("wQ wP+wB1 bQ \n . X").refusal("bQ wQ") == (
        "H8: wP is covered by wB1, so it has no power"
    )


@clause("H8")
def test_a_covered_piece_is_not_thrown():
    assert Drawn("wQ wP bQ+bB1 \n X").refusal("bQ X") == "H8: bQ is covered by bB1"


@clause("H9", "H13")
def test_an_ant_does_not_squeeze_through_a_gate():
    board = Drawn(GATE.replace("*   wQ", "wA1 wQ"))
    assert board.ends("wA1") == board.stars
    assert board.refusal("wA1 X") == f"H9: wA1 {NO_ROOM}"


@clause("H9")
@pytest.mark.parametrize("piece", ["wA1", "wB1", "wP", "wF1"])
def test_nor_does_a_piece_slide_out_of_one(piece):
    board = Drawn(GATE.replace("X", piece).replace("bA3 *", "bA3 X"))
    assert board.refusal(f"{piece} X") == f"H9: {piece} {NO_ROOM}"


@clause("H9")
@pytest.mark.parametrize("piece", ["wP", "wB1"])
def test_a_slide_keeps_touch_with_the_hive(piece):
    board = Drawn(f"""
        .   bQ  bA1 wQ
          bA2 .   .   bA3
        .   {piece} X   bG1
    """)
    assert board.refusal(f"{piece} X") == f"H9: {piece} {NO_ROOM}"


@clause("H9", "H14")
@pytest.mark.parametrize(
    ("start", "end", "flanks", "free"),
    [
        ("wB1", "X:bA3", ("+bB1", "+bB2"), False),  # up between two higher stacks
        ("wB1", "X:bA3", ("+bB1", ""), True),
        ("wA1+wB1", "X", ("+bB1", "+bB2"), False),  # down
        ("wA1+wB1", "X", ("", "+bB1"), True),
        ("wA1+wB1", "X:bA3", ("+bB1", "+bB2"), False),  # across
        ("wA1+wB2+wB1", "X", ("+bB1", "+bB2"), True),  # from as high as the flanks
        ("wB1", "X:bA3+bM", ("+bB1", "+bB2"), True),  # to as high as the flanks
        ("wA1+wB2+wB1", "X", ("+bB1+bM", "+bB2+wM"), False),
        ("wB1", "X", ("", ""), False),  # on the ground
    ],
)
def test_a_step_between_two_higher_flanks_is_barred(start, end, flanks, free):
    board = Drawn(f"""
        wQ   bQ  bA1{flanks[0]}
          bG1  {start}  {end}
        .    bG2 bA2{flanks[1]}
    """)
    assert (board["X"] in board.ends("wB1")) == free
    if not free:
        assert board.refusal("wB1 X") == f"H9: wB1 {NO_ROOM}"


@clause("H10", "H17")
def test_a_thrown_piece_rests_for_a_turn():
    board = Drawn(
        """
        .   .   bQ  W   .
          wQ  bG1 bP  wA1
        .   Y   Z   X
        """,
        to_move=1,
    )
    board.play("wA1 X")
    assert (board.state.resting, board.state.came_from) == (("wA1",), (board["wA1"],))
    assert board.ends("wA1") == set()
    assert board.refusal("wA1 Z") == "H10: wA1 is resting: it was played last turn"
    assert board["Z"] in board.play("wQ Y", "bQ W").ends("wA1")


@clause("H10")
def test_a_resting_piece_is_not_thrown_and_throws_nothing_but_is_copied():
    picture = "wQ wP bQ \n X"
    assert Drawn(picture, resting="bQ").refusal("bQ X") == (
        "H10: bQ is resting: it was played last turn"
    )
    assert Drawn(picture, resting="wP").refusal("bQ X") == (
        "H10: wP is resting: it was played last turn, so it has no power"
    )
    assert Drawn("wQ bP wM bQ \n . X", resting="wM").refusal("bQ X") == (
        "H10: wM is resting: it was played last turn, so it has no power"
    )
    assert Drawn("X wQ bQ bG1 wM", resting="bG1").ways("wM X") == ["move wM G"]


@clause("H11")
def test_the_queen():
    board = Drawn("""
        .   *   X
          wQ  bQ  bA1
        .   *   .
    """)
    assert board.ends("wQ") == board.stars
    reminder = "a Queen slides exactly one cell"
    assert board.refusal("wQ X") == f"H11: wQ cannot get there: {reminder}"
    assert board.refusal("wQ wQ") == f"H11: wQ cannot get there: {reminder}"
    assert board.refusal("wQ bQ") == f"H11: wQ cannot end on top of bQ: {reminder}"


@clause("H12")
def test_the_spider():
    board = Drawn("""
        .   .   X   *   .
          wS1 wQ  bQ  bA1
        .   .   .   *   .
    """)
    assert board.ends("wS1") == board.stars
    assert board.refusal("wS1 X") == (
        "H12: wS1 cannot get there: a Spider slides exactly three cells, entering none twice"
    )


@clause("H12")
def test_a_spider_does_not_come_back_to_its_start():
    board = Drawn("""
        .   .   bQ  bA1 .
          .   bA2 X   bA3
        .   bG1 wS1 Y   bG2
          .   bG3 wQ  bS1
    """)
    assert board.ends("wS1") == set()
    assert board.refusal("wS1 wS1").startswith("H12")


@clause("H12", "H9")
def test_a_spider_is_told_of_a_gate_that_lies_on_its_three_steps():
    board = Drawn(GATE.replace(".   *   *   .", ".   wS1 *   ."))
    assert board.refusal("wS1 X") == f"H9: wS1 {NO_ROOM}"


@clause("H13")
def test_the_ant():
    board = Drawn("""
        .   *   *   *
          wA1 wQ  bQ  *
        .   *   *   *
    """)
    assert board.ends("wA1") == board.stars
    reminder = "an Ant slides to another empty cell on the edge of the hive"
    assert board.refusal("wA1 wA1") == f"H13: wA1 cannot get there: {reminder}"
    assert board.refusal("wA1 bQ") == f"H13: wA1 cannot end on top of bQ: {reminder}"


@clause("H14")
def test_the_beetle():
    board = Drawn("""
        .   *   X
          wB1 *wQ bQ
        .   *   .
    """)
    assert board.ends("wB1") == board.stars
    too_far = "H14: wB1 cannot get there: a Beetle moves exactly one cell"
    assert board.refusal("wB1 X") == board.refusal("wB1 bQ") == too_far
    on_top = Drawn("""
        .   *   *   X
          *   wQ+wB1 *bQ+bB1
        .   *   *
    """)
    assert on_top.ends("wB1") == on_top.stars
    assert on_top.refusal("wB1 X") == too_far
    assert on_top.play("wB1 bQ").state.pieces_at(on_top["bQ"]) == ("bQ", "bB1", "wB1")


@clause("H15")
def test_the_grasshopper():
    board = Drawn("""
        .   .   .   .   .
          X   wG1 wQ  bQ+bB1 *   Y
        .   .   bA1 .
          .   .   *
    """)
    assert board.ends("wG1") == board.stars
    board = Drawn("wG1 wQ bQ \n X")
    assert board.refusal("wG1 X") == (
        "H15: wG1 cannot get there: "
        "a Grasshopper jumps straight over pieces to the first empty cell"
    )


@clause("H15")
def test_a_grasshopper_jumps_into_a_hole():
    board = Drawn(GATE.replace("*   wQ", "wG1 wQ"))
    assert board.ends("wG1") == {board["X"]}


@clause("H16")
def test_the_ladybug():
    board = Drawn("""
        .   X   *   *   Y
          wL  wQ  bQ  bA1
        .   .   *   *   .
    """)
    assert board.ends("wL") == board.stars
    reminder = "a Ladybug takes two steps on top of the hive, then one down"
    assert board.refusal("wL X") == board.refusal("wL Y") == f"H16: wL cannot get there: {reminder}"
    assert board.refusal("wL bA1") == f"H16: wL cannot end on top of bA1: {reminder}"


@clause("H16")
def test_a_ladybug_does_not_come_down_on_its_start():
    board = Drawn("""
        .   *   *   .
          *   bQ  *
        *   wQ  wL  .
          *   *
    """)
    assert board.ends("wL") == board.stars


@clause("H17")
def test_the_pillbug_slides_or_throws():
    board = Drawn("""
        .   *   X
          wP  wQ  bQ
        .   *   .
    """)
    assert board.ends("wP") == board.stars
    assert board.refusal("wP X") == "H17: wP cannot get there: a Pillbug slides exactly one cell"
    pinned = Drawn("""
        .   *   *X  Y
          wQ  wP  bQ
        .   *   *
    """)
    assert pinned.ends("bQ") == pinned.ends("wQ") == pinned.stars
    assert pinned.ways("bQ X") == ["throw wP P"]
    assert pinned.refusal("bQ Y") == "H17: a thrown piece lands on another empty cell next to wP"
    assert pinned.refusal("bQ bQ") == pinned.refusal("bQ wP") == pinned.refusal("bQ Y")


@clause("H17", "H7")
def test_a_pillbug_throws_nothing_stacked_pinned_or_distant():
    board = Drawn("""
        wQ+bB1 wP  bQ  bA1
           X
    """)
    assert board.ends("bB1") == board.ends("bQ") == set()
    assert board.refusal("bB1 X") == "H17: bB1 is part of a stack, so it cannot be thrown"
    assert board.refusal("bQ X") == "H7: bQ is pinned: lifting it would split the hive"
    assert board.refusal("bA1 X") == "H1: it is White's turn, and bA1 is Black's piece"
    resting = Drawn("wQ+bB1 wP bQ \n X", resting="bB1")
    assert resting.refusal("bB1 X") == "H10: bB1 is resting: it was played last turn"


@clause("H17", "H9")
def test_a_throw_does_not_pass_between_two_stacks():
    picture = """
        .   wQ+bB1 {}
          {}  wP  {}
        .   bQ+bB2 .
    """
    up = Drawn(picture.format("X", "bA1", "."))
    assert up.ends("bA1") == set()
    assert up.refusal("bA1 X") == f"H9: bA1 {NO_ROOM}"
    down = Drawn(picture.format("Y", "X", "bA1"))
    assert down["Y"] in down.ends("bA1")
    assert down.refusal("bA1 X") == f"H9: bA1 {NO_ROOM}"


@clause("H17")
def test_a_move_that_can_be_made_in_two_ways_is_one_move():
    board = Drawn("wQ wP bQ \n X")
    assert list(board.legal).count(board.action("wQ X")) == 1
    assert board.ways("wQ X") == ["move wQ Q", "throw wP P"]


@clause("H18")
def test_the_mosquito_copies_each_top_piece_that_it_touches():
    board = Drawn("""
        .   *X  .   .
          wM  *bA1+bB1 wQ  *Y
        *   *bG1 bQ
          .   *
    """)
    assert board.ends("wM") == board.stars
    assert (board.ways("wM X"), board.ways("wM Y")) == (["move wM B"], ["move wM G"])
    assert board.refusal("wM wQ") == (
        "H18: wM cannot get there: a Mosquito moves as what it touches, which is Beetle or "
        "Grasshopper"
    )


@clause("H18")
def test_a_mosquito_copies_the_throw():
    board = Drawn("wQ bP wM bQ \n . X")
    assert board.ways("bQ X") == ["throw wM P"]
    assert board.refusal("bQ wQ") == "H17: a thrown piece lands on another empty cell next to wM"


@clause("H18")
def test_a_mosquito_does_not_copy_a_mosquito():
    board = Drawn("wM bM wQ bQ \n X")
    assert board.ends("wM") == set()
    assert board.refusal("wM X") == (
        "H18: wM cannot get there: a Mosquito moves as what it touches, which is nothing but a "
        "Mosquito"
    )


@clause("H18")
def test_a_mosquito_on_top_is_a_beetle():
    board = Drawn("""
        .   *   *   X
          *bP wQ+wM *bA1 bQ
        .   *   *
    """)
    assert board.ends("wM") == board.stars
    assert board.ends("bP") == set()
    assert board.refusal("wM X") == (
        "H18: wM cannot get there: on top of the hive a Mosquito moves one cell, as a Beetle"
    )


@clause("H19", "H10")
def test_a_side_with_no_move_passes_and_then_nothing_rests():
    board = Drawn("bA1 wQ bQ", resting="bA1")
    assert (list(board.legal), len(board.legal), board.legal[0]) == ([Pass()], 1, Pass())
    assert Pass() in board.legal
    assert board.game.ways(board.state, Pass()) == ()
    before = board.state
    board.play("pass")
    assert (board.state.stacks, board.state.to_move) == (before.stacks, 1)
    assert (board.state.resting, board.state.came_from) == ((), ())


@clause("H19")
def test_a_side_with_a_move_may_not_pass():
    assert refusal(*played("", "Base"), Pass()) == "H19: White passed with 4 moves open"
    assert refusal(*played("wS1", "Base"), "pass") == "H19: Black passed with 24 moves open"
    queen_due = Drawn("""
        .   bQ  bA1 .
          bA2 wS1 wS2 .
        .   bA3 .   .
          .   bG1 bG2 bG3
    """)
    assert refusal(queen_due.game, queen_due.state, Pass()) == "H19: White passed with 1 move open"


@clause("H20")
@pytest.mark.parametrize("centre", ["wQ", "wQ+bB1"])
def test_a_surrounded_queen_loses_covered_or_not_and_whoever_moved(centre):
    board = Drawn(RINGED.format(centre, "wB1", "bQ"))
    assert (board.game.result(board.state), board.game.status(board.state)) == (None, "InProgress")
    board.play("wB1 X")
    game, state = board.game, board.state
    assert game.result(state) == state.result == Result((1,), "queen surrounded")
    assert (game.actor(state), state.step, game.status(state)) == (None, "over", "BlackWins")
    assert (game.legal_actions(state), game.perft(state, 1)) == ((), 0)
    over = "H20: the game is over: a Queen is surrounded"
    for action in Pass(), "pass", Move("bQ", (3, 2)), "bQ bG3-", "bQ bS1-", "bQ":
        assert refusal(game, state, action) == over


@clause("H20")
@pytest.mark.parametrize("centre", ["bQ", "bQ+wB2"])
def test_white_wins_too(centre):
    board = Drawn(RINGED.format(centre, "wB1", "wQ")).play("wB1 X")
    assert board.state.result == Result((0,), "queen surrounded")
    assert board.game.status(board.state) == "WhiteWins"


@clause("H20")
def test_both_queens_at_once_is_a_draw():
    board = Drawn("""
        .   wG1 .   .
          .   wA1 .
        .   bA1 X   bA2
          bA3 wQ  bQ  bG1
        .   bG2 bG3 bS1
    """)
    board.play("wG1 X")
    assert board.state.result == Result((), "both queens surrounded")
    assert board.game.status(board.state) == "Draw"


@clause("H21")
def test_the_third_occurrence_is_a_draw():
    board = Drawn(SHUFFLE)
    board.play(*THERE_AND_BACK, *THERE_AND_BACK[:3])
    assert board.state.result is None
    board.play("bQ bQ")
    assert board.state.result == Result((), "repetition")
    assert (board.state.step, board.game.status(board.state)) == ("over", "Draw")
    assert board.refusal("wQ X") == (
        "H21: the game is over: a position occurred for the third time"
    )
    assert Drawn(SHUFFLE, repetition=False).play(*THERE_AND_BACK * 5).legal


@clause("H22")
def test_resigning_and_agreeing_end_a_match_but_are_no_moves():
    match = Match(Hive())
    match.play("wS1")
    assert {type(action) for action in match.view(1).legal_actions} == {Move}
    match.resign(1)
    assert (match.result, match.state.result) == (Result((0,), "resignation"), None)
    assert match.why_not("bS1 wS1-", 1).clause == "H22"
    drawn = Match(Hive())
    drawn.agree_draw()
    assert drawn.result == Result((), "agreement")


@clause("H9", "H16")
def test_a_ladybug_that_only_two_stacks_keep_from_a_cell_is_refused_by_h9():
    board = Drawn("""
        .   .   .   wG1+wB1
          wL  wQ  bQ  X
        .   bA1 bA2 bG1+bB1
    """)
    assert board.refusal("wL X").startswith("H9: ")


@clause("H20")
def test_when_black_ends_the_game_white_leaves_the_chart_last():
    board = Drawn(RINGED.format("wQ", "bB1", "bQ"), to_move=1)
    hops = board.game.transition(board.state, board.action("bB1 X")).hops
    assert [hop.side for hop in hops] == [1, 1, 0]


@pytest.mark.clause("H20")
def test_a_surrounded_spider_ends_nothing():
    assert Drawn(". bA1 bA2 \n bA3 wS1 bQ \n . wQ bG1").state.result is None


def test_a_beetle_that_climbs_came_from_its_cell():
    assert Drawn("wB1 wQ bQ").play("wB1 wQ").state.came_from == ((0, 0),)


@pytest.mark.clause("H18")
def test_a_mosquito_with_nothing_to_copy_is_among_no_choices():
    pieces = {choice.action.piece for choice in Drawn("wM bM bQ wQ").view.choices()}
    assert "wQ" in pieces
    assert "wM" not in pieces
