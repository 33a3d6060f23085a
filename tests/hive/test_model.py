"""The engine, held against a plain model of the rules."""

from collections import Counter
from random import Random

import pytest

from tests.hive.harness import FIREFLIES, SHAPES, Pair, choose, random_rules, random_setup
from tests.hive.model import AROUND, Rules

TASTES = ("stacks", "holes", "powers", "repeats")


def runs(quick, long):
    return pytest.mark.parametrize(
        "seeds",
        [
            pytest.param(range(quick), id="quick"),
            pytest.param(range(quick, quick + long), id="long", marks=pytest.mark.slow),
        ],
    )


@runs(4, 24)
@pytest.mark.parametrize("firefly", FIREFLIES)
def test_random_games(firefly, seeds):
    met = Counter()
    for seed in seeds:
        rng = Random(f"{firefly} {seed}")
        pair = Pair(random_rules(rng, firefly))
        for ply in range(70):
            pair.compare()
            if ply % 10 == seed % 10:
                pair.compare_closely(rng)
                pair.compare_refusals(rng, most=60)
            if pair.position.result:
                break
            pair.play(choose(rng, pair, TASTES[seed % 4]))
            met["stacks"] += any(len(stack) > 1 for stack in pair.position.stacks.values())
            met["repeats"] += pair.position.occurrence > 1
    assert met["stacks"]
    assert met["repeats"] or len(seeds) < 10


@runs(2, 20)
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("firefly", FIREFLIES)
def test_set_up_positions(firefly, shape, seeds):
    for seed in seeds:
        rng = Random(f"{firefly} {shape} {seed}")
        pair = random_setup(rng, firefly, shape)
        pair.compare_closely(rng)
        pair.compare_refusals(rng, most=40)
        for _ in range(4):
            pair.compare()
            if pair.position.result:
                break
            pair.play(choose(rng, pair, rng.choice(TASTES)))


@runs(1, 4)
@pytest.mark.parametrize("firefly", FIREFLIES)
def test_every_piece_to_every_cell_nearby(firefly, seeds):
    for seed in seeds:
        rng = Random(f"{firefly} {seed}")
        random_setup(
            rng, firefly, SHAPES[-1 - seed % 7] if seed % 2 else "towers"
        ).compare_refusals(rng)


@runs(6, 50)
@pytest.mark.parametrize("firefly", FIREFLIES)
def test_repetitions_in_small_hives(firefly, seeds):
    endings = Counter()
    for seed in seeds:
        rng = Random(f"{firefly} {seed}")
        pair = random_setup(rng, firefly, "towers")
        for _ in range(24):
            pair.compare()
            if pair.position.result:
                endings[pair.position.result[1]] += 1
                pair.compare_refusals(rng, most=5)
                break
            for _ in range(5):  # a placement would make every earlier position unrepeatable
                action = choose(rng, pair, "repeats")
                if all(piece in pair.position.cells for piece, _ in action):
                    break
            pair.play(action)
    assert endings["repetition"]


def walk(firefly, direction, row, far):
    """Drive a hive along, the hindmost pieces first, until all of it is `far` cells away."""
    rng = Random(f"{firefly} {direction}")
    pair = Pair(Rules("MP", firefly), {(q, 0): (name,) for q, name in enumerate(row.split())}, 20)
    dq, dr = direction

    def along(cell):
        q, r = cell
        return (q * (2 * dq + dr) + r * (dq + 2 * dr)) / 2

    def moves(position):
        """Placements would weigh the hive down, so neither side is left with only those."""
        return sorted(a for a in position.legal if a and a[0][0] in position.cells)

    def goes_on(position):
        return any(moves(position.after(action)) for action in moves(position))

    def gain(action):
        cells, rear = pair.position.cells, min(map(along, pair.position.stacks))
        return rng.random() / 4 + sum(
            0.7 ** (along(cells[piece]) - rear) - 0.7 ** (along(to) - rear) for piece, to in action
        )

    while min(map(along, pair.position.stacks)) < far:
        pair.compare()
        if pair.position.ply % 97 == 0:
            pair.compare_closely(rng)
            pair.compare_refusals(rng, most=30)
        best_first = sorted(moves(pair.position), key=gain, reverse=True)
        pair.play(next(action for action in best_first if goes_on(pair.position.after(action))))
        assert pair.position.ply < 40 * far


@pytest.mark.parametrize("direction", AROUND)
def test_the_hive_walks_off_the_first_grid(direction):
    walk("alternative", direction, "wA1 wQ wF1 bF1 bQ bA1", 30)


@pytest.mark.slow
@pytest.mark.parametrize("direction", AROUND)
@pytest.mark.parametrize("firefly", ["written", "diagram", "alternative"])
def test_the_hive_walks_200_cells(firefly, direction):
    walk(firefly, direction, "wA1 wQ wF1 wF2 bQ bA1", 200)
