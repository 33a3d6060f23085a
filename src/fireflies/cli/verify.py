"""`fireflies verify`: explore a game's states for faults in its rules."""

import contextlib
import json
import sys
from collections.abc import Iterator

import click
from rich.console import Console

from fireflies.cli.options import game_options, parse_game
from fireflies.cli.output import EXIT_FINDINGS, echo, plural
from fireflies.testing import Verification, verification


@click.command()
@click.argument("game")
@game_options
@click.option(
    "--limit",
    type=click.IntRange(1),
    default=verification.DEFAULT_LIMIT,
    show_default=True,
    help="The most states to reach.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def verify(
    game: str, players: int | None, options: tuple[str, ...], limit: int, as_json: bool
) -> None:
    """Visit the states of GAME, and look for dead ends, broken invariants and leaks.

    Exit status: 1 if there is a fault. A game that is too large to finish is none.
    """
    parsed = parse_game(game, players, options)
    spinner = Console(stderr=True).status(f"Visiting up to {limit:,} states")
    with spinner if sys.stderr.isatty() else contextlib.nullcontext():
        report = verification.verify(parsed, limit=limit)
    echo(json.dumps(report.to_json()) if as_json else "\n".join(_describe(report)))
    if report.faults:
        sys.exit(EXIT_FINDINGS)


def _describe(report: Verification) -> Iterator[str]:
    faults = plural(len(report.faults), "fault") if report.faults else "no fault"
    extent = "complete" if report.complete else "not complete (--limit allows more)"
    yield f"{report.states:,} states, {extent}: {faults}"
    yield from map(str, report.faults)
    for source, trigger, target in report.never_taken:
        yield f"never taken: {source} --{trigger}--> {target}"
