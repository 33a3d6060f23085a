"""H21: what makes two positions the same, however long ago and however they were stored."""

import json
import pickle
from collections import Counter
from random import Random

import pytest

from fireflies import Hive, Result
from fireflies.hive import Move, Setup
from fireflies.hive.keys import is_same_position
from fireflies.hive.play import played_on
from tests.hive.drawn import Drawn, played
from tests.hive.model import neighbours
from tests.hive.positions import SHUFFLE, THERE_AND_BACK

pytestmark = pytest.mark.clause("H21")
DRAW = Result((), "repetition")

ANTS = """
    .   A   B   C   D
      wA1 wQ  wG1 bQ  bA1
    .   wA2 E   F   G
"""


def ends_at_the_last(board, *texts):
    assert board.play(*texts[:-1]).state.result is None
    assert board.play(texts[-1]).state.result == DRAW


def test_numbers_do_not_count():
    swap = ("wA1 A", "bA1 D", "wA2 wA1", "bA1 G", "wA1 wA2", "bA1 bA1")
    swap_back = ("wA2 B", "bA1 G", "wA1 wA1", "bA1 D", "wA2 wA2", "bA1 bA1")
    ends_at_the_last(Drawn(ANTS), *swap, *swap_back)


def test_kinds_count():
    board = Drawn(ANTS.replace("wA2", "wM"))
    swap = ("wA1 A", "bA1 D", "wM wA1", "bA1 G", "wA1 wM", "bA1 bA1")
    swap_back = ("wM B", "bA1 G", "wA1 wA1", "bA1 D", "wM wM", "bA1 bA1")
    assert board.play(*swap, *swap_back).state.result is None


def test_the_side_to_move_counts():
    board = Drawn(ANTS)
    lose_a_turn = ("wA1 A", "bA1 D", "wA1 B", "bA1 bA1", "wA1 wA1")
    regain_it = ("bA1 G", "wA1 C", "bA1 F", "wA1 wA1", "bA1 bA1")
    assert board.play(*lose_a_turn, *regain_it).state.result is None
    ends_at_the_last(board, "wA1 A", "bA1 D", "wA1 wA1", "bA1 bA1")


def test_the_order_within_a_stack_counts():
    board = Drawn("""
        X:wG1 wQ+wB1+wM Y:wG2 bQ  bA1
          .     .     W     Z
    """)
    restack = ["wM X", "bA1 Z", "wB1 Y", "bA1 W", "wM wQ", "bA1 Z", "wB1 wQ", "bA1 bA1"]
    back = ["wB1 X", "bA1 W", "wM Y", "bA1 Z", "wB1 wQ", "bA1 W", "wM wQ", "bA1 bA1"]
    assert board.play(*restack, *back).state.result is None
    ends_at_the_last(board, "wM Y", "bA1 Z", "wM wQ", "bA1 bA1")


def test_resting_counts_only_where_it_takes_a_move_away():
    picture = """
        .   X   .   Y
          wQ  {}  bQ  bG1
        .   .   bA1 .
    """
    there_and_back = ("wQ X", "bA1 Y", "wQ wQ", "bA1 bA1")
    ends_at_the_last(Drawn(picture.format("wG1")), *there_and_back * 2)
    # At the start the Pillbug could throw bA1; on its return bA1 is resting.
    ends_at_the_last(Drawn(picture.format("wP")), *there_and_back * 2, "wQ X")
    ends_at_the_last(Drawn(picture.format("wP"), resting="bA1"), *there_and_back * 2)


def test_a_hive_that_has_shifted_is_another_position():
    board = Drawn("wQ bQ A B C D E F G \n H I J K L M N O")
    crab = ["wQ H", "bQ I", "wQ bQ", "bQ A", "wQ I", "bQ J", "wQ A", "bQ B"]
    assert board.play(*crab, "wQ J", "bQ K", "wQ B", "bQ C").state.result is None


