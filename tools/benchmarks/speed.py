"""This library beside OpenSpiel's Hive, which is C++; and its memory and time to import.

Only the public API is used: immutable states, checked `apply`, H21 on, and a new game object for
each game.
"""

import argparse
import gc
import os
import platform
import random
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import pyspiel

import fireflies
from fireflies import Hive
from fireflies.hive.firefly import RULE_SETS
from tools.benchmarks.timing import compare, heading, spread, version_of
from tools.benchmarks.workloads import (
    PLAYOUT_GAMES,
    PLAYOUT_PLIES,
    RECORDS,
    hive_playouts,
    per_second,
    real_games,
    replay,
)

PEER = pyspiel.load_game("hive", {"board_size": 14})


def our_playout_rate(seed, firefly=None):
    return per_second(hive_playouts(seed, firefly))


def peer_playout_rate(seed):
    return per_second(partial(peer_playouts, seed))


def rate_of(work, *arguments):
    """One side of a comparison whose work is the same in every round."""
    return lambda seed: per_second(partial(work, *arguments))


def peer_playouts(seed):
    pick, plies = random.Random(seed).choice, 0
    for _ in range(PLAYOUT_GAMES):
        state = PEER.new_initial_state()
        for _ in range(PLAYOUT_PLIES):
            actions = state.legal_actions()
            if not actions:
                break
            state.apply_action(pick(actions))
            plies += 1
    return plies


def peer_replay(games):
    for moves in games:
        state = PEER.new_initial_state()
        for text in moves:
            state.apply_action_with_legality_check(state.string_to_action(text))
    return sum(map(len, games))


def peer_accepts(moves):
    try:
        state = PEER.new_initial_state()
        for text in moves:
            if (action := state.string_to_action(text)) not in state.legal_actions():
                return False
            state.apply_action(action)
    except pyspiel.SpielError:
        return False
    return True


def middle_games(games):
    """The position after 30 plies of every eighth game, for us and for the peer."""
    game, positions = Hive("MLP", None), []
    for moves in [moves for moves in games if len(moves) > 40][::8]:
        ours, theirs = game.start(), PEER.new_initial_state()
        for text in moves[:30]:
            ours = game.apply(ours, game.parse(ours, text))
            theirs.apply_action(theirs.string_to_action(text))
        positions.append((ours, theirs))
    return positions


def our_perft(positions):
    """The loop that the peer runs too, with every move checked."""
    for state, _ in positions:
        game = Hive("MLP", None)
        sum(len(game.legal_actions(game.apply(state, a))) for a in game.legal_actions(state))
    return len(positions)


def our_own_perft(positions):
    for state, _ in positions:
        Hive("MLP", None).perft(state, 2)
    return len(positions)


def peer_perft(positions):
    """OpenSpiel lists a move once for each spelling, so its counts are too high."""
    for _, state in positions:
        sum(len(state.child(action).legal_actions()) for action in state.legal_actions())
    return len(positions)


def peer_perft_once_each(positions, distinct):
    """OpenSpiel expands only the distinct moves, which it is given at no cost."""
    for (_, state), actions in zip(positions, distinct, strict=True):
        sum(len(state.child(action).legal_actions()) for action in actions)
    return len(positions)


def distinct_actions(position):
    game, (ours, theirs) = Hive("MLP", None), position
    return [theirs.string_to_action(game.format(ours, a)) for a in game.legal_actions(ours)]


def import_seconds(statement, cache):
    """In a new process, with bytecode in `cache` as an installed package has it."""
    code = f"import time; t = time.process_time(); {statement}; print(time.process_time() - t)"
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    return float(subprocess.check_output([sys.executable, "-c", code], env=env))


def bytes_a_state(plies, games):
    """Mean memory of a state, with every state of each game kept and its moves listed once."""
    game, pick, kept = Hive("MLP", None), random.Random(1).choice, []
    game.apply(game.start(), game.legal_actions(game.start())[0])
    gc.collect()
    tracemalloc.start()
    for _ in range(games):
        state = game.start()
        for _ in range(plies):
            actions = game.legal_actions(state)
            # A long game is kept going by passing over the moves that would end it.
            while (after := game.apply(state, pick(actions))).result and len(actions) > 1:
                continue
            if after.result:
                break
            kept.append(state := after)
    gc.collect()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(kept), len(kept) // games


def against_the_peer(rounds):
    heading("OpenSpiel")
    compare("playouts, plies", our_playout_rate, peer_playout_rate, rounds)
    if not RECORDS.is_dir():
        print("Replay and perft need the real records: set FIREFLIES_RECORDS.")
        return
    games = list(filter(peer_accepts, real_games()))
    title = f"checked replay of {len(games)} real games, plies"
    compare(title, rate_of(replay, games), rate_of(peer_replay, games), rounds)
    positions = middle_games(games)
    distinct = [distinct_actions(position) for position in positions]
    ours, peers = rate_of(our_perft, positions), rate_of(peer_perft, positions)
    compare(f"perft 2 of {len(positions)} middle games, positions", ours, peers, rounds)
    compare("the same, by `Hive.perft`", rate_of(our_own_perft, positions), peers, rounds)
    once_each = rate_of(peer_perft_once_each, positions, distinct)
    compare("the same, counting each move once", ours, once_each, rounds)


def with_fireflies(rounds):
    heading("without Fireflies")
    for name in RULE_SETS:
        ours = partial(our_playout_rate, firefly=name)
        compare(f"`{name}` playouts, plies", ours, our_playout_rate, rounds)


def footprint(rounds):
    print("\n| measure | figure |\n| --- | --- |")
    for plies, games in (PLAYOUT_PLIES, 20), (20_000, 1):
        size, length = bytes_a_state(plies, games)
        print(f"| bytes a state, in games of {length:,} plies | {size:,.0f} |", flush=True)
    base = "import attrs, cattrs, transitions"
    for names in "", "Hive", "Flashlights, Hive, Match":
        statement = f"from fireflies import {names}" if names else "import fireflies"
        with tempfile.TemporaryDirectory() as cache:
            import_seconds(f"{statement}; {base}", cache)
            ratios = [
                import_seconds(statement, cache) / import_seconds(base, cache)
                for _ in range(rounds)
            ]
        print(f"| `{statement}` over `{base}` | {spread(ratios, 2)} |", flush=True)


PARTS = {"peer": against_the_peer, "fireflies": with_fireflies, "footprint": footprint}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--only", choices=PARTS, action="append", help="the tables to make")
    arguments = parser.parse_args()
    rounds, build = max(2, arguments.rounds), version_of(Path(fireflies.__file__).parents[1])
    print(f"{build}, Python {platform.python_version()} on {platform.machine()}, {rounds} rounds")
    for part in arguments.only or PARTS:
        PARTS[part](rounds)
