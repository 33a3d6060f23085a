"""How much of a Hive search's time goes on keeping keys.

A key is kept up as each move is made, so that part cannot be timed alone. The bound here charges
the key with `game.key` and with all of making the moves, which are played again just as the search
played them.
"""

import argparse
import gc
import statistics
import sys
import time
from unittest import mock

from fireflies import Hive
from fireflies.bots import SearchBot
from fireflies.bots.search.tree import Tree
from fireflies.hive.play import advance

TARGET = 0.2
TYPES = "Base+F:written", "Base+F:diagram", "Base+F:alternative", "Base+MLP", "Base+MLPF:diagram"


def positions(game):
    """Every sixth position of a game between weak searches."""
    bot, state, views = SearchBot(1, nodes=150), game.start(), []
    while not state.result and state.ply < 40:
        views.append(game.view(state, state.to_move))
        state = game.apply(state, bot.choose(views[-1]))
    return views[8::6]


def search(views):
    for view in views:
        SearchBot(1).choose(view)


def work_of(views):
    """The moves that the searches make, and the states whose keys they ask for."""
    moves, keyed, after, key = [], [], Tree.after, Tree.key
    with (
        mock.patch.object(Tree, "after", lambda t, *move: moves.append(move) or after(t, *move)),
        mock.patch.object(Tree, "key", lambda t, state: keyed.append(state) or key(t, state)),
    ):
        search(views)
    assert keyed
    return moves, keyed


def seconds(work, *arguments):
    gc.collect()
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def ask(game, keyed):
    for state in keyed:
        game.key(state)


def make(game, moves):
    for state, action in moves:
        advance(game._rules, state, action)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds, worst = parser.parse_args().rounds, 0
    print("| share of a search's time | `game.key` | with making the moves |\n| --- | --- | --- |")
    for game in map(Hive.from_type, TYPES):
        views = positions(game)
        moves, keyed = work_of(views)
        shares = []
        for _ in range(rounds):
            whole, asking = seconds(search, views), seconds(ask, game, keyed)
            shares.append((asking / whole, (asking + seconds(make, game, moves)) / whole))
        alone, bound = map(statistics.median, zip(*shares, strict=True))
        print(f"| {game.type} | {alone:.0%} | {bound:.0%} |", flush=True)
        worst = max(worst, bound)
    sys.exit(0 if worst <= TARGET else f"keys may cost more than {TARGET:.0%} of a search")


if __name__ == "__main__":
    main()
