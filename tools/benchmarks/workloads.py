"""The work that the benchmarks time, written against the public API alone.

A workload takes a seed and prepares its input. It returns the function to time, which returns how
many units it did. Run as a program, this module times workloads for another process: it reads
`NAME SEED` a line, and answers each with a rate.
"""

import gc
import os
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from random import Random

from fireflies import Flashlights, Hive, IllegalAction, Match, audit
from fireflies.render import html

RECORDS = Path(os.environ.get("FIREFLIES_RECORDS", Path(__file__).parents[3] / "shared/records"))
PLAYOUT_GAMES = 15
PLAYOUT_PLIES = 160  # about the length of OpenSpiel's random games, which end at its board's edge


def per_second(work):
    """Units a second of CPU time."""
    gc.collect()
    start = time.process_time()
    done = work()
    return done / (time.process_time() - start)


def hive_playouts(seed, firefly=None):
    def work():
        pick, plies = Random(seed).choice, 0
        for _ in range(PLAYOUT_GAMES):
            game = Hive("MLP", firefly)
            state = game.start()
            for _ in range(PLAYOUT_PLIES):
                actions = game.legal_actions(state)
                if not actions:
                    break
                state = game.apply(state, pick(actions))
                plies += 1
        return plies

    return work


def replay(games):
    """Parse, check and play each move of each game."""
    for moves in games:
        game = Hive("MLP", None)
        state = game.start()
        for text in moves:
            state = game.apply(state, game.parse(state, text))
    return sum(map(len, games))


@cache
def real_games():
    """The moves of each real Base+MLP game that is legal to its end."""
    games = []
    for line in (RECORDS / "games.uhp").read_text(encoding="utf-8").splitlines():
        kind, _, _, *moves = line.split(";")
        if kind == "Base+MLP":
            with suppress(IllegalAction):
                replay([moves])
                games.append(moves)
    return games


def checked_replay(seed):
    return partial(replay, real_games())


def flashlights_playouts(seed, games=30):
    def work():
        game, rng = Flashlights(3), Random(seed)
        for _ in range(games):
            state = game.start()
            while not game.result(state):
                if chances := game.chances(state):
                    [action] = rng.choices(*zip(*chances, strict=True))
                else:
                    action = rng.choice(game.legal_actions(state))
                state = game.apply(state, action)
        return games

    return work


def random_matches(game, seed, count=8):
    """Finished matches. Ending one reveals its dice, so that an audit checks them too."""
    matches = [Match(game, seed * count + number) for number in range(count)]
    pick = Random(seed).choice
    for match in matches:
        while not match.result and match.revision < PLAYOUT_PLIES:
            match.play(pick(game.legal_actions(match.state)))
        if not match.result:
            match.abandon()
    return matches


def playing(game, seed):
    return lambda: sum(match.revision for match in random_matches(game, seed))


def audits(game, seed):
    folder, entries = tempfile.TemporaryDirectory(), 0
    for number, match in enumerate(random_matches(game, seed)):
        match.save(Path(folder.name, f"{number}.jsonl"))
        entries += match.revision

    def work():
        reports = [audit(path)[0] for path in Path(folder.name).iterdir()]
        assert all(report.ok and not report.unchecked for report in reports)
        return entries

    return work


def loading(game, seed):
    logs = [match.entries for match in random_matches(game, seed)]
    return lambda: sum(Match.from_entries(log).revision for log in logs)


def pages(game, seed):
    matches = random_matches(game, seed, count=3)
    return lambda: sum(len(match.plies) for match in matches if html(match))


def learning(game, seed, episodes=4):
    from fireflies.adapters.pettingzoo import GameEnv  # slow to import, and an extra

    env = GameEnv(game, max_steps=150)

    def work():
        rng, steps = Random(seed), 0
        for _ in range(episodes):
            env.reset(seed=rng.getrandbits(32))
            for _ in env.agent_iter():
                seen, _, terminated, truncated, _ = env.last()
                if terminated or truncated:
                    env.step(None)
                else:
                    legal = seen["action_mask"].view(bool).nonzero()[0]
                    env.step(legal[rng.randrange(len(legal))])
                    steps += 1
        return steps

    return work


WORKLOADS = {
    "Hive playouts, plies": hive_playouts,
    "checked replay, plies": checked_replay,
    "Flashlights playouts, games": flashlights_playouts,
    **{
        f"{title} of {name}, {unit}": partial(workload, game)
        for title, unit, workload in [
            ("audit", "entries", audits),
            ("`Match.from_entries`", "entries", loading),
            ("`Match.play`", "entries", playing),
            ("replay page", "plies", pages),
            ("PettingZoo environment", "steps", learning),
        ]
        for name, game in [("Hive", Hive("MLP")), ("Flashlights", Flashlights(3))]
    },
}

if __name__ == "__main__":
    for request in sys.stdin:
        name, _, seed = request.rpartition(" ")
        print(per_second(WORKLOADS[name](int(seed))), flush=True)
