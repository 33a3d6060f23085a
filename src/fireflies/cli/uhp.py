"""`fireflies uhp`: a Hive engine on standard input and output."""

import contextlib
import sys

import click

from fireflies.adapters.uhp import Engine
from fireflies.adapters.uhp.options import MAX_SEED


@click.command()
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    default=0,
    help="Makes bestmove depth N repeatable; 0 does not.",
)
@click.option(
    "--bot",
    default="best",
    show_default=True,
    metavar="NAME",
    help="Who answers bestmove: random, search, an installed bot, or search:nodes=500.",
)
def uhp(seed: int, bot: str) -> None:
    """Be a Universal Hive Protocol engine.

    Commands come on standard input, one a line; help lists them.
    """
    engine = Engine(bot=bot)
    engine.respond(f"options set Seed {seed}")
    replies = sys.stdout.buffer
    with contextlib.redirect_stdout(sys.stderr):  # so that a bot's print is not read as a reply
        engine.serve(sys.stdin.buffer, replies)
