"""Mutation testing: the score by group, and failure below the target. It needs `os.fork`.

Each group meets just its own quick tests. A mutant that outlasts its time has survived, so less
time can only lower the score. Fates are kept in build/mutate/, with the survivors as text.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tools.mutate.mutants import mutants_of
from tools.mutate.trials import Trials

TARGET = 0.95
FOLDER = Path("build/mutate")
SOURCE = Path("src/fireflies")
# For each group, the files to mutate and the tests.
GROUPS = {
    "flashlights": (["flashlights/**/*.py"], "tests/flashlights"),
    "hive": (["hive/**/*.py"], "tests/hive"),
    "log": (["log/**/*.py"], "tests/log"),
    "audit": (
        ["formats/auditing.py", "formats/referee.py", "formats/logs.py"],
        "tests/formats",
    ),
}
QUICK = ["-p", "no:cacheprovider", "-m", "not (slow or browser or peer or process)"]


def fates_of(group):
    path = FOLDER / f"{group}.json"
    return json.loads(path.read_bytes()) if path.exists() else {}


def mutate(group, seconds, skipped, tests):
    """Try each mutant that has not already met one of the `skipped` fates."""
    patterns, tests = GROUPS[group][0], tests or [GROUPS[group][1]]
    paths = sorted(path for pattern in patterns for path in SOURCE.glob(pattern))
    mutants, earlier = [mutant for path in paths for mutant in mutants_of(path)], fates_of(group)
    fates = {m.key: earlier[m.key] if earlier.get(m.key) in skipped else None for m in mutants}

    def save():
        (FOLDER / f"{group}.json").write_text(json.dumps(fates, indent=0), "utf-8")
        alive = [f"{mutant}\n" for mutant in mutants if fates[mutant.key] == "survived"]
        (FOLDER / f"{group}.txt").write_text("".join(alive), "utf-8")

    def tell(mutant, fate):
        fates[mutant.key] = fate
        if fate == "survived":
            save()

    if due := [mutant for mutant in mutants if not fates[mutant.key]]:
        trials = Trials(due, seconds, [*QUICK, *tests], tell)
        if pytest.main(["-p", "no:terminal", "-o", "addopts=", *QUICK, *tests], [trials]):
            sys.exit(f"{' and '.join(tests)} could not be run")
    save()


def score(groups):
    """Print the table, and give the share that died."""
    counts = {group: Counter(fates_of(group).values()) for group in groups}
    for group, ends in (counts | {"all": sum(counts.values(), Counter())}).items():
        dead, total = ends["killed"] + ends["hung"], ends.total()
        print(f"{group:<12}{dead:6} of {total:6}  {dead / total:.1%}, of which {ends['hung']} hung")
    return dead / total


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--seconds", type=float, default=5, help="of CPU time for each mutant")
    parser.add_argument(
        "--only",
        choices=["all", "alive", "new"],
        default="all",
        help="alive: the last survivors and the new; new: those of functions that have changed",
    )
    parser.add_argument(
        "--test",
        action="append",
        default=[],
        metavar="PATH",
        help="meet just this file or test, such as one that was written for a survivor; repeat it",
    )
    arguments = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    if len(arguments.groups) == 1:
        kept = {"all": [], "alive": ["killed", "hung"], "new": ["killed", "hung", "survived"]}
        mutate(arguments.groups[0], arguments.seconds, kept[arguments.only], arguments.test)
    else:  # pytest collects only once in a process
        flags = [f"--seconds={arguments.seconds}", f"--only={arguments.only}"]
        flags += [f"--test={path}" for path in arguments.test]
        for name in arguments.groups or GROUPS:
            subprocess.run([sys.executable, "-m", "tools.mutate", name, *flags], check=False)
    sys.exit(score(arguments.groups or GROUPS) < TARGET)
