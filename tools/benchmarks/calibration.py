"""Fit the scale of `analyse`'s score to finished games, and check it on games that were not fitted.

    python -m tools.benchmarks.calibration [more.uhp ...]

It searches a few positions of each real game that ended on the board. Half of the games, chosen by
a hash, fit `SCALE` in bots/analysis/score.py by maximum likelihood. The other half, and each file
of game strings that is named, are only checked: against that fit, or with `--current` against the
scale in use. A position in which the search sees a forced win needs no scale, and is left out.
"""

import argparse
import math
import statistics
import zlib
from itertools import pairwise
from pathlib import Path
from random import Random

from fireflies import Hive
from fireflies.bots.analysis.score import SCALE, expected_result, points
from fireflies.bots.search import DECIDED, best_lines
from tools.benchmarks.workloads import RECORDS

BANDS = (0.5, 0.55, 0.6, 0.7, 0.8, 0.9, 1)  # of the score of the side that is ahead
RESAMPLES = 1000


def finished_games(path):
    """The different game strings of a file whose status says that they ended on the board."""
    lines = dict.fromkeys(path.read_text(encoding="utf-8").splitlines())
    return [
        line for line in lines if line.split(";")[1:2] in (["WhiteWins"], ["BlackWins"], ["Draw"])
    ]


def samples(line, count, nodes):
    """For some positions spread over a game: the search's value, and the mover's final points."""
    game_type, status, _, *moves = line.split(";")
    game = Hive.from_type(game_type, queen_first=True, repetition=False)
    states = [game.start()]
    for move in moves:
        states.append(game.apply(states[-1], game.parse(states[-1], move)))
    result, offset, found = states[-1].result, Random(line).random(), []
    assert result or status == "Draw", line  # by repetition
    for ply in sorted({int((n + offset) * len(moves) / count) for n in range(count)}):
        value = best_lines(game, states[ply], nodes=nodes).lines[0].score
        if abs(value) < DECIDED:
            found.append((value, points(result, ply % 2) if result else 0.5))
    return found


def log_loss(pairs, scale):
    scores = [(expected_result(value, scale), won) for value, won in pairs]
    return -statistics.fmean(w * math.log(s) + (1 - w) * math.log(1 - s) for s, w in scores)


def fit(games):
    pairs = [pair for game in games for pair in game]
    return min(range(50, 2001, 10), key=lambda scale: log_loss(pairs, scale))


def interval(games):
    """The 95% interval of the mean of some games' points. Those of one game go together."""
    rng = Random(0)
    means = sorted(
        statistics.fmean(won for game in rng.choices(games, k=len(games)) for won in game)
        for _ in range(RESAMPLES)
    )
    return means[RESAMPLES // 40], means[-RESAMPLES // 40]


def report(title, games, scale):
    scored = [[(expected_result(value, scale), won) for value, won in game] for game in games]
    ahead = [[(s, w) if s >= 0.5 else (1 - s, 1 - w) for s, w in game] for game in scored]
    every = [pair for game in ahead for pair in game]
    brier = statistics.fmean((score - won) ** 2 for score, won in every)
    guess = statistics.fmean((0.5 - won) ** 2 for _, won in every)
    print(f"\n{title}: {len(games)} games, {len(every)} positions, scale {scale}")
    print(f"Brier score {brier:.3f}, against {guess:.3f} for always saying 50%")
    print("| score of the side ahead | positions | mean score | mean result | 95% interval |")
    print("| --- | --- | --- | --- | --- |")
    for low, high in pairwise(BANDS):
        band = [inside for game in ahead if (inside := [p for p in game if low <= p[0] < high])]
        if band:
            scores, results = zip(*(pair for game in band for pair in game), strict=True)
            least, most = interval([[won for _, won in game] for game in band])
            print(
                f"| {low:.0%} to {high:.0%} | {len(scores)} | {statistics.fmean(scores):.0%} "
                f"| {statistics.fmean(results):.0%} | {least:.0%} to {most:.0%} |"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("more", type=Path, nargs="*", help="other files of games to check it on")
    parser.add_argument("--positions", type=int, default=4, help="how many to take from each game")
    parser.add_argument("--nodes", type=int, default=1000, help="the search's budget for each")
    parser.add_argument("--current", action="store_true", help="check the scale that is in use")
    arguments = parser.parse_args()
    if not (RECORDS / "games.uhp").is_file():
        parser.error(f"no games.uhp in {RECORDS}; FIREFLIES_RECORDS names another folder")

    def sampled(lines):
        return [samples(line, arguments.positions, arguments.nodes) for line in lines]

    real = finished_games(RECORDS / "games.uhp")
    fitted, others = ([g for g in real if zlib.crc32(g.encode()) % 2 == half] for half in (0, 1))
    scale = SCALE if arguments.current else fit(sampled(fitted))
    if not arguments.current:
        print(f"SCALE = {scale}, fitted to {len(fitted)} real games", flush=True)
    for title, lines in {
        "Real games that were not fitted": others,
        **{path.name: finished_games(path) for path in arguments.more},
    }.items():
        report(title, games := sampled(lines), scale)
        print(f"These games alone would give a scale of {fit(games)}.", flush=True)


if __name__ == "__main__":
    main()
