"""`fireflies simulate`."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

from fireflies import bots
from fireflies.bots.plot import check_plot
from fireflies.cli.common import game_options, named_game, say
from fireflies.core.workers import workers


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--games", type=int, default=100, show_default=True, help="How many to play.")
@game_options
@click.option(
    "--bot",
    "names",
    multiple=True,
    metavar="NAME",
    help="Once for all seats, or once for each: random, search, odds, best, or with a limit as "
    "in search:depth=2.  [default: best]",
)
@click.option("--seed", type=int, help="Repeats a run.  [default: a new one, which is printed]")
@click.option(
    "--max-plies", type=int, help="Cut a game here.  [default: Hive 300, Flashlights 100000]"
)
@click.option("--jobs", type=int, help="How many processes.  [default: one for each core]")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, not a table.")
@click.option("--plot", metavar="FILE", help="Also draw a .png, .svg or .pdf file.")
@click.option("--force", is_flag=True, help="Replace the plot's file if it exists.")
def simulate(
    name: str,
    games: int,
    players: int | None,
    options: tuple[str, ...],
    names: tuple[str, ...],
    seed: int | None,
    max_plies: int | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    plot: str | None,
    force: bool,
) -> None:
    """Play bots against bots, and print statistics.

    GAME is flashlights, hive, or a Hive type such as Base+MLPF:written.
    """
    game = named_game(name, players, options)
    if plot is not None:
        check_plot(plot, force)
    with workers(jobs, scheduler) as executor, _progress_bar(games) as progress:
        simulation = bots.simulate(
            game,
            games,
            names or "best",
            seed=seed,
            max_plies=max_plies,
            executor=executor,
            progress=progress,
        )
    summary = simulation.summary()
    say(json.dumps(summary) if as_json else _table(getattr(game, "type", game.name), summary))
    if plot is not None:
        simulation.plot(plot, overwrite=force)


@contextlib.contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=games)
        yield lambda done: bar.update(task, completed=done)


def _table(title: str, summary: dict[str, Any]) -> str:
    tallies = {f"{seat['name']} wins ({seat['bot']})": seat["wins"] for seat in summary["seats"]}
    tallies |= {"Drawn": summary["draws"], f"Cut at {summary['max_plies']} plies": summary["cut"]}
    means = {
        "Plies": summary["plies"],
        "Rounds": summary["rounds"],
        "Legal actions a decision": summary["branching"],
    }
    rows = [("", "games", "rate", "95% interval")]
    rows += [(label, str(each["count"]), *_figures(each, ".1%")) for label, each in tallies.items()]
    rows += [("", "", "", ""), ("", "", "mean", "95% interval")]
    rows += [(label, "", *_figures(each, ".1f")) for label, each in means.items()]
    rows += [(f"Firefly {use}", "", *_figures(n, ".2f")) for use, n in summary["firefly"].items()]
    width, games = max(len(row[0]) for row in rows), summary["games"]
    lines = (f"{row[0]:{width}} {row[1]:>7} {row[2]:>8}   {row[3]}".rstrip() for row in rows)
    heading = f"{title}: {games} game{'s' * (games != 1)}, seed {summary['seed']}"
    return "\n".join([heading, "", *lines])


def _figures(estimate: dict[str, Any], form: str) -> tuple[str, str]:
    value, low, high = estimate["value"], estimate["low"], estimate["high"]
    return f"{value:{form}}", "-" if high is None else f"{low:{form}} to {high:{form}}"
