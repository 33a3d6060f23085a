"""What signatures cost: to a match that has them, and to one that has none.

It times the build that Python imports. With `--before`, it exits with 1 if a match with no signers
plays or audits more slowly than in that earlier build.
"""

import argparse
import platform
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

import fireflies
from fireflies import CHANCE, Flashlights, Hive, Match, audit
from fireflies.log import Signer
from tools.benchmarks.baseline import timer
from tools.benchmarks.timing import compare, heading, version_of
from tools.benchmarks.workloads import per_second, random_matches

GAMES = {"Hive": Hive("MLP"), "Flashlights": Flashlights(3)}
LEAST_RATIO = 0.97  # two runs of one build differ by about this much
SIGNED_ROUNDS = 5  # that ratio is far from 1, and so needs few


@cache
def scripted(game, seed, signed):
    """Finished matches, each with its plays and their signatures. Signed or not, they are alike."""
    scripts = []
    for played in random_matches(game, seed, count=2):
        signers = [Signer() for _ in game.seat_names] if signed else []
        match = Match(game, dice=played.dice, signers=[signer.public for signer in signers])
        plays = []
        for ply in played.plies:
            if ply.actor is not CHANCE:
                signature = None
                if signed:
                    signature = signers[ply.actor].sign(match.receipt(), "play", ply.text)
                match.play(ply.text, signature=signature)
                plays.append((ply.text, signature))
        if not match.result:
            match.abandon()
        scripts.append((match, plays))
    return scripts


def playing(game, signed, seed):
    """Entries a second for the host, to whom the signatures are sent."""
    scripts = scripted(game, seed, signed)

    def work():
        entries = 0
        for model, plays in scripts:
            match = Match(game, dice=model.dice, signers=model.signers)
            for text, signature in plays:
                match.play(text, signature=signature)
            entries += match.revision
        return entries

    return per_second(work)


def auditing(game, signed, seed):
    matches = [match for match, _ in scripted(game, seed, signed)]
    with tempfile.TemporaryDirectory() as folder:
        for number, match in enumerate(matches):
            match.save(Path(folder, f"{number}.jsonl"))

        def work():
            assert all(report.ok and not report.unchecked for report in audit(folder))
            return sum(match.revision for match in matches)

        return per_second(work)


def signing(count=500):
    signer, receipt = Signer(), Match(Hive()).receipt()
    return per_second(lambda: len([signer.sign(receipt, "play", "wS1") for _ in range(count)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--before", type=Path, metavar="FOLDER", help="an earlier build")
    parser.add_argument("--rounds", type=int, default=15, help="beside the earlier build")
    arguments = parser.parse_args()
    ours, rounds = Path(fireflies.__file__).parents[1], max(2, arguments.rounds)
    print(f"Python {platform.python_version()} on {platform.machine()}, {rounds} rounds")
    print(f"ours: {version_of(ours)}")
    works = {"`Match.play`": playing, "audit": auditing}
    rows = [
        (f"{title} of {name}, entries", work, game)
        for title, work in works.items()
        for name, game in GAMES.items()
    ]
    heading("unsigned")
    for row, work, game in rows:
        compare(
            f"signed {row}", partial(work, game, True), partial(work, game, False), SIGNED_ROUNDS
        )
    print(f"\n`Signer.sign`: {signing():,.0f} a second")
    if arguments.before is None:
        return
    print(f"\nbefore: {version_of(arguments.before)}")
    heading("before")
    missed = []
    for row, _, _ in rows:
        with timer(ours, row) as now, timer(arguments.before, row) as before:
            if (ratio := compare(f"unsigned {row}", now, before, rounds)) < LEAST_RATIO:
                missed.append(f"unsigned {row}: {ratio:.3f} of the earlier rate")
    sys.exit("\n".join(missed) or 0)


if __name__ == "__main__":
    main()
