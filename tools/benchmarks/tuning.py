"""Fit the weights of the Hive evaluation to the search's games against itself.

    python -m tools.benchmarks.tuning games.uhp --play 500 > new_weights.py

It adds games to the file, and prints a new `bots/search/weights.py` that fits all of them. That is
a logistic regression on the features, towards a blend of each game's result and the evaluations
that led up to it (TD(lambda)). It starts from the present weights, and stays near them where the
games say little. Judge new weights by `tools.benchmarks.strength`, not by the fit.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

from fireflies import Hive
from fireflies.bots import SearchBot
from fireflies.bots.search.evaluation import NAMES, counts
from fireflies.bots.search.tree import Budget, Tree
from fireflies.bots.search.weights import TEMPO, WEIGHTS
from fireflies.hive.firefly import RULE_SETS

TYPES = ["Base", "Base+MLP", *(f"Base+{more}F:{r}" for r in RULE_SETS for more in ("", "MLP"))]
OPENING_PLIES, MAX_PLIES, BLUNDERS = 4, 100, 0.04  # random moves show what a bad one costs
SCALE, LAMBDA = 200, 0.75
STAY, ALIKE = 30, 20  # how hard weights are held, and the mover's made to change as the waiter's
HEADER = '''"""What each feature is worth. `python -m tools.benchmarks.tuning` fits these."""

from typing import Final

TEMPO: Final = {}
WEIGHTS: Final = {{  # to the side to move, and to the side that waits'''


def self_play(number):
    game, rng = Hive.from_type(TYPES[number % len(TYPES)]), Random(number)
    bot, state, actions = SearchBot(number, depth=2, nodes=500), game.start(), []
    while not state.result and state.ply < MAX_PLIES:
        view = game.view(state, state.to_move)
        at_random = state.ply < OPENING_PLIES or rng.random() < BLUNDERS
        actions.append(rng.choice(view.legal_actions) if at_random else bot.choose(view))
        state = game.apply(state, actions[-1])
    return game.game_string(actions)


def positions(line):
    """A row of counts for each position after the opening, and the last mover's points."""
    game_type, _, _, *moves = line.split(";")
    game = Hive.from_type(game_type)
    tree, state, rows = Tree(game, Budget(None, None, float)), game.start(), []
    for move in moves:
        rows.append(counts(tree, state, tree.mover(state)))
        state = game.apply(state, game.parse(state, move))
    if not state.result or not state.result.winners:
        return np.array(rows[OPENING_PLIES:], np.int8), 0.5
    # A search sees a win in one for itself, so that position is left out.
    return np.array(rows[OPENING_PLIES:-1], np.int8), float(
        state.result.winners[0] == state.to_move
    )


def chances(rows, weights):
    return 1 / (1 + np.exp(-(rows @ weights)))


def targets(rows, points, weights, blend):
    found = []
    for chance in chances(rows, weights)[::-1].tolist():
        found.append(points)
        points = 1 - (blend * points + (1 - blend) * chance)
    return found[::-1]


def fit(games):
    size = len(NAMES)
    rows = np.vstack([rows for rows, _ in games]).astype(float)
    sums = np.hstack([np.zeros((size, 1)), np.eye(size), np.eye(size)])
    penalty = STAY * np.eye(2 * size + 1) + ALIKE * sums.T @ sums
    movers, waiters = np.array([WEIGHTS[name] for name in NAMES]).T
    present = weights = np.array([TEMPO, *movers, *-waiters]) / SCALE
    for _ in range(7):
        wanted = np.concatenate([targets(*game, weights, LAMBDA) for game in games])
        for _ in range(2):  # Newton's steps
            found = chances(rows, weights)
            curvature = (rows.T * (found * (1 - found))) @ rows + penalty
            slope = rows.T @ (found - wanted) + penalty @ (weights - present)
            weights = weights - np.linalg.solve(curvature, slope)
    return [round(SCALE * weight) for weight in weights]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="a file of game strings")
    parser.add_argument("--play", type=int, default=0, help="how many games to add first")
    arguments = parser.parse_args()

    with arguments.games.open("a+", encoding="utf-8") as file:
        file.seek(0)
        lines = file.read().splitlines()
        for _ in range(arguments.play):
            lines.append(self_play(len(lines)))
            print(lines[-1], file=file, flush=True)
    if not lines:
        parser.error("there are no games to fit: say --play 500")
    tempo, *weights = fit([game for game in map(positions, lines) if len(game[0])])
    print(HEADER.format(tempo))
    for name, mover, waiter in zip(NAMES, weights, weights[len(NAMES) :], strict=False):
        print(f'    "{name}": ({mover}, {-waiter}),')
    print("}")


if __name__ == "__main__":
    main()
