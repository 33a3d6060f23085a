"""Shows that `find` is no slower than `audit` on the same folder.

Run `python -m tools.benchmarks.finding [FOLDER]`. Without a folder, it makes one of random games
for each format. It exits with 1 if the target is missed.
"""

import platform
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from fireflies import Hive, Match, read
from fireflies.formats import find, iter_audit, write
from tools.benchmarks.scaling import command

MOST = 1.0
GAMES, PLIES, ROUNDS = 100, 50, 9
SOUGHT = (1, 2, 4, 10, 30)  # plies of the folder's first long game


def random_folders(scratch: Path) -> list[Path]:
    pick, game = random.Random(1).choice, Hive("MLP", None)
    for number in range(GAMES):
        match = Match(game)
        while match.revision < PLIES and not match.result:
            match.play(pick(game.legal_actions(match.state)))
        texts = {format: write(match, format) for format in ("log", "uhp", "pgn")}
        nodes = (f"; P{ply.actor}[{ply.number} {command(ply.action)}]\n" for ply in match.plies)
        for format, text in {**texts, "sgf": f"(;GM[27]SU[hive-plm]\n{''.join(nodes)})\n"}.items():
            (scratch / format).mkdir(exist_ok=True)
            (scratch / format / str(number)).write_bytes(text.encode())
    return sorted(scratch.iterdir())


def ignore(error: Exception) -> None:
    """A folder of real records may hold other files."""


def timed(results) -> tuple[float, int]:
    start = time.process_time()
    count = sum(1 for _ in results())
    return time.process_time() - start, count


def compare(folder: Path) -> float:
    """The worst, over some positions, of the median ratio of processor times."""
    record = next(r for r in read(folder, on_error=ignore) if len(r.plies) >= max(SOUGHT))
    positions = {0: record.game.start(), **{n: record.plies[n - 1].after for n in SOUGHT}}
    ratios, found = {plies: [] for plies in positions}, {}
    for _ in range(ROUNDS):
        for plies, state in positions.items():
            audit, games = timed(lambda: iter_audit(folder))
            seconds, found[plies] = timed(
                lambda state=state: find((record.game, state), folder, on_error=ignore)
            )
            ratios[plies].append(seconds / audit)
    if not all(found.values()):
        sys.exit("a position was not found in the game that it came from")
    medians = {plies: statistics.median(each) for plies, each in ratios.items()}
    cells = (f"{medians[plies]:.2f} ({found[plies]})" for plies in positions)
    print(f"{folder.name:<10}{games:>6}" + "".join(f"{cell:>12}" for cell in cells), flush=True)
    # Every game reaches the start, and a game that is found is audited: that is an audit and more.
    return max(medians[plies] for plies in SOUGHT)


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.platform()}")
    print("find's time over audit's (and the games found), for the position after so many plies")
    print(f"{'':<10}{'games':>6}" + "".join(f"{plies:>12}" for plies in (0, *SOUGHT)))
    with tempfile.TemporaryDirectory() as name:
        folders = [Path(path) for path in sys.argv[1:]] or random_folders(Path(name))
        worst = max(compare(folder) for folder in folders)
    print("the target is met" if worst <= MOST else "the target was missed")
    sys.exit(0 if worst <= MOST else 1)


if __name__ == "__main__":
    main()