SHARERS = """
    .   X   .   Y
      wF1 wQ  bG1 wF2
    .   .   bQ  W
"""
SHARED_CYCLE = ("wF1 X wF2 Y", "bQ W", "wF1 wF1 wF2 wF2", "bQ bQ")


def test_shared_moves_and_passes_repeat_too():
    ends_at_the_last(Drawn(SHARERS, "alternative"), *SHARED_CYCLE * 2)
    passes = Drawn("bA1 wQ+bB1 bQ \n . X")
    ends_at_the_last(passes, *("pass", "bQ X", "pass", "bQ bQ") * 2)


def through_json(game, state):
    return game.json.state.load(json.loads(json.dumps(game.json.state.dump(state))))


def through_pickle(game, state):
    return pickle.loads(pickle.dumps(state))


@pytest.mark.parametrize("store", [through_json, through_pickle])
@pytest.mark.parametrize(
    ("picture", "cycle"),
    [
        (ANTS, ("wA1 A", "bA1 D", "wA1 wA1", "bA1 bA1")),
        ("bA1 wQ+bB1 bQ \n . X", ("pass", "bQ X", "pass", "bQ bQ")),
        (SHARERS, SHARED_CYCLE),
    ],
)
def test_a_stored_state_remembers(store, picture, cycle):
    board = Drawn(picture, "alternative")
    for text in cycle * 2:
        assert board.state.result is None
        before = board.play(text).state
        board.state = store(board.game, before)
        assert (board.state, hash(board.state)) == (before, hash(before))
    assert board.state.result == DRAW


def test_states_with_other_pasts_are_unequal():
    one = Drawn(ANTS).play("wA1 A", "bA1 D", "wA1 C", "bA1 F", "wA1 B", "bA1 G").state
    same = Drawn(ANTS).play("wA1 A", "bA1 D", "wA1 C", "bA1 F", "wA1 B", "bA1 G").state
    other = Drawn(ANTS).play("wA1 E", "bA1 D", "wA1 C", "bA1 F", "wA1 B", "bA1 G").state
    assert one.stacks == other.stacks
    assert one == same != other


def test_branches_from_one_state_do_not_see_each_other():
    board, cycle = Drawn(ANTS), ("wA1 A", "bA1 D", "wA1 wA1", "bA1 bA1")
    start = board.state
    for _ in range(3):
        board.state = start
        assert board.play(*cycle).state.result is None


def test_a_placement_makes_earlier_positions_unrepeatable():
    board = Drawn(ANTS).play("wA1 A", "bA1 D", "wA1 wA1", "bA1 bA1")
    assert len(board.game.json.state.dump(board.state)["history"]["moves"]) == 4
    assert board.game.json.state.dump(board.play("wS1 A").state)["history"] is None


# Four Ants roam along a spine that stays put. None is ever pinned, or in another's way.
SPINE = {
    (q, 0): name
    for q, name in enumerate(
        ["wQ", "wS1", "wS2", "wG1", "wG2", "wG3", "bG1", "bG2", "bG3", "bS1", "bS2", "bQ"]
    )
}
BERTHS = {
    "wA1": [(q, -1) for q in range(1, 7)],
    "wA2": [(q, 1) for q in range(-1, 6)],
    "bA1": [(q, -1) for q in range(7, 13)],
    "bA2": [(q, 1) for q in range(6, 12)],
}


def roam(plies):
    """The states of a long game, each with the actions that would, and would not, draw it."""
    where = {ant: cells[0] for ant, cells in BERTHS.items()}
    game = Hive(firefly=None, setup=Setup(SPINE | {cell: ant for ant, cell in where.items()}))
    state, rng = game.start(), Random(plies)
    seen = Counter([(0, *where.values())])
    for ply in range(1, plies + 1):
        after = {
            Move(ant, cell): (ply % 2, *(where | {ant: cell}).values())
            for ant, cells in BERTHS.items()
            for cell in cells
            if ant[0] == "bw"[ply % 2] and cell != where[ant]
        }
        third = [move for move, position in after.items() if seen[position] == 2]
        yield game, state, third
        others = [move for move in after if move not in third]
        move = min(others, key=lambda move: seen[after[move]] + 4 * rng.random())
        seen[after[move]] += 1
        where[move.piece] = move.to
        state = game.apply(state, move)


