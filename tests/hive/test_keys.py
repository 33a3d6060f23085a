"""Keys: equal for what H21 calls the same position, and for nothing else."""

from hashlib import blake2b
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fireflies import Hive
from fireflies.hive import Move, Setup
from fireflies.hive.engine import hashing
from tests.hive.drawn import Drawn, played
from tests.hive.harness import FIREFLIES, SHAPES, model_of, plain, random_setup
from tests.hive.house_rules import Greedy, Wary
from tests.hive.positions import SHUFFLE, THERE_AND_BACK

PRIME = 2**64 - 59
quick = settings(max_examples=15, deadline=None, database=None, derandomize=True)
awkward = st.builds(
    random_setup, st.integers().map(Random), st.sampled_from(FIREFLIES), st.sampled_from(SHAPES)
)


def constant(name):
    return pow(int.from_bytes(f"fireflies {name}".encode()), 65537, PRIME)


def by_definition(game, state):
    """The key as docs/rules.md defines it, with the model's moves."""
    position = model_of(game, state)
    total = constant(f"{('white', 'black')[state.to_move]} to move")
    for (q, r), stack in position.stacks.items():
        cell = pow(constant("east"), q, PRIME) * pow(constant("south"), r, PRIME)
        total += sum(constant(p[:2]) * constant("level") ** n * cell for n, p in enumerate(stack))
    if position.turn >= 4 and position.colour + "Q" not in position.cells:
        total += constant("queen due")
    rested = type(position)(position.rules, position.stacks, position.ply)
    if lost := sorted(map(sorted, rested.moves_open - position.moves_open)):
        total += int.from_bytes(blake2b(repr(lost).encode(), digest_size=8).digest())
    return total % PRIME


def moves_from_cell_to_cell(game, state):
    return {
        frozenset((state.cell_of(piece) or piece[:2], to) for piece, to in plain(action))
        for action in game.legal_actions(state)
    }


def placed_again(game, state, move=lambda cell: cell, resting=None, turn=None):
    """The same pieces, set up on other cells or with others resting."""
    stacks = {move(stack.cell): stack.pieces for stack in state.stacks}
    resting = state.resting if resting is None else resting
    setup = Setup(stacks, state.to_move, turn or state.turn, resting)
    return Hive(game.expansions, game.firefly, fireflies=game.fireflies, setup=setup).start()


PINNED = [
    ("", 0xA128D832B828C554, 0xA128D832B828C554),
    ("wS1", 0x3C9CA1B0C60829CE, 0x3C9CA1B0C60829CE),
    ("wP;bS1 wP-;wQ -wP;bQ bS1-;wB1 -wQ;bA1 bQ-;wB1 wQ", 0xB06E981C4B991FED, 0x1B9B7B3D035BE9CF),
    (
        "wP;bS1 wP-;wQ -wP;bQ bS1-;wA1 -wQ;bA1 bQ-;wA1 \\wP;bA1 wP\\",
        0xB2E28D00D3E6CD48,
        0x00840C0D6985E6A9,
    ),
]


@pytest.mark.parametrize(("moves", "key", "symmetric"), PINNED)
def test_keys_never_change(moves, key, symmetric):
    game, state = played(moves)
    assert game.key(state) == by_definition(game, state) == key
    assert game.key(state, symmetric=True) == symmetric


@pytest.mark.parametrize("firefly", FIREFLIES)
def test_the_key_that_is_kept_move_by_move_is_that_of_the_definition(firefly):
    game, rng = Hive("MLP", firefly), Random(f"keys {firefly}")
    state = game.start()
    while state.ply < 90 and (legal := list(game.legal_actions(state))):
        if state.ply % 3 == 0:
            assert game.key(state) == by_definition(game, state)
        climbs = [a for a in legal if isinstance(a, Move) and state.pieces_at(a.to)]
        state = game.apply(state, rng.choice(climbs if climbs and rng.random() < 0.3 else legal))


@pytest.mark.clause("H21")
@quick
@given(awkward, st.sampled_from([None, None, Greedy(), Wary()]))
def test_keys_are_equal_exactly_when_resting_leaves_the_same_moves(pair, house):
    game, state = pair.game, pair.state
    if house and game.firefly not in (None, "written"):
        game = Hive("MLP", house, fireflies=game.fireflies)
    tops = [stack.pieces[-1] for stack in state.stacks]
    found = set()
    for resting in [], state.resting, *([piece] for piece in tops):
        twin = placed_again(game, state, resting=resting)
        found.add((game.key(twin), frozenset(moves_from_cell_to_cell(game, twin))))
    if not state.result:
        assert len(found) == len({key for key, _ in found}) == len({moves for _, moves in found})


