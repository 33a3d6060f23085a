"""`fireflies uhp`."""

import sys

import click

from fireflies.adapters.uhp import Engine
from fireflies.adapters.uhp_options import MOST_SEED


@click.command()
@click.option(
    "--seed",
    type=click.IntRange(0, MOST_SEED),
    default=0,
    help="Makes bestmove depth N repeatable; 0 does not.",
)
def uhp(seed: int) -> None:
    """Be a Universal Hive Protocol engine.

    Commands come on standard input, one a line; help lists them.
    """
    engine = Engine()
    engine.respond(f"options set Seed {seed}")
    engine.serve(sys.stdin.buffer, sys.stdout.buffer)
