"""`fireflies perft`."""

import click

from fireflies.cli.common import named_game, say
from fireflies.core.errors import InvalidValue
from fireflies.hive import Hive


@click.command()
@click.argument("game")
@click.argument("depth", type=click.IntRange(0, 100))
@click.option("--queen-first", is_flag=True, help="Allow a Queen on a side's first turn (H4).")
@click.option("--no-repetition", is_flag=True, help="Play on past a third repetition (H21).")
def perft(game: str, depth: int, queen_first: bool, no_repetition: bool) -> None:
    """Count the sequences of legal moves from a Hive position.

    GAME is a type, such as Base+MLP, or a game string. Each line gives a depth and its count.
    """
    if ";" not in game:
        named = named_game(game)
        if not isinstance(named, Hive):
            raise InvalidValue("perft counts the moves of Hive: give a type or a game string")
        game = named.type
    hive, state = Hive.from_game_string(game, queen_first=queen_first, repetition=not no_repetition)
    for plies in range(min(depth, 1), depth + 1):
        say(f"{plies} {hive.perft(state, plies)}")
