"""How strong our bots are: against random play or, with --release, against 1.1.0's search.

Against random play the budget is in nodes, so the machine and its load change no result. Against
1.1.0 both searches have the same CPU time for a move, each on its own build of the engine. That
fails if the whole 95% interval of our score lies under one half.
"""

import argparse
import sys
import time
from pathlib import Path

from fireflies import Flashlights, Hive
from fireflies.adapters.uhp import UhpBot
from fireflies.bots import SearchBot, simulate
from fireflies.bots.estimate import rate, score
from fireflies.hive.firefly import RULE_SETS

HIVE_TARGET = 0.95
SEED = 1
TYPES = [*(f"Base+F:{rules}" for rules in RULE_SETS), "Base+MLP"]
RELEASE_ENGINE = """
import sys, time
sys.path.insert(0, sys.argv[1])
from fireflies.adapters import uhp
assert uhp.__file__.startswith(sys.argv[1]), f"{sys.argv[1]} holds no build of fireflies"
uhp._TIME_TO_ANSWER = 0  # its search gets the whole time, as ours does
uhp.Engine(clock=time.process_time).serve(sys.stdin.buffer, sys.stdout.buffer)
"""


def against_random(game, games):
    """The best bot's games, shared equally between the seats: its win rate and their length."""
    seats, wins, plies, played = len(game.seat_names), 0, 0, 0
    for seat in range(seats):
        bots = ["best" if other == seat else "random" for other in range(seats)]
        for outcome in simulate(game, games // seats, bots, seed=SEED + seat).outcomes:
            wins += outcome.result is not None and outcome.result.winners == (seat,)
            plies += outcome.plies
            played += 1
    return wins, played, plies / played


def report(name, wins, played, plies):
    won = rate(wins, played)
    print(
        f"| {name} | {wins} of {played} | {won.value:.1%} ({won.low:.1%} to {won.high:.1%}) "
        f"| {plies:.0f} |",
        flush=True,
    )
    return won


def against_release(source, games, seconds):
    """Paired games, shared equally between the types. Returns our score over all of them."""

    def new(seed):
        return SearchBot(seed, seconds=seconds, clock=time.process_time)

    def old(seed):
        command = [sys.executable, "-c", RELEASE_ENGINE, source.resolve()]
        return UhpBot(command, seconds=seconds, timeout=600)

    def row(name, pairs):
        points = [point for pair in pairs for point in pair]
        share = score([sum(pair) / 2 for pair in pairs], len(pairs))
        tally = " | ".join(str(points.count(point)) for point in (1, 0.5, 0))
        print(
            f"| {name} | {tally} | {share.value:.1%} ({share.low:.1%} to {share.high:.1%}) |",
            flush=True,
        )
        return share

    print("| game | won | drawn or cut | lost | score (95% interval) |\n" + "| --- " * 5 + "|")
    everything = []
    for seed, name in enumerate(TYPES, SEED):
        game, count = Hive.from_type(name), games // len(TYPES)
        run = simulate(game, count, [new, old], seed=seed, paired=True, max_plies=150)
        if forfeits := run.summary()["forfeits"]:
            sys.exit(f"a bot failed: {forfeits[0]}")
        winners = [outcome.result and outcome.result.winners for outcome in run.outcomes]
        points = [(at % 2 in won) if won else 0.5 for at, won in enumerate(winners)]
        pairs = list(zip(points[::2], points[1::2], strict=True))
        row(name, pairs)
        everything += pairs
    return row("all", everything)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hive", type=int, default=100, help="games under each rule set")
    parser.add_argument("--flashlights", type=int, default=1200, help="games at each table size")
    parser.add_argument("--release", type=Path, metavar="FOLDER", help="a build of 1.1.0 to play")
    parser.add_argument("--games", type=int, default=200, help="games against it")
    parser.add_argument("--seconds", type=float, default=0.05, help="CPU time a move in those")
    arguments = parser.parse_args()
    if arguments.release:
        share = against_release(arguments.release, arguments.games, arguments.seconds)
        sys.exit(0 if share.high >= 0.5 else "the search is weaker than 1.1.0's")

    missed = []
    print("| game | won | rate (95% interval) | mean plies |\n| --- | --- | --- | --- |")
    for rules in RULE_SETS:
        game = Hive(firefly=rules)
        if report(game.type, *against_random(game, arguments.hive)).value < HIVE_TARGET:
            missed.append(game.type)
    for players in 2, 4, 6:
        name = f"Flashlights, {players} players"
        won = report(name, *against_random(Flashlights(players), arguments.flashlights))
        if won.low <= 1 / players:
            missed.append(name)
    sys.exit(f"the target is missed for {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
