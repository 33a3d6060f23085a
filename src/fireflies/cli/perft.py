"""`fireflies perft`: count Hive's move sequences, to compare move generators."""

import click

from fireflies.cli.options import names_a_ply, parse_position
from fireflies.cli.output import echo
from fireflies.core.errors import InvalidValue
from fireflies.formats.naming import game_named
from fireflies.hive import Hive


@click.command()
@click.argument("game")
@click.argument("depth", type=click.IntRange(0, 100))
@click.option("--queen-first", is_flag=True, help="Allow a Queen on a side's first turn (H4).")
@click.option("--no-repetition", is_flag=True, help="Play on past a third repetition (H21).")
def perft(game: str, depth: int, queen_first: bool, no_repetition: bool) -> None:
    """Count the sequences of legal moves from a Hive position.

    GAME is a type such as Base+MLP, a game string, a position line or FILE:PLY. Each line of
    output gives a depth and its count.
    """
    rules = {"queen_first": queen_first, "repetition": not no_repetition}
    if names_a_ply(game):
        # A record keeps whatever it needed forgiven, so only a flag that is given changes a rule.
        flags = {"queen_first=true": queen_first, "repetition=false": no_repetition}
        hive, state = parse_position(game, [option for option, is_on in flags.items() if is_on])
    elif ";" in game:
        # Read strictly: a lenient reading of a game string could change the rules being counted.
        hive, state = Hive.from_game_string(game, **rules)
    elif isinstance(named := game_named(game), Hive):
        hive = named.from_options(named.options | rules)
        state = hive.start()
    else:
        raise InvalidValue(
            "perft counts the moves of Hive: give a type, a game string or a position line"
        )
    for plies in range(min(depth, 1), depth + 1):
        echo(f"{plies} {hive.perft(state, plies)}")
