"""Play the games of docs/study.md, print its tables and draw its plots.

The bots are limited by nodes, not time, so any machine, load and number of workers gets the same.
Hive's games are kept as they end, and a run that was stopped goes on where it was.
"""

import argparse
from pathlib import Path

from fireflies.core.workers import workers
from tools.benchmarks.study import flashlights, games, hive

ROOT = Path(__file__).parents[3]
STRENGTHS = {200: 135, 1600: 45}  # for each number of nodes a move, how many openings


def strength(text):
    nodes, openings = map(int, text.split(":"))
    if nodes < 1 or openings < 2:
        raise ValueError(text)
    return nodes, openings


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["hive", "flashlights"], help="by default both")
    parser.add_argument("--strength", type=strength, action="append", metavar="NODES:OPENINGS")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    parser.add_argument("--images", type=Path, default=ROOT / "docs/img", help="for the plots")
    parser.add_argument(
        "--keep",
        type=Path,
        default=ROOT / "build/study.jsonl",
        help="Hive's games so far; delete it when the bot or the rules change",
    )
    arguments = parser.parse_args()

    arguments.images.mkdir(parents=True, exist_ok=True)
    with workers(arguments.jobs) as executor:
        if arguments.part != "flashlights":
            wanted = games.deals(dict(arguments.strength or STRENGTHS))
            games.play_missing(arguments.keep, wanted, executor)
            records = games.kept(arguments.keep)
            hive.report(arguments.images, [records[deal] for deal in wanted])
        if arguments.part != "hive":
            flashlights.report(arguments.images, *flashlights.play(executor))


if __name__ == "__main__":
    main()
