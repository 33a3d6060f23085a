"""The grid under a board, out to its edges, where random games seldom go."""

from itertools import product

import pytest

from fireflies import InvalidValue
from fireflies.hive.cells import DIRECTIONS
from fireflies.hive.engine import grid
from tests.hive.drawn import Drawn
from tests.support import message

COLUMNS, ROWS = 40, 48


def spots(*cells):
    return sum(grid.spot_at(9 + q, 9 + r) for q, r in cells)


def test_a_cell_has_a_spot_exactly_if_the_rows_beside_it_are_on_the_grid():
    for column, row in product([-1, 0, 1, COLUMNS - 1, COLUMNS], [0, 1, ROWS - 2, ROWS - 1, ROWS]):
        spot = grid.spot_at(column, row)
        if column in (-1, COLUMNS) or row not in (1, ROWS - 2):
            assert spot == 0
        else:
            assert grid.column_and_row(spot) == (column, row)


def test_the_first_and_the_last_spot_are_like_any_other():
    drawn = Drawn("wQ bQ")
    board = drawn.game.board(drawn.state)
    first, *others, last = board.each(grid.EVERYWHERE)
    assert len(others) == COLUMNS * ROWS - 2
    for spot in first, last:
        assert grid.is_spot(spot)
        assert board.height(spot) == 0
    assert grid.indexes_within((last, 0, others[0], first), first | last) == [0, 3]
    assert message(InvalidValue, board.cell, last << 1) == (
        "this needs one cell, not a cell off the board"
    )


def test_a_sets_cells_are_numbered_row_by_row():
    cells = [(5, 0), (-5, 1), (0, 1)]
    assert [grid.nth(spots(*cells), n) for n in range(3)] == [spots(cell) for cell in cells]
    assert message(IndexError, grid.nth, spots(*cells), 3) == "the set has too few cells"


def test_a_set_can_be_shifted_by_one_cell_in_any_direction():
    for q, r in DIRECTIONS:
        assert grid.shifted(spots((0, 0), (2, 1)), q, r) == spots((q, r), (2 + q, 1 + r))


@pytest.mark.clause("H9")
def test_two_cells_flank_a_step_only_across_a_diagonal():
    others = set(product(range(-3, 4), repeat=2)) - {(0, 0)}
    flanking = {cell for cell in others if grid.flank_a_step(spots((0, 0), cell))}
    assert flanking == {(1, 1), (2, -1), (1, -2), (-1, -1), (-2, 1), (-1, 2)}


@pytest.mark.clause("H7")
def test_each_piece_of_a_ring_touches_its_hole_until_the_ring_is_broken():
    for cell in DIRECTIONS:
        assert grid.touches_small_hole(spots(*DIRECTIONS), spots(cell))
    for cell in DIRECTIONS[1:]:
        assert not grid.touches_small_hole(spots(*DIRECTIONS[1:]), spots(cell))


def test_a_line_has_a_pinned_middle_and_no_pockets():
    line = spots((0, 0), (1, 0), (2, 0))
    assert grid.pins_and_pockets(line, line) == (spots((1, 0)), 0)
    assert grid.pins_and_pockets(line, 0) == (0, 0)