def test_a_history_of_thousands_of_plies():
    draws = 0
    for game, state, third in roam(2200):
        assert state.result is None
        assert [game.apply(state, move).result for move in third] == [DRAW] * len(third)
        draws += len(third)
        if third:
            latest = state, third
    assert draws > 100  # or this would have tested little
    state, third = latest
    assert state.ply > 2100
    for store in through_json, through_pickle:
        stored = store(game, state)
        assert stored == state
        assert [game.apply(stored, move).result for move in third] == [DRAW] * len(third)


def leapfrog(start, goal):
    """The shortest way for a hive of two, as (to move, other), from one place to another."""
    paths = {start: []}
    for mover, other in (queue := [start]):
        for cell in sorted(set(neighbours(mover)) & set(neighbours(other))):
            if (other, cell) not in paths and abs(cell[0]) < 4:
                paths[other, cell] = [*paths[mover, other], cell]
                queue.append((other, cell))
        if goal in paths:
            return paths[goal]
    raise AssertionError


def test_the_past_is_remembered_when_the_hive_has_been_far_away():
    home, south, north = ((0, 0), (1, 0)), ((0, 60), (1, 60)), ((0, -60), (1, -60))
    game = Hive(setup=Setup({(0, 0): "wQ", (1, 0): "bQ"}))
    state = game.start()
    for start, goal in (home, south), (south, home), (home, north), (north, home):
        for cell in leapfrog(start, goal):
            assert state.result is None
            state = game.apply(state, Move(("wQ", "bQ")[state.to_move], cell))
    assert (state.cell_of("wQ"), state.result) == ((0, 0), DRAW)


@pytest.mark.parametrize("first", [0, 1])
def test_play_past_a_draw_goes_on_from_the_same_position(first):
    cycle = THERE_AND_BACK if first == 0 else ("bQ Y", "wQ X", "bQ bQ", "wQ wQ")
    drawn = Drawn(SHUFFLE, to_move=first).play(*cycle * 2)
    free = Drawn(SHUFFLE, to_move=first, repetition=False).play(*cycle * 2)
    drawn.state = played_on(drawn.state)
    for text in cycle[0], cycle[1]:
        now, expected = drawn.state, free.state
        assert (now.step, now.ply, now.result) == ("play", expected.ply, None)
        assert set(drawn.legal) == set(free.legal)
        drawn.state, free.state = played_on(drawn.play(text).state), free.play(text).state


def test_a_state_that_is_played_on_has_each_sides_step():
    """Each side's step follows from its turns and its Queen, at any point of an opening."""
    moves = ["wS1", "bS1 wS1-", "wQ -wS1", "bA1 bS1-", "wA1 -wQ", "bA2 bA1-", "wA2 -wA1", "bQ bA2-"]
    for count in range(len(moves) + 1):
        _, state = played(";".join(moves[:count]))
        assert played_on(state) == state


def test_two_positions_with_one_hash_would_still_differ():
    one, other = (Drawn(ANTS.replace("wA2", piece)) for piece in ("wA2", "wM"))
    layouts = [board.state._history.layout for board in (one, other)]
    assert not is_same_position(one.game._rules, *layouts, 0)


def test_a_state_with_a_past_is_unequal_to_its_set_up():
    state = Drawn(SHUFFLE).play("wQ X").state
    setup = Setup(state.stacks, state.to_move, state.turn, state.resting, state.came_from)
    assert Hive("MLP", setup=setup).start() != state
