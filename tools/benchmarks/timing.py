"""Times two sides by turns, so that their ratio is fair on a machine whose speed wavers."""

import os
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def spread(values, digits):
    """The median, with the quartiles."""
    low, middle, high = statistics.quantiles(values, n=4)
    return f"{middle:,.{digits}f} ({low:,.{digits}f} to {high:,.{digits}f})"


def heading(other):
    print(f"\n| a second | ours | {other} | ratio (quartiles) |\n" + "| --- " * 4 + "|")


def compare(title, ours, other, rounds):
    """Print a row, and return the median ratio. Each side takes a seed and returns a rate."""
    ours(rounds), other(rounds)  # so that no import or empty cache is timed
    pairs = []
    for seed in range(rounds):
        order = (ours, other) if seed % 2 else (other, ours)
        rates = {side: side(seed) for side in order}
        pairs.append((rates[ours], rates[other]))
    mine, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratios = [one / another for one, another in pairs]
    print(f"| {title} | {mine:,.0f} | {theirs:,.0f} | {spread(ratios, 2)} |", flush=True)
    return statistics.median(ratios)


def environment_of(build):
    """The variables of a process that imports the package from the folder `build`."""
    if not (build / "fireflies").is_dir():
        sys.exit(f"{build} holds no build of fireflies: `make bench` makes one")
    return os.environ | {"PYTHONPATH": str(build.resolve())}


def version_of(build):
    """What `fireflies --version` says of a build, which includes whether it is compiled."""
    command = [sys.executable, "-m", "fireflies", "--version"]
    return subprocess.check_output(command, env=environment_of(build), text=True).strip()
