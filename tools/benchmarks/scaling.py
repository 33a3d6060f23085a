"""Shows that an audit's time grows in line with its input, and its memory not with a folder.

Run `python -m tools.benchmarks.scaling`. It exits with 1 if a target is missed.
"""

import json
import platform
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from fireflies import Hive, Match, read
from fireflies.formats import iter_audit, write
from fireflies.hive import Move

MOST_TIME, MOST_MEMORY = 12.0, 1.1  # for ten times the input
GAMES, PLIES, FILES, USUAL_PLIES = 40, 1_000, 1_000, 40
FORMATS = ("log", "uhp", "pgn", "sgf")

# The whole command, from before its first import.
PEAK = """
import sys, tracemalloc
tracemalloc.start()
from fireflies.cli import main
try:
    main(["audit", "--jobs", "1", sys.argv[1]])
finally:
    print(tracemalloc.get_traced_memory()[1], file=sys.stderr)
"""


def texts_of(plies: int, scratch: Path) -> dict[str, str]:
    """A game of random moves that never ends, in each format."""
    match, chance = Match(Hive("MLP", None)), random.Random(1)
    while match.revision < plies:
        action = chance.choice(match.game.legal_actions(match.state))
        if not match.game.apply(match.state, action).result:
            match.play(action)
    match.save(scratch / "game")
    [record] = read(scratch / "game")
    nodes = (f"; P{ply.actor}[{ply.number} {command(ply.action)}]\n" for ply in record.plies)
    texts = {format: write(record, format) for format in FORMATS[:3]}
    return texts | {"sgf": f"(;GM[27]SU[hive-plm]\n{''.join(nodes)})\n"}


def command(action: object) -> str:
    """An action as BoardSpace has it."""
    if not isinstance(action, Move):
        return "passdone"
    q, r = action.to
    column = f"{-q}A" if q < 0 else f"{q - 25}Z" if q > 25 else chr(ord("A") + q)
    return f"movedone {action.piece[0]} {action.piece} {column} {-r} ."


def folder_of(texts: list[str], scratch: Path) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for number, text in enumerate(texts):
        (folder / str(number)).write_bytes(text.encode())
    return folder


def seconds(folder: Path, plies: int, times: int) -> float:
    """The processor time of one audit, which must have replayed so many plies."""
    start = time.process_time()
    for _ in range(times):
        if sum(report.plies for report in iter_audit(folder) if report.ok) != plies:
            sys.exit("the audit did not replay every ply")
    return (time.process_time() - start) / times


def compare_time(title: str, small: list[str], large: list[str], plies: int, scratch: Path) -> bool:
    """The median of seven rounds. In each, both sides run for as long, so as to share noise."""
    one, ten = folder_of(small, scratch), folder_of(large, scratch)
    rounds = [(seconds(one, plies, 10), seconds(ten, 10 * plies, 1)) for _ in range(7)]
    short, long = sorted(rounds, key=lambda pair: pair[1] / pair[0])[len(rounds) // 2]
    print(f"{title:<38}{short:8.3f} s{long:8.3f} s{long / short:7.1f}", flush=True)
    return long / short <= MOST_TIME


def compare_memory(texts: list[str], scratch: Path) -> bool:
    peaks = []
    for files in FILES, 10 * FILES:
        folder = folder_of(texts * (files // len(texts)), scratch)
        run = subprocess.run([sys.executable, "-c", PEAK, folder], capture_output=True, check=True)
        peaks.append(json.loads(run.stderr) / 2**20)
    title = f"peak memory, {FILES:,} files"
    print(f"{title:<38}{peaks[0]:6.1f} MiB{peaks[1]:6.1f} MiB{peaks[1] / peaks[0]:7.2f}")
    return peaks[1] / peaks[0] <= MOST_MEMORY


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.platform()}")
    print(f"{'':<38}{'once':>10}{'ten times':>10}{'ratio':>7}")
    with tempfile.TemporaryDirectory() as name:
        scratch, met = Path(name), []
        usual, long, longer = (texts_of(n, scratch) for n in (USUAL_PLIES, PLIES, 10 * PLIES))
        for format in FORMATS:
            games, plies = [usual[format]] * GAMES, GAMES * USUAL_PLIES
            cases = {
                f"{GAMES} files": (games, games * 10, plies),
                f"{GAMES} games in a file": (["".join(games)], ["".join(games * 10)], plies),
                f"a game of {PLIES:,} plies": ([long[format]], [longer[format]], PLIES),
            }
            for title, case in cases.items():
                if not (format == "log" and "in a file" in title):  # a log holds one game
                    met.append(compare_time(f"{format}, {title}", *case, scratch))
        met.append(compare_memory(list(texts_of(8, scratch).values()), scratch))
    print("all targets are met" if all(met) else "a target was missed")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
