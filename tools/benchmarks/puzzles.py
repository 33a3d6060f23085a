"""Does `analyse` prove the forced wins in real games' puzzles, at their length, and how fast?

H21 is off, since some of the games repeat a position on the way. With `--check`, each winning move
is played out again by this file's own `forces_win`, which shares no code with the prover.
"""

import argparse
import csv
import statistics
import sys
import time
from collections import Counter, defaultdict

from fireflies import Hive
from fireflies.bots import SearchBot, analyse
from fireflies.hive import Move
from tools.benchmarks.workloads import RECORDS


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
    if after.result or plies < 2:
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
    if state.result or plies < 1:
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
    parser.add_argument("--nodes", type=int, help="the budget for each; by default, analyse's own")
    parser.add_argument("--check", action="store_true", help="check each proof a second time")
    arguments = parser.parse_args()
    if not (RECORDS / "puzzles.tsv").is_file():
        sys.exit(f"no puzzles.tsv in {RECORDS}; FIREFLIES_RECORDS names another folder")

    times, as_stated, shorter = defaultdict(list), Counter(), Counter()
    for number, (game, state, plies) in enumerate(puzzles(RECORDS), 1):
        start = time.process_time()
        found = analyse(game, state, nodes=arguments.nodes)
        times[plies].append(time.process_time() - start)
        win_in = found.win_in or 0
        is_new = 0 < win_in < plies
        if win_in > 0 and (arguments.check or is_new):
            assert forces_win(game, state, found.line[0], win_in), f"puzzle {number}: a false proof"
        as_stated[plies] += win_in == plies
        shorter[plies] += is_new
        if win_in != plies:
            move = game.format(state, found.line[0])
            print(
                f"puzzle {number} states {plies} plies; {move} has win_in {found.win_in}",
                flush=True,
            )

    print("| plies | as stated | shorter | median | slowest |\n| --- | --- | --- | --- | --- |")
    for plies, taken in sorted(times.items()):
        print(
            f"| {plies} | {as_stated[plies]} of {len(taken)} | {shorter[plies]} "
            f"| {statistics.median(taken) * 1000:,.1f} ms | {max(taken) * 1000:,.1f} ms |"
        )
    missed = sum(map(len, times.values())) - as_stated.total() - shorter.total()
    sys.exit(f"{missed} puzzles were not proved within their length" if missed else 0)


if __name__ == "__main__":
    main()
