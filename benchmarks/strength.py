"""How often our bots beat random play, half the games from each side of the table.

The search has its default budget, which is in nodes: the machine and its load change no result.
"""

import argparse
import sys

from fireflies import Flashlights, Hive
from fireflies.bots import simulate
from fireflies.bots.estimate import rate
from fireflies.hive.firefly import RULE_SETS

HIVE_TARGET = 0.95
SEED = 1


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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hive", type=int, default=100, help="games under each rule set")
    parser.add_argument("--flashlights", type=int, default=1200, help="games at each table size")
    arguments = parser.parse_args()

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
