"""Does the search find the forced wins in real games' puzzles, and how fast?

The limit is in CPU time, so that a busy machine gives the same result. Other moves than the listed
one may win, so each answer is proved against every defence, with the public API alone.
"""

import argparse
import csv
import statistics
import sys
import time
from collections import defaultdict

from fireflies import Hive
from fireflies.bots import SearchBot
from fireflies.hive import Move
from tools.benchmarks.workloads import RECORDS

TARGETS = {1: 1.0, 3: 1.0, 5: 0.9}  # by plies, the share that must be solved


def puzzles(records):
    """Each puzzle's game, position and plies to the win."""
    with (records / "puzzles.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            game, state = Hive.from_game_string(
                row["game string"], queen_first=True, repetition=False
            )
            yield game, state, int(row["win in plies"])


def forces_win(game, state, action, plies, hints=None):
    """Whether an action wins within so many plies, its own included, whatever the defence."""
    hints = defaultdict(list) if hints is None else hints
    seat, after = state.to_move, game.apply(state, action)
    if after.result or plies < 3:
        return _won(after, seat)
    replies = game.legal_actions(after)
    for reply in _hinted(replies, hints[plies - 1]):
        position = game.apply(after, reply)
        if not (_won(position, seat) or _has_win(game, position, plies - 2, hints)):
            _remember(hints[plies - 1], reply)
            return False
    return True


def _won(state, seat):
    return state.result is not None and state.result.winners == (seat,)


def _has_win(game, state, plies, hints):
    """Hints and the search only suggest moves to try first; `forces_win` decides."""
    if state.result:
        return False
    actions = game.legal_actions(state)
    if plies > 1:
        first = [SearchBot(0, depth=(plies + 1) // 2).choose(game.view(state, state.to_move))]
    else:
        first = hints[plies]
    for action in _hinted(actions, first):
        if forces_win(game, state, action, plies, hints):
            _remember(hints[plies], action)
            return True
    return False


def _hinted(actions, hints):
    first = [hint for hint in hints if isinstance(hint, Move) and hint in actions]
    yield from first
    yield from (action for action in actions if action not in first)


def _remember(hints, action):
    hints[:] = [action, *(hint for hint in hints if hint != action)][:4]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="CPU time for each puzzle")
    seconds = parser.parse_args().seconds
    if not (RECORDS / "puzzles.tsv").is_file():
        sys.exit(f"no puzzles.tsv in {RECORDS}; FIREFLIES_RECORDS names another folder")

    times, solved = defaultdict(list), defaultdict(int)
    for number, (game, state, plies) in enumerate(puzzles(RECORDS), 1):
        bot = SearchBot(0, seconds=seconds, clock=time.process_time)
        start = time.process_time()
        action = bot.choose(game.view(state, state.to_move))
        times[plies].append(time.process_time() - start)
        if forces_win(game, state, action, plies):
            solved[plies] += 1
        else:
            print(f"puzzle {number}: {game.format(state, action)} does not win in {plies} plies")

    print("| plies | solved | median | slowest |\n| --- | --- | --- | --- |")
    for plies, taken in sorted(times.items()):
        print(
            f"| {plies} | {solved[plies]} of {len(taken)} "
            f"| {statistics.median(taken) * 1000:,.1f} ms | {max(taken) * 1000:,.1f} ms |"
        )
    missed = [n for n, share in TARGETS.items() if solved[n] < share * len(times[n])]
    sys.exit(f"the target is missed at {missed} plies" if missed else 0)


if __name__ == "__main__":
    main()
