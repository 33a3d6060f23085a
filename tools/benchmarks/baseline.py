"""This tree beside release 1.1.0. It exits with 1 if it has lost more speed than is allowed.

Each build runs in a process of its own, and the two do the same work by turns.
"""

import argparse
import platform
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tools.benchmarks.timing import ROOT, compare, environment_of, heading, version_of
from tools.benchmarks.workloads import RECORDS, WORKLOADS

# The least share of the release's rate that must be kept.
FLOORS = {
    "Hive playouts, plies": 0.95,
    "checked replay, plies": 0.95,
    "Flashlights playouts, games": 0.8,
    "audit of Hive, entries": 0.7,
    "audit of Flashlights, entries": 0.7,
}


@contextmanager
def timer(build, name):
    """A function that times one workload on one build, given a seed."""
    with subprocess.Popen(
        [sys.executable, "-m", "tools.benchmarks.workloads"],
        cwd=ROOT,
        env=environment_of(build),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def rate(seed):
            print(name, seed, file=process.stdin, flush=True)
            return float(process.stdout.readline() or sys.exit(f"{build} failed at {name}"))

        yield rate


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ours", type=Path, default=ROOT / "build/compiled", metavar="FOLDER")
    parser.add_argument("--release", type=Path, default=ROOT / "build/release", metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=61)
    parser.add_argument("--all", action="store_true", help="also the work that has no floor")
    arguments = parser.parse_args()
    if not RECORDS.is_dir():
        sys.exit(f"the real records are not at {RECORDS}; FIREFLIES_RECORDS names another place")
    rounds, missed = max(2, arguments.rounds), []
    print(f"Python {platform.python_version()} on {platform.machine()}, {rounds} rounds")
    print(f"ours: {version_of(arguments.ours)}; the release: {version_of(arguments.release)}")
    heading("1.1.0")
    for name in WORKLOADS if arguments.all else FLOORS:
        with timer(arguments.ours, name) as ours, timer(arguments.release, name) as release:
            ratio = compare(name, ours, release, rounds)
        if ratio < FLOORS.get(name, 0):
            missed.append(f"{name}: {ratio:.3f} of the release's rate, under {FLOORS[name]}")
    sys.exit("\n".join(missed) or 0)


if __name__ == "__main__":
    main()
