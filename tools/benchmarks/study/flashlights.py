"""Flashlights: the first player's edge, and how much the assumed components matter."""

import sys

from attrs import asdict

from fireflies import Flashlights
from fireflies.bots import simulate
from fireflies.bots.estimate import rate
from tools.benchmarks.study.report import cell, draw, table

# Each keeps the box's totals of 36 woods tiles and 20 tokens.
MIXES = {
    "3 pests": {"trees": 33, "bats": 1, "raccoons": 1, "opossums": 1},
    "12 pests": {"trees": 24, "bats": 4, "raccoons": 4, "opossums": 4},
    "1 mosquito": {"tokens": (11, 6, 2), "mosquitoes": 1},
    "8 mosquitoes": {"tokens": (7, 4, 1), "mosquitoes": 8},
    "dim tokens (14, 1, 1)": {"tokens": (14, 1, 1)},
    "bright tokens (4, 6, 6)": {"tokens": (4, 6, 6)},
    "low die (1, 1, 1, 2, 2, 3)": {"die": (1, 1, 1, 2, 2, 3)},
    "high die (1, 2, 2, 3, 3, 3)": {"die": (1, 2, 2, 3, 3, 3)},
    "track of 3": {"track": 3},
    "track of 7": {"track": 7},
}
FIRST_SEED = 5  # each run has its own, so that the samples are independent


def play(executor):
    """The summary of each run: by the number of players, and by the mix."""
    runs = [(Flashlights(n), 2000 if n < 4 else 1000) for n in range(2, 7)]
    runs += [(Flashlights(3, **mix), 600) for mix in MIXES.values()]
    found = []
    for seed, (game, games) in enumerate(runs, FIRST_SEED):
        print(f"run {len(found) + 1} of {len(runs)}", file=sys.stderr, flush=True)
        found.append(simulate(game, games, "odds", seed=seed, executor=executor).summary())
    players = dict(zip("23456", found[:5], strict=True))
    return players, {"our default": players["3"]} | dict(zip(MIXES, found[5:], strict=True))


def first_wins(run):
    return run["seats"][0]["wins"]


def contests(run):
    return asdict(rate(run["endings"].get("contest", 0), run["games"]))


def first_players_edge(run):
    return {key: first_wins(run)[key] - 1 / len(run["seats"]) for key in ("value", "low", "high")}


def row(run):
    return {
        "games": f"{run['games']:,}",
        "first player wins": cell(first_wins(run), ".1%"),
        "rounds": cell(run["rounds"], ".2f"),
        "ends in a contest": cell(contests(run), ".1%"),
    }


def report(folder, players, mixes):
    for corner, runs in ("players", players), ("mix", mixes):
        table(corner, {name: row(run) for name, run in runs.items()})
    panels = [
        ("First player's wins over a fair share", first_players_edge, {"percent": True, "line": 0}),
        ("Mean rounds", lambda run: run["rounds"], {}),
        ("Ends in a contest", contests, {"percent": True}),
    ]
    draw(folder / "study-players.svg", {f"{n} players": r for n, r in players.items()}, panels)
    draw(folder / "study-mixes.svg", mixes, panels)