def images(shift):
    def image(cell, turns, mirrored):
        q, r = (cell[0], -cell[0] - cell[1]) if mirrored else cell
        for _ in range(turns):
            q, r = q + r, -q
        return q + shift[0], r + shift[1]

    return [lambda c, n=n: image(c, n % 6, n >= 6) for n in range(12)]


@quick
@given(awkward, st.tuples(*[st.integers(-(10**8), 10**8)] * 2))
def test_the_twelve_symmetries_and_any_shift_keep_the_symmetric_key(pair, shift):
    game, state = pair.game, pair.state
    twins = [placed_again(game, state, image) for image in images(shift)]
    assert {game.key(twin, symmetric=True) for twin in twins} == {game.key(state, symmetric=True)}
    assert len({game.key(twin) for twin in twins}) == len({twin.stacks for twin in twins})
    assert all(0 <= game.key(twin, symmetric) < 2**64 for twin in twins for symmetric in (0, 1))


def test_the_symmetric_key_tells_other_shapes_apart():
    game = Hive(firefly=None)
    states = [game.start()]
    for _ in range(3):
        states = [game.apply(state, a) for state in states for a in game.legal_actions(state)]
    # White's first piece, Black's, and White's second: in line with them, or at an angle.
    assert len({game.key(state, symmetric=True) for state in states}) == 4 * 4 * 5 * 2


def test_the_way_to_a_position_does_not_count():
    start = "wS1;bS1 wS1-;wQ -wS1;bQ bS1-;"
    game, one = played(start + "wA1 \\wQ;bA1 bQ/;wA2 /wQ;bG1 bQ\\")
    _, other = played(start + "wA1 /wQ;bG1 bQ\\;wA2 \\wQ;bA1 bQ/")
    assert one != other
    assert game.key(one) == game.key(other) == game.key(placed_again(game, one, turn=99))


def test_nor_does_a_draw_by_repetition():
    board = Drawn(SHUFFLE)
    key = board.game.key(board.state)
    assert board.play(*THERE_AND_BACK * 2).state.result
    assert board.game.key(board.state) == key


def test_what_does_count():
    boards = [
        Drawn("wQ bQ+bB1+wB1 wA1"),
        Drawn("wQ bQ+bB1+wB1 wA1", to_move=1),
        Drawn("wQ bQ+wB1+bB1 wA1"),
        Drawn("wQ bQ+bB1+wB1 bA1"),
        Drawn("wQ bQ+bB1+wB1 wG1"),
        Drawn("wQ bQ+bB1+wB1 wA1", resting="wA1"),
        Drawn("wS1 bQ", turn=3),
        Drawn("wS1 bQ", turn=4),  # the Queen is due
    ]
    for symmetric in False, True:
        assert len({b.game.key(b.state, symmetric) for b in boards}) == len(boards)


@pytest.mark.parametrize("name", ["east", "wQ"])
def test_the_constants_are_those_of_the_definition(name):
    assert hashing.constant(name) == constant(name)


def test_so_is_the_weight_of_a_cell_near_or_far():
    east, south = constant("east"), constant("south")
    for q, r in product([-1000, -65, -64, 0, 63, 64, 1000], repeat=2):
        assert hashing.weight_of((q, r)) == pow(east, q, PRIME) * pow(south, r, PRIME) % PRIME


@pytest.mark.clause("H21")
@pytest.mark.parametrize(
    ("picture", "to_move", "resting", "counts"),
    [
        ("wQ bQ bA1", 1, "bA1", True),
        ("bQ bP wQ", 1, "wQ", True),  # it could have been thrown
        ("wF1 wQ bQ bA1 wF2", 0, "wF1", True),  # it could have shared
        ("wA1 bQ", 0, "wA1", False),  # nothing moves before the Queen is placed
    ],
)
def test_what_rests_counts_by_the_moves_that_it_takes_away(picture, to_move, resting, counts):
    tired, fresh = (
        Drawn(picture, "alternative", to_move=to_move, resting=pieces) for pieces in (resting, "")
    )
    key = tired.game.key(tired.state)
    assert key == by_definition(tired.game, tired.state)
    assert (key != fresh.game.key(fresh.state)) == counts


@pytest.mark.clause("H21")
def test_or_by_those_that_it_gives():
    class Startling(Greedy):
        def sends(self, board, start):
            return super().sends(board, start) if board.resting else ()

    board = Drawn("wF1 wQ bQ bA1", Startling(), resting="bQ")
    game, state = board.game, board.state
    assert game.key(state) != game.key(placed_again(game, state, resting=()))
    turned = placed_again(game, state, images((0, 0))[1])
    assert game.key(state, symmetric=True) == game.key(turned, symmetric=True)
