"""Mutation testing with mutmut: the score by package, and failure below the target.

Arguments go to `mutmut run`, such as "fireflies.log.*". `mutmut browse` shows the survivors.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

TARGET = 0.95
# pytest's exit codes for failed tests and for an error, and mutmut's for a hang or a crash.
DEAD = {1, 3, 24, 36, 152, 255, -6, -9, -11, -24}


def score():
    """Print the table, and give the share that died. One that no test reaches has survived."""
    dead, total = Counter(), Counter()
    for path in sorted(Path("mutants/src").rglob("*.meta")):
        for name, code in json.loads(path.read_bytes())["exit_code_by_key"].items():
            if code is not None:
                for group in name.split(".")[1], "all":
                    total[group] += 1
                    dead[group] += code in DEAD
    for group in sorted(total, key=total.get):
        print(f"{group:<12}{dead[group]:6} of {total[group]:6}  {dead[group] / total[group]:.1%}")
    return dead["all"] / total["all"]


if __name__ == "__main__":
    subprocess.run([sys.executable, "-m", "mutmut", "run", *sys.argv[1:]], check=True)
    sys.exit(score() < TARGET)
