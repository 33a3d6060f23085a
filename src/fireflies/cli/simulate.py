"""`fireflies simulate`: many games between bots, and their statistics."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

import click

from fireflies.bots import simulation
from fireflies.bots.plot import check_plot
from fireflies.bots.profiles import profile_of
from fireflies.bots.supervisor import CALLED_DRAW
from fireflies.cli.bots import BotFlags, bot_options
from fireflies.cli.options import game_options, parse_game, parse_game_string
from fireflies.cli.output import echo, echo_error, plural
from fireflies.cli.progress import games_bar
from fireflies.core.errors import printable
from fireflies.core.schema import Json
from fireflies.core.workers import workers

_Row: TypeAlias = tuple[str, str, str, str]  # a label, a count, a value and its interval
_BLANK_ROW: _Row = ("", "", "", "")


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--games", type=int, default=100, show_default=True, help="How many to play.")
@game_options
@bot_options
@click.option("--paired", is_flag=True, help="Play each opening with every bot in every seat.")
@click.option(
    "--opening-plies",
    type=int,
    metavar="N",
    help="Begin each game with so many random plies.  [default: 4 if paired, else 0]",
)
@click.option("--logs", metavar="DIR", help="Keep each game's log in this folder.")
@click.option("--seed", type=int, help="Repeats a run.  [default: a new one, which is printed]")
@click.option(
    "--max-plies", type=int, help="Cut a game here.  [default: 300, or 100000 with chance]"
)
@click.option("--jobs", type=int, help="How many processes.  [default: one for each core]")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, not a table.")
@click.option("--plot", metavar="FILE", help="Also draw a .png, .svg or .pdf file.")
@click.option("--force", is_flag=True, help="Replace the plot's file and the logs if they exist.")
def simulate(
    name: str,
    games: int,
    players: int | None,
    options: tuple[str, ...],
    bots: BotFlags,
    paired: bool,
    opening_plies: int | None,
    logs: str | None,
    seed: int | None,
    max_plies: int | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
    plot: str | None,
    force: bool,
) -> None:
    """Play bots against bots, and print statistics.

    GAME is flashlights, hive, an installed game, a Hive type such as Base+MLPF:written, or a game
    string or position line to start from.
    """
    game = parse_game(name, players, options)
    opening = parse_game_string(name, players, options)
    if paired and games > 0:
        games += -games % len(game.seat_names)  # round up to whole rotations of the seats
    if plot is not None:
        check_plot(plot, force)
    with workers(jobs, scheduler) as executor, games_bar(games) as progress:
        results = simulation.simulate(
            game,
            games,
            bots.players(game, opening),
            seed=seed,
            max_plies=max_plies,
            executor=executor,
            progress=progress,
            paired=paired,
            opening_plies=opening_plies,
            logs=logs,
            overwrite=force,
            timeout=bots.timeout,
        )
    summary = results.summary()
    echo(
        json.dumps(summary)
        if as_json
        else "\n".join(_describe(profile_of(game).label(game), summary))
    )
    for warning in _warnings(summary):
        echo_error(f"warning: {warning}")
    if plot is not None:
        results.plot(plot, overwrite=force)


def _describe(title: str, summary: Json) -> Iterator[str]:
    """A simulation's summary as a heading, a table and some notes."""
    games = plural(summary["games"], "paired game" if summary["paired"] else "game")
    if plies := summary["opening_plies"]:
        games += f" from {plural(plies, 'random ply', 'random plies')}"
    yield f"{title}: {games}, seed {summary['seed']}"
    yield ""
    rows = list(_rows(summary))
    width = max(len(row[0]) for row in rows)
    for label, count, value, interval in rows:
        yield f"{label:{width}} {count:>7} {value:>8}   {interval}".rstrip()
    if notes := list(_notes(summary)):
        yield from ["", *notes]


def _rows(summary: Json) -> Iterator[_Row]:
    """The table's sections: each bot's score if paired, how the games ended, and some means."""
    if summary["paired"]:
        yield "", "", "score", "95% interval"
        for score in summary["scores"]:
            yield _row(printable(score["bot"]), score, ".1%")
        yield _BLANK_ROW
    yield "", "games", "rate", "95% interval"
    for seat in summary["seats"]:
        bot = "" if summary["paired"] else f" ({printable(seat['bot'])})"
        yield _row(f"{seat['name']} wins{bot}", seat["wins"], ".1%", counted=True)
    yield _row("Drawn", summary["draws"], ".1%", counted=True)
    yield _row(f"Cut at {summary['max_plies']} plies", summary["cut"], ".1%", counted=True)
    yield _BLANK_ROW
    yield "", "", "mean", "95% interval"
    yield _row("Plies", summary["plies"], ".1f")
    yield _row("Rounds", summary["rounds"], ".1f")
    yield _row("Legal actions a decision", summary["branching"], ".1f")
    for use, mean in summary["firefly"].items():
        yield _row(f"Firefly {use}", mean, ".2f")


def _row(label: str, estimate: Json, spec: str, *, counted: bool = False) -> _Row:
    """The row of an estimate, whose value and bounds are formatted by `spec`."""
    value, low, high = estimate["value"], estimate["low"], estimate["high"]
    interval = "-" if high is None else f"{low:{spec}} to {high:{spec}}"
    return label, str(estimate["count"]) if counted else "", f"{value:{spec}}", interval


def _warnings(summary: Json) -> Iterator[str]:
    """What a reader of the scores alone would miss: the games that the rules did not end."""
    games = plural(summary["games"], "game")
    forfeits = summary["forfeits"]
    for bot, count in Counter(forfeit["bot"] for forfeit in forfeits).items():
        first = next(forfeit for forfeit in forfeits if forfeit["bot"] == bot)
        yield printable(
            f"{bot} forfeited {count} of {games}, and a forfeit counts as a loss. "
            f"In game {first['game']} it {first['message']}"
        )
    if drawn := summary["endings"].get(CALLED_DRAW.reason):
        yield f"an engine's own rule of repetition drew {drawn} of {games}"


def _notes(summary: Json) -> Iterator[str]:
    """Each forfeit, and a warning if games were repeats of each other."""
    for forfeit in summary["forfeits"]:
        name, seat = summary["seats"][forfeit["seat"]]["name"], f"seat {forfeit['seat']}"
        who = forfeit["bot"] if name.lower() == seat else f"{seat}, {forfeit['bot']}"
        yield printable(f"Game {forfeit['game']}: {name} ({who}) forfeits: it {forfeit['message']}")
    games, distinct = summary["games"], summary["distinct"]
    if distinct < games:
        if distinct > 1:
            found = f"Only {distinct} of the {games} games differ"
        else:
            found = f"All {games} games were the same game"
        remedy = "more --opening-plies" if summary["opening_plies"] else "--opening-plies"
        yield f"{found}, and the intervals count no repeat. Vary them with {remedy}."
