"""Each question that a rule set may ask of a board, held against the model in awkward shapes."""

from random import Random

import pytest

from fireflies.hive.cells import DIRECTIONS
from fireflies.hive.engine.grid import slide_region, spot_at
from tests.hive import model
from tests.hive.drawn import Drawn
from tests.hive.harness import SHAPES, random_setup

# Many small tests, so that the first wrong answer comes early.
SEEDS = [*range(8), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(8, 150))]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_a_board_answers_as_the_model_does(shape, seed):
    rng = Random(f"board {shape} {seed}")
    pair = random_setup(rng, "written", shape)
    board, stacks = pair.game.board(pair.state), pair.position.stacks

    def same(spots, cells):
        return set(map(board.cell, board.each(spots))) == set(cells)

    free = [cell for cell in stacks if not model.pinned(stacks, cell)]
    assert same(board.unpinned(board.occupied), free), pair
    assert [cell for cell in stacks if not board.is_pinned(board.spot(cell))] == free, pair
    for cell in free:
        spot, rest = board.spot(cell), model.lifted(stacks, cell)
        assert same(board.climbs(spot), model.climbs(rest, cell)), (pair, cell)
        if cell in rest:
            assert same(board.steps(spot), model.steps(rest, cell)), (pair, cell)
            continue
        assert same(board.roams(spot), model.ant(rest, cell)), (pair, cell)
        assert same(board.jumps(spot), model.grasshopper(rest, cell)), (pair, cell)
        assert same(board.slides(spot), model.slides(rest, cell)), (pair, cell)
        length = rng.randint(1, 6)
        assert same(board.walks(spot, length), model.walks(rest, cell, length)), (pair, cell)

    ground = [cell for cell in stacks if len(stacks[cell]) == 1]
    for _ in range(30 * (len(ground) > 1)):
        two = rng.sample(ground, 2)
        holds = board.holds_without(*map(board.spot, two))
        assert holds == model.in_one_piece(stacks.keys() - set(two)), (pair, two)


@pytest.mark.clause("H9")
@pytest.mark.parametrize("side", range(6))
def test_in_a_pocket_only_a_triangle_of_empty_cells_gives_room_to_slide(side):
    here, one, two, far = (
        spot_at(9 + q, 9 + r) for q, r in ((0, 0), *(DIRECTIONS[side - n] for n in range(3)))
    )
    assert slide_region(here, here | one | two) == here | one | two
    assert slide_region(here, here | one | far) == here


WINDING = [
    """
    . o o
     o . .
    o . o
     o o .
    """,
    """
    . . o o o o .
     . . . . . o .
    . o o o . . o
     o . . o . o .
    . . . . o o .
    """,
    """
    . o o . .
     o . . o .
    . o . o o
     o . o . .
    o o o . .
    """,
    """
    . . . . . o
     . . . o o .
    . . . o . .
     . o o . . .
    . o . o . .
     o o o . . .
    o . . . . .
    """,
    """
    . . o o o .
     . o . . o .
    . . . . . o
     . o . . o .
    . . o o o .
     o o . . . .
    o . . . . .
    """,
]


@pytest.mark.clause("H7", "H13")
@pytest.mark.parametrize("picture", WINDING, ids=range(len(WINDING)))
def test_pins_and_an_ants_reach_in_a_thin_and_winding_hive(picture):
    pieces = (side + bug for bug in ("Q", "S1", "S2", "B1", "B2", "A1", "A2") for side in "wb")
    drawn = Drawn(picture.replace("o", "{}").format(*pieces))
    board = drawn.game.board(drawn.state)
    stacks = {stack.cell: stack.pieces for stack in drawn.state.stacks}
    free = [cell for cell in stacks if not model.pinned(stacks, cell)]
    assert [*map(board.cell, board.each(board.unpinned(board.occupied)))] == free
    for cell in free:
        reached = set(map(board.cell, board.each(board.roams(board.spot(cell)))))
        assert reached == set(model.ant(model.lifted(stacks, cell), cell))
